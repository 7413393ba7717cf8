package mir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

// Output is the file that a back end makes.
type Output struct {
	// Language names the text's syntax: "ptx", "gcn" or "spirv". Extension is a file's, with its dot.
	Language, Extension string
	// Parts are the whole text, in order.
	Parts []Part
	// Binary is the same as an object file, if the back end makes one, and BinaryExtension is that file's.
	Binary          []byte
	BinaryExtension string
}

// Part is the text of one function or, if Func is nil, some of the text around the functions.
// The entities of the latter are those of Module.TopLevel.
type Part struct {
	Func    *Func
	Listing *ir.Listing
}

// Text is the whole file.
func (o *Output) Text() string {
	var text strings.Builder
	for _, part := range o.Parts {
		text.WriteString(part.Listing.Text)
	}
	return text.String()
}

// Writer makes a listing, line by line. A selection lights the lines that show or name an entity.
// What has no line counts as erased, so a printer gives each frame object one, if only a comment.
type Writer struct {
	definers *Definers
	text     []byte
	lines    []ir.Line
	ends     []int32

	// These are about the line that is being written.
	start int
	names []ir.NameSpan // The lines before it have the part of the array that comes before.
	debug ir.Span
	// unchecked says that it may have a newline, or what is not ASCII.
	unchecked bool
}

// NewWriter lists f. That may be nil if no register is to be written.
func NewWriter(f *Func) *Writer {
	if f == nil {
		return &Writer{definers: &Definers{}}
	}
	// One line too many would copy all the others.
	const headLines, linesPerBlock, bytesPerLine = 8, 4, 64
	lines := headLines + f.Properties.lines() + f.Frame.Properties.lines() + len(f.Frame.Objects) + linesPerBlock*len(f.Blocks) + f.numInstrs
	text := f.module.spare
	if cap(text) < lines*bytesPerLine { // Spilling adds lines at several steps in a row.
		text = make([]byte, 0, max(lines*bytesPerLine, 2*cap(text)))
	}
	f.module.spare = nil
	return &Writer{definers: f.Definers(), text: text, lines: make([]ir.Line, 0, lines), ends: make([]int32, 0, lines)}
}

// put adds ASCII that has no newline.
func (w *Writer) put(text string) { w.text = append(w.text, text...) }

// Text adds to the line. If that has newlines when it ends, it becomes several lines that show the same thing.
func (w *Writer) Text(texts ...string) *Writer {
	for _, text := range texts {
		w.text = append(w.text, text...)
	}
	w.unchecked = true
	return w
}

// Int adds a number.
func (w *Writer) Int(n int64) *Writer {
	w.text = strconv.AppendInt(w.text, n, 10)
	return w
}

// Name adds a word that names an entity of the function. A diff sees no change in how it is spelled.
func (w *Writer) Name(text string, e ir.Entity) *Writer {
	start := w.column()
	w.text, w.unchecked = append(w.text, text...), true
	w.nameFrom(start, e.ID())
	return w
}

func (w *Writer) nameFrom(start int32, id int) {
	if len(w.names) == cap(w.names) {
		w.names = slices.Grow(w.names, 64)
	}
	w.names = append(w.names, ir.NameSpan{Span: ir.Span{Start: start, End: int32(len(w.text) - w.start)}, ID: int32(id)})
}

// Reg adds a register, spelled as text. A virtual one names the instruction that first defines it.
func (w *Writer) Reg(text string, r *Reg) *Writer {
	if def := w.definers.Of(r); def != nil {
		return w.Name(text, def)
	}
	return w.Text(text)
}

func (w *Writer) column() int32 { return int32(len(w.text) - w.start) }

// End ends a line that shows an *Instr, a *Block or a *FrameObject. The lines of one must follow each other.
func (w *Writer) End(e ir.Entity) {
	line := ir.Line{Kind: ir.InstrLine, ID: int32(e.ID()), Origin: e.Origin(), Attached: w.debug, Debug: w.debug}
	switch e := e.(type) {
	case *Block:
		line.Kind = ir.LabelLine
	case *Instr:
		if line.Location = e.DebugLoc; e.Op.Is(IsDebug) {
			line.Kind = ir.RecordLine
		}
	}
	w.end(line)
}

// Line adds texts, and ends a line that shows no entity.
func (w *Writer) Line(texts ...string) {
	w.Text(texts...).end(ir.Line{})
}

func (w *Writer) end(line ir.Line) {
	if n := len(w.names); n > 0 {
		line.Names = w.names[:n:n]
	}
	if w.unchecked {
		w.check(&line)
	}
	w.lines, w.ends = append(w.lines, line), append(w.ends, int32(len(w.text)))
	w.text = append(w.text, '\n')
	w.start, w.names, w.debug, w.unchecked = len(w.text), w.names[len(w.names):], ir.Span{}, false
}

// check ends a line at each newline of the text, and drops the spans that lie past the first of those.
// So it does past what is not ASCII, since spans count bytes and viewers count characters.
func (w *Writer) check(line *ir.Line) {
	written, plain := w.text[w.start:], 0
	for plain < len(written) && written[plain] != '\n' && written[plain] < 0x80 {
		plain++
	}
	if plain == len(written) {
		return
	}
	line.Names = slices.DeleteFunc(line.Names, func(name ir.NameSpan) bool { return int(name.End) > plain })
	line.Attached, line.Debug = ir.Span{}, ir.Span{}
	for at := w.start + plain; at < len(w.text); at++ {
		if w.text[at] == '\n' {
			w.lines, w.ends = append(w.lines, *line), append(w.ends, int32(at))
			line.Names = nil
		}
	}
}

// Listing is the lines that have been ended. The Writer then starts afresh.
func (w *Writer) Listing() *ir.Listing {
	listing, start := &ir.Listing{Text: string(w.text[:w.start]), Lines: w.lines}, int32(0)
	for i, end := range w.ends {
		listing.Lines[i].Text, start = listing.Text[start:end], end+1
	}
	*w = Writer{definers: w.definers, text: w.text[:0]}
	return listing
}
