// Package flow finds where the lanes of a wave part ways, and reshapes control flow so that one
// program counter and a mask of active lanes can follow it.
package flow

// structurizecfg leaves only two constructs, properly nested: an "if" with no "else", whose join has
// just the two predecessors, and a loop with a preheader whose one latch is its one way out.
// Every value that leaves a loop does so through a phi. No code is copied.
//
// It works up the dominator tree. What a block dominates becomes a region with one last block, and a
// list of routes: where the lanes that arrive there are going, and with which values for the phis.
// The regions of a block's children are then strung together, each skipped by the lanes that are not
// going there. See Bahmann et al., "Perfect Reconstructability of Control Flow from Demand Dependence
// Graphs" (2015).
//
//	entry: br i1 %c, label %a, label %b          entry: br i1 %c, label %a, label %Flow
//	a:     br label %end                    =>   a:     br label %Flow
//	b:     br label %end                         Flow:  br i1 %c, label %end, label %b
//	                                             b:     br label %end

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/scalar"
	"github.com/passlens/passlens/targets/internal/phis"
)

// StructurizePass is structurizecfg.
func StructurizePass() *passes.Pass {
	return &passes.Pass{
		Name: "structurizecfg", Class: "StructurizeCFGPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices, Required: true,
		Purpose: "Reshapes a function whose lanes can part ways into nested ifs and loops, which a mask of active lanes can follow.",
		OnFunc:  structurize,
	}
}

const flowReason = "to send each lane on to where it was going"

type structurizer struct {
	f     *ir.Func
	m     *ir.Module
	loops *analysis.Loops
	// loop is the one that new blocks belong to.
	loop  *analysis.Loop
	exits map[*ir.Block]exit
	phis  map[*ir.Block][]*ir.Instr
	// joined has the blocks that serve as the join, or the way out, of the region before them.
	joined map[*ir.Block]bool
}

func structurize(r *passes.Run, f *ir.Func) {
	// The pipeline's own run of this pass leaves out the functions that are optnone.
	borrow(f, "lower-switch")
	for b := range f.Blocks() {
		if end := b.Terminator(); end.Op != ir.Br && end.Op != ir.Ret && end.Op != ir.Unreachable {
			r.Unsupported(end, "%s on AMDGPU", end.Op)
		}
		for in := range b.Instrs() {
			if in.Has(ir.MustTail) || in.Type().Kind == ir.TokenKind {
				r.Unsupported(in, "musttail call or token on AMDGPU")
			}
			if in.Has(ir.SwiftError) && b != f.Entry() {
				r.Unsupported(in, "swifterror alloca outside the entry block on AMDGPU")
			}
		}
	}
	eraseUnreachable(f)
	branch := FindUniformity(f).firstDivergentBranch(f)
	if branch == nil {
		r.Remark(passes.Fact, "structurizecfg.uniform")
		return
	}
	why := passes.Line("line", branch)
	if entries := makeReducible(f); entries > 0 {
		r.Remark(passes.Applied, "structurizecfg.irreducible", passes.Count("cycles", entries, "cycle"))
	}
	borrow(f, "lcssa")
	s := &structurizer{
		f: f, m: f.Module(), loops: analysis.FindLoops(f),
		exits: map[*ir.Block]exit{}, phis: map[*ir.Block][]*ir.Instr{}, joined: map[*ir.Block]bool{},
	}
	blocks := f.BlockLimit()
	s.run()
	r.Remark(passes.Applied, "structurizecfg.done", why, passes.Count("blocks", f.BlockLimit()-blocks, "block"))
}

// borrow runs one of the optimiser's passes, with no remarks.
func borrow(f *ir.Func, name string) {
	all := scalar.Passes()
	quiet := &passes.Run{Module: f.Module()}
	quiet.Enter(f)
	all[slices.IndexFunc(all, func(p *passes.Pass) bool { return p.Name == name })].OnFunc(quiet, f)
}

func (s *structurizer) run() {
	order, dom := s.f.ReversePostorder(), s.f.Dominators()
	// A block that a loop leads to comes after the whole loop, whichever block of that dominates it.
	inside, after := map[*ir.Block][]*ir.Block{}, map[*ir.Block][]*ir.Block{}
	for _, b := range order[1:] {
		parent, children := dom.Idom(b), inside
		for loop := s.loops.Of(parent); loop != nil && !loop.Contains(b); loop = loop.Parent {
			parent, children = loop.Header, after
		}
		children[parent] = append(children[parent], b)
	}
	for _, b := range order {
		s.phis[b] = slices.Collect(b.Phis())
	}
	incoming := phis.Inputs{}
	for _, b := range order {
		s.exits[b] = s.exitOf(b, incoming)
	}
	for _, b := range order {
		for _, phi := range s.phis[b] {
			for i := phi.NumOperands() - 1; i >= 0; i-- {
				phi.RemoveIncoming(i)
			}
		}
	}
	for _, b := range slices.Backward(order) {
		s.loop = s.loops.Of(b)
		last := s.sequence(s.exits[b], inside[b])
		if s.isHeader(b) {
			s.loop = s.loop.Parent
			last = s.sequence(s.closeLoop(b, last, after[b]), after[b])
		}
		s.exits[b] = last
	}
	s.finish(s.exits[order[0]])
}

