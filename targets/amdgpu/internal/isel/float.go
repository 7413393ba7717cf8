package isel

import (
	"math"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// floatTests names the test of each predicate of fcmp from oeq to une.
const floatTests = "EQ GT GE LT LE LG O U NLG NLE NLT NGE NGT NEQ"

// fop is an operation on floats or on doubles, as the first operand is.
func (s *selector) fop(stem string, x ...value) value {
	return s.op("V_"+stem+"_F"+sizeName(len(x[0])), len(x[0]), x...)
}

func floatLike(like value, x float64) value {
	if len(like) == 1 {
		return value{word{bits: math.Float32bits(float32(x))}}
	}
	return imm64(int64(math.Float64bits(x)))
}

// withSign applies and or xor to the word that has a number's sign.
func (s *selector) withSign(op aluOp, v value, bits word) value {
	return append(append(value{}, v[:len(v)-1]...), s.alu(op, v[len(v)-1], bits))
}

func (s *selector) negate(v value) value { return s.withSign(xor, v, imm(1<<31)) }

func signBit(t *ir.Type) int64 { return 1 << ((t.Bits - 1) % 32) }

// widen makes a half a float, which is wide enough that rounding twice does no harm to + - * / and sqrt.
func (s *selector) widen(t *ir.Type, v value) value {
	switch t.Kind {
	case ir.HalfKind:
		return s.op("V_CVT_F32_F16", 1, s.move(v, gcn.Vector))
	case ir.FloatKind, ir.DoubleKind:
	default:
		s.unsupported("arithmetic on %v on AMDGPU", t)
	}
	return v
}

// narrow rounds a float or a double to a type.
func (s *selector) narrow(t *ir.Type, v value) value {
	switch {
	case t.Kind == ir.HalfKind && len(v) == 1:
		return s.op("V_CVT_F16_F32", 1, v)
	case t.Kind != ir.FloatKind && t.Kind != ir.DoubleKind:
		s.unsupported("conversion to %v here on AMDGPU", t)
	}
	return s.convert(v, t.Bits/32)
}

func (s *selector) convert(v value, words int) value {
	if len(v) == words {
		return v
	}
	return s.op("V_CVT_F"+sizeName(words)+"_F"+sizeName(len(v)), words, v)
}

func (s *selector) floating(in *ir.Instr, x []value) value {
	from, to := in.Operand(0).Type().Scalar(), in.Type().Scalar()
	switch in.Op {
	case ir.FNeg:
		return s.withSign(xor, x[0], imm(signBit(to)))
	case ir.SIToFP, ir.UIToFP:
		return s.narrow(to, s.fromInteger(x[0], from.Bits, to, in.Op == ir.SIToFP))
	case ir.FPToSI, ir.FPToUI:
		return s.toInteger(s.widen(from, x[0]), to.Bits, in.Op == ir.FPToSI)
	case ir.FPExt, ir.FPTrunc:
		return s.narrow(to, s.widen(from, x[0]))
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FCmp:
	default:
		s.unsupported("%s on AMDGPU", in.Op)
	}
	a, b := s.widen(from, x[0]), s.widen(from, x[1])
	switch p := in.Predicate(); {
	case in.Op == ir.FCmp && (p == ir.FloatFalse || p == ir.FloatTrue):
		return value{truth(p == ir.FloatTrue)}
	case in.Op == ir.FCmp:
		return value{s.compareLanes(strings.Fields(floatTests)[p-ir.FloatOEQ]+"_F"+sizeName(len(a)), a, b)}
	case in.Op == ir.FDiv:
		return s.narrow(to, s.quotient(a, b))
	case in.Op == ir.FSub && len(a) == 2:
		return s.fop("ADD", a, s.negate(b))
	}
	return s.narrow(to, s.fop(strings.ToUpper(in.Op.String()[1:]), a, b))
}

// quotient is correctly rounded. The hardware scales the operands away from the ends of the range,
// Newton's method improves a reciprocal, and the hardware undoes the scaling and sees to special values.
func (s *selector) quotient(numerator, denominator value) value {
	numerator, denominator = s.move(numerator, gcn.Vector), s.move(denominator, gcn.Vector)
	scale := "V_DIV_SCALE_F" + sizeName(len(numerator))
	d, _ := s.opWithMask(scale, len(numerator), denominator, denominator, numerator)
	n, scaled := s.opWithMask(scale, len(numerator), numerator, denominator, numerator)
	minusD, r := s.negate(d), s.fop("RCP", d)
	for range len(d) {
		r = s.fop("FMA", s.fop("FMA", minusD, r, floatLike(d, 1)), r, r)
	}
	q := s.fop("MUL", n, r)
	if len(d) == 1 {
		q = s.fop("FMA", s.fop("FMA", minusD, q, n), r, q)
	}
	rest := s.fop("FMA", minusD, q, n)
	s.build.Instr(mir.Copy, mir.Def(s.physical(s.VCC())), s.tuple(scaled, gcn.Scalar))
	return s.fop("DIV_FIXUP", s.fop("DIV_FMAS", rest, r, q), denominator, numerator)
}

// squareRoot improves the reciprocal root of a double by Goldschmidt's method. Tiny numbers are scaled up first.
func (s *selector) squareRoot(x value) value {
	tiny := s.compareLanes("LT_F64", x, floatLike(x, 0x1p-767))
	scale := func(v value, power int64) value {
		return s.fop("LDEXP", v, s.choose(tiny, value{imm(power)}, value{imm(0)}))
	}
	x = scale(x, 256)
	y, half := s.fop("RSQ", x), floatLike(x, 0.5)
	g, h := s.fop("MUL", x, y), s.fop("MUL", y, half)
	r := s.fop("FMA", s.negate(h), g, half)
	g, h = s.fop("FMA", g, r, g), s.fop("FMA", h, r, h)
	for range 2 {
		g = s.fop("FMA", s.fop("FMA", s.negate(g), g, x), h, g)
	}
	itself := s.logic(or, s.compareLanes("EQ_F64", x, imm64(0)), s.compareLanes("EQ_F64", x, floatLike(x, math.Inf(1))))
	return s.choose(itself, x, scale(g, -128))
}

func integerKind(signed bool) string {
	if signed {
		return "I32"
	}
	return "U32"
}

// fromInteger gives a float or a double that rounds to the type as the integer would.
func (s *selector) fromInteger(v value, width int, to *ir.Type, signed bool) value {
	s.atMost64(width)
	v = s.extend(s.numbers(v), width, signed)
	words := max(to.Bits/32, 1)
	if len(v) == 1 {
		return s.op("V_CVT_F"+sizeName(min(words, 2))+"_"+integerKind(signed), min(words, 2), v)
	}
	if words == 1 {
		// A double has 53 bits. Those of a larger number that it would round away are folded into the last one it keeps.
		sticky := s.alu(and, s.alu(or, v[0], s.alu(add, s.alu(and, v[0], imm(0x7ff)), imm(0x7ff))), imm(^0x7ff))
		high, exact := v[1], int64(1<<21)
		if signed {
			high, exact = s.alu(add, high, imm(exact)), 2*exact
		}
		v = append(s.choose(s.compare(ir.UGE, value{high}, value{imm(exact)}), value{sticky}, v[:1]), v[1])
	}
	high := s.fop("LDEXP", s.op("V_CVT_F64_"+integerKind(signed), 2, v[1:]), value{imm(32)})
	return s.convert(s.fop("ADD", high, s.op("V_CVT_F64_U32", 2, v[:1])), min(words, 2))
}

func (s *selector) toInteger(v value, width int, signed bool) value {
	if s.atMost64(width); width <= 32 {
		return s.resize(s.op("V_CVT_"+integerKind(signed)+"_F"+sizeName(len(v)), 1, v), 32, width, false)
	}
	whole := s.fop("TRUNC", s.convert(v, 2))
	high := s.fop("FLOOR", s.fop("LDEXP", whole, value{imm(-32)}))
	low := s.fop("FMA", high, floatLike(whole, -0x1p32), whole)
	return append(s.op("V_CVT_U32_F64", 1, low), s.op("V_CVT_"+integerKind(signed)+"_F64", 1, high)...)
}

// floatIntrinsics pairs intrinsics with the stems of their instructions. Those after a "!" are for floats only.
const floatIntrinsics = " fma=FMA fmuladd=FMA minnum=MIN maxnum=MAX floor=FLOOR ceil=CEIL trunc=TRUNC rint=RNDNE nearbyint=RNDNE" +
	" roundeven=RNDNE ldexp=LDEXP amdgcn.rcp=RCP amdgcn.rsq=RSQ amdgcn.sqrt=SQRT" +
	" amdgcn.exp2=!EXP amdgcn.log=!LOG amdgcn.sin=!SIN amdgcn.cos=!COS "

// floatIntrinsic selects one element of a call whose result is a floating-point number.
func (s *selector) floatIntrinsic(in *ir.Instr, x []value) value {
	name, t := strings.TrimPrefix(in.Intrinsic(), "llvm."), in.Type().Scalar()
	switch sign := signBit(t); name {
	case "fabs":
		return s.withSign(and, x[0], imm(sign-1))
	case "copysign":
		return s.withSign(or, s.withSign(and, x[0], imm(sign-1)), s.alu(and, x[1][len(x[1])-1], imm(sign)))
	case "sqrt":
		v := s.widen(t, x[0])
		if len(v) == 1 && in.Has(ir.ApproxFunc) {
			return s.narrow(t, s.fop("SQRT", v))
		}
		return s.narrow(t, s.convert(s.squareRoot(s.convert(v, 2)), len(v)))
	}
	_, rest, found := strings.Cut(floatIntrinsics, " "+name+"=")
	stem, _, _ := strings.Cut(rest, " ")
	stem, floatOnly := strings.CutPrefix(stem, "!")
	if !found || floatOnly && t.Kind != ir.FloatKind || name == "fma" && t.Kind == ir.HalfKind {
		s.unsupportedIntrinsic(in)
	}
	for i := range x {
		if operand := in.Operand(i).Type().Scalar(); !operand.IsInt() {
			x[i] = s.widen(t, x[i])
		} else if operand.Bits != 32 {
			s.unsupportedIntrinsic(in)
		}
	}
	return s.narrow(t, s.fop(stem, x...))
}
