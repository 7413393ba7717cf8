package reader

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/internal/diag"
)

// tokenKind is one of the constants below, or a punctuation character itself.
type tokenKind byte

const (
	endOfInput tokenKind = iota
	wordToken
	intToken
	floatToken
	stringToken
	labelToken    // name: or "name":
	localToken    // %name
	globalToken   // @name
	comdatToken   // $name
	metadataToken // !name
	groupToken    // #0
	recordToken   // #dbg_value
	ellipsis
)

type token struct {
	kind tokenKind
	// numbered marks %0, @0 and 0:, as against the names %"0" and %a.
	numbered bool
	// text has no sigil, quotes, escapes or colon.
	text string
	place
}

// place is where a token stands.
type place struct {
	line, lineStart, start, end int32
}

type lexer struct {
	source          string
	at              int
	line, lineStart int32
}

func (l *lexer) errorAt(at place, format string, args ...any) *diag.Error {
	pos := diag.Pos{Line: int(at.line), Column: utf8.RuneCountInString(l.source[at.lineStart:at.start]) + 1}
	err := diag.Errorf(pos, format, args...)
	firstLine, _, _ := strings.Cut(l.source[at.start:at.end], "\n")
	err.Length = utf8.RuneCountInString(firstLine)
	return err
}

func (l *lexer) failAt(at place, format string, args ...any) { panic(l.errorAt(at, format, args...)) }

func (l *lexer) here(length int) place {
	return place{l.line, l.lineStart, int32(l.at), int32(min(l.at+length, len(l.source)))}
}

func (l *lexer) peekByte(ahead int) byte {
	if l.at+ahead < len(l.source) {
		return l.source[l.at+ahead]
	}
	return 0
}

// advanceTo moves over text that may hold line ends: LF, CRLF or a lone CR.
func (l *lexer) advanceTo(end int) {
	for l.at < end {
		c := l.source[l.at]
		if l.at++; c == '\n' || c == '\r' && l.peekByte(0) != '\n' {
			l.line, l.lineStart = l.line+1, int32(l.at)
		}
	}
}

func (l *lexer) skipSpace() {
	for l.at < len(l.source) {
		switch rest := l.source[l.at:]; rest[0] {
		case ' ', '\t', 0:
			l.at++
		case '\n':
			l.at++
			l.line, l.lineStart = l.line+1, int32(l.at)
		case '\r':
			l.advanceTo(l.at + 1)
		case ';':
			for l.at < len(l.source) && l.source[l.at] != '\n' && l.source[l.at] != '\r' {
				l.at++
			}
		case '/':
			if !strings.HasPrefix(rest, "/*") {
				return
			}
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				l.failAt(l.here(2), "this comment has no closing */")
			}
			l.advanceTo(l.at + length + 4)
		default:
			return
		}
	}
}

// class is a set of kinds of byte.
type class uint8

const (
	digit class = 1 << iota
	hexDigit
	wordByte
	nameByte
	metadataByte
	// punctuation is a token whatever follows it.
	punctuation
	// filler may begin what skipSpace skips.
	filler
)

