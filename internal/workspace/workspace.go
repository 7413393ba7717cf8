// Package workspace is the form of a workspace file: a link's fragment, under a line that says what it is.
// So a file holds all that a link does, and has the link's version and checksum.
package workspace

import "strings"

const mark = "passlens workspace"

// File makes the text of a file from a fragment.
func File(fragment string) string {
	return mark + ": drop this file on the explorer to open it\n#" + fragment + "\n"
}

// Fragment takes the fragment from the text of a file. Any other text is returned as it is.
func Fragment(text string) (fragment string, isFile bool) {
	if !strings.HasPrefix(strings.TrimPrefix(text, "\uFEFF"), mark) {
		return text, false
	}
	_, fragment, _ = strings.Cut(text, "#")
	return fragment, true
}