func (s *structurizer) isHeader(b *ir.Block) bool {
	loop := s.loops.Of(b)
	return loop != nil && loop.Header == b
}

// sequence strings the regions of children on to an exit.
func (s *structurizer) sequence(last exit, children []*ir.Block) exit {
	for i, child := range children {
		tail := s.exits[child]
		if s.joined[child] {
			last = tail
			continue
		}
		r, head := last.without(child)
		if len(head.routes) == 0 {
			s.jump(head, child)
			s.arrive(r, head.block)
			last = tail
			continue
		}
		first, from := child, head.block
		if s.isHeader(child) {
			first = s.newBlock(child.Name()+".preheader", head.cause)
			s.jump(exit{block: first, cause: head.cause}, child)
			from = first
		}
		s.arrive(r, from)
		last = s.join(head, tail, children[i+1:])
		s.branch(head, r, first, last.block)
		s.jump(tail, last.block)
	}
	return last
}

// closeLoop makes last the one latch of a loop, and returns the exit that follows the loop.
func (s *structurizer) closeLoop(header *ir.Block, last exit, toCome []*ir.Block) exit {
	back, latch := last.without(header)
	s.arrive(back, latch.block)
	if len(latch.routes) == 0 {
		back.taken, back.negated = s.m.Bool(true), false
	}
	out := exit{block: s.meetingPlace(latch.cause, toCome, latch.routes), cause: latch.cause}
	s.branch(latch, back, header, out.block)
	if s.joined[out.block] {
		s.arrive(latch.routes[0], latch.block)
		return out
	}
	carry := func(name string, v ir.Value) ir.Value {
		if in, computed := v.(*ir.Instr); !computed || !s.loops.Of(header).Contains(in.Block()) {
			return v
		}
		phi := s.builder(out).Phi(v.Type(), name)
		phi.AddIncoming(v, latch.block)
		return phi
	}
	for _, r := range latch.routes {
		carried := route{target: r.target, taken: s.m.Bool(true)}
		if len(latch.routes) > 1 {
			carried.taken, carried.negated = carry(guardName(r), r.taken), r.negated
		}
		for i, v := range r.values {
			carried.values = append(carried.values, carry(s.nameFor(r, i), v))
		}
		out.routes = append(out.routes, carried)
	}
	return out
}

// finish adds the one return, puts the blocks in the order in which they run, and drops idle phis.
func (s *structurizer) finish(last exit) {
	var result []ir.Value
	if len(last.routes) > 0 {
		result = last.routes[0].values
	} else if t := s.f.Type().Elem; !t.IsVoid() {
		result = []ir.Value{s.m.Poison(t)}
	}
	if old := last.block.Terminator(); old == nil || old.Op != ir.Ret {
		s.replaceEnd(old, s.builder(last).Ret(result...))
	}
	for _, b := range s.f.ReversePostorder()[1:] {
		b.MoveBefore(nil)
	}
	for b := range s.f.Blocks() {
		if pred := b.SinglePred(); pred != nil && (pred.SingleSucc() != nil || !s.isLatch(pred)) {
			for phi := range b.Phis() {
				phi.ReplaceWith(phi.Operand(0))
			}
		}
	}
}

func (s *structurizer) isLatch(b *ir.Block) bool {
	return slices.ContainsFunc(b.Succs(), s.isHeader)
}

func (s *structurizer) newBlock(name string, cause *ir.Instr) *ir.Block {
	b := s.f.AddBlock(name, cause.Origin())
	s.loops.Add(b, s.loop)
	return b
}

// builder builds at an exit, in front of the terminator that the input gave it.
func (s *structurizer) builder(e exit) *ir.Builder {
	if end := e.block.Terminator(); end != nil {
		return ir.Before(end)
	}
	return ir.AtEnd(e.block, e.cause).For(e.cause, flowReason)
}

func (s *structurizer) jump(e exit, target *ir.Block) {
	if old := e.block.Terminator(); old != nil && old.IsJump() {
		old.SetSuccessor(0, target)
	} else {
		s.replaceEnd(old, s.builder(e).Br(target))
	}
}

func (s *structurizer) branch(e exit, r route, yes, no *ir.Block) {
	if r.negated {
		yes, no = no, yes
	}
	if old := e.block.Terminator(); old != nil && old.IsConditional() && old.Operand(0) == r.taken {
		old.SetSuccessor(0, yes)
		old.SetSuccessor(1, no)
	} else {
		s.replaceEnd(old, s.builder(e).CondBr(r.taken, yes, no))
	}
}

func (s *structurizer) replaceEnd(old, with *ir.Instr) {
	if old != nil {
		s.m.Journal.Replace(old, with)
		old.Erase()
	}
}
