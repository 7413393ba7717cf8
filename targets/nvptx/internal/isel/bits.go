package isel

import (
	"strconv"

	"github.com/passlens/passlens/ir"
)

// The operations of this file work on single words. They fold what is constant or trivial, so that
// the rules for wide and odd integers, which are written for the general case, give short code.

func lowBits(n int) uint64 { return ^uint64(0) >> (64 - n) }

func constant(width int, bits uint64) word {
	return word{width: width, known: true, bits: bits & lowBits(width)}
}

func (w word) is(bits uint64) bool { return w.known && w.bits == bits }

// signed is the value of a constant, as two's complement.
func (w word) signed() int64 { return int64(w.bits<<(64-w.width)) >> (64 - w.width) }

// typed is a mnemonic with the type of w, of a kind such as "b", "u" or "s".
func (w word) typed(mnemonic, kind string) string {
	if w.width == 1 {
		return mnemonic + ".pred"
	}
	return mnemonic + "." + kind + strconv.Itoa(w.width)
}

func signedness(signed bool) string {
	if signed {
		return "s"
	}
	return "u"
}

// alu is an instruction whose result is as wide as its first operand.
func (s *selector) alu(mnemonic, kind string, args ...word) word {
	return s.op(args[0].typed(mnemonic, kind), args[0].width, args...)
}

func (s *selector) addWords(a, b word) word {
	switch {
	case a.known && b.known:
		return constant(a.width, a.bits+b.bits)
	case a.is(0):
		return b
	case b.is(0):
		return a
	}
	return s.alu("add", "s", a, b)
}

func (s *selector) subWords(a, b word) word {
	if b.known {
		return s.addWords(a, constant(b.width, -b.bits))
	}
	return s.alu("sub", "s", a, b)
}

func (s *selector) mulWords(a, b word) word {
	switch {
	case a.known && b.known, a.is(0), b.is(0):
		return constant(a.width, a.bits*b.bits)
	case b.is(1):
		return a
	}
	return s.alu("mul.lo", "s", a, b)
}

func (s *selector) and(a, b word) word {
	switch ones := lowBits(a.width); {
	case a.known && b.known, a.is(0), b.is(0):
		return constant(a.width, a.bits&b.bits)
	case a.is(ones):
		return b
	case b.is(ones):
		return a
	}
	return s.alu("and", "b", a, b)
}

func (s *selector) or(a, b word) word {
	switch {
	case a.known && b.known:
		return constant(a.width, a.bits|b.bits)
	case a.is(0):
		return b
	case b.is(0):
		return a
	}
	return s.alu("or", "b", a, b)
}

func (s *selector) xor(a, b word) word {
	switch {
	case a.known && b.known:
		return constant(a.width, a.bits^b.bits)
	case b.is(0):
		return a
	case b.is(lowBits(b.width)):
		return s.alu("not", "b", a)
	}
	return s.alu("xor", "b", a, b)
}

func (s *selector) not(a word) word { return s.xor(a, constant(a.width, ^uint64(0))) }

// count is a shift's amount, which PTX takes as 32 bits without a sign, and clamps to the width.
func count(n int) word { return constant(32, uint64(n)) }

func (s *selector) shiftLeft(a, by word) word {
	switch {
	case a.is(0), by.is(0):
		return a
	case by.known && (a.known || by.bits >= uint64(a.width)):
		return constant(a.width, a.bits<<by.bits)
	}
	return s.alu("shl", "b", a, by)
}

func (s *selector) shiftRight(a, by word, signed bool) word {
	switch {
	case a.is(0), by.is(0):
		return a
	case by.known && a.known && signed:
		return constant(a.width, uint64(a.signed()>>by.bits))
	case by.known && !signed && (a.known || by.bits >= uint64(a.width)):
		return constant(a.width, a.bits>>by.bits)
	}
	return s.alu("shr", signedness(signed), a, by)
}

// test compares two words in a way such as "lt", as numbers of a kind such as "s".
func (s *selector) test(relation, kind string, a, b word) word {
	return s.op(a.typed("setp."+relation, kind), 1, a, b)
}

// pick is yes if the predicate holds, and otherwise no.
func (s *selector) pick(predicate, yes, no word) word {
	switch {
	case predicate.is(1), yes == no:
		return yes
	case predicate.is(0):
		return no
	case yes.width == 1:
		return s.or(s.and(predicate, yes), s.and(s.not(predicate), no))
	}
	return s.alu("selp", "b", yes, no, predicate)
}

// convert cuts or extends a word to another width. A predicate counts as one bit.
func (s *selector) convert(a word, width int, signed bool) word {
	switch {
	case a.width == width:
		return a
	case a.known && signed:
		return constant(width, uint64(a.signed()))
	case a.known:
		return constant(width, a.bits)
	case a.width == 1:
		return s.pick(a, s.convert(constant(1, 1), width, signed), constant(width, 0))
	case width == 1:
		return s.test("ne", "b", s.and(a, constant(a.width, 1)), constant(a.width, 0))
	}
	kind := signedness(signed)
	return s.op(a.typed("cvt."+kind+strconv.Itoa(width), kind), width, a)
}

// regroup reads the bits of some scalars, the lowest first, as scalars of other types. Past their end are zeros.
// It is bitcast, trunc and zext, and it joins and splits the pieces in which memory is accessed.
func (s *selector) regroup(from []scalar, types ...*ir.Type) []scalar {
	type piece struct {
		word
		used int
	}
	var pieces []piece
	for _, x := range from {
		for i, w := range x.words {
			pieces = append(pieces, piece{w, min(x.t.Bits-64*i, 64)})
		}
	}
	taken := 0 // bits of pieces[0]
	gather := func(width, wanted int) word {
		sum := constant(width, 0)
		for filled := 0; filled < wanted && len(pieces) > 0; {
			p := pieces[0]
			left := p.used - taken
			part := s.shiftRight(p.word, count(taken), false)
			if filled+left < wanted && p.used < p.width {
				part = s.and(part, constant(p.width, lowBits(left)))
			}
			sum = s.or(sum, s.shiftLeft(s.convert(part, width, false), count(filled)))
			step := min(left, wanted-filled)
			if filled, taken = filled+step, taken+step; taken == p.used {
				pieces, taken = pieces[1:], 0
			}
		}
		return sum
	}
	result := make([]scalar, len(types))
	for i, t := range types {
		result[i].t = t
		for low := 0; low < t.Bits; low += 64 {
			result[i].words = append(result[i].words, gather(wordWidth(t), min(t.Bits-low, 64)))
		}
	}
	return result
}

// as is the bits of x as another type, cut or followed by zeros.
func (s *selector) as(x scalar, t *ir.Type) scalar { return s.regroup([]scalar{x}, t)[0] }
