package passlog

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/explorer/internal/align"
	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/ir"
)

// Lister gives ids to the lines of one unit's dumps. What has a name keeps its id for ever.
// What has only a number gets that of the line which it is most like in the last listing.
type Lister struct {
	named map[string]int32
	next  int32
	keys  []align.Key
	ids   []int32
}

// Entry is the id of a first block that has no label.
func (l *Lister) Entry() int32 { return l.idOf("entry") }

// Named is the id of what had a name such as %x or %stack.0, or 0.
func (l *Lister) Named(name string) int32 { return l.named[name] }

func (l *Lister) idOf(name string) int32 {
	if l.named == nil {
		l.named = map[string]int32{}
	}
	if l.named[name] == 0 {
		l.next++
		l.named[strings.Clone(name)] = l.next
	}
	return l.named[name]
}

// draft is a line before it has an id.
type draft struct {
	ir.Line
	// defines is the name of its result or label as an operand spells it, and steady says that this does not shift.
	defines string
	steady  bool
	// continues says that it is more of the instruction on the line before.
	continues bool
}

// List makes the listing of a function or a loop. Numbers after the sigils of shifting are not compared.
func (l *Lister) List(code Code, shifting ir.Sigils) *ir.Listing {
	var drafts []draft
	number := code.Line - 1
	for text := range strings.Lines(code.Text) {
		number++
		d, ok := draftIR(strings.TrimSuffix(text, "\n"))
		if code.Machine {
			d, ok = draftMachine(strings.TrimSuffix(text, "\n"))
		}
		if d.Origin, d.Shifting = ir.LineOrigin(number), shifting; ok {
			drafts = append(drafts, d)
		}
	}
	ids := l.identify(drafts, code.Machine)
	listing := &ir.Listing{Text: code.Text, Lines: make([]ir.Line, len(drafts))}
	for i := range drafts {
		drafts[i].findNames(ids, code.Machine)
		listing.Lines[i] = drafts[i].Line
	}
	return listing
}

func isEntity(kind ir.LineKind) bool {
	return kind == ir.InstrLine || kind == ir.LabelLine || kind == ir.RecordLine
}

// identify sets each line's id, and returns the ids of the names that the text defines.
func (l *Lister) identify(drafts []draft, machine bool) map[string]int32 {
	ids := map[string]int32{}
	var keys []align.Key
	var keyed []*draft
	for i := range drafts {
		d := &drafts[i]
		switch {
		case d.Kind == ir.DefinitionLine && !machine:
			for n, name := range parameters(d.Text) {
				ids[name] = l.idOf("parameter " + strconv.Itoa(n))
			}
		case isEntity(d.Kind) && !d.continues:
			// In machine code only the first line that writes a register is known by it.
			if _, defined := ids[d.defines]; defined {
				d.defines, d.steady = "", false
			}
			if d.defines != "" {
				ids[d.defines] = 0
			}
			keys, keyed = append(keys, d.key(machine)), append(keyed, d)
		}
	}
	previous, given := l.ids, make([]int32, len(keyed))
	for i, match := range align.Keys(l.keys, keys) {
		d := keyed[i]
		switch {
		case d.steady:
			d.ID = l.idOf(d.defines)
		case match != align.None:
			d.ID = previous[match]
		default:
			l.next++
			d.ID = l.next
		}
		if given[i] = d.ID; d.defines != "" {
			ids[d.defines] = d.ID
		}
	}
	l.keys, l.ids = keys, given
	for i := range drafts {
		switch d := &drafts[i]; {
		case i > 0 && (d.continues || machine && d.Kind == ir.CommentLine):
			d.ID = drafts[i-1].ID
		case d.Kind == ir.GapLine && i+1 < len(drafts) && drafts[i+1].Kind == ir.LabelLine:
			d.ID = drafts[i+1].ID
		case d.Kind == ir.GapLine:
			d.Kind = ir.OtherLine
		case d.Kind == ir.DefinitionLine && !machine && i+1 < len(drafts) && drafts[i+1].Kind != ir.LabelLine:
			unnamed := 0
			for _, name := range parameters(d.Text) {
				if ascii.IsDigit(name[1]) {
					unnamed++
				}
			}
			ids["%"+strconv.Itoa(unnamed)] = l.Entry()
		}
	}
	return ids
}

