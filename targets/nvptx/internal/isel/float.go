package isel

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

func (s *selector) f32() *ir.Type { return s.module.Primitive(ir.FloatKind) }

func (s *selector) f64() *ir.Type { return s.module.Primitive(ir.DoubleKind) }

// floatSuffix is the end of a mnemonic that computes with t.
func (s *selector) floatSuffix(t *ir.Type) string {
	if t.Kind < ir.HalfKind || t.Kind > ir.DoubleKind {
		s.unsupported("arithmetic on %s, which PTX does not have", t)
	}
	return [...]string{".f16", ".bf16", ".f32", ".f64"}[t.Kind-ir.HalfKind]
}

// flushing is the modifier for an operation on t in a function that treats subnormal floats as zero.
func (s *selector) flushing(t *ir.Type) string {
	if t.Kind == ir.FloatKind && s.flushes {
		return ".ftz"
	}
	return ""
}

func flushesSubnormals(f *ir.Func) bool {
	mode, ok := f.Attrs().Fn.GetQuoted("denormal-fp-math-f32")
	if !ok {
		mode, _ = f.Attrs().Fn.GetQuoted("denormal-fp-math")
	}
	return strings.HasPrefix(mode.Text, "preserve-sign")
}

func (s *selector) real(t *ir.Type, x float64) scalar {
	s.floatSuffix(t)
	c, _ := s.module.Float(t, x)
	return s.value(c)[0]
}

// source is x as an operand of an instruction that knows its type. PTX has no literals for the 16-bit floats.
func (s *selector) source(x scalar) word {
	w := x.words[0]
	if x.t.IsFloat() && w.width == 16 {
		return s.inRegister(w)
	}
	w.float = w.known && x.t.IsFloat()
	return w
}

// compute is an instruction on scalars of one word each, whose result has type t.
func (s *selector) compute(mnemonic string, t *ir.Type, args ...scalar) scalar {
	words := make([]word, len(args))
	for i, x := range args {
		words[i] = s.source(x)
	}
	return scalar{t, []word{s.op(mnemonic, wordWidth(t), words...)}}
}

// exactly is an instruction on floats of one type, which keeps subnormal numbers.
func (s *selector) exactly(mnemonic string, args ...scalar) scalar {
	return s.compute(mnemonic+s.floatSuffix(args[0].t), args[0].t, args...)
}

// promoted applies a rule for float and double to any type. A float has more than twice the digits of the 16-bit
// types, so that rounding twice gives the right sum, product, quotient and root.
func (s *selector) promoted(args []scalar, rule func(args []scalar) scalar) scalar {
	t := args[0].t
	if t.Bits != 16 {
		return rule(args)
	}
	wide := make([]scalar, len(args))
	for i, x := range args {
		wide[i] = s.convertFloat(x, s.f32())
	}
	defer func(flushes bool) { s.flushes = flushes }(s.flushes)
	s.flushes = false
	result := rule(wide)
	if result.t.IsFloat() {
		return s.convertFloat(result, t)
	}
	return result
}

// arithmetic is an instruction that PTX has for float and double.
func (s *selector) arithmetic(mnemonic string, args ...scalar) scalar {
	return s.promoted(args, func(args []scalar) scalar { return s.exactly(mnemonic+s.flushing(args[0].t), args...) })
}

// floating is a binary operation. Each names its rounding, which also keeps ptxas from fusing it with another.
func (s *selector) floating(op ir.Opcode, x, y scalar) scalar {
	mnemonic := op.String()[1:] + ".rn"
	switch {
	case op == ir.FRem:
		return s.promoted([]scalar{x, y}, func(args []scalar) scalar { return s.remainder(args[0], args[1]) })
	case op != ir.FDiv && (x.t.Kind == ir.HalfKind && s.target.Has(halfArithmetic) || x.t.Kind == ir.BFloatKind && s.target.Has(bfloatArithmetic)):
		return s.exactly(mnemonic, x, y)
	}
	return s.arithmetic(mnemonic, x, y)
}

