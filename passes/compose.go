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
	// The phrases of all arguments stand in one list, and ends says where those of each stop.
	phrases, ends := make(Sentence, 0, 16), make([]int, 1, 8)
	for _, arg := range args {
		own := r.phrase(phrases[len(phrases):], arg, &remark)
		remark.Args[arg.name] = arg.plain(own)
		phrases = append(phrases, own...)
		ends = append(ends, len(phrases))
	}
	sentence := make(Sentence, 0, 24)
	for template != "" {
		prose, rest, found := strings.Cut(template, "{")
		for isCode := false; prose != ""; isCode = !isCode {
			var part string
			part, prose, _ = strings.Cut(prose, "`")
			sentence = sentence.add(Phrase{Text: part, Code: isCode})
		}
		if !found {
			break
		}
		var blank string
		blank, template, _ = strings.Cut(rest, "}")
		i := len(args) - 1
		for i >= 0 && args[i].name != blank {
			i--
		}
		if i < 0 {
			panic("passes: the remark " + code + " needs " + blank)
		}
		sentence = sentence.add(phrases[ends[i]:ends[i+1]]...)
	}
	remark.Sentence = append(remark.Sentence, sentence...)
	return remark
}

// plain is what Remark.Args has for an argument with these phrases.
func (arg Arg) plain(phrases Sentence) (text string) {
	if arg.kind == countArg {
		return strconv.FormatUint(arg.number, 10)
	}
	for _, phrase := range phrases {
		text += phrase.Text
	}
	return strings.ReplaceAll(text, "`", "")
}

// add joins neighbours that are plain prose.
func (s Sentence) add(phrases ...Phrase) Sentence {
	for _, p := range phrases {
		switch last := len(s) - 1; {
		case p.Text == "":
		case last >= 0 && !p.Code && p.Line == 0 && !s[last].Code && s[last].Line == 0:
			s[last].Text += p.Text
		default:
			s = append(s, p)
		}
	}
	return s
}

// phrase adds the words for an argument to a sentence, and what it names to the remark's values.
func (r *Run) phrase(sentence Sentence, arg Arg, remark *Remark) Sentence {
	switch arg.kind {
	case countArg:
		text := groupDigits(arg.number)
		if arg.text != "" {
			text += " " + arg.text
			if arg.number != 1 {
				text += "s"
			}
		}
		return sentence.add(Phrase{Text: text})
	case listArg:
		return r.list(sentence, arg.what.([]Arg), remark)
	case sequenceArg:
		for _, item := range arg.what.([]Arg) {
			sentence = r.phrase(sentence, item, remark)
		}
		return sentence
	case wordsArg, codeArg:
		return sentence.add(Phrase{Text: arg.text, Code: arg.kind == codeArg, Line: int(arg.number)})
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
	return sentence.add(phrase)
}

func (r *Run) list(sentence Sentence, items []Arg, remark *Remark) Sentence {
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
		sentence = r.phrase(sentence, item, remark)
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