func parameters(define string) (names []string) {
	for at := strings.IndexByte(define, '@') + 1; at > 0 && at < len(define); at++ {
		if define[at] == '%' {
			end := nameEnd(define, at)
			if define[at-1] == ' ' && end > at+1 && end < len(define) && (define[end] == ',' || define[end] == ')') {
				names = append(names, define[at:end])
			}
			at = end - 1
		}
	}
	return names
}

// key is the name, or else the line less its numbers that shift; and, more weakly, its opcode.
func (d *draft) key(machine bool) align.Key {
	if d.steady {
		return align.Key{d.defines, d.defines}
	}
	text := d.Text
	if d.Attached.End > 0 {
		text = text[:d.Attached.Start]
	}
	if d.Kind == ir.LabelLine {
		return align.Key{":" + strings.TrimLeft(strings.TrimPrefix(strings.Fields(text)[0], "bb."), "0123456789"), ":"}
	}
	key := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		key = append(key, c)
		for (c == '!' || c == '#' || c == '%' && !machine) && i+1 < len(text) && ascii.IsDigit(text[i+1]) {
			i++
		}
	}
	operation := strings.TrimSpace(text)
	if _, rest, found := strings.Cut(operation, " = "); found {
		operation = rest
	}
	opcode, _, _ := strings.Cut(strings.TrimPrefix(operation, "tail "), " ")
	return align.Key{string(key), opcode}
}

func draftIR(text string) (d draft, ok bool) {
	d.Text = text
	code := strings.TrimLeft(text, " ")
	indent := len(text) - len(code)
	switch {
	case text == "":
		d.Kind = ir.GapLine
	case text == "}", text == "; Preheader:", text == "; Loop:", text == "; Exit blocks":
	case strings.HasPrefix(text, attrsComment):
		d.Kind = ir.CommentLine
	case strings.HasPrefix(text, "define "):
		d.Kind = ir.DefinitionLine
	case indent == 0:
		end := nameEnd(" "+text, 0) - 1
		if end == 0 || !strings.HasPrefix(text[end:], ":") || len(text) > end+1 && !strings.HasPrefix(strings.TrimLeft(text[end+1:], " "), ";") {
			return d, false // It is other output.
		}
		d.Kind, d.defines, d.steady = ir.LabelLine, "%"+text[:end], !ascii.IsDigit(text[0])
	case strings.HasPrefix(code, "#dbg_"), strings.Contains(code, "call void @llvm.dbg."):
		d.Kind = ir.RecordLine
	case code == "" || ascii.IsDigit(code[0]) || code[0] == '|':
		return d, false // It is a compiler's excerpt of its source.
	default:
		d.Kind, d.continues = ir.InstrLine, indent > 2 || code[0] == ']'
		if end := nameEnd(code, 0); code[0] == '%' && end > 1 && strings.HasPrefix(code[end:], " = ") {
			d.defines, d.steady = code[:end], !ascii.IsDigit(code[1])
		}
		d.findAttachments()
	}
	return d, true
}

func (d *draft) findAttachments() {
	start := len(d.Text)
	for {
		at := strings.LastIndex(d.Text[:start], ", !")
		if at < 0 || !strings.Contains(d.Text[at+3:start], " !") || strings.ContainsAny(d.Text[at:start], `()"`) {
			break
		}
		start = at
	}
	if start < len(d.Text) && isASCII(d.Text) {
		d.Attached, d.Debug = span(start, len(d.Text)), span(start, start)
		if strings.HasPrefix(d.Text[start:], ", !dbg !") {
			d.Debug = span(start, nameEnd(d.Text, start+len(", !dbg ")))
		}
	}
}

