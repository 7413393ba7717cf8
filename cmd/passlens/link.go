package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/passlens/passlens/cmd/passlens/internal/tables"
	"github.com/passlens/passlens/internal/limits"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/printable"
	"github.com/passlens/passlens/internal/workspace"
)

// longLink is the length past which chat and mail programs begin to cut links.
const longLink = 2000

func linkCommand() *cobra.Command {
	var request explorer.RunRequest
	command := &cobra.Command{
		Use:   "link [FILE]",
		Short: "Print a permalink to a file, or the file in a permalink",
		Long: `Prints a URL that opens the explorer on FILE. The file is inside the URL; nothing is uploaded.
A FILE of C, C++, CUDA, HIP or OpenCL is compiled in the page, at -O2 unless -O0 to -O3, -Os or -Oz is given.
The headers that it includes in quotes go with it.
A FILE that ends in .md is a lesson, and opens as one.
With -o, the link is written as a workspace file, which the explorer opens at any size.
With --decode, the argument is such a URL or a workspace file, and its file is printed.`,
		Example: `  passlens link gen.ll --base https://example.org/passlens/
  passlens link task.cpp -O0 --flags '-std=c++23' --select scratch
  passlens link --decode 'http://127.0.0.1:8080/#v1/...' > gen.ll`,
		Args: atMostOneFile,
	}
	addRunFlags(command, &request)
	source := addSourceFlags(command, &request)
	base := command.Flags().String("base", "http://"+defaultAddress+"/", "the explorer's `URL`")
	output := command.Flags().StringP("output", "o", "", "write a workspace `file` in place of printing a URL")
	decode := command.Flags().Bool("decode", false, "print the file in a URL; with no URL, read one from standard input")
	second := command.Flags().Bool("second", false, "with --decode, print the second file of a comparison")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *second && !*decode {
			return usagef("--second needs --decode")
		}
		if !*decode {
			return makeLink(command, args, request, source, *base, *output)
		}
		if command.Flags().Changed("base") || command.Flags().Changed("pipeline") {
			return usagef("--decode takes neither --base nor --pipeline")
		}
		if *output != "" {
			return usagef("--decode prints to standard output, and takes no -o")
		}
		return decodeLink(command, args, source.headers, *second)
	}
	return command
}

func makeLink(command *cobra.Command, args []string, request explorer.RunRequest, source *sourceFlags, base, output string) error {
	page, err := url.Parse(base)
	if err != nil || page.Host == "" || page.Scheme != "http" && page.Scheme != "https" {
		return usagef("--base needs a URL such as https://example.org/passlens/, and '%s' is not one", base)
	}
	in, err := readInput(command, args)
	if err != nil {
		return err
	}
	if page.Fragment, err = fragmentOf(command.ErrOrStderr(), in, request, source); err != nil {
		return err
	}
	if output != "" {
		return writeOutput(command, output, []byte(workspace.File(page.Fragment)))
	}
	link := page.String()
	if len(link) > longLink {
		fmt.Fprintf(command.ErrOrStderr(), "%s: warning: the link has %s characters, and chat and mail may cut one of over %s; -o NAME.passlens writes a file to send\n",
			printable.String(in.name), tables.Number(uint64(len(link))), tables.Number(longLink))
	}
	_, err = fmt.Fprintln(command.OutOrStdout(), link)
	return err
}

// fragmentOf makes the fragment of a link to a file of any kind.
func fragmentOf(notes io.Writer, in input, request explorer.RunRequest, source *sourceFlags) (string, error) {
	language := cmp.Or(source.language, languageOf(in))
	switch {
	case language != "" && languages[language].title == "":
		return "", usagef("--language needs c, c++, cuda, hip or opencl")
	case language == "" && (source.flags != "" || source.headers != nil):
		return "", usagef("--flags and --header are for a source file; --language makes %s one", in.name)
	case language == "" && in.isLesson():
		if hasRunFlags(request) || source.selection != "" {
			return "", usagef("a lesson's steps set the pipeline, the target and the selection, so it takes no flags for them")
		}
		return lessonFragment(in)
	}
	selector, err := source.selector(in, language != "")
	if err != nil {
		return "", err
	}
	var state explorer.LinkState
	switch pipeline := request.Pipeline; {
	case language != "":
		state, err = source.state(notes, in, language, request)
	case ownPipeline.MatchString(pipeline):
		// Only the page's clang has these passes, so the input alone is checked.
		request.Pipeline = "verify"
		state, err = checkedState(notes, in, request)
		state.Pipeline = pipeline
	default:
		state, err = checkedState(notes, in, request)
	}
	if err != nil {
		return "", err
	}
	state.Selection = selector
	return explorer.Link(state, in.source)
}

func stateOf(request explorer.RunRequest) explorer.LinkState {
	return explorer.LinkState{
		Pipeline: request.Pipeline, Chosen: strings.TrimSpace(request.Pipeline) == "", Target: request.Target, IgnoreOptnone: request.IgnoreOptnone,
	}
}

// checkedState runs an input, so that nothing is shared that would open on an error.
func checkedState(notes io.Writer, in input, request explorer.RunRequest) (explorer.LinkState, error) {
	trace, state := explorer.NewEngine().Run(request, in.source).Trace, stateOf(request)
	state.Pipeline = trace.Pipeline
	return state, in.report(notes, request.Pipeline, trace.Notices, trace.Error)
}

// lessonFragment makes a link that holds a lesson. The viewer reads it, and reports its mistakes.
func lessonFragment(in input) (string, error) {
	switch {
	case len(in.source) > limits.LessonBytes:
		return "", fmt.Errorf("%s: a lesson can have at most %d KiB", in.name, limits.LessonBytes>>10)
	case len(bytes.TrimSpace(in.source)) == 0:
		return "", fmt.Errorf("%s is empty", in.name)
	}
	if err := in.requireText(); err != nil {
		return "", err
	}
	return explorer.Link(explorer.LinkState{Lesson: &explorer.LessonState{Text: string(in.source)}}, nil)
}
