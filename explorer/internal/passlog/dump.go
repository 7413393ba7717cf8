package passlog

import (
	"strconv"
	"strings"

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
