package ir

import (
	"math"
	"strconv"
	"strings"
)

// binaryFormat is an IEEE format that is narrower than double.
type binaryFormat struct{ exponent, fraction uint }

func narrowFormat(t *Type) (binaryFormat, bool) {
	switch t.Kind {
	case HalfKind:
		return binaryFormat{5, 10}, true
	case BFloatKind:
		return binaryFormat{8, 7}, true
	case FloatKind:
		return binaryFormat{8, 23}, true
	}
	return binaryFormat{}, false
}

// widen gives the bits of the equal double. It works on bits because hardware would quieten a signalling NaN.
func (f binaryFormat) widen(bits uint64) uint64 {
	sign := bits >> (f.exponent + f.fraction) << 63
	top := uint64(1)<<f.exponent - 1
	exponent, fraction := bits>>f.fraction&top, bits&(1<<f.fraction-1)
	bias := int(top >> 1)
	switch exponent {
	case top:
		return sign | 0x7FF<<52 | fraction<<(52-f.fraction)
	case 0:
		return sign | math.Float64bits(math.Ldexp(float64(fraction), 1-bias-int(f.fraction)))
	}
	return sign | uint64(int(exponent)-bias+1023)<<52 | fraction<<(52-f.fraction)
}

// narrow rounds the bits of a double to the nearest value of the format, ties to even.
func (f binaryFormat) narrow(bits uint64) uint64 {
	sign := bits >> 63 << (f.exponent + f.fraction)
	infinity := (uint64(1)<<f.exponent - 1) << f.fraction
	magnitude := math.Float64frombits(bits &^ (1 << 63))
	switch {
	case math.IsNaN(magnitude):
		if payload := bits & (1<<52 - 1) >> (52 - f.fraction); payload != 0 {
			return sign | infinity | payload
		}
		return sign | infinity | 1<<(f.fraction-1)
	case math.IsInf(magnitude, 0):
		return sign | infinity
	case magnitude == 0:
		return sign
	}
	bias := 1<<(f.exponent-1) - 1
	exponent := max(math.Ilogb(magnitude), 1-bias)
	significand := uint64(math.RoundToEven(math.Ldexp(magnitude, int(f.fraction)-exponent)))
	// The significand's leading bit, or a carry out of it, adds itself to the exponent.
	return sign | min(uint64(exponent+bias-1)<<f.fraction+significand, infinity)
}

// Float is x rounded to half, bfloat, float or double, and whether it is still x.
// For the wider types it is nil.
func (m *Module) Float(t *Type, x float64) (c *Const, exact bool) {
	bits := math.Float64bits(x)
	if format, ok := narrowFormat(t); ok {
		narrow := format.narrow(bits)
		return m.FloatFromBits(t, narrow, 0), format.widen(narrow) == bits
	}
	if t.Kind == DoubleKind {
		return m.FloatFromBits(t, bits, 0), true
	}
	return nil, false
}

// Float64 is the value of a half, bfloat, float or double constant. For the wider types ok is false.
func (c *Const) Float64() (x float64, ok bool) {
	if format, ok := narrowFormat(c.typ); ok {
		return math.Float64frombits(format.widen(c.lo)), true
	}
	return math.Float64frombits(c.lo), c.typ.Kind == DoubleKind
}

func appendFloat(text []byte, c *Const) []byte {
	switch c.typ.Kind {
	case HalfKind:
		return appendHex(append(text, "0xH"...), c.lo, 4)
	case BFloatKind:
		return appendHex(append(text, "0xR"...), c.lo, 4)
	case X86FP80Kind:
		return appendHex(appendHex(append(text, "0xK"...), c.hi, 4), c.lo, 16)
	case FP128Kind:
		return appendHex(appendHex(append(text, "0xL"...), c.lo, 16), c.hi, 16)
	case PPCFP128Kind:
		return appendHex(appendHex(append(text, "0xM"...), c.lo, 16), c.hi, 16)
	}
	x, _ := c.Float64()
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		// LLVM writes decimal if six significant digits are enough, and then pads with a seventh.
		short := strconv.FormatFloat(x, 'e', 5, 64)
		if again, _ := strconv.ParseFloat(short, 64); again == x {
			return append(text, strings.Replace(short, "e", "0e", 1)...)
		}
	}
	bits := math.Float64bits(x)
	digits := 16
	for digits > 1 && bits>>(4*(digits-1)) == 0 {
		digits--
	}
	return appendHex(append(text, "0x"...), bits, digits)
}
