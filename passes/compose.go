package passes

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// Arg fills in the blank of its name in a remark's sentence. It is cheap to make,
// and is turned into words only if the remark is recorded.
type Arg struct {
	name   string
	kind   argKind
	text   string
	number uint64
	what   any
}

type argKind uint8

const (
	wordsArg argKind = iota
	codeArg
	countArg
	valueArg
	lineArg
	listArg
	sequenceArg
)

// Words is plain prose.
func Words(name, text string) Arg { return Arg{name: name, kind: wordsArg, text: text} }

// Code is a name or a piece of IR.
func Code(name, text string) Arg { return Arg{name: name, kind: codeArg, text: text} }

// Count is a number and a noun, which gets an s unless the number is 1. The noun may be empty.
func Count(name string, n int, noun string) Arg {
	return Arg{name: name, kind: countArg, number: uint64(n), text: noun}
}

// Bytes is a size.
func Bytes(name string, n uint64) Arg {
	return Arg{name: name, kind: countArg, number: n, text: "byte"}
}

// Value is a value's name, linked to its line. An instruction with no result is called by its opcode.
func Value(name string, v ir.Value) Arg { return Arg{name: name, kind: valueArg, what: v} }

// Block is a block's label, linked to its line.
func Block(name string, b *ir.Block) Arg { return Arg{name: name, kind: valueArg, what: b} }

// Named is like Value or Block, but calls e by a name of the caller's choosing.
func Named(name string, e ir.Entity, text string) Arg {
	return Arg{name: name, kind: valueArg, what: e, text: text}
}

// Line is "line 12", linked to it. With debug info it counts the lines of the source program.
func Line(name string, e ir.Entity) Arg { return Arg{name: name, kind: lineArg, what: e} }

// InputLine is like Line, for what is no entity, such as a global.
func InputLine(name string, line int) Arg {
	return Arg{name: name, kind: wordsArg, text: "line " + strconv.Itoa(line), number: uint64(line)}
}

// List is its items, whose own names do not matter, with commas and an "and". A long one is cut short.
func List(name string, items ...Arg) Arg { return Arg{name: name, kind: listArg, what: items} }

// Sequence is its items, whose own names do not matter, one straight after the other.
func Sequence(name string, items ...Arg) Arg { return Arg{name: name, kind: sequenceArg, what: items} }

const longestList = 6

// Compose makes a remark about the current function without reporting it, for a layout.
// It may be called only while Recording.
func (r *Run) Compose(kind RemarkKind, code string, args ...Arg) Remark {
	template, ok := Template(code)
	if !ok {
		panic("passes: no remark has the code " + code)
	}
	remark := Remark{Code: code, Kind: kind, Args: make(map[string]string, len(args))}
	if r.current != nil {
		remark.Function = r.current.String()
	}
	phrases := make(map[string]Sentence, len(args))
	for _, arg := range args {
		phrases[arg.name] = r.phrase(arg, &remark)
		remark.Args[arg.name] = strings.ReplaceAll(phrases[arg.name].String(), "`", "")
		if arg.kind == countArg {
			remark.Args[arg.name] = strconv.FormatUint(arg.number, 10)
		}
	}
	for template != "" {
		prose, rest, found := strings.Cut(template, "{")
		for i, part := range strings.Split(prose, "`") {
			remark.Sentence = remark.Sentence.add(Phrase{Text: part, Code: i%2 == 1})
		}
		var blank string
		blank, template, _ = strings.Cut(rest, "}")
		if _, given := phrases[blank]; found && !given {
			panic("passes: the remark " + code + " needs " + blank)
		}
		remark.Sentence = remark.Sentence.add(phrases[blank]...)
	}
	return remark
}

// add joins neighbours that are plain prose.
func (s Sentence) add(phrases ...Phrase) Sentence {
	plain := func(p Phrase) bool { return !p.Code && p.Line == 0 }
	for _, p := range phrases {
		switch {
		case p.Text == "":
		case len(s) > 0 && plain(p) && plain(s[len(s)-1]):
			s[len(s)-1].Text += p.Text
		default:
			s = append(s, p)
		}
	}
	return s
}

func (r *Run) phrase(arg Arg, remark *Remark) Sentence {
	switch arg.kind {
	case countArg:
		text := groupDigits(arg.number)
		if arg.text != "" {
			text += " " + arg.text
			if arg.number != 1 {
				text += "s"
			}
		}
		return Sentence{{Text: text}}
	case listArg:
		return r.list(arg.what.([]Arg), remark)
	case sequenceArg:
		var sentence Sentence
		for _, item := range arg.what.([]Arg) {
			sentence = sentence.add(r.phrase(item, remark)...)
		}
		return sentence
	case wordsArg, codeArg:
		return Sentence{{Text: arg.text, Code: arg.kind == codeArg, Line: int(arg.number)}}
	}
	phrase := Phrase{Text: arg.text, Code: true}
	e, isEntity := arg.what.(ir.Entity)
	if isEntity {
		remark.Values = append(remark.Values, RefOf(e))
		phrase.Line = ir.PosOf(e).Line
	}
	switch {
	case arg.kind == lineArg:
		phrase = linePhrase(e)
	case arg.text == "":
		phrase.Text = r.Spell(arg.what)
	}
	return Sentence{phrase}
}

func (r *Run) list(items []Arg, remark *Remark) (sentence Sentence) {
	if len(items) > longestList {
		items = append(items[:longestList-1:longestList-1], Words("", strconv.Itoa(len(items)-longestList+1)+" more"))
	}
	for i, item := range items {
		switch {
		case i > 0 && i == len(items)-1:
			sentence = sentence.add(Phrase{Text: " and "})
		case i > 0:
			sentence = sentence.add(Phrase{Text: ", "})
		}
		sentence = sentence.add(r.phrase(item, remark)...)
	}
	return sentence
}

func linePhrase(e ir.Entity) Phrase {
	line := ir.PosOf(e).Line
	var node *ir.MDNode
	switch e := e.(type) {
	case *ir.Instr:
		node = e.DebugLoc().Outermost()
	case *mir.Instr:
		node = e.DebugLoc.Outermost()
	case *ir.DebugRecord:
		node = e.Data().Variable
	}
	switch m, source := e.Func().Module(), SourceOf(node); {
	case source != nil && m.InSource(node):
		line = source.Line
	case source != nil && m.CountsSourceLines():
		return Phrase{Text: "line " + strconv.Itoa(source.Line) + " of " + source.File[strings.LastIndexByte(source.File, '/')+1:], Line: line}
	case source != nil:
		return Phrase{Text: "line " + strconv.Itoa(source.Line), Line: line, Source: source}
	case m.CountsSourceLines() && line == 0:
		return Phrase{Text: "an unknown line"}
	case e.Func().Subprogram() != nil && !m.CountsSourceLines():
		return Phrase{Text: "IR line " + strconv.Itoa(line), Line: line}
	}
	return Phrase{Text: "line " + strconv.Itoa(line), Line: line}
}

// Spell is how the text spelled a value or a block when its function was entered.
// It may be called only while Recording.
func (r *Run) Spell(what any) string {
	namer := r.namer
	if e, ok := what.(ir.Entity); ok && (namer == nil || e.Func() != r.current) {
		namer = ir.NewNamer(e.Func())
	}
	switch what := what.(type) {
	case *ir.Block:
		return namer.Block(what)
	case *ir.Global:
		return what.String()
	case *ir.Instr:
		if what.Type().IsVoid() {
			return what.Op.String()
		}
	}
	return namer.Value(what.(ir.Value))
}

func groupDigits(n uint64) string {
	digits := strconv.FormatUint(n, 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
