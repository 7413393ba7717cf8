// Package arith computes LLVM's operations on scalar numbers, for the constant folder and the
// interpreter alike. Its results are the same on every machine.
package arith

import (
	"math/big"

	"github.com/passlens/passlens/ir"
)

// Num is the bits of an integer or a float, zero-extended. It never changes.
type Num struct {
	// Lo holds a number of up to 64 bits, and Wide any other. A nil Wide is zero.
	Lo   uint64
	Wide *big.Int
}

// Status says whether an operation has a result.
type Status uint8

// The statuses.
const (
	Defined Status = iota
	Poison
	DivisionByZero
	// DivisionOverflow is the least signed integer divided by -1.
	DivisionOverflow
	// Unsupported is arithmetic on ppc_fp128.
	Unsupported
)

// FromConst is the bits of an integer or floating-point constant.
func FromConst(c *ir.Const) Num {
	lo, hi := c.FloatBits()
	switch {
	case c.Type().Bits <= 64:
		return Num{Lo: lo}
	case c.Kind == ir.IntConst:
		return Num{Wide: c.Unsigned()}
	}
	wide := new(big.Int).SetUint64(hi)
	return Num{Wide: wide.Or(wide.Lsh(wide, 64), new(big.Int).SetUint64(lo))}
}

// Const is the constant of an integer or floating-point type that has these bits.
func (n Num) Const(m *ir.Module, t *ir.Type) *ir.Const {
	switch {
	case t.IsInt() && t.Bits <= 64:
		return m.Int(t, int64(n.Lo))
	case t.IsInt():
		return m.BigInt(t, n.Unsigned())
	}
	bits := n.Unsigned()
	return m.FloatFromBits(t, FromBig(bits, 64).Lo, new(big.Int).Rsh(bits, 64).Uint64())
}

// FromBig is n modulo 2 to the width.
func FromBig(n *big.Int, width int) Num {
	if n.Sign() < 0 || n.BitLen() > width {
		n = new(big.Int).And(n, ones(width))
	}
	if width <= 64 {
		return Num{Lo: n.Uint64()}
	}
	return Num{Wide: n}
}

// FromInt is n cut or sign-extended to the width.
func FromInt(n int64, width int) Num {
	if width <= 64 {
		return Num{Lo: uint64(n) & Mask(width)}
	}
	return FromBig(big.NewInt(n), width)
}

// FromBool is an i1.
func FromBool(b bool) Num {
	if b {
		return Num{Lo: 1}
	}
	return Num{}
}

// Unsigned is the bits as a natural number, which must not be changed.
func (n Num) Unsigned() *big.Int {
	if n.Wide != nil {
		return n.Wide
	}
	return new(big.Int).SetUint64(n.Lo)
}

// Signed is the bits as a two's complement number, which must not be changed.
func (n Num) Signed(width int) *big.Int {
	if n.Bit(width - 1) {
		return new(big.Int).Sub(n.Unsigned(), power(width))
	}
	return n.Unsigned()
}

// Bit reports whether a bit is set.
func (n Num) Bit(i int) bool {
	if n.Wide != nil {
		return n.Wide.Bit(i) == 1
	}
	return n.Lo>>i&1 == 1
}

// IsZero reports whether no bit is set.
func (n Num) IsZero() bool { return n.Lo == 0 && (n.Wide == nil || n.Wide.Sign() == 0) }

// Mask has the low bits set, up to 64 of them.
func Mask(width int) uint64 { return ^uint64(0) >> (uint(64-width) & 63) }

// SignExtend reads the low bits of x as a signed number.
func SignExtend(x uint64, width int) int64 {
	spare := uint(64-width) & 63
	return int64(x) << spare >> spare
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func ones(width int) *big.Int {
	n := power(width)
	return n.Sub(n, big.NewInt(1))
}

func poisonIf(broken bool) Status {
	if broken {
		return Poison
	}
	return Defined
}

// Binary is arithmetic or logic on two numbers of type t. A flag whose promise is broken makes it poison.
func Binary(op ir.Opcode, flags ir.Flags, t *ir.Type, x, y Num) (Num, Status) {
	switch {
	case t.IsFloat():
		return floatBinary(op, flags, t, x, y)
	case t.Bits > 64:
		return wideBinary(op, flags, t.Bits, x, y)
	}
	result, status := NarrowBinary(op, flags, t.Bits, x.Lo, y.Lo)
	return Num{Lo: result}, status
}

// Compare is an icmp or fcmp of two numbers of type t.
func Compare(p ir.Predicate, flags ir.Flags, t *ir.Type, x, y Num) (bool, Status) {
	if t.IsFloat() {
		return floatCompare(p, flags, t, x, y)
	}
	status := poisonIf(flags&ir.SameSign != 0 && x.Bit(t.Bits-1) != y.Bit(t.Bits-1))
	switch {
	case t.Bits <= 64:
		return NarrowCompare(p, t.Bits, x.Lo, y.Lo), status
	case p.IsSigned():
		return holds(p, x.Signed(t.Bits).Cmp(y.Signed(t.Bits))), status
	}
	return holds(p, x.Unsigned().Cmp(y.Unsigned())), status
}

// Cast converts between integer and floating-point types.
func Cast(op ir.Opcode, flags ir.Flags, from, to *ir.Type, x Num) (Num, Status) {
	if flags&ir.NNeg != 0 && x.Bit(from.Bits-1) {
		return Num{}, Poison
	}
	switch op {
	case ir.BitCast:
		return x, Defined
	case ir.ZExt:
		return Resize(x, from.Bits, to.Bits, false), Defined
	case ir.SExt:
		return Resize(x, from.Bits, to.Bits, true), Defined
	case ir.Trunc:
		result := Resize(x, from.Bits, to.Bits, false)
		loses := func(signed bool) bool {
			same, _ := Compare(ir.EQ, 0, from, x, Resize(result, to.Bits, from.Bits, signed))
			return !same
		}
		return result, poisonIf(flags&ir.NUW != 0 && loses(false) || flags&ir.NSW != 0 && loses(true))
	}
	return floatCast(op, flags, from, to, x)
}

// Resize cuts or extends an integer.
func Resize(x Num, from, to int, signed bool) Num {
	switch {
	case from <= 64 && signed:
		return FromInt(SignExtend(x.Lo, from), to)
	case from <= 64 && to <= 64:
		return Num{Lo: x.Lo & Mask(to)}
	case signed:
		return FromBig(x.Signed(from), to)
	}
	return FromBig(x.Unsigned(), to)
}
