package main

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"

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
	addPipelineFlags(command, &request)
	addRequestTargetFlags(command, &request)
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
		return decodeLink(command, args, source, *second)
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
	if page.Fragment, err = source.fragment(command, in, request); err != nil {
		return err
	}
	if output != "" {
		return writeOutput(command, output, []byte(workspace.File(page.Fragment)))
	}
	link := page.String()
	if len(link) > longLink {
		fmt.Fprintf(command.ErrOrStderr(), "%s: warning: the link has %s characters, and chat and mail may cut one of over %s; -o NAME.passlens writes a file to send\n",
			printable.String(in.name), grouped(uint64(len(link))), grouped(longLink))
	}
	_, err = fmt.Fprintln(command.OutOrStdout(), link)
	return err
}

// fragmentOf makes the fragment of a link to an input.
func fragmentOf(command *cobra.Command, in input, request explorer.RunRequest) (string, error) {
	if isLesson(in) {
		return lessonFragment(in, request)
	}
	state, err := checkedState(command, in, request)
	if err != nil {
		return "", err
	}
	return explorer.Link(state, in.source)
}

// checkedState runs an input, so that nothing is shared that would open on an error.
func checkedState(command *cobra.Command, in input, request explorer.RunRequest) (explorer.LinkState, error) {
	trace := explorer.NewEngine().Run(request, in.source).Trace
	state := explorer.LinkState{Pipeline: trace.Pipeline, Chosen: strings.TrimSpace(request.Pipeline) == "", IgnoreOptnone: request.IgnoreOptnone}
	state.Target = request.Target
	return state, in.report(command.ErrOrStderr(), request.Pipeline, trace.Notices, trace.Error)
}

// readLink gives a fragment, or the text of a workspace file. A long link does not fit on a command line,
// so the argument may also name a file or standard input.
func readLink(command *cobra.Command, args []string) (string, error) {
	link, reader := "-", command.InOrStdin()
	if len(args) > 0 {
		link = args[0]
	}
	file, err := os.Open(link)
	if err == nil {
		defer file.Close()
		reader = file
	} else if strings.HasSuffix(link, ".passlens") {
		return "", err
	}
	if link == "-" || file != nil {
		text, err := io.ReadAll(io.LimitReader(reader, explorer.MaxLinkBytes))
		if err != nil {
			return "", err
		}
		link = string(text)
	}
	if _, isFile := workspace.Fragment(link); isFile {
		return link, nil
	}
	return link[strings.IndexByte(link, '#')+1:], nil
}

func decodeLink(command *cobra.Command, args []string, source *sourceFlags, second bool) error {
	link, err := readLink(command, args)
	if err != nil {
		return err
	}
	opened, err := explorer.OpenLink(link)
	if err != nil {
		return err
	}
	if opened, err = pickSide(command.ErrOrStderr(), opened, second); err != nil {
		return err
	}
	if lesson := opened.State.Lesson; lesson != nil && lesson.Text != "" && lesson.Step == "" {
		opened.Source = lesson.Text
	}
	if opened.Binary != nil {
		opened.Source = string(opened.Binary)
	}
	text, err := source.decoded(command.ErrOrStderr(), opened)
	if err == nil {
		_, err = io.WriteString(command.OutOrStdout(), text)
	}
	return err
}