func span(start, end int) ir.Span { return ir.Span{Start: int32(start), End: int32(end)} }

func draftMachine(text string) (d draft, ok bool) {
	// Some passes have a slot index such as "16B" and a tab in front of each line.
	if index, rest, found := strings.Cut(text, "\t"); found && strings.Trim(index, "0123456789B") == "" {
		text = rest
	}
	d.Text = text
	code := strings.TrimLeft(text, " ")
	switch {
	case code == "":
		d.Kind = ir.GapLine
	case strings.HasPrefix(text, machineStart):
		d.Kind = ir.DefinitionLine
	case strings.HasPrefix(text, "bb."):
		d.Kind, d.defines = ir.LabelLine, "%"+text[:digitsEnd(text, len("bb."))]
	case strings.HasPrefix(code, "fi#"):
		number, _, _ := strings.Cut(code[len("fi#"):], ":")
		d.Kind, d.defines, d.steady = ir.InstrLine, "%stack."+number, true
	case strings.HasPrefix(code, "; predecessors:"), strings.HasPrefix(code, "successors:"), strings.HasPrefix(code, "liveins:"):
		d.Kind = ir.CommentLine
	case text[0] != ' ' || code == "}":
	default:
		if d.Kind = ir.InstrLine; strings.HasPrefix(code, "DBG_") {
			d.Kind = ir.RecordLine
		}
		results, _, found := strings.Cut(code, " = ")
		if at := strings.IndexByte(results, '%'); found && at >= 0 && digitsEnd(results, at+1) > at+1 {
			d.defines, d.steady = results[at:digitsEnd(results, at+1)], true
		}
		if at := strings.Index(text, ", debug-location !"); at >= 0 && isASCII(text[:at]) {
			d.Debug = span(at, digitsEnd(text, at+len(", debug-location !")))
			d.Attached = d.Debug
		}
	}
	return d, true
}

// findNames marks where the line names something that has an id, up to its attachments.
func (d *draft) findNames(ids map[string]int32, machine bool) {
	text, at := d.Text, 0
	if d.Attached.End > 0 {
		text = text[:d.Attached.Start]
	}
	if d.Kind == ir.LabelLine && d.defines != "" && isASCII(d.defines) {
		at = len(d.defines) - 1
		d.Names = append(d.Names, ir.NameSpan{Span: span(0, at), ID: d.ID})
	}
	for ; at < len(text) && text[at] < 0x80; at++ {
		switch text[at] {
		case '"':
			at += 1 + strings.IndexByte(text[at+1:]+`"`, '"')
		case '%':
			end := nameEnd(text, at)
			if machine {
				end = digitsEnd(text, at+1+max(strings.IndexAny(text[at+1:end], "0123456789"), 0))
			}
			if id := ids[text[at:end]]; id != 0 {
				d.Names = append(d.Names, ir.NameSpan{Span: span(at, end), ID: id})
			}
			at = end - 1
		}
	}
}

// ListGlobals makes the listing of Dump.Globals. An attribute group is known by its content.
func (l *Lister) ListGlobals(code Code, shifting ir.Sigils) *ir.Listing {
	listing := &ir.Listing{Text: code.Text}
	for text := range strings.Lines(code.Text) {
		line := ir.Line{Text: strings.TrimSuffix(text, "\n"), Kind: ir.DefinitionLine, Shifting: shifting}
		key, value, _ := strings.Cut(line.Text, " = ")
		switch last := len(listing.Lines) - 1; {
		case strings.HasPrefix(text, attrsComment):
			line.Kind = ir.CommentLine
		case strings.HasPrefix(text, "declare "):
			if line.ID = l.idOf(firstGlobal(text)); last >= 0 && listing.Lines[last].Kind == ir.CommentLine {
				listing.Lines[last].ID = line.ID
			}
		case strings.HasPrefix(text, "attributes "):
			line.ID = l.idOf(value)
		default:
			line.ID = l.idOf(key)
		}
		listing.Lines = append(listing.Lines, line)
	}
	return listing
}
