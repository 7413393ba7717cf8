package mir

import (
	"strconv"

	"github.com/passlens/passlens/ir"
)

// Reg is a virtual or a physical register, and compares with ==.
type Reg struct {
	// Name is a physical register's, with no $. A virtual one has none.
	Name string
	// Number is the N of %N. That of a physical register is dense in its module, for side tables.
	Number int
	// Class is a virtual register's.
	Class string
	// Code belongs to the target, which may keep its own form of a physical register's name here.
	Code uint32

	// A virtual register is the index-th that fn made. Its Number may be changed, and may leave gaps.
	index int32
	fn    *Func
}

// IsVirtual is false for a physical register and for nil, which is $noreg.
func (r *Reg) IsVirtual() bool { return r != nil && r.Name == "" }

// String is the register as an operand spells it.
func (r *Reg) String() string {
	switch {
	case r == nil:
		return "$noreg"
	case r.Name != "":
		return "$" + r.Name
	}
	return "%" + strconv.Itoa(r.Number)
}

// OperandKind tells the kinds of Operand apart.
type OperandKind uint8

// The kinds of operand, each with the fields that it uses.
const (
	// RegOperand has Reg, Flags and SubReg. Text follows it, as "(tied-def 0)" does.
	RegOperand OperandKind = iota
	// ImmOperand has Imm. If it has a Slot too, it is that object's offset, and lights up with it.
	ImmOperand
	BlockOperand
	// FrameOperand has Slot, and an offset in Imm.
	FrameOperand
	// GlobalOperand has Global, and an offset in Imm.
	GlobalOperand
	// SymbolOperand has a name that is no global's in Text, and an offset in Imm.
	SymbolOperand
	MetadataOperand
	// LiteralOperand is any other, as Text: a float, a register mask, a predicate.
	LiteralOperand
)

// RegFlags say how an instruction treats a register.
type RegFlags uint8

// The flags, from Internal on in the order in which they are printed.
const (
	Defines RegFlags = 1 << iota
	Implicit
	Internal
	Dead
	Killed
	Undef
	EarlyClobber
	Renamable
)

// Operand is one operand of an instruction.
type Operand struct {
	Kind     OperandKind
	Flags    RegFlags
	Reg      *Reg
	SubReg   string
	Imm      int64
	Block    *Block
	Slot     *FrameObject
	Global   *ir.Global
	Metadata ir.Metadata
	Text     string
	// TargetFlags is the text between the brackets of target-flags(...).
	TargetFlags string
}

// Def writes a register.
func Def(r *Reg) Operand { return Operand{Reg: r, Flags: Defines} }

// Use reads a register.
func Use(r *Reg) Operand { return Operand{Reg: r} }

// Imm is an integer.
func Imm(n int64) Operand { return Operand{Kind: ImmOperand, Imm: n} }

// Label names a block.
func Label(b *Block) Operand { return Operand{Kind: BlockOperand, Block: b} }

// FrameIndex is the address of a frame object.
func FrameIndex(slot *FrameObject) Operand { return Operand{Kind: FrameOperand, Slot: slot} }

// Global is the address of a global.
func Global(g *ir.Global) Operand { return Operand{Kind: GlobalOperand, Global: g} }

// Symbol is a name that the IR does not have.
func Symbol(name string) Operand { return Operand{Kind: SymbolOperand, Text: name} }

// Metadata is a node, such as a variable.
func Metadata(md ir.Metadata) Operand { return Operand{Kind: MetadataOperand, Metadata: md} }

// Literal is printed as it is.
func Literal(text string) Operand { return Operand{Kind: LiteralOperand, Text: text} }

// With is a register operand with more flags.
func (o Operand) With(flags RegFlags) Operand {
	o.Flags |= flags
	return o
}

// Has reports whether any of flags is set.
func (o *Operand) Has(flags RegFlags) bool { return o.Flags&flags != 0 }

// IsDef reports whether the operand writes a register.
func (o *Operand) IsDef() bool { return o.Kind == RegOperand && o.Reg != nil && o.Flags&Defines != 0 }

// IsUse reports whether the operand needs a register's value. To write a part of a register needs the rest, unless that is Undef.
func (o *Operand) IsUse() bool {
	return o.Kind == RegOperand && o.Reg != nil && o.Flags&Undef == 0 && (o.Flags&Defines == 0 || o.SubReg != "")
}

func (o *Operand) isExplicitDef() bool {
	return o.Kind == RegOperand && o.Flags&(Defines|Implicit) == Defines
}
