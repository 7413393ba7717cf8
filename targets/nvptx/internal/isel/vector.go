package isel

import (
	"math/bits"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

func (s *selector) shuffle(first, second, mask ir.Value) (result []scalar) {
	lanes := slices.Concat(s.value(first), s.value(second))
	for _, index := range s.value(mask) {
		result = append(result, lanes[index.words[0].bits])
	}
	return result
}

// lane is an index into a vector. One that is out of range gives poison, so its upper bits do not matter.
func (s *selector) lane(index ir.Value) word {
	return s.as(s.value(index)[0], s.module.IntType(32)).words[0]
}

// isPacked reports whether LLVM keeps a vector in one register, where a variable can pick a lane without memory.
func (s *selector) isPacked(t *ir.Type) bool {
	return t.Len == 1 || s.layout.Bits(t) == 32 && (t.Len == 2 || t.Len == 4)
}

func (s *selector) extractElement(vector, index ir.Value) []scalar {
	t, lanes, at := vector.Type(), s.value(vector), s.lane(index)
	switch {
	case at.known:
		return []scalar{lanes[at.bits%t.Len]}
	case s.isPacked(t) || lanes[0].t.Bits%8 != 0:
		result := lanes[0]
		for i, x := range lanes[1:] {
			result = s.choice(s.test("eq", "b", at, count(i+1)), x, result)
		}
		return []scalar{result}
	}
	_, element := s.spill(t, lanes, at)
	return s.read(element, t.Elem)
}

func (s *selector) insertElement(vector, element, index ir.Value) []scalar {
	t, lanes, x, at := vector.Type(), slices.Clone(s.value(vector)), s.value(element), s.lane(index)
	switch {
	case at.known:
		lanes[at.bits%t.Len] = x[0]
	case s.isPacked(t) && t.Len != 2 || x[0].t.Bits%8 != 0:
		for i := range lanes {
			lanes[i] = s.choice(s.test("eq", "b", at, count(i)), x[0], lanes[i])
		}
	default:
		whole, one := s.spill(t, lanes, at)
		s.write(one, t.Elem, x)
		return s.read(whole, t)
	}
	return lanes
}

// spill puts a vector in a frame object of its own, as LLVM does: registers cannot be indexed.
func (s *selector) spill(t *ir.Type, lanes []scalar, index word) (whole, element access) {
	stride := s.layout.StoreSize(t.Elem)
	whole.align = min(s.layout.PreferredAlign(t), max(stackAlign, stride&-stride))
	slot := s.out.NewObject(mir.DefaultObject, s.layout.StoreSize(t), whole.align, s.at.Origin())
	slot.Value, _ = s.at.(ir.Value)
	s.module.Journal.Derive(s.at, slot, "to hold the vector that it indexes with a variable")
	whole.base = mir.FrameIndex(slot)
	s.write(whole, t, lanes)

	start := s.pointerTo(whole.place, ptx.Generic)
	index = s.convert(s.alu("min", "u", index, count(len(lanes)-1)), start.width, false)
	element.base = mir.Use(s.addWords(start, s.mulWords(index, constant(start.width, stride))).reg)
	element.align = min(whole.align, 1<<bits.TrailingZeros64(stride))
	return whole, element
}
