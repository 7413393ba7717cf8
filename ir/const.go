package ir

import (
	"encoding/binary"
	"math/big"
	"slices"
)

// ConstKind tells the kinds of Const apart.
type ConstKind uint8

// The kinds of constant.
const (
	IntConst ConstKind = iota
	FloatConst
	// ZeroConst is null, none or zeroinitializer. Scalar numbers are IntConst and FloatConst.
	ZeroConst
	UndefConst
	PoisonConst
	// AggregateConst is a struct, array or vector, with one of Elems for each member.
	AggregateConst
	// BytesConst is an array of i8, held in Text.
	BytesConst
	// SplatConst is a vector of which every element is Elems[0].
	SplatConst
	// ExprConst is Expr applied to Elems.
	ExprConst
	BlockAddressConst
	// DSOLocalEquivalentConst and NoCFIConst wrap the function in Elems[0].
	DSOLocalEquivalentConst
	NoCFIConst
	// PtrAuthConst has the operands that were written in Elems.
	PtrAuthConst
	// AsmConst is inline assembly, which can only be called.
	AsmConst
	// MetadataConst is metadata as the argument of an intrinsic. It is not interned.
	MetadataConst
)

// Const is a value that is known without running anything. Its Elems are constants and globals.
type Const struct {
	Kind  ConstKind
	Elems []Value
	Text  string
	Expr  *Expr
	Asm   *InlineAsm
	// Block is that of a blockaddress.
	Block    *Block
	Metadata Metadata

	typ *Type
	// lo and hi are the bits of a float; lo is also an integer of up to 64 bits, zero-extended.
	lo, hi uint64
	wide   *big.Int // a wider integer, as unsigned
	serial int
}

// Expr is the operation of a constant expression.
type Expr struct {
	Op    Opcode
	Flags Flags
	// ElemType and InRange are those of a getelementptr. InRange is as it is written between the brackets.
	ElemType *Type
	InRange  string
}

// InlineAsm is the callee of an asm statement.
type InlineAsm struct {
	Text, Constraints                             string
	SideEffect, AlignStack, IntelDialect, Unwinds bool
}

// Type is the constant's type.
func (c *Const) Type() *Type { return c.typ }

func (c *Const) tracked() *local { return nil }

type scalarKey struct {
	kind   ConstKind
	typ    *Type
	lo, hi uint64
}

type compoundKey struct {
	kind ConstKind
	typ  *Type
	data string
	expr Expr
	asm  InlineAsm
}

type constTable struct {
	scalars   map[scalarKey]*Const
	compounds map[compoundKey]*Const
}

func (m *Module) newConst(c Const) *Const {
	m.numSerials++
	c.serial = m.numSerials
	return &c
}

func (m *Module) scalar(kind ConstKind, t *Type, lo, hi uint64) *Const {
	key := scalarKey{kind, t, lo, hi}
	c := m.consts.scalars[key]
	if c == nil {
		c = m.newConst(Const{Kind: kind, typ: t, lo: lo, hi: hi})
		m.consts.scalars[key] = c
	}
	return c
}

func (m *Module) compound(c Const) *Const {
	key := compoundKey{kind: c.Kind, typ: c.typ, data: c.Text}
	switch {
	case c.wide != nil:
		key.data = string(c.wide.Bytes())
	case c.Asm != nil:
		key.asm = *c.Asm
	case len(c.Elems) > 0:
		serials := make([]byte, 0, 3*len(c.Elems))
		for _, elem := range c.Elems {
			if g, ok := elem.(*Global); ok {
				serials = binary.AppendUvarint(serials, uint64(g.serial))
			} else {
				serials = binary.AppendUvarint(serials, uint64(elem.(*Const).serial))
			}
		}
		key.data = string(serials)
	}
	if c.Expr != nil {
		key.expr = *c.Expr
	}
	found := m.consts.compounds[key]
	if found == nil {
		found = m.newConst(c)
		m.consts.compounds[key] = found
	}
	return found
}

