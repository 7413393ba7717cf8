package isel

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// widestArithmetic bounds the integers that are multiplied, divided or shifted, whose code grows as the square of their width.
const widestArithmetic = 1024

// number is n, sign-extended to an integer type.
func number(t *ir.Type, n int64) scalar {
	x := scalar{t: t}
	for low := 0; low < t.Bits; low, n = low+64, n>>63 {
		x.words = append(x.words, constant(wordWidth(t), uint64(n)))
	}
	return x
}

// signBit has only the highest bit of a type set.
func signBit(t *ir.Type) scalar {
	x := number(t, 0)
	x.words[len(x.words)-1].bits = 1 << ((t.Bits - 1) % 64)
	return x
}

// whole is a word as the integer that fills it.
func (s *selector) whole(w word) scalar { return scalar{s.module.IntType(w.width), []word{w}} }

// roomFor is the integer type that fills the registers in which arithmetic on t is done.
func (s *selector) roomFor(t *ir.Type) *ir.Type {
	return s.module.IntType(max(wordWidth(t), 16) * ((t.Bits + 63) / 64))
}

// resize is trunc, zext or sext.
func (s *selector) resize(x scalar, t *ir.Type, signed bool) scalar {
	if !signed || t.Bits <= x.t.Bits {
		return s.as(x, t)
	}
	words := slices.Clone(x.words)
	top := &words[len(words)-1]
	if spare := count(top.width*len(words) - x.t.Bits); x.t.Bits == 8 && !top.known {
		*top = s.op("cvt.s"+strconv.Itoa(wordWidth(t))+".s8", wordWidth(t), *top)
	} else {
		*top = s.convert(s.shiftRight(s.shiftLeft(*top, spare), spare, true), wordWidth(t), true)
	}
	if missing := (t.Bits+63)/64 - len(words); missing > 0 {
		words = append(words, slices.Repeat([]word{s.shiftRight(*top, count(63), true)}, missing)...)
	}
	return scalar{t, words}
}

// extended fills x's registers with its value, for operations that the spare bits would disturb.
func (s *selector) extended(x scalar, signed bool) scalar { return s.resize(x, s.roomFor(x.t), signed) }

// loose is x in registers for arithmetic, with anything in the spare bits.
func (s *selector) loose(x scalar) scalar {
	if x.t.Bits == 1 {
		return s.extended(x, false)
	}
	return scalar{s.roomFor(x.t), x.words}
}

func wordwise(op func(a, b word) word, x, y scalar) scalar {
	result := scalar{x.t, make([]word, len(x.words))}
	for i := range x.words {
		result.words[i] = op(x.words[i], y.words[i])
	}
	return result
}

func (s *selector) choice(predicate word, yes, no scalar) scalar {
	return wordwise(func(a, b word) word { return s.pick(predicate, a, b) }, yes, no)
}

func (s *selector) complement(x scalar) scalar { return wordwise(s.xor, x, number(x.t, -1)) }

func (s *selector) negate(x scalar) scalar { return s.integer(ir.Sub, number(x.t, 0), x) }

func (s *selector) isNegative(x scalar) word { return s.compare(ir.SLT, x, number(x.t, 0)) }

func (s *selector) isZero(x scalar) word { return s.compare(ir.EQ, x, number(x.t, 0)) }

func (s *selector) isNonzero(x scalar) word { return s.compare(ir.NE, x, number(x.t, 0)) }

func (s *selector) magnitude(x scalar) scalar {
	if len(x.words) == 1 {
		return s.as(s.whole(s.alu("abs", "s", s.extended(x, true).words[0])), x.t)
	}
	return s.choice(s.isNegative(x), s.negate(x), x)
}

// integer is a binary operation on integers of any one width.
func (s *selector) integer(op ir.Opcode, x, y scalar) scalar {
	var result scalar
	switch op {
	case ir.And:
		return wordwise(s.and, x, y)
	case ir.Or:
		return wordwise(s.or, x, y)
	case ir.Xor:
		return wordwise(s.xor, x, y)
	case ir.Add, ir.Sub:
		return s.as(s.addOrSubtract(s.loose(x), s.loose(y), op == ir.Sub), x.t)
	}
	if x.t.Bits > widestArithmetic {
		s.unsupported("%s of integers wider than %d bits", op, widestArithmetic)
	}
	switch op {
	case ir.Mul:
		result = s.multiply(s.loose(x), s.loose(y))
	case ir.Shl, ir.LShr, ir.AShr:
		return s.shift(op, x, s.as(y, s.module.IntType(32)).words[0])
	default:
		signed := op == ir.SDiv || op == ir.SRem
		result = s.divide(s.extended(x, signed), s.extended(y, signed), signed, op == ir.URem || op == ir.SRem)
	}
	return s.as(result, x.t)
}

// addOrSubtract finds each carry by comparing, so that no instruction depends on the hidden carry flag.
func (s *selector) addOrSubtract(x, y scalar, subtract bool) scalar {
	step, wrapped := s.addWords, "lt"
	if subtract {
		step, wrapped = s.subWords, "gt"
	}
	carries := func(after, before word) word {
		if after == before {
			return constant(1, 0)
		}
		return s.test(wrapped, "u", after, before)
	}
	result, carry := scalar{t: x.t}, constant(1, 0)
	for i, a := range x.words {
		partial := step(a, y.words[i])
		total := step(partial, s.convert(carry, a.width, false))
		if i+1 < len(x.words) {
			carry = s.or(carries(partial, a), carries(total, partial))
		}
		result.words = append(result.words, total)
	}
	return result
}

