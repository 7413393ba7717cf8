package passlog

import (
	"strings"

	"github.com/passlens/passlens/internal/ascii"
)

// nameEnd is the end of the name whose sigil is at start.
func nameEnd(line string, start int) int {
	end := start + 1
	if end < len(line) && line[end] == '"' {
		return min(end+2+strings.IndexByte(line[end+1:]+`"`, '"'), len(line))
	}
	for ; end < len(line); end++ {
		if c := line[end]; !ascii.IsDigit(c) && (c|0x20 < 'a' || c|0x20 > 'z') && c != '_' && c != '.' && c != '-' && c != '$' {
			break
		}
	}
	return end
}

func firstGlobal(line string) string {
	if start := strings.IndexByte(line, '@'); start >= 0 {
		return line[start:nameEnd(line, start)]
	}
	return "@"
}

// SameButNumbers reports whether two texts differ at most in the numbers that follow some sigils.
func SameButNumbers(a, b, sigils string) bool {
	i, j := 0, 0
	for i < len(a) && j < len(b) && a[i] == b[j] {
		c := a[i]
		if i, j = i+1, j+1; c <= '#' && c != ' ' && strings.IndexByte(sigils, c) >= 0 {
			for i < len(a) && ascii.IsDigit(a[i]) {
				i++
			}
			for j < len(b) && ascii.IsDigit(b[j]) {
				j++
			}
		}
	}
	return i == len(a) && j == len(b)
}

func digitsEnd(text string, at int) int {
	for at < len(text) && ascii.IsDigit(text[at]) {
		at++
	}
	return at
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x80 })
}