// Int is n, cut or sign-extended to an integer type, or a splat of it for a vector type.
func (m *Module) Int(t *Type, n int64) *Const {
	switch {
	case t.IsVector():
		return m.Splat(t, m.Int(t.Elem, n))
	case t.Bits > 64:
		return m.BigInt(t, big.NewInt(n))
	}
	return m.scalar(IntConst, t, uint64(n)&(^uint64(0)>>(64-t.Bits)), 0)
}

// BigInt is n modulo the size of a scalar integer type.
func (m *Module) BigInt(t *Type, n *big.Int) *Const {
	if n.Sign() < 0 || n.BitLen() > t.Bits {
		mask := new(big.Int).Lsh(big.NewInt(1), uint(t.Bits))
		n = mask.And(n, mask.Sub(mask, big.NewInt(1)))
	}
	if t.Bits <= 64 {
		return m.scalar(IntConst, t, n.Uint64(), 0)
	}
	return m.compound(Const{Kind: IntConst, typ: t, wide: new(big.Int).Set(n)})
}

// Bool is true or false.
func (m *Module) Bool(b bool) *Const {
	if b {
		return m.Int(m.IntType(1), 1)
	}
	return m.Int(m.IntType(1), 0)
}

// FloatFromBits is the floating-point constant whose low and high 64 bits these are.
func (m *Module) FloatFromBits(t *Type, lo, hi uint64) *Const { return m.scalar(FloatConst, t, lo, hi) }

// Zero is 0, +0.0, null, none or zeroinitializer.
func (m *Module) Zero(t *Type) *Const {
	switch {
	case t.IsInt():
		return m.Int(t, 0)
	case t.IsFloat():
		return m.FloatFromBits(t, 0, 0)
	}
	return m.scalar(ZeroConst, t, 0, 0)
}

// Undef is undef.
func (m *Module) Undef(t *Type) *Const { return m.scalar(UndefConst, t, 0, 0) }

// Poison is poison.
func (m *Module) Poison(t *Type) *Const { return m.scalar(PoisonConst, t, 0, 0) }

// Bytes is an array of i8.
func (m *Module) Bytes(data string) *Const {
	t := m.ArrayType(uint64(len(data)), m.IntType(8))
	for i := range len(data) {
		if data[i] != 0 {
			return m.compound(Const{Kind: BytesConst, typ: t, Text: data})
		}
	}
	return m.Zero(t)
}

// uniform is the constant that stands for a whole of elements like elem, if there is one.
func (m *Module) uniform(t *Type, elem Value) *Const {
	switch {
	case IsZero(elem):
		return m.Zero(t)
	case IsPoison(elem):
		return m.Poison(t)
	case IsUndef(elem):
		return m.Undef(t)
	}
	return nil
}

// Splat is a vector of equal elements.
func (m *Module) Splat(t *Type, elem Value) *Const {
	if c := m.uniform(t, elem); c != nil {
		return c
	}
	return m.compound(Const{Kind: SplatConst, typ: t, Elems: []Value{elem}})
}

// Aggregate is a struct, array or vector, in the one form that LLVM gives it. It keeps elems.
func (m *Module) Aggregate(t *Type, elems []Value) *Const {
	if len(elems) == 0 {
		return m.Zero(t)
	}
	whole := m.uniform(t, elems[0])
	if whole != nil && !slices.ContainsFunc(elems, func(v Value) bool { return m.uniform(t, v) != whole }) {
		return whole
	}
	if t.IsVector() && !slices.ContainsFunc(elems, func(v Value) bool { return v != elems[0] }) {
		return m.Splat(t, elems[0])
	}
	if t.Kind == ArrayKind && t.Elem == m.IntType(8) && !slices.ContainsFunc(elems, func(v Value) bool { return IntOf(v) == nil }) {
		data := make([]byte, len(elems))
		for i, elem := range elems {
			data[i] = byte(IntOf(elem).lo)
		}
		return m.Bytes(string(data))
	}
	return m.compound(Const{Kind: AggregateConst, typ: t, Elems: elems})
}

