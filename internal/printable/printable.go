// Package printable makes a user's text safe to show on a terminal or in a label.
package printable

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String writes what is not a visible character or a space as IR does, with \XX for each byte.
// That covers control characters, changes of direction and bytes that are not UTF-8.
func String(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsPrint(r) && (r != utf8.RuneError || size > 1) {
			b.WriteString(text[:size])
		} else {
			for _, c := range []byte(text[:size]) {
				fmt.Fprintf(&b, `\%02X`, c)
			}
		}
		text = text[size:]
	}
	return b.String()
}
