package isel

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// widestConverted bounds the integers that are converted to and from floats.
const widestConverted = 128

// cast selects one lane of a cast other than bitcast.
func (s *selector) cast(op ir.Opcode, x scalar, from, to *ir.Type) scalar {
	t := s.leafType(to)
	switch op {
	case ir.FPTrunc, ir.FPExt:
		return s.convertFloat(x, t)
	case ir.UIToFP, ir.SIToFP:
		return s.toFloat(x, t, op == ir.SIToFP)
	case ir.FPToUI, ir.FPToSI:
		return s.toInteger(x, t, op == ir.FPToSI)
	case ir.AddrSpaceCast:
		return s.whole(s.changeSpace(x.words[0], from.AddrSpace, to.AddrSpace))
	}
	return s.resize(x, t, op == ir.SExt)
}

func (s *selector) changeSpace(address word, from, to uint32) word {
	width := s.pointerWidth(ptx.Generic)
	address = s.convert(address, width, false)
	if from == to {
		return s.convert(address, s.pointerWidth(to), false)
	}
	if from == ptx.Param || to == ptx.Param {
		s.need(genericParameters, "generic address of a kernel's parameter")
	}
	if from != ptx.Generic {
		address = s.alu("cvta"+s.stateSpace(from), "u", s.inRegister(address))
	}
	if to != ptx.Generic {
		address = s.alu("cvta.to"+s.stateSpace(to), "u", s.inRegister(address))
	}
	return s.convert(address, s.pointerWidth(to), false)
}

// convertFloat is fpext or fptrunc, and rounds at most once.
func (s *selector) convertFloat(x scalar, t *ir.Type) scalar {
	types := s.floatSuffix(t) + s.floatSuffix(x.t)
	switch {
	case x.t == t:
		return x
	case x.t.Kind == ir.BFloatKind:
		// A bfloat is the upper half of a float.
		return s.convertFloat(s.regroup([]scalar{number(x.t, 0), x}, s.f32())[0], t)
	case t.Kind == ir.BFloatKind:
		return s.toBFloat(x, s.floatSuffix(x.t))
	case t.Bits < x.t.Bits:
		return s.compute("cvt.rn"+s.flushing(t)+types, t, x)
	}
	return s.compute("cvt"+s.flushing(x.t)+types, t, x)
}

// toBFloat rounds a float, a double or an integer, whose type in PTX is given.
func (s *selector) toBFloat(x scalar, from string) scalar {
	t := s.module.Primitive(ir.BFloatKind)
	switch {
	case s.target.Has(bfloatArithmetic), from == ".f32" && s.target.Has(bfloatFMA):
		return s.compute("cvt.rn.bf16"+from, t, x)
	case from != ".f32":
		// Of the two floats around x, the odd one rounds on to the same bfloat as x.
		down, up := s.compute("cvt.rm.f32"+from, s.f32(), x), s.compute("cvt.rp.f32"+from, s.f32(), x)
		return s.toBFloat(s.choice(s.convert(down.words[0], 1, false), down, up), ".f32")
	}
	bits := x.words[0]
	odd := s.and(s.shiftRight(bits, count(16), false), count(1))
	rounded := s.shiftRight(s.addWords(s.addWords(bits, count(0x7fff)), odd), count(16), false)
	return s.choice(s.holds("nan", x, x), s.notANumber(t), s.as(s.whole(rounded), t))
}

func (s *selector) checkConverted(t *ir.Type) {
	if t.Bits > widestConverted {
		s.unsupported("conversion between a float and an integer wider than %d bits", widestConverted)
	}
}

// toFloat is uitofp or sitofp.
func (s *selector) toFloat(x scalar, t *ir.Type, signed bool) scalar {
	s.checkConverted(x.t)
	x = s.extended(x, signed)
	switch from := x.words[0].typed("", signedness(signed)); {
	case len(x.words) == 1 && t.Kind == ir.BFloatKind:
		return s.toBFloat(x, from)
	case len(x.words) == 1:
		return s.compute("cvt.rn"+s.floatSuffix(t)+from, t, x)
	case signed:
		result := s.toFloat(s.magnitude(x), t, false)
		return s.choice(s.isNegative(x), s.opposite(result), result)
	}
	low, high := s.whole(x.words[0]), s.whole(x.words[1])
	return s.either(s.isZero(high), func() scalar { return s.toFloat(low, t, false) }, func() scalar {
		// The leading 64 bits round as the whole does, if their last is set when any below them is.
		zeros := s.leadingZeros(high)
		normal := s.shift(ir.Shl, x, zeros)
		sticky := s.convert(s.isNonzero(s.whole(normal.words[0])), 64, false)
		leading := s.toFloat(s.whole(s.or(normal.words[1], sticky)), t, false)
		exponent := s.convert(s.subWords(count(1023+64), zeros), 64, false)
		scale := scalar{s.f64(), []word{s.shiftLeft(exponent, count(52))}}
		return s.convertFloat(s.exactly("mul.rn", s.convertFloat(leading, s.f64()), scale), t)
	})
}

// toInteger is fptoui or fptosi.
func (s *selector) toInteger(x scalar, t *ir.Type, signed bool) scalar {
	s.checkConverted(t)
	if t.Bits <= 64 {
		room := s.roomFor(t)
		to := constant(room.Bits, 0).typed("cvt.rzi", signedness(signed))
		return s.as(s.promoted([]scalar{x}, func(args []scalar) scalar {
			return s.compute(to+s.floatSuffix(args[0].t), room, args[0])
		}), t)
	}
	x = s.convertFloat(x, s.f64())
	size, half := s.absolute(x), s.module.IntType(64)
	result := s.either(s.holds("lt", size, s.real(x.t, 0x1p64)), func() scalar {
		return s.as(s.toInteger(size, half, false), t)
	}, func() scalar {
		high := s.toInteger(s.exactly("mul.rn", size, s.real(x.t, 0x1p-64)), half, false)
		low := s.toInteger(s.exactly("fma.rn", s.toFloat(high, x.t, false), s.real(x.t, -0x1p64), size), half, false)
		return s.regroup([]scalar{low, high}, t)[0]
	})
	if !signed {
		return result
	}
	return s.choice(s.holds("lt", x, s.real(x.t, 0)), s.negate(result), result)
}