func (s *selector) fusedMultiplyAdd(x, y, z scalar) scalar {
	switch t := x.t; {
	case t.Kind == ir.BFloatKind:
		s.need(bfloatFMA, "fma of bfloat")
	case t.Kind == ir.HalfKind && !s.target.Has(halfArithmetic):
		// A float would round twice. A double holds every digit that can decide a half's rounding.
		wide := s.f64()
		return s.convertFloat(s.exactly("fma.rn", s.convertFloat(x, wide), s.convertFloat(y, wide), s.convertFloat(z, wide)), t)
	}
	return s.exactly("fma.rn"+s.flushing(x.t), x, y, z)
}

// remainder is exact, as frem must be: it subtracts y times falling powers of two.
// LLVM's x - trunc(x/y)*y is shorter, and wrong once the quotient has more digits than the type.
func (s *selector) remainder(x, y scalar) scalar {
	s.explain("nvptx-isel.exact-remainder")
	t := x.t
	rest, unit := s.absolute(x), s.absolute(y)
	valid := s.and(s.holds("lt", rest, s.infinity(t)), s.holds("gt", unit, s.real(t, 0)))
	return s.either(valid, func() scalar {
		step := s.loop([]scalar{unit}, func(state []scalar) ([]scalar, word) {
			twice := s.exactly("add.rn", state[0], state[0])
			fits := s.holds("le", twice, rest)
			return []scalar{s.choice(fits, twice, state[0])}, fits
		})[0]
		left := s.loop([]scalar{rest, step}, func(state []scalar) ([]scalar, word) {
			rest, step := state[0], state[1]
			rest = s.choice(s.holds("ge", rest, step), s.exactly("sub.rn", rest, step), rest)
			return []scalar{rest, s.exactly("mul.rn", step, s.real(t, 0.5))}, s.holds("gt", step, unit)
		})[0]
		return s.withSign(left, x)
	}, func() scalar { return s.notANumber(t) })
}

// fractionBits is the number of bits that a float has below its exponent.
func (s *selector) fractionBits(t *ir.Type) int {
	s.floatSuffix(t)
	return [...]int{10, 7, 23, 52}[t.Kind-ir.HalfKind]
}

func (s *selector) infinity(t *ir.Type) scalar {
	fraction := lowBits(s.fractionBits(t))
	return scalar{t, []word{constant(t.Bits, lowBits(t.Bits-1)&^fraction)}}
}

func (s *selector) notANumber(t *ir.Type) scalar { return s.complement(signBit(t)) }

// The operations on the sign are done on the bits: PTX's neg and abs may change a NaN.

func (s *selector) signOf(t *ir.Type) scalar {
	if t.Kind == ir.PPCFP128Kind {
		s.floatSuffix(t)
	}
	return signBit(t)
}

func (s *selector) opposite(x scalar) scalar { return wordwise(s.xor, x, s.signOf(x.t)) }

func (s *selector) absolute(x scalar) scalar { return wordwise(s.and, x, s.complement(s.signOf(x.t))) }

// withSign gives x, which is not negative, the sign of another.
func (s *selector) withSign(x, of scalar) scalar {
	return wordwise(s.or, x, wordwise(s.and, of, s.signOf(x.t)))
}

// holds compares floats or doubles in one of setp's ways, and keeps subnormal numbers.
func (s *selector) holds(relation string, x, y scalar) word {
	return s.compute("setp."+relation+s.floatSuffix(x.t), s.module.IntType(1), x, y).words[0]
}

// compareFloats is fcmp.
func (s *selector) compareFloats(p ir.Predicate, x, y scalar) word {
	if p == ir.FloatFalse || p == ir.FloatTrue {
		return constant(1, uint64(p))
	}
	relation := [...]string{"eq", "gt", "ge", "lt", "le", "ne", "num", "nan", "equ", "gtu", "geu", "ltu", "leu", "neu"}[p-ir.FloatOEQ]
	return s.promoted([]scalar{x, y}, func(args []scalar) scalar {
		return s.whole(s.holds(relation+s.flushing(args[0].t), args[0], args[1]))
	}).words[0]
}