// multiply is long multiplication, of which only the low half is made.
func (s *selector) multiply(x, y scalar) scalar {
	total := number(x.t, 0)
	for i, a := range x.words {
		low, high := number(x.t, 0), number(x.t, 0)
		for j, b := range y.words[:len(y.words)-i] {
			low.words[i+j] = s.mulWords(a, b)
			if i+j+1 < len(x.words) && !a.is(0) && !b.is(0) {
				high.words[i+j+1] = s.alu("mul.hi", "u", a, b)
			}
		}
		total = s.addOrSubtract(s.addOrSubtract(low, high, false), total, false)
	}
	return total
}

// shift takes its amount as 32 bits. One that is too large gives any value, as it may: the result is poison.
func (s *selector) shift(op ir.Opcode, x scalar, by word) scalar {
	t := x.t
	if op == ir.Shl {
		x = s.loose(x)
	} else {
		x = s.extended(x, op == ir.AShr)
	}
	switch last := len(x.words) - 1; {
	case last == 0 && op != ir.Shl:
		return s.as(s.whole(s.shiftRight(x.words[0], by, op == ir.AShr)), t)
	case op == ir.AShr:
		sign := scalar{x.t, slices.Repeat([]word{s.shiftRight(x.words[last], count(63), true)}, last+1)}
		return s.as(wordwise(s.xor, s.shift(ir.LShr, wordwise(s.xor, x, sign), by), sign), t)
	}
	// Each word gets bits from every word on one side of it. PTX makes 0 of a shift by 64 or more,
	// and so also of one by a negative amount, which takes care of the words that have nothing to give.
	along, back := s.shiftLeft, func(a, by word) word { return s.shiftRight(a, by, false) }
	words := slices.Clone(x.words)
	if op == ir.LShr {
		along, back = back, along
		slices.Reverse(words)
	}
	result := number(x.t, 0)
	for distance := range words {
		past, short := s.subWords(by, count(64*distance)), count(64)
		if distance > 0 {
			short = s.subWords(count(64*distance), by)
		}
		for i, w := range words[:len(words)-distance] {
			result.words[i+distance] = s.or(result.words[i+distance], s.or(along(w, past), back(w, short)))
		}
	}
	if op == ir.LShr {
		slices.Reverse(result.words)
	}
	return s.as(result, t)
}

// divide gives the quotient or the remainder of integers that fill their registers.
func (s *selector) divide(x, y scalar, signed, remainder bool) scalar {
	switch {
	case len(x.words) == 1 && remainder:
		return s.whole(s.alu("rem", signedness(signed), x.words[0], y.words[0]))
	case len(x.words) == 1:
		return s.whole(s.alu("div", signedness(signed), x.words[0], y.words[0]))
	case signed:
		negative := s.isNegative(x)
		if !remainder {
			negative = s.xor(negative, s.isNegative(y))
		}
		result := s.divide(s.magnitude(x), s.magnitude(y), false, remainder)
		return s.choice(negative, s.negate(result), result)
	}
	s.explain("nvptx-isel.division-loop", passes.Count("turns", x.t.Bits, "turn"))
	// Long division: each turn moves one bit of x into the remainder, and one of the quotient into its place.
	state := s.loop([]scalar{x, number(x.t, 0), s.whole(count(x.t.Bits))}, func(state []scalar) ([]scalar, word) {
		bits, rest, turns := state[0], state[1], s.subWords(state[2].words[0], count(1))
		rest = wordwise(s.or, s.shift(ir.Shl, rest, count(1)), s.shift(ir.LShr, bits, count(x.t.Bits-1)))
		fits := s.compare(ir.UGE, rest, y)
		rest = s.choice(fits, s.integer(ir.Sub, rest, y), rest)
		bits = wordwise(s.or, s.shift(ir.Shl, bits, count(1)), s.as(s.whole(fits), x.t))
		return []scalar{bits, rest, s.whole(turns)}, s.test("ne", "b", turns, count(0))
	})
	if remainder {
		return state[1]
	}
	return state[0]
}

// compare is icmp.
func (s *selector) compare(p ir.Predicate, x, y scalar) word {
	relation, signed := p.String(), p.IsSigned()
	relation = relation[len(relation)-2:]
	x, y = s.extended(x, signed), s.extended(y, signed)
	var result word
	for i, a := range x.words {
		holds := s.test(relation, signedness(signed && i == len(x.words)-1), a, y.words[i])
		if i > 0 {
			// A higher word decides, unless it is equal.
			holds = s.pick(s.test("eq", "b", a, y.words[i]), result, holds)
		}
		result = holds
	}
	return result
}

// extreme is the minimum or maximum: x if it stands in the relation p to y, and otherwise y.
func (s *selector) extreme(p ir.Predicate, x, y scalar) scalar {
	if len(x.words) > 1 {
		return s.choice(s.compare(p, x, y), x, y)
	}
	mnemonic, signed := "max", p.IsSigned()
	if p == ir.SLT || p == ir.ULT {
		mnemonic = "min"
	}
	return s.as(s.whole(s.alu(mnemonic, signedness(signed), s.extended(x, signed).words[0], s.extended(y, signed).words[0])), x.t)
}
