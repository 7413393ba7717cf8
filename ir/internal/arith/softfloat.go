package arith

import (
	"math/big"

	"github.com/passlens/passlens/ir"
)

// format is a binary floating-point format. x86_fp80 alone stores the leading one of its significand.
type format struct {
	exponent, fraction int
	storesOne          bool
}

func formatOf(t *ir.Type) format {
	switch t.Kind {
	case ir.HalfKind:
		return format{5, 10, false}
	case ir.BFloatKind:
		return format{8, 7, false}
	case ir.FloatKind:
		return format{8, 23, false}
	case ir.DoubleKind:
		return format{11, 52, false}
	case ir.X86FP80Kind:
		return format{15, 63, true}
	}
	return format{15, 112, false}
}

func (f format) bias() int { return 1<<(f.exponent-1) - 1 }

// stored is the number of bits below the exponent.
func (f format) stored() int {
	if f.storesOne {
		return f.fraction + 1
	}
	return f.fraction
}

type class uint8

const (
	finite class = iota
	infinite
	notANumber
)

// exact is a float of unlimited precision: its magnitude is digits times 2 to the scale.
// A NaN keeps its payload as a fraction below 1, so that it fits any format.
type exact struct {
	class    class
	negative bool
	digits   *big.Int
	scale    int
}

// guardBits are more than any format has, with room to round.
const guardBits = 120

func invalid() exact { return exact{class: notANumber, digits: new(big.Int)} }

func exactInt(n *big.Int) exact { return exact{negative: n.Sign() < 0, digits: new(big.Int).Abs(n)} }

func (x exact) isZero() bool { return x.class == finite && x.digits.Sign() == 0 }

func (x exact) negated() exact {
	x.negative = x.negative != (x.class != notANumber)
	return x
}

func decode(t *ir.Type, n Num) exact {
	f, bits := formatOf(t), n.Unsigned()
	top := 1<<f.exponent - 1
	exponent := int(new(big.Int).Rsh(bits, uint(f.stored())).Int64()) & top
	x := exact{negative: n.Bit(t.Bits - 1), digits: new(big.Int).And(bits, ones(f.fraction)), scale: -f.fraction}
	switch {
	case exponent == top && x.digits.Sign() == 0:
		x.class = infinite
	case exponent == top:
		x.class = notANumber
	case exponent == 0:
		x.scale += 1 - f.bias()
	default:
		x.digits.SetBit(x.digits, f.fraction, 1)
		x.scale += exponent - f.bias()
	}
	return x
}

// encode rounds to the nearest value of the type, ties to even. A NaN comes out quiet.
func encode(t *ir.Type, x exact) Num {
	f := formatOf(t)
	top := 1<<f.exponent - 1
	exponent, significand := top, power(f.fraction)
	switch {
	case x.class == notANumber:
		significand.Or(significand, shift(x.digits, x.scale+f.fraction)).SetBit(significand, f.fraction-1, 1)
	case x.isZero():
		exponent, significand = 0, new(big.Int)
	case x.class == finite:
		leading := max(x.digits.BitLen()-1+x.scale, 1-f.bias())
		rounded := x.round(leading-f.fraction, toEven)
		if rounded.BitLen() > f.fraction+1 {
			rounded.Rsh(rounded, 1)
			leading++
		}
		if rounded.BitLen() <= f.fraction {
			exponent, significand = 0, rounded
		} else if leading+f.bias() < top {
			exponent, significand = leading+f.bias(), rounded
		}
	}
	if x.negative {
		exponent |= top + 1
	}
	bits := shift(big.NewInt(int64(exponent)), f.stored())
	return FromBig(bits.Or(bits, significand.And(significand, ones(f.stored()))), t.Bits)
}

// shift is a new number: n times 2 to the count, rounded down.
func shift(n *big.Int, count int) *big.Int {
	if count < 0 {
		return new(big.Int).Rsh(n, uint(-count))
	}
	return new(big.Int).Lsh(n, uint(count))
}

type rounding uint8

const (
	toEven rounding = iota
	tiesAway
	toZero
	down
	up
)

