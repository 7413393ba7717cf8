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
	case s.isPacked(t):
		result := lanes[0]
		for i, x := range lanes[1:] {
			result = s.choice(s.test("eq", "b", at, count(i+1)), x, result)
		}
		return []scalar{result}
	}
	stored, _, element := s.spill(lanes, at)
	return s.eachAs(s.read(element, stored.Elem), lanes[0].t)
}

func (s *selector) insertElement(vector, element, index ir.Value) []scalar {
	t, lanes, x, at := vector.Type(), slices.Clone(s.value(vector)), s.value(element), s.lane(index)
	switch {
	case at.known:
		lanes[at.bits%t.Len] = x[0]
	case s.isPacked(t) && t.Len != 2:
		for i := range lanes {
			lanes[i] = s.choice(s.test("eq", "b", at, count(i)), x[0], lanes[i])
		}
	default:
		stored, whole, one := s.spill(lanes, at)
		s.write(one, stored.Elem, s.eachAs(x, stored.Elem))
		return s.eachAs(s.read(whole, stored), lanes[0].t)
	}
	return lanes
}

func (s *selector) eachAs(lanes []scalar, t *ir.Type) (result []scalar) {
	for _, x := range lanes {
		result = append(result, s.as(x, t))
	}
	return result
}

// spill puts a vector in a frame object of its own, as LLVM does: registers cannot be indexed.
// It is stored as a vector whose elements are a power of two of bytes.
func (s *selector) spill(lanes []scalar, index word) (stored *ir.Type, whole, element access) {
	stride := uint64(1) << bits.Len(uint(lanes[0].t.Bits-1)/8)
	stored = s.module.VectorType(uint64(len(lanes)), s.module.IntType(8*int(stride)), false)
	whole.align = min(s.layout.PreferredAlign(stored), max(stackAlign, stride))
	slot := s.out.NewObject(mir.DefaultObject, s.layout.StoreSize(stored), whole.align, s.at.Origin())
	slot.Value, _ = s.at.(ir.Value)
	s.module.Journal.Derive(s.at, slot, "to hold the vector that it indexes with a variable")
	whole.base = mir.FrameIndex(slot)
	s.write(whole, stored, s.eachAs(lanes, stored.Elem))

	start := s.pointerTo(whole.place, ptx.Generic)
	index = s.convert(s.alu("min", "u", index, count(len(lanes)-1)), start.width, false)
	element.base = mir.Use(s.addWords(start, s.mulWords(index, constant(start.width, stride))).reg)
	element.align = min(whole.align, stride)
	return stored, whole, element
}

// masked selects llvm.masked.load, store, gather and scatter, with a branch for each lane.
func (s *selector) masked(in *ir.Instr, stores bool) (result []scalar) {
	// A store's operands are the values, the pointer or pointers, and the mask. A load has its values last.
	values, first := in.Operand(2), 0
	if stores {
		values, first = in.Operand(0), 1
	}
	pointer, t := in.Operand(first), values.Type().Elem
	if s.layout.Bits(t) != 8*s.layout.Size(t) {
		s.unsupported("%s of %s", in.Intrinsic(), values.Type())
	}
	stated, _ := in.ArgAttr(first, "align")
	addresses, mask := s.value(pointer), s.value(in.Operand(first+1))
	for i, x := range s.value(values) {
		a := access{place: place{space: pointer.Type().Scalar().AddrSpace}, align: max(stated.Int, 1)}
		a.base = mir.Use(s.inRegister(addresses[min(i, len(addresses)-1)].words[0]).reg)
		if offset := uint64(i) * s.layout.Size(t); !pointer.Type().IsVector() {
			a.place, a.align = a.plus(offset), a.alignAt(offset)
		}
		if !stores {
			result = append(result, s.either(mask[i].words[0], func() scalar { return s.read(a, t)[0] }, func() scalar { return x }))
			continue
		}
		nothing := scalar{t: in.Type()}
		s.either(mask[i].words[0], func() scalar {
			s.write(s.writable(a), t, []scalar{x})
			return nothing
		}, func() scalar { return nothing })
	}
	return result
}
