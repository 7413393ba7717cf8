package main

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"github.com/passlens/passlens/explorer"
)

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	const name = "a\x1b[2J\r\a\x7f\u009b"
	var asJSON, diagnostics bytes.Buffer
	var again string
	if err := writeJSON(&asJSON, name); err != nil || json.Unmarshal(asJSON.Bytes(), &again) != nil || again != name {
		t.Errorf("the JSON holds %q: %v", again, err)
	}
	failure := &explorer.Failure{Error: explorer.Error{Message: name, Hint: name, Command: name}}
	failure.Line = 1
	_ = input{name, []byte(name)}.report(&diagnostics, "", []explorer.Notice{{Message: name, Command: name}}, failure)
	for _, text := range []string{asJSON.String(), diagnostics.String()} {
		if !strings.Contains(text, "[2J") || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
			t.Errorf("%q", text)
		}
	}
}

func TestTheCaretStandsUnderTheMistake(t *testing.T) {
	long := strings.Repeat("x", 500)
	for _, c := range []struct {
		source               string
		line, column, length int
		want                 string
	}{
		{"one\r\n\tgröße bad\r\n", 2, 8, 3, " größe bad\n       ^~~\n"},
		{"\uFEFFbad", 1, 1, 0, "bad\n^\n"},
		{"\x1b bad", 1, 3, 99, "\\1B bad\n    ^~~\n"},
		{"end", 1, 4, 0, "end\n   ^\n"},
		{long + "!" + long, 1, 501, 1, "..." + long[:80] + "!" + long[:79] + "...\n" + strings.Repeat(" ", 83) + "^\n"},
		{"BC\xc0\xde", 1, 1, 1, ""},
		{"one\n", 2, 1, 0, ""},
		{"one\n", 0, 0, 0, ""},
	} {
		problem := explorer.Error{Length: c.length}
		problem.Line, problem.Column = c.line, c.column
		if got := (input{source: []byte(c.source)}).excerpt(problem); got != c.want {
			t.Errorf("%.20q gives\n%swant\n%s", c.source, got, c.want)
		}
	}
}
