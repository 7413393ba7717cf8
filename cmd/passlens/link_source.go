package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/printable"
	"github.com/passlens/passlens/passes"
)

// sourceFlags are the flags of link for a program that the page compiles.
type sourceFlags struct {
	language, flags, selection string
	headers                    []string
}

func addSourceFlags(command *cobra.Command, request *explorer.RunRequest) *sourceFlags {
	s, flags := &sourceFlags{}, command.Flags()
	flags.StringVarP(&s.language, "language", "x", "", "take FILE for source in this `language`: c, c++, cuda, hip or opencl")
	flags.StringVar(&s.flags, "flags", "", "give clang these further `flags`")
	flags.StringArrayVar(&s.headers, "header", nil, "put this `file` in the link too; with --decode, print it")
	flags.StringVar(&s.selection, "select", "", "open with this `line`, or this variable of a source file, selected")
	for _, level := range []string{"Os", "Oz"} {
		flags.BoolFunc(level, "", func(string) error {
			if request.Target == nil {
				request.Target = &passes.Target{}
			}
			request.Target.Level = level
			return nil
		})
		flags.Lookup(level).Hidden = true
	}
	return s
}

var variableName = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// selector is nil if nothing is to be selected.
func (s *sourceFlags) selector(in input, isSource bool) (*explorer.Selector, error) {
	line, err := strconv.Atoi(s.selection)
	switch lines := bytes.Count(bytes.TrimSuffix(in.source, []byte("\n")), []byte("\n")) + 1; {
	case s.selection == "":
		return nil, nil
	case err == nil && line >= 1 && line <= lines:
		return &explorer.Selector{Line: line}, nil
	case err == nil:
		return nil, usagef("--select needs a line from 1 to %d", lines)
	case !isSource || !variableName.MatchString(s.selection):
		return nil, usagef("--select needs a line, or the name of a variable in a source file")
	}
	return &explorer.Selector{Name: s.selection}, nil
}

// fragment makes the fragment of a link to a file of any kind.
func (s *sourceFlags) fragment(command *cobra.Command, in input, request explorer.RunRequest) (string, error) {
	language := languageOf(in)
	if s.language != "" {
		if language = s.language; languages[language].title == "" {
			return "", usagef("--language needs c, c++, cuda, hip or opencl")
		}
	}
	selector, err := s.selector(in, language != "")
	switch {
	case err != nil:
		return "", err
	case language == "" && (s.flags != "" || s.headers != nil):
		return "", usagef("--flags and --header are for a source file; --language makes %s one", in.name)
	case language == "" && selector == nil:
		return fragmentOf(command, in, request)
	}
	var state explorer.LinkState
	if language == "" {
		state, err = checkedState(command, in, request)
	} else {
		state, err = s.stateOf(command.ErrOrStderr(), in, language, request)
	}
	if state.Selection = selector; err != nil {
		return "", err
	}
	return explorer.Link(state, in.source)
}

var ownPipeline = regexp.MustCompile(`^\s*default<(O[0-3sz])>\s*$`)

// stateOf checks what can be checked with no clang. A level is clang's, and not the back end's.
func (s *sourceFlags) stateOf(w io.Writer, in input, language string, request explorer.RunRequest) (explorer.LinkState, error) {
	source := &explorer.Source{Language: language, Flags: s.flags}
	if in.name != stdinName {
		source.Name = filepath.Base(in.name)
	}
	if target := request.Target; target != nil {
		if source.Level, target.Level = target.Level, ""; target.Triple+target.CPU+target.Features == "" && target.Flags == nil {
			request.Target = nil
		}
	}
	state := explorer.LinkState{
		Pipeline: request.Pipeline, Chosen: strings.TrimSpace(request.Pipeline) == "", Target: request.Target, IgnoreOptnone: request.IgnoreOptnone, Source: source,
	}
	if own := ownPipeline.FindStringSubmatch(request.Pipeline); own != nil {
		source.Level, request.Pipeline = own[1], ""
	}
	if source.Level == passes.O2 {
		source.Level = ""
	}
	if err := requireText(in); err != nil {
		return state, err
	}
	trace := explorer.NewEngine().Run(request, nil).Trace
	isUnread := trace.Error != nil && trace.Error.In == "pipeline" && trace.Stages == nil
	if isUnread || request.Target != nil && request.Target.Triple != "" && trace.Target == nil {
		return state, input{name: "passlens"}.report(w, request.Pipeline, nil, trace.Error)
	}
	var err error
	source.Headers, err = s.readHeaders(w, in)
	return state, err
}

func requireText(in input) error {
	if len(in.source) <= limits.InputBytes && (!utf8.Valid(in.source) || bytes.IndexByte(in.source, 0) >= 0) {
		return fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", in.name)
	}
	return nil
}

var quotedInclude = regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*#[ \t]*include[ \t]*"([^"\r\n/][^"\r\n]*)"`)

// readHeaders takes those that are named, and then each that is included in quotes and lies beside its includer.
// The link is for others to read, so it says which files went in.
func (s *sourceFlags) readHeaders(w io.Writer, in input) (headers []explorer.Header, err error) {
	type file struct {
		input
		// as is its name in the link.
		as string
	}
	files := []file{{in, filepath.Base(in.name)}}
	add := func(name, as string) error {
		text, err := os.ReadFile(name)
		header := input{name, text}
		if err == nil {
			err = requireText(header)
		}
		files, headers = append(files, file{header, as}), append(headers, explorer.Header{Name: as, Text: string(header.source)})
		return err
	}
	for _, name := range s.headers {
		if err := add(name, filepath.Base(name)); err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(files); i++ {
		for _, match := range quotedInclude.FindAllSubmatch(files[i].source, -1) {
			included := string(match[1])
			as := path.Join(path.Dir(files[i].as), included)
			isNamed := slices.ContainsFunc(s.headers, func(name string) bool { return filepath.Base(name) == path.Base(included) })
			if isNamed || slices.ContainsFunc(files, func(f file) bool { return f.as == as }) {
				continue
			}
			name := filepath.Join(filepath.Dir(files[i].name), filepath.FromSlash(included))
			if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
				fmt.Fprintf(w, "%s: warning: %q is not beside it, and so not in the link; --header FILE adds it\n", printable.String(files[i].name), included)
			} else if err := add(name, as); err != nil {
				return nil, err
			} else {
				fmt.Fprintf(w, "%s: note: the link holds %s too\n", printable.String(in.name), printable.String(name))
			}
		}
	}
	return headers, nil
}

// decoded is the text that --decode prints of a program: its own, or that of a header.
func (s *sourceFlags) decoded(w io.Writer, opened *explorer.OpenedLink) (string, error) {
	source := opened.State.Source
	if len(s.headers) == 0 {
		if source != nil {
			describeSource(w, source)
		}
		return opened.Source, nil
	}
	if len(s.headers) > 1 {
		return "", usagef("--decode prints one header at a time")
	}
	if source != nil {
		if i := slices.IndexFunc(source.Headers, func(h explorer.Header) bool { return h.Name == s.headers[0] }); i >= 0 {
			return source.Headers[i].Text, nil
		}
	}
	return "", fmt.Errorf("the link has no header '%s'", s.headers[0])
}
