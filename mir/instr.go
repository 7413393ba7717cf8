package mir

import "github.com/passlens/passlens/ir"

// Traits say what an opcode does, as far as shared code must know.
type Traits uint16

// The traits.
const (
	// Terminator stands at the end of its block, where there may be several.
	Terminator Traits = 1 << iota
	// Branch goes to its block operands, which must be successors.
	Branch
	// Barrier is never followed by the next instruction: a jump or a return.
	Barrier
	IsCall
	IsPhi
	// IsDebug names registers and frame objects without using them.
	IsDebug
	// Pseudo is no instruction of the machine.
	Pseudo
	MayLoad
	MayStore
	SideEffects
)

// Opcode is an entry of a target's table, and compares with ==. It never changes.
type Opcode struct {
	// Name is what MIR text has. It is ASCII, as are an instruction's Flags and the names and classes of registers.
	Name   string
	Traits Traits
	// Info belongs to the target.
	Info any
}

// Is reports whether the opcode has any of the traits.
func (op *Opcode) Is(traits Traits) bool { return op.Traits&traits != 0 }

// The opcodes of every target.
var (
	// Phi has its result, and then a value and a block for each predecessor.
	Phi         = &Opcode{Name: "PHI", Traits: IsPhi | Pseudo}
	Copy        = &Opcode{Name: "COPY", Traits: Pseudo}
	ImplicitDef = &Opcode{Name: "IMPLICIT_DEF", Traits: Pseudo}
	// DbgValue has a place, $noreg or 0 if the variable is in memory there, the variable and an expression.
	DbgValue = &Opcode{Name: "DBG_VALUE", Traits: IsDebug | Pseudo}
	// LifetimeStart and LifetimeEnd have a frame index.
	LifetimeStart = &Opcode{Name: "LIFETIME_START", Traits: Pseudo}
	LifetimeEnd   = &Opcode{Name: "LIFETIME_END", Traits: Pseudo}
	// InlineAsm has its text as a symbol, and then what the target chooses.
	InlineAsm = &Opcode{Name: "INLINEASM", Traits: SideEffects}
)

// Instr is a machine instruction.
type Instr struct {
	entity
	Op *Opcode
	// Operands begin with the registers that are defined explicitly.
	Operands []Operand
	// Flags are the words in front of the opcode, such as "frame-setup".
	Flags string
	// Memory is the text after "::".
	Memory   string
	DebugLoc *ir.MDNode
	// Bundled joins it to the instruction before it.
	Bundled bool
	// Info belongs to the target.
	Info any

	block      *Block
	prev, next *Instr
}

// NewInstr makes an instruction that is in no block yet. Passes use a Builder.
func (f *Func) NewInstr(op *Opcode, origin ir.Origin, operands ...Operand) *Instr {
	return &Instr{entity: f.newEntity(origin), Op: op, Operands: operands}
}

// Block is nil before the instruction is inserted and after it is erased.
func (in *Instr) Block() *Block { return in.block }

// Next is the following instruction of the block, or nil.
func (in *Instr) Next() *Instr { return in.next }

// Prev is the preceding instruction of the block, or nil.
func (in *Instr) Prev() *Instr { return in.prev }

// Result is the register that the first operand defines explicitly, or nil.
func (in *Instr) Result() *Reg {
	if len(in.Operands) > 0 && in.Operands[0].isExplicitDef() {
		return in.Operands[0].Reg
	}
	return nil
}

// Erase takes the instruction out of its block.
func (in *Instr) Erase() {
	if in.block == nil {
		return
	}
	if in.prev == nil {
		in.block.first = in.next
	} else {
		in.prev.next = in.next
	}
	if in.next == nil {
		in.block.last = in.prev
	} else {
		in.next.prev = in.prev
	}
	in.block.fn.numInstrs--
	in.block, in.prev, in.next = nil, nil, nil
}

// ReplaceWith erases the instruction, and records that another stands for it from now on.
func (in *Instr) ReplaceWith(other *Instr) {
	in.fn.journal().Replace(in, other)
	in.Erase()
}
