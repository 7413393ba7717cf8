package coro

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/transform"
)

// part is a copy of the coroutine's body that is becoming one of the functions which continue it.
type part struct {
	*ir.BodyCopy
	c *Coroutine
	f *ir.Func
	// stale stand for the coroutine's parameters, whose uses behind a suspend point have become reloads.
	stale []ir.Value
	frame ir.Value
}

// declarePart adds a function that has no body yet.
func (c *Coroutine) declarePart(suffix string, t *ir.Type) *ir.Func {
	f := c.m.NewFunc(c.Func.Name()+suffix, t, c.Func.Global().Origin)
	f.Global().Linkage = ir.Internal
	return f
}

// copyInto gives f the coroutine's body, with debug info of its own, and what else a function passes on to its parts.
func (c *Coroutine) copyInto(f *ir.Func, args []ir.Value) *ir.BodyCopy {
	from, to := c.Func.Global(), f.Global()
	f.GC, f.Personality, f.Prefix, f.Prologue = c.Func.GC, c.Func.Personality, c.Func.Prefix, c.Func.Prologue
	to.Section, to.Partition, to.Align = from.Section, from.Partition, from.Align
	mapNode := c.m.LocalNodeCopier(c.Func.Subprogram())
	for _, a := range from.Attachments {
		// That one describes the coroutine's signature.
		if a.Kind != "func_sanitize" {
			to.Attachments = to.Attachments.Adding(a.Kind, mapNode(a.Node))
		}
	}
	renameSubprogram(f)
	return ir.CopyBody(c.Func, f, nil, args, mapNode)
}

// newPart gives f the coroutine's body, with an entry that leads to start.
func (c *Coroutine) newPart(f *ir.Func, entryName string, start *ir.Block) *part {
	p := &part{c: c, f: f}
	for _, param := range c.Func.Params() {
		p.stale = append(p.stale, f.NewPlaceholder(param.Type()))
	}
	p.BodyCopy = c.copyInto(f, p.stale)
	c.Parts = append(c.Parts, f)

	entry := p.Block(c.addressBlock)
	entry.SetName(entryName)
	entry.MoveBefore(f.Entry())
	transform.ChangeToUnreachable(entry.SinglePred().Last())
	entry.Last().SetSuccessor(0, p.Block(start))

	// The allocas that stay on the stack were in the ramp's entry, or stand where only some suspends resume.
	tree := f.Dominators()
	for in := range f.Instrs() {
		if in.Op != ir.Alloca || in.NumUses() == 0 || ir.IntOf(in.Operand(0)) == nil {
			continue
		}
		if !tree.Reachable(in.Block()) || slices.ContainsFunc(in.Uses(), func(use ir.Use) bool { return !tree.DominatesUse(in, use) }) {
			in.InsertBefore(entry.First())
		}
	}
	return p
}

// dropReturns is for a part whose result is not the ramp's. No path of it reaches the ramp's returns.
func (p *part) dropReturns() {
	for b := range p.f.Blocks() {
		if b.Last().Op == ir.Ret {
			transform.ChangeToUnreachable(b.Last())
		}
	}
}

// top builds at the very beginning of the part.
func (p *part) top() *ir.Builder {
	b := ir.Ahead(p.f.Entry().First())
	b.DebugLoc = nil
	return b
}

// useFrame says where the part finds the frame.
func (p *part) useFrame(frame ir.Local) {
	p.frame = frame
	if old, ok := p.Value(p.c.Frame.Pointer).(ir.Local); ok {
		name := old.Name()
		old.SetName("")
		frame.SetName(name)
		old.ReplaceUses(frame)
	}
	for _, param := range p.stale {
		param.(ir.Local).ReplaceUses(p.c.m.Poison(param.Type()))
	}
}

// receive makes the result of the suspend at which the part begins come from parameters.
func (p *part) receive(suspend *ir.Instr, params []*ir.Param) {
	result := p.Instr(suspend)
	if result.NumUses() > 0 && result.Type().Kind != ir.StructKind {
		result.ReplaceUses(params[0])
	}
	for _, user := range result.Users() {
		if user.Op == ir.ExtractValue && len(user.Indices()) == 1 {
			user.ReplaceWith(params[user.Indices()[0]])
		}
	}
	if result.NumUses() > 0 {
		values := make([]ir.Value, len(params))
		for i, param := range params {
			values[i] = param
		}
		result.ReplaceUses(pack(ir.Before(p.f.Entry().Last()), result.Type(), values...))
	}
}

