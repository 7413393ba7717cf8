package ir

import (
	"strconv"

	"github.com/passlens/passlens/internal/ascii"
)

// Spell writes a name as IR does: after its sigil, and quoted if it needs to be.
func Spell(sigil byte, name string) string {
	return string(appendName(append(make([]byte, 0, len(name)+3), sigil), name))
}

// isNameByte is a table, since every byte of every name is looked up.
var isNameByte = func() (is [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._" {
		is[c] = true
	}
	return is
}()

func appendName(text []byte, name string) []byte {
	for i := range len(name) {
		if !isNameByte[name[i]] || i == 0 && ascii.IsDigit(name[0]) {
			return appendQuoted(text, name)
		}
	}
	return append(text, name...)
}

func appendQuoted(text []byte, s string) []byte {
	plain := 0
	for plain < len(s) && s[plain] >= ' ' && s[plain] <= '~' && s[plain] != '"' && s[plain] != '\\' {
		plain++
	}
	text = append(append(text, '"'), s[:plain]...)
	for i := plain; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			text = append(text, `\\`...)
		case c >= ' ' && c <= '~' && c != '"':
			text = append(text, c)
		default:
			text = appendHex(append(text, '\\'), uint64(c), 2)
		}
	}
	return append(text, '"')
}

// Quote writes s as an IR string.
func Quote(s string) string { return string(appendQuoted(nil, s)) }

// appendMetadataName writes !name. Such names have escapes but no quotes.
func appendMetadataName(text []byte, name string) []byte {
	text = append(text, '!')
	for i := range len(name) {
		if c := name[i]; (isNameByte[c] || c == '$') && (i > 0 || !ascii.IsDigit(c)) {
			text = append(text, c)
		} else {
			text = appendHex(append(text, '\\'), uint64(c), 2)
		}
	}
	return text
}

func appendHex(text []byte, n uint64, digits int) []byte {
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		text = append(text, "0123456789ABCDEF"[n>>shift&15])
	}
	return text
}

func appendAddrSpace(text []byte, addrSpace uint32) []byte {
	return append(strconv.AppendUint(append(text, " addrspace("...), uint64(addrSpace), 10), ')')
}
