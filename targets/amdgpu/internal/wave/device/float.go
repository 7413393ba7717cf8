package device

import (
	"cmp"
	"math"
	"strings"
)

// decode reads a value of any type as a float, which is exact for all but 64-bit integers.
func (n number) decode(v uint64) float64 {
	switch n {
	case "F64":
		return math.Float64frombits(v)
	case "F32":
		return float64(math.Float32frombits(uint32(v)))
	case "F16":
		return fromHalf(uint16(v))
	}
	return float64(int64(n.extend(v)))
}

// encode rounds to the nearest float. An integer is truncated and clamped, and a NaN gives 0.
func (n number) encode(x float64) uint64 {
	switch {
	case n == "F64":
		return math.Float64bits(x)
	case n == "F32":
		return uint64(math.Float32bits(float32(x)))
	case n == "F16":
		return uint64(toHalf(x))
	case math.IsNaN(x):
		return 0
	case n == "I32":
		return uint64(int64(min(max(x, math.MinInt32), math.MaxInt32)))
	}
	return uint64(min(max(x, 0), math.MaxUint32))
}

func fromHalf(h uint16) float64 {
	exponent, fraction := int(h>>10&31), float64(h&1023)
	x := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		x = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		x = math.Inf(1)
	case exponent == 31:
		x = math.NaN()
	}
	return math.Copysign(x, float64(int16(h)))
}

func toHalf(x float64) uint16 {
	const infinity, quiet = 0x7C00, 0x200
	sign := uint16(bit(math.Signbit(x))) << 15
	if x = math.Abs(x); math.IsNaN(x) {
		return sign | infinity | quiet
	}
	exponent := min(max(math.Ilogb(x), -14), 16)
	// A fraction that rounds up to 2 carries into the exponent.
	return sign | uint16(min(float64((exponent+14)<<10)+math.RoundToEven(math.Ldexp(x, 10-exponent)), infinity))
}

// fused is a*b+c with one rounding. For F32 the sum is rounded to odd first, which makes the second rounding exact.
func fused(n number, a, b, c float64) float64 {
	if n == "F64" {
		return math.FMA(a, b, c)
	}
	product := float64(a * b)
	sum := product + c
	ofC := sum - product
	lost := (product - (sum - ofC)) + (c - ofC)
	if lost != 0 && !math.IsNaN(lost) && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}

var unary = map[string]func(float64) float64{
	"FLOOR": math.Floor, "CEIL": math.Ceil, "TRUNC": math.Trunc, "RNDNE": math.RoundToEven,
	"SQRT": math.Sqrt, "EXP": math.Exp2, "LOG": math.Log2,
	"RCP": func(x float64) float64 { return 1 / x },
	"RSQ": func(x float64) float64 { return 1 / math.Sqrt(x) },
	// The hardware's angles are in turns.
	"SIN": func(x float64) float64 { return math.Sin(2 * math.Pi * x) },
	"COS": func(x float64) float64 { return math.Cos(2 * math.Pi * x) },
}

func compareFloats(relation string, a, b float64) (result, known bool) {
	ordered := !math.IsNaN(a) && !math.IsNaN(b)
	if relation == "O" || relation == "U" {
		return ordered == (relation == "O"), true
	}
	relation, negated := strings.CutPrefix(relation, "N")
	result, known = holds(relation, cmp.Compare(a, b))
	return (ordered && result) != negated, known
}

// floating is one lane's part of an instruction that takes or gives floats.
func floating(operation string, n number, source [3]uint64, vcc bool) (result uint64, flag, known bool) {
	a, b, c := n.decode(source[0]), n.decode(source[1]), n.decode(source[2])
	if to, ok := strings.CutPrefix(operation, "CVT_"); ok {
		return number(to).encode(a), false, true
	}
	if relation, ok := strings.CutPrefix(operation, "CMP_"); ok {
		flag, known = compareFloats(relation, a, b)
		return 0, flag, known
	}
	switch operation {
	case "ADD":
		a += b
	case "SUB":
		a -= b
	case "MUL":
		a *= b
	case "FMA":
		a = fused(n, a, b, c)
	case "MIN", "MAX":
		a = extreme(operation, a, b)
	case "LDEXP":
		a = math.Ldexp(a, int(int32(source[1])))
	case "DIV_SCALE":
	case "DIV_FMAS":
		if a = fused(n, a, b, c); vcc {
			a = math.Ldexp(a, int(n.bits()))
		}
	case "DIV_FIXUP":
		a = fixedUp(n, a, b, c)
	default:
		if unary[operation] == nil {
			return 0, false, false
		}
		a = unary[operation](a)
	}
	return n.encode(a), false, n[0] == 'F'
}

// fixedUp ends a division. The emulator's v_div_scale never scales, so where the hardware's would have,
// and for zeros, infinities and NaNs, this gives the true quotient in place of the computed one.
func fixedUp(n number, quotient, denominator, numerator float64) float64 {
	limit := 60
	if n == "F64" {
		limit = 500
	}
	for _, x := range []float64{denominator, numerator, numerator / denominator} {
		if exponent := math.Ilogb(x); exponent < -limit || exponent > limit {
			return numerator / denominator
		}
	}
	return math.Copysign(quotient, numerator/denominator)
}

// extreme is the lesser or the greater of two floats, and takes a number over a NaN.
func extreme(operation string, a, b float64) float64 {
	switch {
	case math.IsNaN(a):
		return b
	case math.IsNaN(b):
		return a
	case operation == "MIN":
		return min(a, b)
	}
	return max(a, b)
}
