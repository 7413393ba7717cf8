package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/printable"
)

func decodeLink(command *cobra.Command, args []string, headers []string, second bool) error {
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
	text, err := chosenText(command.ErrOrStderr(), opened, headers)
	if err == nil {
		_, err = io.WriteString(command.OutOrStdout(), text)
	}
	return err
}

// readLink gives a fragment, or the text of a workspace file. A long link does not fit on a command line,
// so the argument may also name a file or standard input.
func readLink(command *cobra.Command, args []string) (string, error) {
	name, reader := stdinName, command.InOrStdin()
	if len(args) > 0 && args[0] != "-" {
		file, err := os.Open(args[0])
		if err != nil && looksLikeLink.MatchString(args[0]) {
			return fragmentIn(args[0]), nil
		}
		if err != nil {
			return "", err
		}
		defer file.Close()
		name, reader = args[0], file
	}
	text, err := io.ReadAll(io.LimitReader(reader, limits.LinkBytes))
	switch {
	case err != nil || isWorkspace(text):
		return string(text), err
	case len(bytes.TrimSpace(text)) == 0:
		return "", fmt.Errorf("%s is empty", name)
	}
	return fragmentIn(string(text)), nil
}

// looksLikeLink tells a URL or a bare fragment from the name of a file that is missing.
var looksLikeLink = regexp.MustCompile(`#|://|^\s*v\d+/`)

func fragmentIn(link string) string { return link[strings.IndexByte(link, '#')+1:] }

// pickSide gives one side of a comparison as if it were a link of its own, and tells of a file that is then left out.
func pickSide(notes io.Writer, link *explorer.OpenedLink, second bool) (*explorer.OpenedLink, error) {
	side := link.State.Compare
	switch {
	case side == nil && second:
		return nil, errors.New("this link holds no comparison, so it has no second file")
	case side == nil:
		return link, nil
	case !second:
		if side.Text != nil && *side.Text != link.Source {
			fmt.Fprintln(notes, "passlens: note: this link compares two files; --second prints the other")
		}
		return link, nil
	case side.Text == nil:
		return &explorer.OpenedLink{State: side.LinkState, Source: link.Source, Binary: link.Binary, LLVM: link.LLVM}, nil
	}
	return &explorer.OpenedLink{State: side.LinkState, Source: *side.Text, LLVM: link.LLVM}, nil
}

// chosenText is the text that --decode prints of a program: its own, or that of a header.
func chosenText(w io.Writer, opened *explorer.OpenedLink, headers []string) (string, error) {
	source := opened.State.Source
	if len(headers) == 0 {
		if source != nil {
			describeSource(w, source)
		}
		return opened.Source, nil
	}
	if len(headers) > 1 {
		return "", usagef("--decode prints one header at a time")
	}
	if source != nil {
		if i := slices.IndexFunc(source.Headers, func(h explorer.Header) bool { return h.Name == headers[0] }); i >= 0 {
			return source.Headers[i].Text, nil
		}
	}
	return "", fmt.Errorf("the link has no header '%s'", headers[0])
}

// describeSource tells what a link has besides the text of its program.
func describeSource(w io.Writer, source *explorer.Source) {
	words := cmp.Or(languages[source.Language].title, source.Language) + " at -" + cmp.Or(source.Level, "O2")
	if source.Flags != "" {
		words += " with " + source.Flags
	}
	fmt.Fprintf(w, "note: this is %s\n", printable.String(words))
	for _, header := range source.Headers {
		fmt.Fprintf(w, "note: the link has a header too; --header %s prints it\n", shellWord(header.Name))
	}
}
