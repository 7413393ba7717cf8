package passlog

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/ir"
)

// Code is a run of the log's lines.
type Code struct {
	// Name is a function's as the IR spells it, with its @.
	Name    string
	Machine bool
	Text    string
	// Line is that of the log on which Text begins.
	Line int
}

// Dump is a header and what follows it.
type Dump struct {
	Header
	// Body is all up to the next header, other output included.
	Body  Code
	Funcs []Code
	// Loop has the blocks of a loop, in place of Funcs. Its Name is empty if the header does not give it.
	Loop *Code
	// ModuleID is set, and Whole, if the dump has the whole module. Globals then has what is not a function or metadata.
	Whole    bool
	ModuleID string
	Globals  Code
	// Cut says that it ends in the middle of a function, which is left out.
	Cut bool
	// Crash is LLVM's word on what it was doing, if it crashed after this dump.
	Crash string
}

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

const (
	machineStart = "# Machine code for function "
	machineEnd   = "# End machine code"
	attrsComment = "; Function Attrs:"
)

func (d *Dump) split() {
	var open *Code
	var globals strings.Builder
	text, start, attrs := d.Body.Text, 0, -1
	for at, number := 0, d.Body.Line; at < len(text); number++ {
		line := text[at : at+strings.IndexByte(text[at:], '\n')]
		next := at + len(line) + 1
		switch {
		case open != nil:
			if line == "}" || open.Machine && strings.HasPrefix(line, machineEnd) {
				open.Text = text[start:next]
				d.Funcs, open = append(d.Funcs, *open), nil
			} else if strings.HasPrefix(line, "PLEASE submit") {
				open, d.Cut = nil, true
			}
		case line == "" || line[0] == '!':
		case strings.HasPrefix(line, "define "):
			open, start = &Code{Name: firstGlobal(line), Line: number}, at
			if attrs >= 0 {
				open.Line, start = number-1, attrs
			}
		case strings.HasPrefix(line, machineStart):
			name := line[len(machineStart):max(strings.LastIndex(line, ":"), len(machineStart))]
			open, start = &Code{Name: ir.Spell('@', name), Machine: true, Line: number}, at
		case (line == "; Preheader:" || line == "; Loop:") && d.Loop == nil:
			d.Loop = &Code{Text: text[at:], Line: number}
			if _, name, ok := strings.Cut(d.Subject, " in function "); ok {
				d.Loop.Name = ir.Spell('@', name)
			}
		case strings.HasPrefix(line, "; ModuleID = "):
			d.Whole, d.ModuleID, d.Globals.Line = true, strings.Trim(line[len("; ModuleID = "):], "'"), number
		case d.Whole && isGlobal(line):
			if attrs >= 0 {
				globals.WriteString(text[attrs:at])
			}
			globals.WriteString(text[at:next])
		default:
			d.noteCrash(line)
		}
		if attrs = -1; strings.HasPrefix(line, attrsComment) {
			attrs = at
		}
		at = next
	}
	d.Globals.Text, d.Cut = globals.String(), d.Cut || open != nil
}

// noteCrash keeps the innermost entry of LLVM's "Stack dump:".
func (d *Dump) noteCrash(line string) {
	number, entry, _ := strings.Cut(line, ".\t")
	if _, err := strconv.Atoi(number); line == "Stack dump:" {
		d.Crash = "it does not say where"
	} else if err == nil && d.Crash != "" && strings.HasPrefix(entry, "Running pass") {
		d.Crash = "r" + strings.TrimSuffix(entry[1:], ".")
	}
}

func isGlobal(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	switch word {
	case "declare", "attributes", "target", "source_filename", "module":
		return true
	}
	return strings.ContainsAny(line[:1], "@%$") && strings.Contains(line, " = ")
}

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

// Module is a whole dump as IR text, with other output turned into empty lines.
func (d *Dump) Module() string {
	var text strings.Builder
	inside := false
	for line := range strings.Lines(d.Body.Text) {
		inside = inside || strings.HasPrefix(line, "define ")
		if inside || line[0] == '!' || line[0] == ';' || isGlobal(line) {
			text.WriteString(line)
		} else {
			text.WriteByte('\n')
		}
		inside = inside && line != "}\n"
	}
	return text.String()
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
