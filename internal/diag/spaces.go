package diag

import (
	"strings"
	"unicode/utf8"
)

// NonBreakingSpace reports the first one in the code of a text, or is nil. On each line, code ends at any of
// the characters in stops, which begin comments and strings.
func NonBreakingSpace(text, stops string) *Error {
	if !strings.Contains(text, "\u00A0") && !strings.Contains(text, "\u202F") {
		return nil
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if at := strings.IndexAny(line, stops+"\u00A0\u202F"); at >= 0 && line[at] >= utf8.RuneSelf {
			space, _ := utf8.DecodeRuneInString(line[at:])
			err := Errorf(Pos{Line: number, Column: utf8.RuneCountInString(line[:at]) + 1},
				"a non-breaking space (%U), as copying from a web page leaves: replace it with a plain space", space)
			err.Length = 1
			return err
		}
	}
	return nil
}
