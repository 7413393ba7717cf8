// Package picture makes the layout of a SPIR-V module: its sections, each instruction's kind and origin,
// and what needs each capability and extension. It marks what breaks the rules of a module's layout,
// since the module may be another compiler's, but checks no types: it is not a validator.
package picture

import (
	"cmp"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// Note is what a back end knows of one instruction. One with neither From nor Origin takes those
// of its first user, or of what it names or decorates.
type Note struct {
	// From is what the instruction was made for, the first cause first.
	From []ir.Entity
	// Origin is for what no entity stands for, such as a global. If it is not set, it is that of From[0].
	Origin ir.Origin
	Why    []passes.Remark
	// NeededBy indexes the instructions that need an OpCapability or OpExtension, besides those that the grammar shows.
	NeededBy []int
}

type builder struct {
	run    *passes.Run
	module *words.Module
	*words.Index
	notes []Note
	// foreign says that the notes tell where the instructions are written, and not what they came from.
	foreign bool
	out     *passes.SPIRV
	// firstUser has, for each instruction, the first that uses its result, or 0. A type or a constant
	// with no origin of its own does not count as a user: its own first user does.
	firstUser []int
	faults    int
}

// Build describes a module that a back end made, with a note for each instruction. The run must be recording.
// It is given the remarks on capabilities and extensions; the caller reports the layout.
func Build(run *passes.Run, m *words.Module, notes []Note) passes.Layout {
	return build(run, m, notes, false)
}

// Foreign describes a module from another compiler.
// If the module was read from text, lines has the line of each instruction.
func Foreign(run *passes.Run, m *words.Module, lines []int) passes.Layout {
	notes := make([]Note, len(m.Instrs))
	for i, line := range lines {
		notes[i].Origin = ir.LineOrigin(line)
	}
	return build(run, m, notes, true)
}

func build(run *passes.Run, m *words.Module, notes []Note, foreign bool) passes.Layout {
	run.Leave()
	b := &builder{run: run, module: m, Index: m.Parse(), notes: slices.Clone(notes), foreign: foreign}
	b.out = &passes.SPIRV{
		Version: words.VersionText(m.Version), Generator: generatorOf(m), Bound: m.Bound, BigEndian: m.BigEndian,
		Binary: m.Encode(), Instructions: make([]passes.SPIRVInstruction, len(m.Instrs)),
	}
	b.findUsers()
	b.describe()
	b.label()
	b.divide()
	b.name()
	b.checkModule()
	b.traceNeeds()
	if !foreign {
		b.inheritOrigins()
	}
	b.tellNeeds()
	b.giveOrigins()
	return passes.Layout{
		Kind: passes.SPIRVModule, Function: "globals", Size: uint64(len(b.out.Binary)), Align: 4, Fields: b.fields(), SPIRV: b.out,
	}
}

// generatorOf leaves out a vendor with whose name that of the tool begins.
func generatorOf(m *words.Module) string {
	name := m.GeneratorName()
	if vendor, tool, _ := strings.Cut(name, " "); strings.HasPrefix(tool, vendor) {
		return tool
	}
	return name
}

func (b *builder) describe() {
	offset := 4 * words.HeaderWords
	var text []byte
	for i := range b.Instrs {
		in := &b.Instrs[i]
		text = in.AppendText(text[:0])
		out := &b.out.Instructions[i]
		out.Text, out.Kind, out.Offset = strings.TrimLeft(string(text), " "), kindOf(in.Op), offset
		out.Why = slices.Clip(b.notes[i].Why)
		if len(in.Operands) != len(in.Words) {
			for _, operand := range in.Operands {
				out.Widths = append(out.Widths, len(operand.Words))
			}
		}
		offset += 4 + 4*len(in.Words)
	}
}

// annotates reports whether an instruction only says something about the ids that it names.
func annotates(op grammar.Op) bool { return homeOf(op).last < globals }

func (b *builder) findUsers() {
	b.firstUser = make([]int, len(b.Instrs))
	for i := range slices.Backward(b.Instrs) {
		in, user := &b.Instrs[i], i
		if b.homeOf(in.Instr).last <= globals && (b.foreign || !b.notes[i].hasOrigin()) {
			user = b.firstUser[i]
		}
		if user == 0 || annotates(in.Op) {
			continue
		}
		for _, operand := range in.Operands {
			if at, ok := b.Definition(operand.Words[0]); ok && operand.IsUse() && at < i {
				b.firstUser[at] = min(cmp.Or(b.firstUser[at], user), user)
			}
		}
	}
}

func (n *Note) hasOrigin() bool { return len(n.From) > 0 || n.Origin != 0 }

func (b *builder) inheritOrigins() {
	inherit := func(i, from int) {
		if note := &b.notes[i]; !note.hasOrigin() {
			note.From, note.Origin = b.notes[from].From, b.notes[from].Origin
		}
	}
	for i, user := range slices.Backward(b.firstUser) {
		if user > 0 {
			inherit(i, user)
		}
	}
	for i := range b.Instrs {
		operands := b.Instrs[i].Operands
		if first := slices.IndexFunc(operands, words.Operand.IsUse); first >= 0 && annotates(b.Instrs[i].Op) {
			if target, ok := b.Definition(operands[first].Words[0]); ok {
				inherit(i, target)
			}
		}
	}
	// An extension may be needed by a capability, which comes before it.
	for i := range b.notes {
		if note := &b.notes[i]; len(note.NeededBy) > 0 && b.notes[note.NeededBy[0]].hasOrigin() {
			note.From, note.Origin = nil, 0 // Its line is the one that its sentence names.
			inherit(i, note.NeededBy[0])
		}
	}
}

func (b *builder) giveOrigins() {
	var source *passes.SourceLine // of the last OpLine
	for i, note := range b.notes {
		in, out := &b.Instrs[i], &b.out.Instructions[i]
		for _, e := range note.From {
			out.From = append(out.From, passes.RefOf(e))
		}
		if note.Origin != 0 {
			out.Lines = slices.Clone(b.run.Module.OriginLines(note.Origin))
		} else if len(note.From) > 0 {
			out.Lines = passes.LinesOf(note.From[0])
		}
		if file := b.Defining(in.Word(0)); in.Op == grammar.OpLine && file.Op == grammar.OpString {
			source = &passes.SourceLine{File: stringAt(file, 1), Line: int(in.Word(1))}
		}
		out.Source = source
		if in.Op == grammar.OpNoLine || isTerminator(in.Op) {
			source = nil
		}
		if len(note.From) > 0 {
			if from, ok := note.From[0].(*ir.Instr); ok {
				out.Source = passes.SourceOf(from.DebugLoc().Outermost())
			}
		}
	}
}

// fields is the map of the file's bytes.
func (b *builder) fields() (fields []passes.Field) {
	end := uint64(0)
	add := func(key, name string, role passes.Role, until int) {
		if size := uint64(until) - end; size > 0 {
			item := passes.Item{Key: key, Name: name, Role: role, Size: size, Why: []passes.Remark{}}
			fields, end = append(fields, passes.Field{Offset: end, Size: size, Role: role, Items: []passes.Item{item}}), uint64(until)
		}
	}
	add("header", "Header", passes.Header, b.offsetOf(0))
	for _, section := range b.out.Sections {
		add(section.Key, section.Title, passes.ModuleSection, b.offsetOf(section.First+section.Count))
	}
	add("rest", "Bytes that cannot be read", passes.ModuleSection, len(b.out.Binary))
	return fields
}

// offsetOf is where an instruction begins, or where the last one ends.
func (b *builder) offsetOf(i int) int {
	if i < len(b.Instrs) {
		return b.out.Instructions[i].Offset
	}
	return len(b.out.Binary) - len(b.module.Rest)
}

// quote is an instruction in a sentence.
func (b *builder) quote(name string, i int) passes.Arg {
	return passes.Code(name, clip(b.out.Instructions[i].Text, 72))
}
