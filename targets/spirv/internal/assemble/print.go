package assemble

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/picture"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// version is 1.4, as LLVM's is unless the triple asks for another.
const version = 1<<16 | 4<<8

// item is one instruction of the module: a machine instruction, a block's label or, with neither, a function's end.
type item struct {
	// f is nil at the top level.
	f     *mir.Func
	in    *mir.Instr
	label *mir.Block
}

// walk visits the module's instructions in order.
func walk(m *mir.Module, visit func(item)) {
	for in := range m.TopLevel().Instrs() {
		visit(item{in: in})
	}
	for _, f := range m.Funcs {
		for _, b := range f.Blocks {
			in := b.First()
			for ; instrinfo.OpOf(in) == grammar.OpFunction || instrinfo.OpOf(in) == grammar.OpFunctionParameter; in = in.Next() {
				visit(item{f: f, in: in})
			}
			for visit(item{f: f, label: b}); in != nil; in = in.Next() {
				visit(item{f: f, in: in})
			}
		}
		visit(item{f: f})
	}
}

// encode gives the module's words, and what each of its instructions was made of.
func (n *numbering) encode(m *mir.Module) (module *words.Module, items []item) {
	module = &words.Module{Version: version, Bound: n.bound}
	walk(m, func(it item) {
		encoded := words.Instr{Op: grammar.OpFunctionEnd}
		if it.label != nil {
			encoded = words.Instr{Op: grammar.OpLabel, Words: []uint32{n.labels[it.label]}}
		} else if it.in != nil {
			encoded = n.encodeInstr(it.in)
		}
		module.Instrs, items = append(module.Instrs, encoded), append(items, it)
	})
	return module, items
}

func (n *numbering) encodeInstr(in *mir.Instr) words.Instr {
	list := make([]uint32, 0, len(in.Operands))
	for _, o := range in.Operands {
		switch o.Kind {
		case mir.RegOperand:
			list = append(list, uint32(o.Reg.Number))
		case mir.BlockOperand:
			list = append(list, n.labels[o.Block])
		case mir.GlobalOperand:
			list = append(list, uint32(n.globals[o.Global].Number))
		default:
			list = instrinfo.AppendLiteral(list, o)
		}
	}
	op := instrinfo.OpOf(in)
	if op.Entry().HasType() { // which comes before the result
		list[0], list[1] = list[1], list[0]
	}
	return words.Instr{Op: op, Words: list}
}

// entity is what a line of the listing shows, or nil.
func (it item) entity() ir.Entity {
	switch {
	case it.in != nil:
		return it.in
	case it.label != nil:
		return it.label
	}
	return nil
}

// Print comes after Analyse. It sets the machine module's Output, and reports the module's layout.
func Print(run *passes.Run) {
	n := run.Machine.Info.(*numbering)
	module, items := n.encode(run.Machine)
	run.Machine.Output = &mir.Output{
		Language: "spirv", Extension: ".spvasm", Parts: list(module, items), Binary: module.Encode(), BinaryExtension: ".spv",
	}
	if !run.Recording() {
		return
	}
	notes := make([]picture.Note, len(items))
	for i, it := range items {
		switch {
		case it.in != nil:
			info := instrinfo.InfoOf(it.in)
			notes[i] = picture.Note{From: info.From, Origin: it.in.Origin(), Why: info.Why}
		case it.label != nil:
			notes[i].From = []ir.Entity{it.label}
		}
	}
	layout := picture.Build(run, module, notes)
	run.Report.Layouts = append(run.Report.Layouts, layout)
}

// resultWidth is the room for an id and " = " in front of the opcodes, as spirv-dis leaves it.
const resultWidth = 15

// list spells the module as `spirv-dis --raw-id` does, in a part for the top level and one for each function.
func list(module *words.Module, items []item) (parts []mir.Part) {
	index, w := module.Parse(), mir.NewWriter(nil)
	w.Line(strings.TrimSuffix(module.HeaderText(), "\n"))
	for i, it := range items {
		id := func(id uint32) {
			text := "%" + strconv.Itoa(int(id))
			if at, _ := index.Definition(id); items[at].f == it.f {
				w.Name(text, items[at].entity())
			} else {
				w.Text(text)
			}
		}
		in := &index.Instrs[i]
		if result, ok := in.Result(); ok {
			w.Text(strings.Repeat(" ", max(resultWidth-len("% = ")-len(strconv.Itoa(int(result))), 0)))
			id(result)
			w.Text(" = ", in.Op.String())
		} else {
			w.Text(strings.Repeat(" ", resultWidth), in.Op.String())
		}
		for _, operand := range in.Operands {
			if operand.IsUse() {
				w.Text(" ")
				id(operand.Words[0])
			} else if !operand.IsResult() {
				w.Text(" ", operand.String())
			}
		}
		if e := it.entity(); e != nil {
			w.End(e)
		} else {
			w.Line()
		}
		if i == len(items)-1 || items[i+1].f != it.f {
			parts = append(parts, mir.Part{Func: it.f, Listing: w.Listing()})
		}
	}
	return parts
}
