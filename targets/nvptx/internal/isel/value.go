package isel

import (
	"math/big"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// word is what one operand can hold: a register, or a constant that is known.
type word struct {
	reg *mir.Reg
	// width is 1, 16, 32 or 64.
	width int
	known bool
	bits  uint64
	// float says to spell the constant as a float, which an instruction on floats demands.
	float bool
}

// scalar is an integer or a float, in words with the lowest first. A pointer is the integer of its width.
type scalar struct {
	t     *ir.Type
	words []word
}

// mostWords bounds one value, and what is copied without a loop.
const mostWords = 1 << 13

// wordWidth is that of each word of a scalar. PTX has no registers of 8 bits to speak of.
func wordWidth(t *ir.Type) int {
	for _, width := range [...]int{1, 16, 32} {
		if t.Bits <= width {
			return width
		}
	}
	return 64
}

func (u *unit) pointerWidth(space uint32) int { return int(u.layout.Bits(u.module.PtrType(space))) }

// leafType is the type of the scalar that holds a number or a pointer.
func (s *selector) leafType(t *ir.Type) *ir.Type {
	switch {
	case t.IsPtr():
		if width := s.pointerWidth(t.AddrSpace); width == 32 || width == 64 {
			return s.module.IntType(width)
		}
	case t.IsFloat(), t.IsInt() && t.Bits <= 64*mostWords:
		return t
	}
	s.unsupported("type %s for NVPTX", t)
	return nil
}

// field is a run of scalars that lie bit after bit in memory: one number, or a vector whose elements are not whole bytes.
type field struct {
	offset uint64
	leaves []*ir.Type
}

// fieldsOf takes a type apart, in the order of memory.
func (s *selector) fieldsOf(t *ir.Type) []field {
	fields, done := s.fields[t]
	if done {
		return fields
	}
	words := 0
	add := func(member *ir.Type, offset uint64) {
		for _, f := range s.fieldsOf(member) {
			if words += len(f.leaves) * ((f.leaves[0].Bits + 63) / 64); words > mostWords {
				s.unsupported("value that needs more than %d registers", mostWords)
			}
			fields = append(fields, field{offset + f.offset, f.leaves})
		}
	}
	switch {
	case t.IsVoid(), t.Kind == ir.TokenKind:
	case !t.IsSized(), t.IsScalable():
		s.unsupported("type %s for NVPTX", t)
	case t.Kind == ir.StructKind:
		for i, offset := range s.layout.Struct(t).Offsets {
			add(t.Fields[i], offset)
		}
	case t.Kind == ir.ArrayKind:
		for i := uint64(0); i < t.Len && len(s.fieldsOf(t.Elem)) > 0; i++ {
			add(t.Elem, i*s.layout.Size(t.Elem))
		}
	case t.IsVector():
		for i := range t.Len {
			add(t.Elem, i*s.layout.StoreSize(t.Elem))
		}
		if s.layout.Bits(t.Elem)%8 != 0 {
			fields = []field{{0, slices.Repeat(fields[0].leaves, len(fields))}}
		}
	default:
		fields = []field{{0, []*ir.Type{s.leafType(t)}}}
	}
	s.fields[t] = fields
	return fields
}

// leafTypes are those of the scalars of a value.
func (s *selector) leafTypes(t *ir.Type) (leaves []*ir.Type) {
	for _, f := range s.fieldsOf(t) {
		leaves = append(leaves, f.leaves...)
	}
	return leaves
}

// firstLeaf counts the scalars of an aggregate in front of a member.
func (s *selector) firstLeaf(t *ir.Type, path []uint32) (before int) {
	for _, index := range path {
		if t.Kind == ir.ArrayKind {
			before += int(index) * len(s.leafTypes(t.Elem))
		} else {
			for _, earlier := range t.Fields[:index] {
				before += len(s.leafTypes(earlier))
			}
		}
		t = t.Member(uint64(index))
	}
	return before
}

func (s *selector) zero(t *ir.Type) []scalar { return s.regroup(nil, s.leafTypes(t)...) }

// value is the scalars of v. The code for an address that is kept in no register goes here, at the use.
func (s *selector) value(v ir.Value) []scalar {
	if scalars, ok := s.values[v]; ok {
		return scalars
	}
	if p, ok := s.knownPlace(v); ok {
		return []scalar{s.whole(s.pointerTo(p, v.Type().AddrSpace))}
	}
	c := v.(*ir.Const)
	t := c.Type()
	switch c.Kind {
	case ir.ZeroConst, ir.UndefConst, ir.PoisonConst:
		return s.zero(t)
	case ir.IntConst:
		x := number(s.leafType(t), int64(c.Uint64()))
		if t.Bits > 64 {
			n := c.Unsigned()
			for i := range x.words {
				x.words[i].bits = new(big.Int).And(n, new(big.Int).SetUint64(lowBits(64))).Uint64()
				n.Rsh(n, 64)
			}
		}
		return []scalar{x}
	case ir.FloatConst:
		lo, hi := c.FloatBits()
		return s.regroup([]scalar{s.whole(constant(64, lo)), s.whole(constant(64, hi))}, t)
	case ir.AggregateConst, ir.BytesConst, ir.SplatConst:
		scalars := make([]scalar, 0, len(s.leafTypes(t)))
		for i := uint64(0); len(scalars) < cap(scalars); i++ {
			scalars = append(scalars, s.value(s.module.Member(c, i))...)
		}
		return scalars
	case ir.ExprConst:
		return s.operation(operation{op: c.Expr.Op, t: t, operands: c.Elems, elem: c.Expr.ElemType})
	case ir.DSOLocalEquivalentConst, ir.NoCFIConst:
		return s.value(c.Elems[0])
	}
	s.unsupported("constant %.60s for NVPTX", c)
	return nil
}

// wordOf is a value that is one word.
func (s *selector) wordOf(v ir.Value) word { return s.value(v)[0].words[0] }

func wordsOf(scalars []scalar) (words []word) {
	for _, x := range scalars {
		words = append(words, x.words...)
	}
	return words
}

// fresh makes registers for scalars of some types.
func (s *selector) fresh(types ...*ir.Type) []scalar {
	scalars := s.regroup(nil, types...)
	for _, x := range scalars {
		for i, w := range x.words {
			x.words[i] = s.newWord(w.width)
		}
	}
	return scalars
}

func (s *selector) newWord(width int) word {
	class := [...]string{ptx.Predicate, ptx.Bits16, ptx.Bits32, 4: ptx.Bits64}[width/16]
	return word{reg: s.out.NewReg(class), width: width}
}
