package isel

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// phi is a PHI for each word of some scalars.
type phi struct {
	result []scalar
	instrs []*mir.Instr
}

func (s *selector) newPhi(types ...*ir.Type) *phi {
	p := &phi{result: s.fresh(types...)}
	for _, w := range wordsOf(p.result) {
		p.instrs = append(p.instrs, s.b.Instr(mir.Phi, mir.Def(w.reg)))
	}
	return p
}

// feed gives a phi its value for the edge from the current block, which has no terminator yet.
func (s *selector) feed(p *phi, value []scalar) {
	for i, w := range wordsOf(value) {
		p.instrs[i].Operands = append(p.instrs[i].Operands, mir.Use(s.inRegister(w).reg), mir.Label(s.b.Block()))
	}
}

func (s *selector) placePhis(b *ir.Block) {
	s.b.MoveTo(s.head(b), nil)
	for in := range b.Phis() {
		s.lower(in)
		p := s.newPhi(s.leafTypes(in.Type())...)
		s.phis[in], s.values[in] = p, p.result
	}
}

// keepRolled tells ptxas, at the head of a loop, that the loop is not to be unrolled.
func (s *selector) keepRolled(b *ir.Block) {
	forbids := func(md ir.Metadata) bool {
		hint, _ := md.(*ir.MDNode)
		if hint == nil || len(hint.Elems) == 0 {
			return false
		}
		times, _ := hint.Elems[len(hint.Elems)-1].(*ir.ValueMD)
		once := times != nil && ir.IntOf(times.Value()) != nil && ir.IntOf(times.Value()).Uint64() == 1
		return hint.Elems[0] == ir.MDString("llvm.loop.unroll.disable") || hint.Elems[0] == ir.MDString("llvm.loop.unroll.count") && once
	}
	for _, latch := range b.Preds() {
		loop := latch.Terminator().Attachments().Get("llvm.loop")
		if loop != nil && slices.ContainsFunc(loop.Elems, forbids) && s.f.Dominators().Dominates(b, latch) {
			s.b.For(latch.Terminator(), "to keep its loop from being unrolled").Instr(ptx.Declare, mir.Symbol(`.pragma "nounroll"`))
			return
		}
	}
}

// branch selects br and switch. All tests come before the first jump, so that the block stays one block.
func (s *selector) branch(in *ir.Instr) {
	targets := in.Successors()
	otherwise, tests := targets[0], []word(nil)
	switch {
	case in.Op == ir.Switch:
		targets = targets[1:]
		x := s.extended(s.value(in.Operand(0))[0], false)
		for i := range targets {
			value, _ := in.Case(i)
			tests = append(tests, s.compare(ir.EQ, x, s.as(s.value(value)[0], x.t)))
		}
	case in.IsConditional():
		otherwise, tests = targets[1], []word{s.inRegister(s.wordOf(in.Operand(0)))}
	}
	fed := map[*ir.Block]bool{}
	for _, target := range in.Successors() {
		if fed[target] {
			continue
		}
		fed[target] = true
		for phi := range target.Phis() {
			s.lower(phi)
			s.feed(s.phis[phi], s.value(s.incoming.For(phi, s.current)))
		}
	}
	s.lower(in)
	for i, test := range tests {
		s.jumpIf(test, s.head(targets[i]))
	}
	s.jump(s.head(otherwise))
}

// jumpIf takes a predicate that is in a register.
func (s *selector) jumpIf(predicate word, target *mir.Block) {
	s.emit("bra", mir.Terminator|mir.Branch, "^? !?", mir.Use(predicate.reg), mir.Label(target))
	s.b.Block().AddSucc(target)
}

func (s *selector) jump(target *mir.Block) {
	s.emit("bra.uni", mir.Terminator|mir.Branch|mir.Barrier, "", mir.Label(target))
	s.b.Block().AddSucc(target)
}

// newBlock makes a block within the code of the current instruction. It has a place once it is entered.
func (s *selector) newBlock() *mir.Block { return s.out.NewBlock("", s.at.Origin()) }

func (s *selector) enter(b *mir.Block) {
	s.runs[s.current.Index()] = append(s.runs[s.current.Index()], b)
	s.b.MoveTo(b, nil)
}

// phiIn makes a phi at the head of a block that is still empty.
func (s *selector) phiIn(b *mir.Block, like ...scalar) *phi {
	defer s.b.MoveTo(s.b.Block(), nil)
	s.b.MoveTo(b, nil)
	var types []*ir.Type
	for _, x := range like {
		types = append(types, x.t)
	}
	return s.newPhi(types...)
}

// either runs only one of two pieces of code, and gives its result.
func (s *selector) either(predicate word, yes, no func() scalar) scalar {
	blocks, join := [...]*mir.Block{s.newBlock(), s.newBlock()}, s.newBlock()
	s.jumpIf(s.inRegister(predicate), blocks[0])
	s.jump(blocks[1])
	var joined *phi
	for i, arm := range [...]func() scalar{yes, no} {
		s.enter(blocks[i])
		result := arm()
		if joined == nil {
			joined = s.phiIn(join, result)
		}
		s.feed(joined, []scalar{result})
		s.jump(join)
	}
	s.enter(join)
	return joined.result[0]
}

// loop runs a body at least once, and gives the state after its last turn.
func (s *selector) loop(initial []scalar, body func(state []scalar) (next []scalar, again word)) []scalar {
	top, after := s.newBlock(), s.newBlock()
	state := s.phiIn(top, initial...)
	s.feed(state, initial)
	s.jump(top)
	s.enter(top)
	next, again := body(state.result)
	s.feed(state, next)
	s.jumpIf(s.inRegister(again), top)
	s.jump(after)
	s.enter(after)
	return next
}