// round is the magnitude of a finite x, counted in units of 2 to the scale.
func (x exact) round(scale int, mode rounding) *big.Int {
	dropped := scale - x.scale
	result := shift(x.digits, -dropped)
	if x.digits.Sign() == 0 || int(x.digits.TrailingZeroBits()) >= dropped {
		return result
	}
	half, beyond := x.digits.Bit(dropped-1) == 1, int(x.digits.TrailingZeroBits()) < dropped-1
	if mode == toEven && half && (beyond || result.Bit(0) == 1) || mode == tiesAway && half ||
		mode == down && x.negative || mode == up && !x.negative {
		result.Add(result, big.NewInt(1))
	}
	return result
}

func (x exact) withSign(magnitude *big.Int) *big.Int {
	if x.negative {
		return magnitude.Neg(magnitude)
	}
	return magnitude
}

func (x exact) integer(mode rounding) *big.Int { return x.withSign(x.round(0, mode)) }

// aligned gives two finite numbers as signed multiples of one power of two.
func aligned(x, y exact) (a, b *big.Int, scale int) {
	scale = min(x.scale, y.scale)
	return x.withSign(shift(x.digits, x.scale-scale)), y.withSign(shift(y.digits, y.scale-scale)), scale
}

func exactBinary(op ir.Opcode, x, y exact) exact {
	switch {
	case x.class == notANumber:
		return x
	case y.class == notANumber:
		return y
	case op == ir.FAdd:
		return x.add(y)
	case op == ir.FSub:
		return x.add(y.negated())
	case op == ir.FMul:
		return x.multiply(y)
	case op == ir.FDiv:
		return x.divide(y)
	case x.class == infinite, y.isZero():
		return invalid()
	case y.class == infinite:
		return x
	}
	a, b, scale := aligned(x, y)
	return exact{negative: x.negative, digits: a.Abs(a.Rem(a, b)), scale: scale}
}

func (x exact) add(y exact) exact {
	switch {
	case x.class == infinite && y.class == infinite && x.negative != y.negative:
		return invalid()
	case x.class == infinite:
		return x
	case y.class == infinite:
		return y
	}
	a, b, scale := aligned(x, y)
	sum := exactInt(a.Add(a, b))
	sum.scale, sum.negative = scale, sum.negative || x.negative && y.negative
	return sum
}

func (x exact) multiply(y exact) exact {
	product := exact{max(x.class, y.class), x.negative != y.negative, new(big.Int).Mul(x.digits, y.digits), x.scale + y.scale}
	if product.class == infinite && (x.isZero() || y.isZero()) {
		return invalid()
	}
	return product
}

func (x exact) divide(y exact) exact {
	quotient := exact{negative: x.negative != y.negative, digits: new(big.Int)}
	switch {
	case x.class == infinite && y.class == infinite, x.isZero() && y.isZero():
		return invalid()
	case x.class == infinite, y.isZero():
		quotient.class = infinite
	case y.class == finite:
		extra := guardBits + y.digits.BitLen()
		_, rest := quotient.digits.QuoRem(shift(x.digits, extra), y.digits, new(big.Int))
		quotient.scale = x.scale - y.scale - extra
		return quotient.inexactIf(rest.Sign() != 0)
	}
	return quotient
}

func (x exact) sqrt() exact {
	switch {
	case x.class == notANumber, x.isZero():
		return x
	case x.negative:
		return invalid()
	case x.class == infinite:
		return x
	}
	extra := 2*guardBits + x.scale&1
	square := shift(x.digits, extra)
	root := exact{digits: new(big.Int).Sqrt(square), scale: (x.scale - extra) / 2}
	return root.inexactIf(new(big.Int).Mul(root.digits, root.digits).Cmp(square) != 0)
}

// inexactIf sets the last bit, far below where any format rounds, so that a cut-off result is not taken for a tie.
func (x exact) inexactIf(inexact bool) exact {
	if inexact {
		x.digits.SetBit(x.digits, 0, 1)
	}
	return x
}

// compare orders two numbers that are not NaN.
func (x exact) compare(y exact) int {
	difference := x.add(y.negated())
	switch {
	case difference.class == notANumber, difference.isZero():
		return 0
	case difference.negative:
		return -1
	}
	return 1
}
