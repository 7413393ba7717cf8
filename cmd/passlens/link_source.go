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

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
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
			targetOf(request).Level = level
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

var ownPipeline = regexp.MustCompile(`^\s*default<(O[0-3sz])>\s*$`)

// state checks what can be checked with no clang. A level is clang's, and not the back end's.
func (s *sourceFlags) state(w io.Writer, in input, language string, request explorer.RunRequest) (explorer.LinkState, error) {
	source := &explorer.Source{Language: language, Flags: s.flags}
	if in.name != stdinName {
		source.Name = filepath.Base(in.name)
	}
	if target := request.Target; target != nil {
		if source.Level, target.Level = target.Level, ""; target.Triple+target.CPU+target.Features == "" && target.Flags == nil {
			request.Target = nil
		}
	}
	state := stateOf(request)
	state.Source = source
	if own := ownPipeline.FindStringSubmatch(request.Pipeline); own != nil {
		source.Level, request.Pipeline = own[1], ""
	}
	if source.Level == passes.O2 {
		source.Level = ""
	}
	if err := in.requireText(); err != nil {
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
		header, err := readFile(name)
		if err == nil {
			err = header.requireText()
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
