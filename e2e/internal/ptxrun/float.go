package ptxrun

import (
	"math"
	"math/big"
)

// format is a binary floating-point type of IEEE 754.
type format struct{ exponentBits, fractionBits int }

var formats = map[string]format{"f16": {5, 10}, "bf16": {8, 7}, "f32": {8, 23}, "f64": {11, 52}}

// exact is enough bits for any product and sum of doubles.
const exact = 4400

func (f format) sign() uint64 { return 1 << (f.exponentBits + f.fractionBits) }

func (f format) infinity() uint64 { return f.sign() - 1<<f.fractionBits }

// leastExponent is that of the last place of a subnormal number.
func (f format) leastExponent() int { return 2 - 1<<(f.exponentBits-1) - f.fractionBits }

// decode loses nothing: a double holds every value of every format.
func (f format) decode(bits uint64) float64 {
	size := bits & (f.sign() - 1)
	exponent, fraction := int(size>>f.fractionBits), cut(size, f.fractionBits)
	var x float64
	switch {
	case size > f.infinity():
		return math.NaN()
	case size == f.infinity():
		x = math.Inf(1)
	case exponent == 0:
		x = math.Ldexp(float64(fraction), f.leastExponent())
	default:
		x = math.Ldexp(float64(fraction|1<<f.fractionBits), f.leastExponent()+exponent-1)
	}
	if bits&f.sign() != 0 {
		return -x
	}
	return x
}

func (f format) encodeFloat(x float64, mode string) uint64 {
	if math.IsNaN(x) {
		return f.sign() - 1
	}
	return f.encode(big.NewFloat(x), mode)
}

// encode rounds to the nearest ("rn"), towards zero ("rz"), downwards ("rm") or upwards ("rp").
func (f format) encode(x *big.Float, mode string) uint64 {
	sign := f.sign() * truth(x.Signbit())
	if x.IsInf() {
		return sign | f.infinity()
	} else if x.Sign() == 0 {
		return sign
	}
	lastPlace := max(x.MantExp(nil)-1-f.fractionBits, f.leastExponent())
	scaled := new(big.Float).SetMantExp(new(big.Float).Abs(x), -lastPlace)
	units, _ := scaled.Uint64()
	rest := scaled.Sub(scaled, new(big.Float).SetUint64(units))
	away := mode == "rm" && sign != 0 || mode == "rp" && sign == 0
	if half := rest.Cmp(big.NewFloat(0.5)); away && rest.Sign() != 0 || mode == "rn" && (half > 0 || half == 0 && units%2 == 1) {
		units++
	}
	// The leading 1 of a normal number adds itself to the exponent.
	size := min(uint64(lastPlace-f.leastExponent()), 1<<f.exponentBits-1)<<f.fractionBits + units
	if size >= f.infinity() {
		size = f.infinity() - truth(mode != "rn" && !away)
	}
	return sign | size
}

func roundToWhole(x float64, mode string) float64 {
	return map[string]func(float64) float64{"rn": math.RoundToEven, "rz": math.Trunc, "rm": math.Floor, "rp": math.Ceil}[mode](x)
}

// arithmetic finds the exact result and rounds it once.
func (f format) arithmetic(operation, mode string, args ...float64) (bits uint64) {
	// Package big has IEEE's rules for zeros and infinities, and panics where that gives a NaN.
	defer func() {
		if cause := recover(); cause != nil {
			if _, ok := cause.(big.ErrNaN); !ok {
				panic(cause)
			}
			bits = f.encodeFloat(math.NaN(), mode)
		}
	}()
	var x []*big.Float
	for _, arg := range args {
		x = append(x, big.NewFloat(arg))
	}
	// No quotient or root of doubles comes closer than this to a number that rounds otherwise.
	const ample = 256
	result := new(big.Float).SetPrec(exact)
	if mode == "rm" {
		result.SetMode(big.ToNegativeInf) // for the sign of x - x
	}
	switch operation {
	case "add":
		result.Add(x[0], x[1])
	case "sub":
		result.Sub(x[0], x[1])
	case "mul":
		result.Mul(x[0], x[1])
	case "fma":
		result.Add(result.Mul(x[0], x[1]), x[2])
	case "div":
		result.SetPrec(ample).Quo(x[0], x[1])
	case "sqrt":
		result.SetPrec(ample).Sqrt(x[0])
	}
	return f.encode(result, mode)
}