// Member is field or element i of a constant struct, array or vector; nil if it cannot be had.
func (m *Module) Member(c *Const, i uint64) Value {
	t := c.typ.Member(i)
	if t == nil {
		return nil
	}
	switch c.Kind {
	case ZeroConst:
		return m.Zero(t)
	case UndefConst:
		return m.Undef(t)
	case PoisonConst:
		return m.Poison(t)
	case AggregateConst:
		return c.Elems[i]
	case SplatConst:
		return c.Elems[0]
	case BytesConst:
		return m.Int(t, int64(c.Text[i]))
	}
	return nil
}

// ConstExpr is a constant expression just as it is given; package fold simplifies. It keeps operands.
func (m *Module) ConstExpr(t *Type, expr Expr, operands ...Value) *Const {
	return m.compound(Const{Kind: ExprConst, typ: t, Expr: &expr, Elems: operands})
}

// Wrapper is a DSOLocalEquivalentConst, NoCFIConst or PtrAuthConst.
func (m *Module) Wrapper(kind ConstKind, operands ...Value) *Const {
	return m.compound(Const{Kind: kind, typ: operands[0].Type(), Elems: operands})
}

// InlineAsm is a callee made of assembly text.
func (m *Module) InlineAsm(asm InlineAsm) *Const {
	return m.compound(Const{Kind: AsmConst, typ: m.Ptr(), Asm: &asm})
}

// MetadataValue is metadata as an argument.
func (m *Module) MetadataValue(md Metadata) *Const {
	return m.newConst(Const{Kind: MetadataConst, typ: m.Primitive(MetadataKind), Metadata: md})
}

// NewBlockAddress is a blockaddress whose block is not known yet. See Block.TakeAddress.
func (m *Module) NewBlockAddress(pointer *Type) *Const {
	return m.newConst(Const{Kind: BlockAddressConst, typ: pointer})
}

// TakeAddress makes address, from NewBlockAddress, name the block.
func (b *Block) TakeAddress(address *Const) { b.address, address.Block = address, b }

// Uint64 is the low 64 bits of an integer, zero-extended.
func (c *Const) Uint64() uint64 {
	if c.wide != nil {
		return new(big.Int).And(c.wide, new(big.Int).SetUint64(^uint64(0))).Uint64()
	}
	return c.lo
}

// Int64 is the low 64 bits of an integer, sign-extended.
func (c *Const) Int64() int64 {
	spare := max(64-c.typ.Bits, 0)
	return int64(c.Uint64()) << spare >> spare
}

// Unsigned is a new big.Int with an integer's value as unsigned.
func (c *Const) Unsigned() *big.Int {
	if c.wide != nil {
		return new(big.Int).Set(c.wide)
	}
	return new(big.Int).SetUint64(c.lo)
}

// Signed is a new big.Int with an integer's value as signed.
func (c *Const) Signed() *big.Int {
	n := c.Unsigned()
	if n.Bit(c.typ.Bits-1) == 1 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(c.typ.Bits)))
	}
	return n
}

// FloatBits are the low and high 64 bits of a floating-point constant.
func (c *Const) FloatBits() (lo, hi uint64) { return c.lo, c.hi }

// IsConstant reports whether v is a *Const or a *Global.
func IsConstant(v Value) bool { return v.tracked() == nil }

// ConstOf is v if it is a constant of the kind, and otherwise nil.
func ConstOf(v Value, kind ConstKind) *Const {
	if c, ok := v.(*Const); ok && c.Kind == kind {
		return c
	}
	return nil
}

// IntOf is v if it is a scalar integer constant, and otherwise nil.
func IntOf(v Value) *Const { return ConstOf(v, IntConst) }

// FuncOf is the function that v names, or nil.
func FuncOf(v Value) *Func {
	if g, ok := v.(*Global); ok {
		return g.fn
	}
	return nil
}

// IsZero reports whether v is a constant with no bit set.
func IsZero(v Value) bool {
	c, ok := v.(*Const)
	return ok && c.Kind <= ZeroConst && c.lo == 0 && c.hi == 0 && (c.wide == nil || c.wide.Sign() == 0)
}

// IsPoison reports whether v is poison.
func IsPoison(v Value) bool { return ConstOf(v, PoisonConst) != nil }

// IsUndef reports whether v is undef or poison.
func IsUndef(v Value) bool { return IsPoison(v) || ConstOf(v, UndefConst) != nil }
