package arith

import (
	"cmp"
	"math/big"
	"math/bits"

	"github.com/passlens/passlens/ir"
)

// NarrowBinary is Binary for integers of up to 64 bits.
func NarrowBinary(op ir.Opcode, flags ir.Flags, width int, x, y uint64) (uint64, Status) {
	mask, nuw, nsw := Mask(width), flags&ir.NUW != 0, flags&ir.NSW != 0
	sign := mask ^ mask>>1
	switch op {
	case ir.Add:
		sum := (x + y) & mask
		return sum, poisonIf(nuw && sum < x || nsw && (x^sum)&(y^sum)&sign != 0)
	case ir.Sub:
		difference := (x - y) & mask
		return difference, poisonIf(nuw && x < y || nsw && (x^y)&(x^difference)&sign != 0)
	case ir.Mul:
		return x * y & mask, poisonIf(nuw && productAbove(x, y, mask) || nsw && signedProductOverflows(x, y, width))
	case ir.And:
		return x & y, Defined
	case ir.Or:
		return x | y, poisonIf(flags&ir.Disjoint != 0 && x&y != 0)
	case ir.Xor:
		return x ^ y, Defined
	case ir.Shl:
		shifted := x << y & mask
		return shifted, poisonIf(y >= uint64(width) || nuw && shifted>>y != x || nsw && SignExtend(shifted, width)>>y != SignExtend(x, width))
	case ir.LShr:
		return x >> y, poisonIf(y >= uint64(width) || flags&ir.Exact != 0 && x>>y<<y != x)
	case ir.AShr:
		return uint64(SignExtend(x, width)>>y) & mask, poisonIf(y >= uint64(width) || flags&ir.Exact != 0 && x>>y<<y != x)
	}
	switch {
	case y == 0:
		return 0, DivisionByZero
	case op == ir.UDiv:
		return x / y, poisonIf(flags&ir.Exact != 0 && x%y != 0)
	case op == ir.URem:
		return x % y, Defined
	case x == sign && y == mask:
		return 0, DivisionOverflow
	}
	a, b := SignExtend(x, width), SignExtend(y, width)
	if op == ir.SDiv {
		return uint64(a/b) & mask, poisonIf(flags&ir.Exact != 0 && a%b != 0)
	}
	return uint64(a%b) & mask, Defined
}

func productAbove(x, y, limit uint64) bool {
	hi, lo := bits.Mul64(x, y)
	return hi != 0 || lo > limit
}

func signedProductOverflows(x, y uint64, width int) bool {
	a, b := SignExtend(x, width), SignExtend(y, width)
	limit := Mask(width) >> 1
	if a^b < 0 {
		limit++
	}
	return productAbove(uint64(max(a, -a)), uint64(max(b, -b)), limit)
}

// NarrowCompare is Compare for integers of up to 64 bits.
func NarrowCompare(p ir.Predicate, width int, x, y uint64) bool {
	if p.IsSigned() {
		return holds(p, cmp.Compare(SignExtend(x, width), SignExtend(y, width)))
	}
	return holds(p, cmp.Compare(x, y))
}

// holds says whether an integer predicate accepts an order, which is -1, 0 or 1.
func holds(p ir.Predicate, order int) bool {
	switch p {
	case ir.EQ:
		return order == 0
	case ir.NE:
		return order != 0
	case ir.UGT, ir.SGT:
		return order > 0
	case ir.UGE, ir.SGE:
		return order >= 0
	case ir.ULT, ir.SLT:
		return order < 0
	}
	return order <= 0
}

func wideBinary(op ir.Opcode, flags ir.Flags, width int, x, y Num) (Num, Status) {
	a, b, exact := x.Unsigned(), y.Unsigned(), flags&ir.Exact != 0
	switch op {
	case ir.And:
		return Num{Wide: new(big.Int).And(a, b)}, Defined
	case ir.Or:
		return Num{Wide: new(big.Int).Or(a, b)}, poisonIf(flags&ir.Disjoint != 0 && new(big.Int).And(a, b).Sign() != 0)
	case ir.Xor:
		return Num{Wide: new(big.Int).Xor(a, b)}, Defined
	case ir.Shl, ir.LShr, ir.AShr:
		if !b.IsUint64() || b.Uint64() >= uint64(width) {
			return Num{}, Poison
		}
	case ir.UDiv, ir.URem, ir.SDiv, ir.SRem:
		return wideDivide(op, exact, width, x, y)
	}
	switch op {
	case ir.AShr:
		a = x.Signed(width)
		fallthrough
	case ir.LShr:
		shift := uint(b.Uint64())
		return FromBig(new(big.Int).Rsh(a, shift), width), poisonIf(exact && a.Sign() != 0 && a.TrailingZeroBits() < shift)
	}
	unsigned := unbounded(op, a, b)
	return FromBig(unsigned, width), poisonIf(flags&ir.NUW != 0 && !fits(unsigned, width, false) ||
		flags&ir.NSW != 0 && !fits(unbounded(op, x.Signed(width), y.Signed(width)), width, true))
}

func wideDivide(op ir.Opcode, exact bool, width int, x, y Num) (Num, Status) {
	if y.IsZero() {
		return Num{}, DivisionByZero
	}
	signed := op == ir.SDiv || op == ir.SRem
	quotient, remainder := new(big.Int).QuoRem(x.as(width, signed), y.as(width, signed), new(big.Int))
	switch {
	case !fits(quotient, width, signed):
		return Num{}, DivisionOverflow
	case op == ir.UDiv, op == ir.SDiv:
		return FromBig(quotient, width), poisonIf(exact && remainder.Sign() != 0)
	}
	return FromBig(remainder, width), Defined
}

// unbounded is an add, sub, mul or shl that cannot overflow.
func unbounded(op ir.Opcode, a, b *big.Int) *big.Int {
	switch op {
	case ir.Add:
		return new(big.Int).Add(a, b)
	case ir.Sub:
		return new(big.Int).Sub(a, b)
	case ir.Mul:
		return new(big.Int).Mul(a, b)
	}
	return new(big.Int).Lsh(a, uint(b.Uint64()))
}

func (n Num) as(width int, signed bool) *big.Int {
	if signed {
		return n.Signed(width)
	}
	return n.Unsigned()
}

func fits(n *big.Int, width int, signed bool) bool {
	switch {
	case !signed:
		return n.Sign() >= 0 && n.BitLen() <= width
	case n.Sign() < 0:
		return new(big.Int).Not(n).BitLen() < width
	}
	return n.BitLen() < width
}

// saturate is the integer of the width that is nearest to n.
func saturate(n *big.Int, width int, signed bool) Num {
	switch {
	case fits(n, width, signed):
		return FromBig(n, width)
	case signed && n.Sign() < 0:
		return FromBig(power(width-1), width)
	case signed:
		return FromBig(ones(width-1), width)
	case n.Sign() < 0:
		return Num{}
	}
	return FromInt(-1, width)
}
