package mir

import (
	"slices"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
)

// Verify checks what holds for every target. An error is an *ir.Error, and f is the function that has it.
func Verify(m *Module) (f *Func, err error) {
	defer diag.Catch(&err)
	var shared map[*Reg]*Instr
	if m.topLevel != nil {
		shared = m.topLevel.Definers()
	}
	for _, f = range m.Funcs {
		verifyFunc(f, shared)
	}
	return nil, nil
}

func verifyFunc(f *Func, shared map[*Reg]*Instr) {
	v := &verifier{
		f: f, definers: f.Definers(), shared: shared,
		blocks: make([]*Block, f.numBlocks), objects: map[*FrameObject]bool{}, places: map[*Instr]int{},
	}
	for _, b := range f.Blocks {
		if b.Number >= len(v.blocks) || v.blocks[b.Number] != nil {
			fail(b, "two blocks are called %v", b)
		}
		v.blocks[b.Number] = b
	}
	for _, slot := range f.Frame.Objects {
		if v.objects[slot] = true; slot.Align == 0 || slot.Align&(slot.Align-1) != 0 {
			fail(slot, "the alignment of %v is not a power of two", slot)
		}
	}
	for _, b := range f.Blocks {
		v.block(b)
	}
	if f.SSA && len(f.Blocks) > 0 {
		v.dominance()
	}
}

type verifier struct {
	f        *Func
	definers map[*Reg]*Instr
	// shared are the definers at the top level.
	shared  map[*Reg]*Instr
	blocks  []*Block // by Number
	objects map[*FrameObject]bool
	places  map[*Instr]int
}

func fail(e ir.Entity, format string, args ...any) { panic(diag.Errorf(ir.PosOf(e), format, args...)) }

func (v *verifier) has(b *Block) bool { return b.Number < len(v.blocks) && v.blocks[b.Number] == b }

func (v *verifier) block(b *Block) {
	isSucc := make(map[*Block]bool, len(b.succs))
	for _, succ := range b.succs {
		if isSucc[succ] = true; !v.has(succ) {
			fail(b, "a successor of %v is not in the function", b)
		}
	}
	ended := false
	for in := b.first; in != nil; in = in.next {
		if v.f.SSA {
			v.places[in] = len(v.places)
		}
		switch {
		case in.origin == 0:
			fail(b, "%s in %v has no origin", in.Op.Name, b)
		case ended && !in.Op.Is(Terminator|IsDebug):
			fail(in, "%s follows a terminator", in.Op.Name)
		case in.Op.Is(IsPhi):
			v.phi(in)
		}
		ended = ended || in.Op.Is(Terminator)
		for i := range in.Operands {
			o := &in.Operands[i]
			if v.operand(in, o); o.Kind == BlockOperand && in.Op.Is(Branch) && !isSucc[o.Block] {
				fail(in, "%s goes to %v, which is no successor of %v", in.Op.Name, o.Block, b)
			}
		}
	}
}

func (v *verifier) phi(in *Instr) {
	if in.prev != nil && !in.prev.Op.Is(IsPhi) {
		fail(in, "%s is not at the head of its block", in.Op.Name)
	}
	if in.Result() == nil || len(in.Operands)%2 == 0 {
		fail(in, "%s needs a result, and then pairs of a value and a block", in.Op.Name)
	}
	incoming := map[*Block]bool{}
	for i := 2; i < len(in.Operands); i += 2 {
		incoming[in.Operands[i].Block] = true
	}
	if len(incoming) != len(in.block.preds) || slices.ContainsFunc(in.block.preds, func(pred *Block) bool { return !incoming[pred] }) {
		fail(in, "the blocks of %s %v are not the predecessors of %v", in.Op.Name, in.Result(), in.block)
	}
}

func (v *verifier) operand(in *Instr, o *Operand) {
	switch {
	case o.Kind == BlockOperand && !v.has(o.Block):
		fail(in, "%s names %v, which is not in the function", in.Op.Name, o.Block)
	case o.Kind == FrameOperand && !v.objects[o.Slot]:
		fail(in, "%s names %v, which is not in the frame", in.Op.Name, o.Slot)
	case o.Kind != RegOperand || !o.Reg.IsVirtual():
	case o.IsDef() && v.f.SSA && v.definers[o.Reg] != in:
		fail(in, "%v is defined twice in SSA form", o.Reg)
	case o.IsUse() && !in.Op.Is(IsDebug) && v.definers[o.Reg] == nil && v.shared[o.Reg] == nil:
		fail(in, "%s uses %v, which is never defined", in.Op.Name, o.Reg)
	}
}

func (v *verifier) dominance() {
	flow := v.f.Flow()
	for in := range v.f.Instrs() {
		for i := range in.Operands {
			o := &in.Operands[i]
			if o.Reg == nil || o.Flags&Defines != 0 {
				continue
			}
			def := v.definers[o.Reg]
			if def == nil || !o.IsUse() || in.Op.Is(IsDebug) {
				continue
			}
			home := in.block
			if in.Op.Is(IsPhi) {
				home = in.Operands[i+1].Block
			}
			if !flow.Dominates(def.block, home) || def.block == home && !in.Op.Is(IsPhi) && v.places[def] >= v.places[in] {
				fail(in, "the definition of %v does not dominate its use by %s", o.Reg, in.Op.Name)
			}
		}
	}
}
