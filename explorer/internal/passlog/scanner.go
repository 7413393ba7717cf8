package passlog

import (
	"bytes"
	"strings"
)

// Scanner cuts a log that arrives in pieces into dumps.
type Scanner struct {
	// Found is given each dump in turn.
	Found func(*Dump)

	// pending begins after the last header, and searched is how much of it has no other.
	pending  []byte
	searched int
	header   *Header
	lines    int
}

// Feed takes the next piece.
func (s *Scanner) Feed(piece []byte) {
	s.pending = append(s.pending, piece...)
	rest := s.pending
	for {
		start, end := findHeader(rest, s.searched)
		if start < 0 {
			break
		}
		s.flush(rest[:start])
		s.header, s.lines = new(parseHeader(string(rest[start:end]))), s.lines+1
		rest, s.searched = rest[end:], 0
	}
	if s.searched += bytes.LastIndexByte(rest[s.searched:], '\n') + 1; len(rest) < len(s.pending) {
		s.pending = s.pending[:copy(s.pending, rest)]
	}
}

// Close takes the end of the log. It reports whether that came in the middle of a line, which is left out.
func (s *Scanner) Close() (cut bool) {
	last := string(s.pending[s.searched:])
	if cut = last != "" && !looksFinished(last); !cut && last != "" {
		s.Feed([]byte("\n"))
	}
	s.flush(s.pending[:s.searched])
	s.pending, s.searched, s.header = nil, 0, nil
	return cut
}

// looksFinished reports whether a last line has lost no more than its newline.
func looksFinished(line string) bool {
	line = strings.TrimRight(line, " \r")
	return line == "" || line == "}" || strings.HasSuffix(line, " }") || strings.HasSuffix(line, "***") || strings.HasPrefix(line, machineEnd) ||
		line[0] == '!' && strings.ContainsAny(line[len(line)-1:], ")}")
}

func (s *Scanner) flush(body []byte) {
	if s.header != nil {
		d := &Dump{Header: *s.header, Body: Code{Text: asPrinted(string(body)), Line: s.lines + 1}}
		d.split()
		s.Found(d)
	}
	s.lines += bytes.Count(body, []byte("\n"))
}
