package mir

import (
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
)

// Verify checks what holds for every target. An error is an *ir.Error, and f is the function that has it.
func Verify(m *Module) (f *Func, err error) {
	defer diag.Catch(&err)
	shared := &Definers{}
	if m.topLevel != nil {
		shared = m.topLevel.Definers()
	}
	for _, f = range m.Funcs {
		v := &verifier{f: f, definers: f.Definers(), shared: shared, blocks: make([]blockCheck, f.blockLimit), objects: map[*FrameObject]bool{}}
		v.function()
	}
	return nil, nil
}

type verifier struct {
	f        *Func
	definers *Definers
	// shared are the definers at the top level.
	shared  *Definers
	blocks  []blockCheck // by Number
	objects map[*FrameObject]bool
	// These two are for SSA form. passed has, by id, the instructions that have been checked.
	flow   *Flow
	passed []bool
}

type blockCheck struct {
	block *Block
	// follows is the last block that was seen to lead to it, and feeds the last phi that was seen to name it.
	follows *Block
	feeds   *Instr
}

func fail(e ir.Entity, format string, args ...any) { panic(diag.Errorf(ir.PosOf(e), format, args...)) }

func (v *verifier) has(b *Block) bool {
	return b != nil && b.Number < len(v.blocks) && v.blocks[b.Number].block == b
}

func (v *verifier) function() {
	f := v.f
	for _, b := range f.Blocks {
		if b.Number >= len(v.blocks) || v.blocks[b.Number].block != nil {
			fail(b, "two blocks are called %v", b)
		}
		v.blocks[b.Number].block = b
	}
	for _, b := range f.Blocks {
		for _, succ := range b.succs {
			if !v.has(succ) {
				fail(b, "a successor of %v is not in the function", b)
			}
		}
	}
	for _, slot := range f.Frame.Objects {
		if v.objects[slot] = true; slot.Align == 0 || slot.Align&(slot.Align-1) != 0 {
			fail(slot, "the alignment of %v is not a power of two", slot)
		}
	}
	if f.SSA && len(f.Blocks) > 0 {
		v.flow, v.passed = f.Flow(), make([]bool, f.IR.IDLimit())
	}
	for _, b := range f.Blocks {
		v.block(b)
	}
}

func (v *verifier) block(b *Block) {
	for _, succ := range b.succs {
		v.blocks[succ.Number].follows = b
	}
	ended := false
	for in := b.first; in != nil; in = in.next {
		switch traits := in.Op.Traits; {
		case in.origin == 0:
			fail(b, "%s in %v has no origin", in.Op.Name, b)
		case ended && traits&(Terminator|IsDebug) == 0:
			fail(in, "%s follows a terminator", in.Op.Name)
		case traits&IsPhi != 0:
			v.phi(in)
		case traits&Terminator != 0:
			ended = true
		}
		for i := range in.Operands {
			v.operand(in, i)
		}
		if v.flow != nil {
			v.passed[in.id] = true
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
	named, fits := 0, true
	for i := 2; i < len(in.Operands) && fits; i += 2 {
		from := in.Operands[i].Block
		if fits = v.has(from); fits && v.blocks[from.Number].feeds != in {
			v.blocks[from.Number].feeds, named = in, named+1
		}
	}
	for _, pred := range in.block.Preds() {
		fits = fits && v.has(pred) && v.blocks[pred.Number].feeds == in
	}
	if !fits || named != in.block.NumPreds() {
		fail(in, "the blocks of %s %v are not the predecessors of %v", in.Op.Name, in.Result(), in.block)
	}
}

func (v *verifier) operand(in *Instr, i int) {
	switch o := &in.Operands[i]; {
	case o.Kind == BlockOperand && !v.has(o.Block):
		fail(in, "%s names %v, which is not in the function", in.Op.Name, o.Block)
	case o.Kind == BlockOperand && in.Op.Is(Branch) && v.blocks[o.Block.Number].follows != in.block:
		fail(in, "%s goes to %v, which is no successor of %v", in.Op.Name, o.Block, in.block)
	case o.Kind == FrameOperand && !v.objects[o.Slot]:
		fail(in, "%s names %v, which is not in the frame", in.Op.Name, o.Slot)
	case o.Kind == RegOperand && o.Reg != nil && o.Reg.Name == "":
		v.virtual(in, i)
	}
}

func (v *verifier) virtual(in *Instr, i int) {
	o := &in.Operands[i]
	switch def := v.definers.Of(o.Reg); {
	case v.flow != nil && o.IsDef() && def != in:
		fail(in, "%v is defined twice in SSA form", o.Reg)
	case def != nil && v.flow == nil, !o.IsUse(), in.Op.Is(IsDebug):
	case def == nil && v.shared.Of(o.Reg) == nil:
		fail(in, "%s uses %v, which is never defined", in.Op.Name, o.Reg)
	case def != nil && !o.IsDef() && !v.reaches(def, in, i):
		fail(in, "the definition of %v does not dominate its use by %s", o.Reg, in.Op.Name)
	}
}

// reaches reports whether def has run whenever an operand is read. A phi reads at the end of the predecessor.
func (v *verifier) reaches(def, user *Instr, operand int) bool {
	switch {
	case user.Op.Is(IsPhi):
		return v.flow.Dominates(def.block, user.Operands[operand+1].Block)
	case def.block == user.block:
		return v.passed[def.id]
	}
	return v.flow.Dominates(def.block, user.block)
}
