package inspect

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

const (
	preamble = "; A SPIR-V module, as words in hexadecimal.\n; The comments are not read.\n"
	// bigEndian, in front of the words, gives the order of their bytes in the file.
	bigEndian = "big-endian"
)

// appendListing writes a line for each instruction, with its opcode's name in a comment if it is to be named.
func appendListing(text []byte, m *words.Module, named bool) []byte {
	put := func(list ...uint32) {
		for _, word := range list {
			var digits [4]byte
			binary.BigEndian.PutUint32(digits[:], word)
			text = append(hex.AppendEncode(text, digits[:]), ' ')
		}
	}
	end := func(comment string) {
		if named {
			text = append(append(append(text, "; "...), comment...), ' ')
		}
		text[len(text)-1] = '\n'
	}
	text = append(text, preamble...)
	if m.BigEndian {
		text = append(text, bigEndian+"\n"...)
	}
	put(words.Magic, m.Version, m.Generator, m.Bound, m.Schema)
	end("header")
	for _, in := range m.Instrs {
		put(in.First())
		put(in.Words...)
		end(in.Op.String())
	}
	for line := range slices.Chunk(m.Rest, 16) {
		for ; len(line) >= 4; line = line[4:] {
			put(m.Order().Uint32(line))
		}
		for i := range line {
			text = append(hex.AppendEncode(text, line[i:i+1]), ' ')
		}
		end("not an instruction")
	}
	return text
}

// scanner cuts a listing at white space and commas, so that the body of a C array is a listing too.
type scanner struct {
	rest []byte
	// pos is that of the token last returned, whose width is in characters.
	pos   diag.Pos
	width int
}

func newScanner(source []byte) scanner {
	return scanner{rest: bytes.TrimPrefix(source, []byte("\uFEFF")), pos: diag.Pos{Line: 1, Column: 1}}
}

// next is empty at the end.
func (s *scanner) next() []byte {
	s.pos.Column += s.width
	s.width = 0
	inComment, length := false, 0
	for length < len(s.rest) {
		r, size := utf8.DecodeRune(s.rest[length:])
		opens := r == ';' || bytes.HasPrefix(s.rest[length:], []byte("//"))
		switch {
		case !inComment && !opens && r != ',' && !unicode.IsSpace(r):
			length, s.width = length+size, s.width+1
			continue
		case length > 0:
			token := s.rest[:length]
			s.rest = s.rest[length:]
			return token
		case r == '\n', r == '\r' && !bytes.HasPrefix(s.rest, []byte("\r\n")):
			inComment, s.pos = false, diag.Pos{Line: s.pos.Line + 1, Column: 1}
		default:
			inComment = inComment || opens
			s.pos.Column++
		}
		s.rest = s.rest[size:]
	}
	token := s.rest
	s.rest = nil
	return token
}

func digitsOf(token []byte) []byte {
	return bytes.TrimPrefix(bytes.TrimPrefix(token, []byte("0x")), []byte("0X"))
}

func isListing(source []byte) bool {
	s := newScanner(source)
	token := s.next()
	if string(token) == bigEndian {
		token = s.next()
	}
	return string(digitsOf(token)) == "07230203"
}

// readListing gives the binary, and the line of each of its words.
func readListing(source []byte) (data []byte, lines []int, err error) {
	s, m := newScanner(source), &words.Module{}
	token := s.next()
	if m.BigEndian = string(token) == bigEndian; m.BigEndian {
		token = s.next()
	}
	for order := m.Order(); len(token) > 0; token = s.next() {
		digits := digitsOf(token)
		value, err := strconv.ParseUint(string(digits), 16, 32)
		switch {
		case err != nil || len(digits) != 8 && len(digits) != 2:
			problem := diag.Errorf(s.pos, "expected a word of 8 hexadecimal digits, and found '%.40s'", token)
			problem.Length = s.width
			return nil, nil, problem
		case len(digits) == 8 && len(data)%4 == 0:
			data, lines = order.AppendUint32(data, uint32(value)), append(lines, s.pos.Line)
		case len(digits) == 2 && len(data)%4 < 3:
			data = append(data, byte(value))
		default:
			problem := diag.Errorf(s.pos, "single bytes may stand only after the last word, and at most 3 of them")
			problem.Length = s.width
			return nil, nil, problem
		}
	}
	return data, lines, nil
}
