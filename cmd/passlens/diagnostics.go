package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/printable"
)

// report prints a run's notices and its failure. It returns errReported if there is a failure.
func (in input) report(w io.Writer, pipeline string, notices []explorer.Notice, failure *explorer.Failure) error {
	if failure != nil && failure.In == "input" && in.refuseKind(w) {
		return errReported
	}
	for _, notice := range notices {
		place := printable.String(in.name)
		if notice.Line > 0 {
			place += fmt.Sprintf(":%d:1", notice.Line)
		}
		fmt.Fprintf(w, "%s: note: %s\n", place, printable.String(notice.Message))
		if notice.Command != "" {
			fmt.Fprintf(w, "    %s\n", printable.String(notice.Command))
		}
	}
	if failure == nil {
		return nil
	}
	if failure.In == "pipeline" {
		in = input{"<pipeline>", []byte(strings.ReplaceAll(pipeline, "\n", " "))}
	}
	problem := failure.Error
	for _, text := range []*string{&problem.Message, &problem.Hint, &problem.Command} {
		*text = printable.String(*text)
	}
	headline, notes, _ := strings.Cut(problem.Report(printable.String(in.name)), "\n")
	_, err := fmt.Fprint(w, headline, "\n", in.excerpt(problem), notes)
	return errors.Join(errReported, err)
}

// excerpt is the line of an error with a caret under it, or nothing if that is not text.
func (in input) excerpt(problem explorer.Error) string {
	const before, after = 80, 80 // characters of a long line that are shown around the caret
	var line []byte
	for number, rest := 1, bytes.TrimPrefix(in.source, []byte("\uFEFF")); number <= problem.Line; number++ {
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	if line = bytes.TrimRight(line, " \t\r"); len(line) == 0 || !isText(line) {
		return ""
	}
	characters := []rune(strings.ReplaceAll(string(line), "\t", " "))
	caret := min(max(problem.Column-1, 0), len(characters))
	start, end := max(caret-before, 0), min(caret+after, len(characters))
	show := func(from, to int) string { return printable.String(string(characters[from:to])) }
	head, tail := show(start, caret), show(caret, end)
	if start > 0 {
		head = "..." + head
	}
	if end < len(characters) {
		tail += "..."
	}
	underlined := utf8.RuneCountInString(show(caret, min(caret+problem.Length, end)))
	return head + tail + "\n" + strings.Repeat(" ", utf8.RuneCountInString(head)) + "^" + strings.Repeat("~", max(underlined-1, 0)) + "\n"
}
