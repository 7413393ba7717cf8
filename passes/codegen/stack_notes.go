package codegen

// The passes of a back end note here what they do to a function's memory, for the picture of its stack.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// stackNotes are about one function.
type stackNotes struct {
	run *passes.Run
	// variables are in the order in which they were first seen.
	variables []*variable
	byID      map[int]*variable
	keys      map[string]int
	loops     []*notedLoop
	points    []passes.Point
	// coloured is set once stack-coloring has looked at the function.
	coloured, hasAccesses bool
}

// variable is an alloca, or a frame object that has none. It is named as it was when a pass first saw it.
type variable struct {
	entity ir.Entity
	item   passes.Item
	// cause says why the compiler made it.
	cause []passes.Remark
	// advice is the code of a remark that says how to be rid of it.
	advice string
	// history has what passes did to it.
	history []passes.Remark
	// guests are those that stack-coloring moved into its slot.
	guests []*variable
}

type notedLoop struct {
	passes.CopyLoop
	bodies []*ir.Block
	// at is the copy, and to and from are the allocas at its ends, or nil.
	at, to, from *ir.Instr
}

type notesKey struct{ *ir.Func }

// notesOf is nil if nothing is recorded. The function must be the run's current one.
func notesOf(r *passes.Run, f *ir.Func) *stackNotes {
	if !r.Recording() {
		return nil
	}
	n, _ := r.Past.Noted(notesKey{f}).(*stackNotes)
	if n == nil {
		n = &stackNotes{run: r, byID: map[int]*variable{}, keys: map[string]int{}}
		r.Past.Note(notesKey{f}, n)
		// The first pass still has the input's names and numbers, and all its variables.
		for in := range f.Instrs() {
			if in.Op == ir.Alloca {
				n.variable(in)
			}
		}
	}
	n.run = r
	return n
}

func (n *stackNotes) variable(alloca *ir.Instr) *variable {
	if v := n.byID[alloca.ID()]; v != nil {
		return v
	}
	return n.add(alloca, alloca.Name())
}

// known is the variable of an alloca that has been seen, or nil. The alloca may be nil.
func (n *stackNotes) known(alloca *ir.Instr) *variable {
	if alloca == nil {
		return nil
	}
	return n.byID[alloca.ID()]
}

// object also takes the objects that instruction selection made with no alloca.
func (n *stackNotes) object(o *mir.FrameObject) *variable {
	if alloca := ir.InstrOf(o.Value, ir.Alloca); alloca != nil {
		return n.variable(alloca)
	}
	if n.byID[o.ID()] == nil {
		v := n.keep(o, passes.Item{Key: "temporary", Name: "temporary", Role: passes.Copy})
		m := o.Func().Module()
		v.item.Type = m.ArrayType(o.Size, m.IntType(8)).String()
		if op, operands := ir.Operation(o.Value); op == ir.ExtractElement || op == ir.InsertElement {
			v.item.Type = operands[0].Type().String()
		}
		v.cause = append(v.cause, n.run.Compose(passes.Fact, "stack.temporary", v.named("value"), passes.Line("line", o)))
	}
	return n.byID[o.ID()]
}

// noteAccesses finds what names each object. Only the first call counts, since objects may be merged after it.
func (n *stackNotes) noteAccesses(f *mir.Func) {
	if n.hasAccesses {
		return
	}
	n.hasAccesses = true
	for _, o := range f.Frame.Objects {
		v := n.object(o)
		v.item.Size, v.item.Align = o.Size, o.Align
	}
	for in := range f.Instrs() {
		for _, o := range in.Operands {
			if o.Kind == mir.FrameOperand && !isMarker(in) && !in.Op.Is(mir.IsDebug) {
				v := n.object(o.Slot)
				v.item.Accesses = append(v.item.Accesses, passes.RefOf(in))
			}
		}
	}
}

// add calls the variable by its source name, or else by the given one.
func (n *stackNotes) add(alloca *ir.Instr, name string) *variable {
	item := passes.Item{
		Key:  strings.TrimRight(name, "0123456789"), // the suffix that makes a name unique shifts with edits
		Name: name, Role: passes.Variable, Type: alloca.ElemType().String(),
	}
	item.Size, _ = semantics.AllocaSize(alloca)
	if count := ir.IntOf(alloca.Operand(0)); count != nil && count.Uint64() != 1 {
		item.Type = alloca.Module().ArrayType(count.Uint64(), alloca.ElemType()).String()
	}
	item.IRName = n.run.Spell(alloca)
	if source, _ := semantics.SourceVariable(alloca); source.Text("name") != "" {
		item.Key, item.Name = source.Text("name"), source.Text("name")
		item.SourceType, item.Source = passes.SourceType(source.Node("type")), passes.SourceOf(source)
	} else if name == "" {
		item.Key, item.Name = "%"+item.Type, item.IRName+" (line "+strconv.Itoa(ir.PosOf(alloca).Line)+")"
	}
	return n.keep(alloca, item)
}

func (n *stackNotes) keep(e ir.Entity, item passes.Item) *variable {
	if n.keys[item.Key]++; n.keys[item.Key] > 1 || item.Key == "" {
		item.Key += " #" + strconv.Itoa(n.keys[item.Key])
	}
	item.Value, item.Lines = new(passes.RefOf(e)), passes.LinesOf(e)
	v := &variable{entity: e, item: item}
	n.variables, n.byID[e.ID()] = append(n.variables, v), v
	return v
}

func (v *variable) named(blank string) passes.Arg { return passes.Named(blank, v.entity, v.item.Name) }

// remark reports on the variable, which fills the blank {value}, and adds the remark to a list.
func (n *stackNotes) remark(v *variable, list *[]passes.Remark, kind passes.RemarkKind, code string, args ...passes.Arg) {
	remark := n.run.Compose(kind, code, slices.Insert(args, 0, v.named("value"))...)
	n.run.Report.Remarks, *list = append(n.run.Report.Remarks, remark), append(*list, remark)
}

// RemarkOn reports what a pass did to an alloca, and keeps that for the picture of the stack.
// The alloca fills the sentence's blank {value}.
func RemarkOn(r *passes.Run, alloca *ir.Instr, code string, args ...passes.Arg) {
	if n := notesOf(r, alloca.Func()); n != nil {
		v := n.variable(alloca)
		n.remark(v, &v.history, passes.Applied, code, args...)
	}
}

// Copy describes an alloca that the compiler made to hold a copy.
type Copy struct {
	Alloca *ir.Instr
	// Name is what the picture calls it, unless debug info has a name.
	Name string
	// Advice, if there is any, is the code of a remark that says how to do without it. Its blank is {value}.
	Advice string
}

// Remark is RemarkOn for the remark that says why the copy was made.
func (c Copy) Remark(r *passes.Run, code string, args ...passes.Arg) {
	n := notesOf(r, c.Alloca.Func())
	if n == nil {
		return
	}
	v := n.known(c.Alloca)
	if v == nil {
		v = n.add(c.Alloca, c.Name)
	}
	v.item.Role, v.advice = passes.Copy, c.Advice
	n.remark(v, &v.cause, passes.Applied, code, args...)
}