// classes is a table, since every byte of the input is looked up.
var classes = func() (table [256]class) {
	const digits = "0123456789"
	const words = digits + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	for i, members := range [...]string{digits, digits + "abcdefABCDEF", words, words + "-.$", words + `-.$\`, "=,*[]{}<>()|:^", "\t\x00\n\r;/"} {
		for _, c := range members {
			table[c] |= 1 << i
		}
	}
	return table
}()

func isHexDigit(c byte) bool { return classes[c]&hexDigit != 0 }

func allDigits(s string) bool {
	for i := range len(s) {
		if classes[s[i]]&digit == 0 {
			return false
		}
	}
	return s != ""
}

func (l *lexer) follows(ahead int, wanted class) bool { return classes[l.peekByte(ahead)]&wanted != 0 }

func (l *lexer) take(wanted class) string {
	source, start, end := l.source, l.at, l.at
	for end < len(source) && classes[source[end]]&wanted != 0 {
		end++
	}
	l.at = end
	return source[start:end]
}

// scan reads the next token into t. It takes the commonest kinds itself.
func (l *lexer) scan(t *token) {
	source, start := l.source, l.at
	for start < len(source) && source[start] == ' ' {
		start++
	}
	if l.at = start; start < len(source) && classes[source[start]]&filler != 0 {
		l.skipSpace()
		start = l.at
	}
	t.kind, t.numbered, t.text = endOfInput, false, ""
	t.line, t.lineStart, t.start, t.end = l.line, l.lineStart, int32(start), int32(start)
	if start == len(source) {
		return
	}
	// shared are the classes that all bytes of a name have.
	c, end, shared := source[start], start, ^class(0)
	for ; end < len(source) && classes[source[end]]&nameByte != 0; end++ {
		shared &= classes[source[end]]
	}
	switch {
	case classes[c]&punctuation != 0:
		t.kind, l.at = tokenKind(c), start+1
	case c == '%':
		l.scanName(t, localToken)
	case c == '@':
		l.scanName(t, globalToken)
	case end == start:
		l.scanRare(t)
	case end < len(source) && source[end] == ':':
		t.kind, t.text, t.numbered, l.at = labelToken, source[start:end], shared&digit != 0, end+1
	case shared&digit != 0:
		t.kind, t.text, l.at = intToken, source[start:end], end
	case shared&wordByte != 0 && c > '9' && (end-start < 4 || source[start+1] != '0'):
		t.kind, t.text, l.at = wordToken, source[start:end], end
	default:
		l.scanRare(t)
	}
	t.end = int32(l.at)
}

func (l *lexer) scanRare(t *token) {
	c := l.source[l.at]
	switch {
	case c == '$':
		l.scanName(t, comdatToken)
	case c == '"':
		t.kind, t.text = stringToken, l.scanString()
		if l.peekByte(0) == ':' {
			l.at++
			t.kind = labelToken
		}
	case c == '!' && l.follows(1, metadataByte) && !l.follows(1, digit):
		l.at++
		t.kind, t.text = metadataToken, unescape(l.take(metadataByte))
	case c == '#' && ascii.IsDigit(l.peekByte(1)):
		l.at++
		t.kind, t.text = groupToken, l.take(digit)
	case strings.HasPrefix(l.source[l.at:], "#dbg_"):
		l.at += len("#dbg_")
		t.kind, t.text = recordToken, l.take(wordByte)
	case ascii.IsDigit(c), (c == '-' || c == '+') && ascii.IsDigit(l.peekByte(1)):
		l.scanNumber(t)
	case classes[c]&wordByte != 0:
		t.kind, t.text = wordToken, l.take(wordByte)
		if len(t.text) > 3 && (c == 's' || c == 'u') && t.text[1:3] == "0x" && strings.Trim(t.text[3:], "0123456789abcdefABCDEF") == "" {
			t.kind = intToken
		}
	case strings.HasPrefix(l.source[l.at:], "..."):
		l.at += 3
		t.kind = ellipsis
	case c == '!', c == '#':
		l.at++
		t.kind = tokenKind(c)
	default:
		l.strayCharacter()
	}
}

func (l *lexer) strayCharacter() {
	r, size := utf8.DecodeRuneInString(l.source[l.at:])
	switch at := l.here(size); {
	case r == utf8.RuneError:
		l.failAt(at, "unexpected byte 0x%02X: the input is not UTF-8 text", l.source[l.at])
	case r == '\u00A0' || r == '\u202F':
		l.failAt(at, "%s", diag.NonBreakingSpace(string(r), "").Message)
	case !unicode.IsGraphic(r) || unicode.IsSpace(r):
		l.failAt(at, "an invisible character (%U): delete it", r)
	case strings.ContainsRune("“”„‘’", r):
		l.failAt(at, "a typographic quote (%c), as a word processor makes: use a plain \"", r)
	case r >= utf8.RuneSelf:
		l.failAt(at, "unexpected character %q: a name that holds it must be in quotes, as in %%\"%c\"", r, r)
	default:
		l.failAt(at, "unexpected character %q", r)
	}
}

func (l *lexer) scanName(t *token, kind tokenKind) {
	l.at++
	t.kind = kind
	switch c := l.peekByte(0); {
	case c == '"':
		if t.text = l.scanString(); strings.Contains(t.text, "\x00") {
			l.failAt(t.place, "a name cannot hold a NUL character")
		}
	case ascii.IsDigit(c) && kind != comdatToken:
		t.text, t.numbered = l.take(digit), true
	case classes[c]&nameByte != 0:
		t.text = l.take(nameByte)
	case c >= utf8.RuneSelf:
		l.strayCharacter()
	default:
		l.failAt(t.place, "expected a name after '%c'", l.source[t.start])
	}
}

func (l *lexer) scanString() string {
	length := strings.IndexByte(l.source[l.at+1:], '"')
	if length < 0 {
		l.failAt(l.here(1), "this string has no closing quote")
	}
	raw := l.source[l.at+1 : l.at+1+length]
	l.advanceTo(l.at + length + 2)
	return unescape(strings.ReplaceAll(raw, "\r\n", "\n"))
}

func unescape(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw
	}
	text := make([]byte, 0, len(raw))
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		switch {
		case c != '\\':
		case i+1 < len(raw) && raw[i+1] == '\\':
			i++
		case i+2 < len(raw) && isHexDigit(raw[i+1]) && isHexDigit(raw[i+2]):
			n, _ := strconv.ParseUint(raw[i+1:i+3], 16, 8)
			c, i = byte(n), i+2
		}
		text = append(text, c)
	}
	return string(text)
}

func (l *lexer) scanNumber(t *token) {
	t.kind = intToken
	if strings.HasPrefix(l.source[l.at:], "0x") {
		l.at += 2
		if strings.IndexByte("KLMHR", l.peekByte(0)) >= 0 {
			l.at++
		}
		if t.kind = floatToken; l.take(hexDigit) == "" {
			l.failAt(t.place, "expected hexadecimal digits after 0x")
		}
	} else {
		l.at++
		if l.take(digit); l.peekByte(0) == '.' {
			t.kind = floatToken
			l.at++
			l.take(digit)
			if sign := l.peekByte(1); l.peekByte(0)|0x20 == 'e' && (ascii.IsDigit(sign) || (sign == '-' || sign == '+') && ascii.IsDigit(l.peekByte(2))) {
				l.at += 2
				l.take(digit)
			}
		}
	}
	t.text = l.source[t.start:l.at]
}

// describe names a token in a message.
func (l *lexer) describe(t token) string {
	const longest = 40
	text := l.source[t.start:t.end]
	switch {
	case t.kind == endOfInput:
		return "the end of the input"
	case t.kind == stringToken:
		return "a string"
	case len(text) > longest:
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	if t.kind == labelToken {
		return fmt.Sprintf("the label '%s'", text)
	}
	return "'" + text + "'"
}
