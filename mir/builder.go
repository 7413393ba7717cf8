package mir

import "github.com/passlens/passlens/ir"

// Builder makes instructions at one place, and stamps each with an origin and a debug location.
// Lower or For must say what they are made for.
type Builder struct {
	DebugLoc *ir.MDNode
	// Flags are given to each instruction.
	Flags string

	block   *Block
	next    *Instr
	cause   ir.Entity
	reason  string
	lowered bool
}

// AtEnd builds at the end of a block.
func AtEnd(b *Block) *Builder { return At(b, nil) }

// At builds in a block in front of next, or at its end if that is nil.
func At(b *Block, next *Instr) *Builder { return &Builder{block: b, next: next} }

// Before builds in front of an instruction, and for its sake.
func Before(next *Instr) *Builder { return At(next.block, next).For(next, "") }

// After builds straight after an instruction, and for its sake.
func After(prev *Instr) *Builder { return At(prev.block, prev.next).For(prev, "") }

// Block is where it builds.
func (b *Builder) Block() *Block { return b.block }

// MoveTo makes it build in a block in front of next, or at its end if that is nil.
func (b *Builder) MoveTo(block *Block, next *Instr) { b.block, b.next = block, next }

// Lower says that what is built from now on carries out an IR instruction, parameter or debug record.
// The first instruction takes over its id, so that a diff shows the two side by side.
func (b *Builder) Lower(from ir.Entity) *Builder {
	b.For(from, "to carry it out").lowered = true
	return b
}

// For says that what is built from now on is invented for the sake of cause, and takes its origin
// and location. See ir.Link.Reason; with no reason, it is made in place of cause.
func (b *Builder) For(cause ir.Entity, reason string) *Builder {
	b.cause, b.reason, b.lowered = cause, reason, false
	switch cause := cause.(type) {
	case *Instr:
		b.DebugLoc = cause.DebugLoc
	case *ir.Instr:
		b.DebugLoc = cause.DebugLoc()
	case *ir.DebugRecord:
		b.DebugLoc = cause.Data().DebugLoc
	case *ir.Param:
		b.DebugLoc = nil
	}
	return b
}

// Instr makes an instruction. It keeps operands.
func (b *Builder) Instr(op *Opcode, operands ...Operand) *Instr {
	f := b.block.fn
	in := &Instr{Op: op, Operands: operands, Flags: b.Flags, DebugLoc: b.DebugLoc}
	adopted := false
	if b.lowered {
		in.entity, adopted = f.adopt(b.cause)
	} else {
		in.entity = f.newEntity(b.cause.Origin())
	}
	if !adopted {
		f.journal().Derive(b.cause, in, b.reason)
	}
	b.block.Insert(in, b.next)
	return in
}

// Value makes an instruction that defines a new virtual register of a class, and returns that.
func (b *Builder) Value(class string, op *Opcode, operands ...Operand) *Reg {
	result := b.block.fn.NewReg(class)
	b.Instr(op, append([]Operand{Def(result)}, operands...)...)
	return result
}
