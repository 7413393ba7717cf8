package main

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/passlens/passlens/internal/printable"
)

var (
	permalink = regexp.MustCompile(`\A\x{FEFF}?\s*(https?://[^#\s]*)?#v\d+/`)
	plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)
)

// refuseKind says what to run on a file that is for another command or for the page. It reports whether the input is one.
func (in input) refuseKind(w io.Writer) bool {
	file := in.name
	if file == stdinName {
		file = "-"
	} else if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	refuse := func(kind string) { fmt.Fprintf(w, "%s: error: this is %s\n", printable.String(in.name), kind) }
	suggest := func(purpose, command string) { fmt.Fprintf(w, "note: This %s:\n    %s\n", purpose, command) }
	switch language, isSource := languages[languageOf(in)]; {
	case isSource:
		refuse(language.title + " source, which only the page compiles")
		suggest("opens it there", "passlens link "+shellWord(file))
		suggest("makes IR that the command line reads", fmt.Sprintf("%s -O2 -g -fno-discard-value-names -S -emit-llvm %s -o %s",
			language.command, shellWord(file), shellWord(strings.TrimSuffix(file, filepath.Ext(file))+".ll")))
	case isWorkspace(in.source), permalink.Match(in.source):
		refuse("a link or a workspace file, which the page opens")
		suggest("prints the input that it holds", "passlens link --decode "+shellWord(file))
	case in.isLesson():
		refuse("Markdown, which only the page reads, as a lesson")
		suggest("opens it there", "passlens link "+shellWord(file))
	default:
		return false
	}
	return true
}

func shellWord(word string) string {
	if word = printable.String(word); plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
