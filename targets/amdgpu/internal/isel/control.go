package isel

import (
	"math/bits"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/abi"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// declarePhis makes a block's phis, with no operands yet. A divergent i1 becomes a number in a VGPR:
// unlike a lane mask, that keeps what the inactive lanes put there.
func (s *selector) declarePhis(b *ir.Block) {
	s.build = mir.AtEnd(s.blocks[b])
	for phi := range b.Phis() {
		s.at = phi
		s.build.Lower(phi)
		t, bank := phi.Type(), gcn.Scalar
		// Floats are computed in VGPRs anyway. But only an SGPR gives a uniform value to the lanes that brought none.
		if s.uniformity.Divergent(phi) || t.Scalar().IsFloat() && !slices.ContainsFunc(phi.Operands(), ir.IsUndef) {
			bank = gcn.Vector
		}
		total, width := s.count(t), 1
		switch {
		case t.IsAggregate():
		case bank == gcn.Scalar && total <= 16 && gcn.IsTupleWidth(total):
			width = total
		case s.count(t.Scalar()) == 2:
			width = 2
		}
		var words value
		for len(words) < total {
			in := s.build.Instr(mir.Phi, mir.Def(s.newReg(bank, width)))
			s.phis[phi], words = append(s.phis[phi], in), append(words, wordsOf(in.Result())...)
		}
		s.define(phi, words)
	}
}

// feedPhis gives the phis of a successor their operands for the edge from a block.
func (s *selector) feedPhis(from, to *ir.Block) {
	for phi := range to.Phis() {
		s.build.For(phi, "to bring it a value")
		incoming := s.incoming.For(phi, from)
		words := s.get(incoming)
		for _, in := range s.phis[phi] {
			bank, width := code.Shape(in.Result())
			operand := mir.Use(in.Result()).With(mir.Undef)
			if !ir.IsUndef(incoming) {
				operand = s.tuple(s.numbers(words[:width]), bank)
			}
			in.Operands, words = append(in.Operands, operand, mir.Label(s.blocks[from])), words[width:]
		}
	}
}

// wakeLanes starts the block in which the lanes of a divergent if or loop meet again.
func (s *selector) wakeLanes(b *ir.Block) {
	if saved := s.savedExec[b]; saved != nil {
		s.build.For(s.notes.Masks[saved], "to wake the lanes that it switched off")
		s.emit("SI_END_CF", mir.Use(saved))
	}
}

// saveExecFor keeps the lanes that enter a loop, if a block is the header of one that they leave at different times.
func (s *selector) saveExecFor(header *ir.Block) {
	if len(header.Preds()) != 2 {
		return
	}
	for _, pred := range header.Preds() {
		if c, ok := s.uniformity.Masked(pred.Terminator()); ok && c.Loop && c.Body == header {
			s.build.For(pred.Terminator(), "to remember the lanes that enter its loop")
			saved := s.copyOf(s.Exec())[0].reg
			s.savedExec[c.Past], s.notes.Masks[saved] = saved, pred.Terminator()
		}
	}
}

func (s *selector) branch(in *ir.Instr) {
	from, targets := in.Block(), slices.Compact(slices.Clone(in.Successors()))
	for _, to := range targets {
		s.feedPhis(from, to)
		s.blocks[from].AddSucc(s.blocks[to])
	}
	label := func(b *ir.Block) mir.Operand { return mir.Label(s.blocks[b]) }
	if len(targets) == 1 {
		s.saveExecFor(targets[0])
		s.build.Lower(in)
		s.emit("S_BRANCH", label(targets[0]))
		return
	}
	s.build.For(in, "to test its condition")
	condition := s.get(in.Operand(0))[0]
	c, masked := s.uniformity.Masked(in)
	if !masked {
		s.setSCC(condition)
		s.build.Lower(in)
		s.emit("S_CBRANCH_SCC1", label(targets[0]))
		s.emit("S_BRANCH", label(targets[1]))
		return
	}
	if targets[0] != c.Body {
		condition = s.not(condition)
	}
	lanes := s.scalarOperands([]value{s.laneMask(condition)})[0]
	s.build.Lower(in)
	if c.Loop {
		s.emit("SI_LOOP", lanes, label(c.Body))
		s.emit("S_BRANCH", label(c.Past))
		return
	}
	saved := s.result("SI_IF", gcn.Scalar, s.MaskWidth(), lanes, label(c.Past))
	if s.ifEnds[c.Past] = true; !s.endsWithOuterIf(c.Past) {
		s.savedExec[c.Past], s.notes.Masks[saved] = saved, in
	}
	s.emit("S_BRANCH", label(c.Body))
}

// endsWithOuterIf reports whether nothing happens from the end of an if to that of one around it, which wakes all its lanes anyway.
func (s *selector) endsWithOuterIf(end *ir.Block) bool {
	return end.First().IsJump() && s.ifEnds[end.SingleSucc()] && end.SingleSucc().First().Op != ir.Phi
}

// The VGPRs, from v0 on, that hold the arguments and the result of a call. Further arguments lie at the stack pointer.
const (
	argumentVGPRs = 31
	resultVGPRs   = 32
)

func (s *selector) leave(in *ir.Instr) {
	if s.Entry {
		s.emit("S_ENDPGM", mir.Imm(0))
		return
	}
	var result value
	if in.NumOperands() > 0 {
		result = s.passed(in.Operand(0), s.Func.Attrs().Ret)
	}
	s.checkResult(len(result))
	s.emit("SI_RETURN", s.handOver(result)...)
}

func (s *selector) checkResult(words int) {
	if words > resultVGPRs {
		s.unsupported("result of more than %d words on AMDGPU", resultVGPRs)
	}
}

// passed is an argument or a result, extended as its attributes ask.
func (s *selector) passed(v ir.Value, attrs *ir.AttrSet) value {
	words := s.numbers(s.get(v))
	if t := v.Type(); t.IsInt() && (attrs.Has("signext") || attrs.Has("zeroext")) {
		return s.extend(words, t.Bits, attrs.Has("signext"))
	}
	return words
}

// received is a value that was passed from a word on, of which so many are in VGPRs.
func (s *selector) received(t *ir.Type, first, inRegisters int) (words value) {
	for i, f := range s.fields(nil, t, 0) {
		var w word
		if n := first + i; n < inRegisters {
			w = s.copyOf(gcn.VGPR(n))[0]
		} else {
			slot := s.f.NewFixedObject(mir.DefaultObject, int64(4*(n-inRegisters)), 4, 4, s.at.Origin())
			w.reg = s.newReg(gcn.Vector, 1)
			s.access(&address{space: abi.Private, base: s.frameAddress(slot)}, 0, 4, mir.Def(w.reg))
		}
		if f.bits == 1 {
			w = s.alu(and, w, imm(1))
		}
		words = append(words, w)
	}
	return words
}

// pushArguments stores those that no VGPR is left for, and returns the others.
func (s *selector) pushArguments(words value) value {
	if len(words) <= argumentVGPRs {
		return words
	}
	top := address{space: abi.Private}
	scale := mir.Imm(int64(bits.TrailingZeros64(uint64(s.StackScale()))))
	top.base = wordsOf(s.result("V_LSHRREV_B32_e64", gcn.Vector, 1, scale, mir.Use(s.physical(s.SP))))
	for i, w := range words[argumentVGPRs:] {
		s.access(&top, 4*i, 4, s.tuple(value{w}, gcn.Vector))
	}
	return words[:argumentVGPRs]
}

// handOver puts words in the VGPRs from v0 on, and returns the operands that keep them there.
func (s *selector) handOver(words value) (uses []mir.Operand) {
	for i, w := range words {
		uses = append(uses, s.put(gcn.VGPR(i), value{w}))
	}
	return uses
}

func (s *selector) put(r gcn.Reg, v value) mir.Operand {
	bank := gcn.Scalar
	if r.IsVector() {
		bank = gcn.Vector
	}
	s.build.Instr(mir.Copy, mir.Def(s.physical(r)), s.tuple(v, bank))
	return mir.Use(s.physical(r)).With(mir.Implicit)
}

func (s *selector) remarkOnReserved(r gcn.Reg) {
	if r.Overlaps(s.Resource) || !s.Entry && (r.Overlaps(s.SP) || r.Overlaps(s.FP)) {
		s.run.Remark(passes.Missed, "amdgpu-isel.reserved", passes.Line("line", s.at), passes.Code("register", r.Asm()))
	}
}