// pack builds a struct of values. For any other type, it is the one value.
func pack(b *ir.Builder, t *ir.Type, values ...ir.Value) ir.Value {
	if t.Kind != ir.StructKind {
		return values[0]
	}
	var packed ir.Value = b.Module().Poison(t)
	for i, v := range values {
		packed = folded(b.InsertValue(packed, v, "", uint32(i)))
	}
	return packed
}

// finish lowers what means something else in a part than in the ramp.
func (p *part) finish() {
	c := p.c
	mapAll := func(instrs []*ir.Instr) []*ir.Instr {
		mapped := make([]*ir.Instr, len(instrs))
		for i, in := range instrs {
			mapped[i] = p.Instr(in)
		}
		return mapped
	}
	lowerSwiftErrorOps(p.f, mapAll(c.swiftErrorOps))
	for _, end := range mapAll(c.Ends) {
		if isUnwindEnd(end) {
			c.unwinding = append(c.unwinding, end.Block())
		}
		c.replaceEnd(end, p.frame, false)
	}
	for _, query := range mapAll(c.inRamp) {
		query.ReplaceWith(c.m.Bool(false))
	}
	newSalvager(p.f, true).salvageAll()
	p.dropStaleRecords()
	p.requireAllocas()
}

// requireAllocas refuses an alloca that the part uses but does not make, since only the ramp knows its size.
func (p *part) requireAllocas() {
	for in := range p.f.Instrs() {
		if in.Op == ir.Alloca && ir.IntOf(in.Operand(0)) == nil && !dominatesItsUses(in) {
			p.c.Run.Unsupported(in, "alloca of a size that is not constant, which is used behind a suspend point")
		}
	}
}

// requireValuesWhileUnwinding refuses a value of the ramp that a part uses behind an unwinding llvm.coro.end.
// As in LLVM, no use behind an end puts a value in the frame.
func (c *Coroutine) requireValuesWhileUnwinding() {
	seen := map[*ir.Block]bool{}
	for pending := c.unwinding; len(pending) > 0; pending = pending[1:] {
		b := pending[0]
		if seen[b] || b.Func() == nil || b.Last() == nil {
			continue
		}
		seen[b], pending = true, append(pending, b.Last().Successors()...)
		for in := b.First(); in != nil; in = in.Next() {
			for i, operand := range in.Operands() {
				def, ok := operand.(*ir.Instr)
				if ok && (def.Block() == nil || !b.Func().Dominators().DominatesUse(def, ir.Use{User: in, Index: i})) {
					c.Run.Unsupported(in, "use, behind an unwinding %s, of a value from before a suspend point", coroEnd)
				}
			}
		}
	}
}

func dominatesItsUses(in *ir.Instr) bool {
	tree := in.Func().Dominators()
	return !slices.ContainsFunc(in.Uses(), func(use ir.Use) bool { return !tree.DominatesUse(in, use) })
}

// continueAt is newPart for the ABIs in which each suspend point has a part of its own.
func (c *Coroutine) continueAt(state int, f *ir.Func) *part {
	suspend := c.Suspends[state]
	start := suspend.Block().SingleSucc()
	p := c.newPart(f, "entryresume."+strconv.Itoa(state), start)
	if location, subprogram := suspend.DebugLoc(), f.Subprogram(); location != nil && subprogram != nil &&
		location.Node("scope").Node("file") == subprogram.Node("file") {
		subprogram.Set(ir.MDField{Name: "scopeLine", Text: strconv.Itoa(location.Int("line"))})
	}
	c.picture.noteEntry(state, "resume", p.Block(start))
	return p
}

// frameAttrs are those of a parameter that points to a frame, or to the buffer for one.
func frameAttrs(size, align uint64) []ir.Attr {
	attrs := []ir.Attr{{Name: "nonnull"}, {Name: "noundef"}, {Name: "align", Int: align}, {Name: "dereferenceable", Int: size}}
	return slices.DeleteFunc(attrs, func(a ir.Attr) bool { return a.Name == "dereferenceable" && size == 0 })
}

// supportsTailCalls reports whether f's target can guarantee an indirect tail call.
func supportsTailCalls(f *ir.Func) bool {
	features, _ := f.Attrs().Fn.GetQuoted("target-features")
	cpu, _ := f.Attrs().Fn.GetQuoted("target-cpu")
	switch triple := f.Module().Triple; {
	case strings.HasPrefix(triple, "wasm"):
		return strings.Contains(features.Text, "+tail-call")
	case strings.HasPrefix(triple, "powerpc"), strings.HasPrefix(triple, "ppc"):
		return strings.Contains(features.Text, "+pcrelative-memops") || cpu.Text == "pwr10" || cpu.Text == "pwr11"
	default:
		return !strings.HasPrefix(triple, "thumbv6")
	}
}
