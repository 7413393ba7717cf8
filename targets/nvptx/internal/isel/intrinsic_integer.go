package isel

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

// integerIntrinsic selects one lane of an intrinsic, named without its "llvm.", whose result has type t.
func (s *selector) integerIntrinsic(name string, t *ir.Type, args []scalar) (result scalar, ok bool) {
	x := args[0]
	switch name {
	case "smin", "smax", "umin", "umax":
		return s.extreme(extremeRelation(name), x, args[1]), true
	case "abs":
		return s.magnitude(x), true
	case "scmp", "ucmp":
		less := extremeRelation(name[:1] + "min")
		return s.choice(s.compare(less, x, args[1]), number(t, -1), s.as(s.whole(s.compare(less, args[1], x)), t)), true
	case "ctpop":
		return s.as(s.whole(s.population(x)), t), true
	case "ctlz":
		return s.as(s.whole(s.leadingZeros(x)), t), true
	case "cttz":
		below := wordwise(s.and, s.complement(x), s.integer(ir.Sub, x, number(t, 1)))
		return s.as(s.whole(s.population(below)), t), true
	case "bitreverse":
		return s.reverse(x, func(w word) word { return s.alu("brev", "b", w) }), true
	case "bswap":
		return s.reverse(x, func(w word) word { return s.alu("prmt", "b", w, count(0), count(0x0123)) }), true
	case "fshl", "fshr":
		return s.funnel(name == "fshl", x, args[1], args[2]), true
	case "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "sshl.sat", "ushl.sat":
		return s.saturating(name[:4], x, args[1]), true
	case "ptrmask":
		return wordwise(s.and, x, s.resize(args[1], t, true)), true
	}
	return scalar{}, false
}

// extremeRelation is what the result of smin, smax, umin or umax is to the other operand.
func extremeRelation(name string) ir.Predicate {
	return [...]ir.Predicate{ir.SLT, ir.SGT, ir.ULT, ir.UGT}[strings.Index("sminsmaxuminumax", name)/4]
}

// counted is x without a sign, in the words that popc and clz take.
func (s *selector) counted(x scalar) []word {
	return s.as(x, s.module.IntType(max(s.roomFor(x.t).Bits, 32))).words
}

func (s *selector) population(x scalar) word {
	total := count(0)
	for _, w := range s.counted(x) {
		total = s.addWords(total, s.op(w.typed("popc", "b"), 32, w))
	}
	return total
}

func (s *selector) leadingZeros(x scalar) word {
	words := s.counted(x)
	var total word
	for i, w := range words {
		zeros := s.op(w.typed("clz", "b"), 32, w)
		if i > 0 {
			zeros = s.pick(s.isZero(s.whole(w)), s.addWords(total, count(64)), zeros)
		}
		total = zeros
	}
	return s.subWords(total, count(words[0].width*len(words)-x.t.Bits))
}

// reverse turns x round, given a way to do so within 32 bits.
func (s *selector) reverse(x scalar, within func(word) word) scalar {
	room := max(s.roomFor(x.t).Bits, 32)
	pieces := s.regroup([]scalar{s.loose(x)}, slices.Repeat([]*ir.Type{s.module.IntType(32)}, room/32)...)
	slices.Reverse(pieces)
	for i, piece := range pieces {
		pieces[i] = s.whole(within(piece.words[0]))
	}
	return s.as(s.shift(ir.LShr, s.regroup(pieces, s.module.IntType(room))[0], count(room-x.t.Bits)), x.t)
}

func (s *selector) funnel(left bool, high, low, by scalar) scalar {
	width := high.t.Bits
	if width&(width-1) == 0 {
		by = wordwise(s.and, by, number(by.t, int64(width-1)))
	} else {
		by = s.integer(ir.URem, by, number(by.t, int64(width)))
	}
	up := s.as(by, s.module.IntType(32)).words[0]
	down := s.subWords(count(width), up)
	if !left {
		up, down = down, up
	}
	// One of the two may shift by the whole width. That gives 0, as these are our shifts and not the IR's.
	return wordwise(s.or, s.shift(ir.Shl, high, up), s.shift(ir.LShr, low, down))
}

// overflowing does an operation such as "sadd", "umul" or "sshl", and tells whether its result wrapped.
func (s *selector) overflowing(name string, x, y scalar) (result scalar, overflow word) {
	signed := name[0] == 's'
	switch name[1:] {
	case "add":
		result = s.integer(ir.Add, x, y)
		if !signed {
			return result, s.compare(ir.ULT, result, x)
		}
		return result, s.xor(s.compare(ir.SLT, result, x), s.isNegative(y))
	case "sub":
		result = s.integer(ir.Sub, x, y)
		if !signed {
			return result, s.compare(ir.ULT, x, y)
		}
		return result, s.xor(s.compare(ir.SGT, result, x), s.isNegative(y))
	case "shl":
		back := ir.LShr
		if signed {
			back = ir.AShr
		}
		result = s.integer(ir.Shl, x, y)
		return result, s.compare(ir.NE, s.integer(back, result, y), x)
	}
	double := s.module.IntType(2 * x.t.Bits)
	exact := s.integer(ir.Mul, s.resize(x, double, signed), s.resize(y, double, signed))
	result = s.as(exact, x.t)
	return result, s.compare(ir.NE, s.resize(result, double, signed), exact)
}

func (s *selector) saturating(name string, x, y scalar) scalar {
	result, overflow := s.overflowing(name, x, y)
	limit := number(x.t, -1)
	switch {
	case name[0] == 's':
		// An exact result that does not fit has the sign of x.
		limit = s.choice(s.isNegative(x), signBit(x.t), s.complement(signBit(x.t)))
	case name == "usub":
		limit = number(x.t, 0)
	}
	return s.choice(overflow, limit, result)
}
