package isel

import (
	"math"

	"github.com/passlens/passlens/ir"
)

// floatIntrinsic selects one lane of an intrinsic, named without its "llvm.", whose result has type t.
func (s *selector) floatIntrinsic(name string, t *ir.Type, args []scalar) (result scalar, ok bool) {
	x := args[0]
	switch name {
	case "fabs":
		return s.absolute(x), true
	case "copysign":
		return s.withSign(s.absolute(x), args[1]), true
	case "sqrt":
		return s.arithmetic("sqrt.rn", x), true
	case "fma":
		return s.fusedMultiplyAdd(x, args[1], args[2]), true
	case "fmuladd":
		if t.Kind == ir.BFloatKind && !s.target.Has(bfloatFMA) {
			return s.floating(ir.FAdd, s.floating(ir.FMul, x, args[1]), args[2]), true
		}
		return s.fusedMultiplyAdd(x, args[1], args[2]), true
	case "canonicalize":
		return s.floating(ir.FMul, x, s.real(t, 1)), true
	case "floor":
		return s.integral("rmi", x), true
	case "ceil":
		return s.integral("rpi", x), true
	case "trunc":
		return s.integral("rzi", x), true
	case "rint", "nearbyint", "roundeven":
		return s.integral("rni", x), true
	case "round":
		return s.roundAway(x), true
	case "lrint", "llrint":
		return s.toInteger(s.integral("rni", x), t, true), true
	case "lround", "llround":
		return s.toInteger(s.roundAway(x), t, true), true
	case "minnum", "maxnum", "minimumnum", "maximumnum":
		return s.arithmetic(name[:3], args...), true
	case "minimum", "maximum":
		return s.choice(s.compareFloats(ir.FloatUNO, x, args[1]), s.notANumber(t), s.arithmetic(name[:3], args...)), true
	case "fptosi.sat", "fptoui.sat":
		return s.toIntegerSaturating(x, t, name == "fptosi.sat"), true
	case "is.fpclass":
		return s.whole(s.isOfClass(x, args[1].words[0].bits)), true
	case "convert.to.fp16":
		return s.as(s.convertFloat(x, s.module.Primitive(ir.HalfKind)), t), true
	case "convert.from.fp16":
		return s.convertFloat(s.as(x, s.module.Primitive(ir.HalfKind)), t), true
	case "powi":
		return s.power(x, args[1]), true
	case "exp2":
		return s.approximate(name, "ex2", x), true
	case "log2":
		return s.approximate(name, "lg2", x), true
	case "sin", "cos", "tanh":
		return s.approximate(name, name, x), true
	}
	return scalar{}, false
}

// integral rounds to a whole number, in one of cvt's ways.
func (s *selector) integral(way string, x scalar) scalar {
	return s.promoted([]scalar{x}, func(args []scalar) scalar {
		return s.exactly("cvt."+way+s.flushing(args[0].t)+s.floatSuffix(args[0].t), args[0])
	})
}

// roundAway rounds to the nearest whole number, and a half away from zero.
func (s *selector) roundAway(x scalar) scalar {
	return s.promoted([]scalar{x}, func(args []scalar) scalar {
		size := s.absolute(args[0])
		down := s.integral("rzi", size)
		goesUp := s.holds("ge", s.exactly("sub.rn", size, down), s.real(size.t, 0.5))
		return s.withSign(s.choice(goesUp, s.exactly("add.rn", down, s.real(size.t, 1)), down), args[0])
	})
}

// toIntegerSaturating does not lean on cvt's own clamping, which is to a register's width, and makes 0 of a NaN only for some types.
func (s *selector) toIntegerSaturating(x scalar, t *ir.Type, signed bool) scalar {
	x = s.convertFloat(x, s.f64())
	least, below, above := number(t, 0), 0.0, math.Ldexp(1, t.Bits)
	if signed {
		least, below, above = signBit(t), -above/2, above/2
	}
	result := s.toInteger(x, t, signed)
	result = s.choice(s.holds("le", x, s.real(x.t, below)), least, result)
	result = s.choice(s.holds("ge", x, s.real(x.t, above)), s.complement(least), result)
	return s.choice(s.holds("nan", x, x), number(t, 0), result)
}

// isOfClass is llvm.is.fpclass. Without its sign, each class of float is one range of bit patterns.
func (s *selector) isOfClass(x scalar, classes uint64) word {
	infinity, normal := s.infinity(x.t).words[0].bits, uint64(1)<<s.fractionBits(x.t)
	size := s.absolute(x).words[0]
	result := constant(1, 0)
	for _, class := range [...]struct{ positive, negative, from, to uint64 }{
		{1 << 6, 1 << 5, 0, 1},
		{1 << 7, 1 << 4, 1, normal},
		{1 << 8, 1 << 3, normal, infinity},
		{1 << 9, 1 << 2, infinity, infinity + 1},
		{1 << 0, 1 << 0, infinity + 1, infinity + normal/2},
		{1 << 1, 1 << 1, infinity + normal/2, infinity + normal},
	} {
		positive, negative := classes&class.positive != 0, classes&class.negative != 0
		if !positive && !negative {
			continue
		}
		within := s.test("lt", "u", s.subWords(size, constant(size.width, class.from)), constant(size.width, class.to-class.from))
		if positive != negative {
			sign := s.isNegative(s.whole(x.words[0]))
			if positive {
				sign = s.not(sign)
			}
			within = s.and(within, sign)
		}
		result = s.or(result, within)
	}
	return result
}

// power is llvm.powi, by repeated squaring.
func (s *selector) power(x, exponent scalar) scalar {
	one := s.real(x.t, 1)
	product := s.loop([]scalar{one, x, s.magnitude(exponent)}, func(state []scalar) ([]scalar, word) {
		product, square, left := state[0], state[1], state[2]
		product = s.choice(s.convert(left.words[0], 1, false), s.floating(ir.FMul, product, square), product)
		left = s.shift(ir.LShr, left, count(1))
		return []scalar{product, s.floating(ir.FMul, square, square), left}, s.isNonzero(left)
	})[0]
	return s.choice(s.isNegative(exponent), s.floating(ir.FDiv, one, product), product)
}

// approximate selects a function of which PTX has only an approximation, in single precision.
// As in LLVM, that of exp2 is taken to be good enough, and the others need leave.
func (s *selector) approximate(name, mnemonic string, x scalar) scalar {
	in, _ := s.at.(*ir.Instr)
	if x.t.Bits > 32 || name != "exp2" && !in.Has(ir.ApproxFunc) {
		s.unsupported("llvm.%s of %s: PTX only approximates it, for a float and with the flag afn; call libdevice's __nv_%[1]s", name, x.t)
	}
	if name == "tanh" {
		s.need(tanhApproximation, "llvm.tanh")
		return s.promoted([]scalar{x}, func(args []scalar) scalar { return s.exactly("tanh.approx", args...) })
	}
	return s.arithmetic(mnemonic+".approx", x)
}
