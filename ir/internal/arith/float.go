package arith

import (
	"cmp"
	"math"
	"math/big"

	"github.com/passlens/passlens/ir"
)

// Machines agree on float and double arithmetic, one operation at a time, but not on which NaN
// it gives. So these two types are computed in hardware unless a NaN comes out, and all else in software.

// hardware is the value of a float or a double. It is NaN for other types, which sends them to software.
func hardware(t *ir.Type, n Num) float64 {
	switch t.Kind {
	case ir.DoubleKind:
		return math.Float64frombits(n.Lo)
	case ir.FloatKind:
		return float64(math.Float32frombits(uint32(n.Lo)))
	}
	return math.NaN()
}

// FromFloat64 is x rounded to a floating-point type. Every NaN gives the same one.
func FromFloat64(t *ir.Type, x float64) Num {
	switch {
	case math.IsNaN(x):
		return encode(t, invalid())
	case t.Kind == ir.DoubleKind:
		return Num{Lo: math.Float64bits(x)}
	case t.Kind == ir.FloatKind && math.Abs(x) <= math.MaxFloat32:
		return Num{Lo: uint64(math.Float32bits(float32(x)))}
	}
	return encode(t, decode(&ir.Type{Kind: ir.DoubleKind, Bits: 64}, Num{Lo: math.Float64bits(x)}))
}

// Float64 is a float of type t rounded to a double.
func Float64(t *ir.Type, n Num) float64 {
	if x := hardware(t, n); !math.IsNaN(x) {
		return x
	}
	return math.Float64frombits(encode(&ir.Type{Kind: ir.DoubleKind, Bits: 64}, decode(t, n)).Lo)
}

// BigFloat is the exact value of a float of type t, or nil for a NaN.
func BigFloat(t *ir.Type, n Num) *big.Float {
	x := decode(t, n)
	switch x.class {
	case notANumber:
		return nil
	case infinite:
		return new(big.Float).SetInf(x.negative)
	}
	value := new(big.Float).SetInt(x.digits)
	if x.negative {
		value.Neg(value)
	}
	return value.SetMantExp(value, x.scale)
}

// Negate is fneg, which flips the sign even of a NaN.
func Negate(flags ir.Flags, t *ir.Type, x Num) (Num, Status) {
	if t.Kind == ir.PPCFP128Kind {
		return Num{}, Unsupported
	}
	return withSignBit(t, x, !x.Bit(t.Bits-1)), fastMath(flags, t, x)
}

func withSignBit(t *ir.Type, x Num, negative bool) Num {
	bit := FromBool(negative).Lo
	if t.Bits <= 64 {
		return Num{Lo: x.Lo&Mask(t.Bits-1) | bit<<(t.Bits-1)}
	}
	return Num{Wide: new(big.Int).SetBit(x.Unsigned(), t.Bits-1, uint(bit))}
}

// fastMath checks the promises of nnan and ninf.
func fastMath(flags ir.Flags, t *ir.Type, numbers ...Num) Status {
	if flags&(ir.NoNaNs|ir.NoInfs) == 0 {
		return Defined
	}
	for _, n := range numbers {
		if math.Abs(hardware(t, n)) <= math.MaxFloat64 {
			continue
		}
		if class := decode(t, n).class; class == notANumber && flags&ir.NoNaNs != 0 || class == infinite && flags&ir.NoInfs != 0 {
			return Poison
		}
	}
	return Defined
}

func floatBinary(op ir.Opcode, flags ir.Flags, t *ir.Type, x, y Num) (Num, Status) {
	if t.Kind == ir.PPCFP128Kind {
		return Num{}, Unsupported
	}
	// A double has more than twice a float's digits, so rounding twice does no harm.
	a, b := hardware(t, x), hardware(t, y)
	switch op {
	case ir.FAdd:
		a += b
	case ir.FSub:
		a -= b
	case ir.FMul:
		a *= b
	case ir.FDiv:
		a /= b
	default:
		a = math.Mod(a, b)
	}
	var result Num
	if math.IsNaN(a) {
		result = encode(t, exactBinary(op, decode(t, x), decode(t, y)))
	} else {
		result = FromFloat64(t, a)
	}
	return result, fastMath(flags, t, x, y, result)
}

// floatOrder is the one predicate of oeq, ogt, olt and uno that holds.
func floatOrder(t *ir.Type, x, y Num) ir.Predicate {
	a, b := hardware(t, x), hardware(t, y)
	order := cmp.Compare(a, b)
	if math.IsNaN(a) || math.IsNaN(b) {
		a, b := decode(t, x), decode(t, y)
		if a.class == notANumber || b.class == notANumber {
			return ir.FloatUNO
		}
		order = a.compare(b)
	}
	return [...]ir.Predicate{ir.FloatOLT, ir.FloatOEQ, ir.FloatOGT}[order+1]
}

func floatCompare(p ir.Predicate, flags ir.Flags, t *ir.Type, x, y Num) (bool, Status) {
	if t.Kind == ir.PPCFP128Kind {
		return false, Unsupported
	}
	return p&floatOrder(t, x, y) != 0, fastMath(flags, t, x, y)
}

func floatCast(op ir.Opcode, flags ir.Flags, from, to *ir.Type, x Num) (Num, Status) {
	const exactInDouble = 1 << 53
	if from.Kind == ir.PPCFP128Kind || to.Kind == ir.PPCFP128Kind {
		return Num{}, Unsupported
	}
	signed := op == ir.SIToFP || op == ir.FPToSI
	switch op {
	case ir.SIToFP, ir.UIToFP:
		if small := SignExtend(x.Lo, from.Bits); from.Bits <= 64 && small < exactInDouble && (small >= 0 || signed && small > -exactInDouble) {
			return FromFloat64(to, float64(small)), Defined
		}
		return encode(to, exactInt(x.as(from.Bits, signed))), Defined
	case ir.FPToSI, ir.FPToUI:
		if a := hardware(from, x); math.Abs(a) < exactInDouble && to.Bits <= 64 {
			whole := int64(a)
			result := FromInt(whole, to.Bits)
			return result, poisonIf(signed && SignExtend(result.Lo, to.Bits) != whole || !signed && (whole < 0 || result.Lo != uint64(whole)))
		}
		return toInteger(decode(from, x), toZero, to.Bits, signed)
	}
	var result Num
	if a := hardware(from, x); math.IsNaN(a) {
		result = encode(to, decode(from, x))
	} else {
		result = FromFloat64(to, a)
	}
	return result, fastMath(flags, to, result)
}

func toInteger(x exact, mode rounding, width int, signed bool) (Num, Status) {
	if x.class != finite {
		return Num{}, Poison
	}
	whole := x.integer(mode)
	return FromBig(whole, width), poisonIf(!fits(whole, width, signed))
}
