package fold

import "github.com/passlens/passlens/ir"

func member(m *ir.Module, v ir.Value, i uint64) ir.Value {
	if c, ok := v.(*ir.Const); ok {
		return m.Member(c, i)
	}
	return nil
}

// build makes a constant of type t from its members, if they can all be had.
func build(m *ir.Module, t *ir.Type, memberAt func(i uint64) ir.Value) ir.Value {
	if t.Scalable || t.NumMembers() > mostLanes {
		return nil
	}
	members := make([]ir.Value, t.NumMembers())
	for i := range members {
		if members[i] = memberAt(uint64(i)); members[i] == nil {
			return nil
		}
	}
	return m.Aggregate(t, members)
}

// lanewise makes a vector of type t by folding each lane. A scalar operand is the same in every lane.
func lanewise(m *ir.Module, t *ir.Type, compute func(lane []ir.Value) ir.Value, operands ...ir.Value) ir.Value {
	lane := make([]ir.Value, len(operands))
	laneAt := func(i uint64) ir.Value {
		for j, operand := range operands {
			if lane[j] = operand; operand.Type().IsVector() {
				lane[j] = member(m, operand, i)
			}
			if lane[j] == nil {
				return nil
			}
		}
		return compute(lane)
	}
	for _, operand := range operands {
		if ir.ConstOf(operand, ir.AggregateConst) != nil {
			return build(m, t, laneAt)
		}
	}
	if every := laneAt(0); every != nil {
		return m.Splat(t, every)
	}
	return nil
}

// laneIndex is a constant index into a vector of type t, if it lies within t's least length.
func laneIndex(t *ir.Type, index *ir.Const) (uint64, bool) {
	return index.Uint64(), index.Unsigned().IsUint64() && index.Uint64() < t.Len
}

func extractElement(m *ir.Module, vector, index ir.Value) ir.Value {
	t := vector.Type()
	switch {
	case ir.IsPoison(vector), ir.IsUndef(index):
		return m.Poison(t.Elem)
	case ir.IsUndef(vector):
		return m.Undef(t.Elem)
	case ir.IntOf(index) == nil:
		return nil
	}
	if i, within := laneIndex(t, ir.IntOf(index)); within {
		return member(m, vector, i)
	} else if t.Scalable {
		return nil
	}
	return m.Poison(t.Elem)
}

func insertElement(m *ir.Module, vector, element, index ir.Value) ir.Value {
	t := vector.Type()
	switch {
	case ir.IsUndef(index):
		return m.Poison(t)
	case ir.IsZero(vector) && ir.IsZero(element):
		return vector
	case ir.IntOf(index) == nil, t.Scalable:
		return nil
	}
	if i, within := laneIndex(t, ir.IntOf(index)); within {
		return replaceMember(m, vector, i, element)
	}
	return m.Poison(t)
}

func replaceMember(m *ir.Module, whole ir.Value, at uint64, with ir.Value) ir.Value {
	return build(m, whole.Type(), func(i uint64) ir.Value {
		if i == at {
			return with
		}
		return member(m, whole, i)
	})
}

func shuffle(m *ir.Module, t *ir.Type, x, y, mask ir.Value) ir.Value {
	if ir.IsUndef(mask) {
		return m.Poison(t)
	}
	// This is how a scalable splat is spelled in full.
	if insert := expression(x, ir.InsertElement); insert != nil && ir.IsZero(mask) && ir.IsZero(insert.Elems[2]) {
		return m.Splat(t, insert.Elems[1])
	}
	return lanewise(m, t, func(lane []ir.Value) ir.Value {
		index := ir.IntOf(lane[0])
		switch {
		case index == nil:
			return m.Undef(t.Elem)
		case index.Uint64() < x.Type().Len:
			return member(m, x, index.Uint64())
		}
		return member(m, y, index.Uint64()-x.Type().Len)
	}, mask)
}

func extractValue(m *ir.Module, whole ir.Value, indices []uint32) ir.Value {
	for _, i := range indices {
		whole = member(m, whole, uint64(i))
	}
	return whole
}

func insertValue(m *ir.Module, whole, part ir.Value, indices []uint32) ir.Value {
	for depth := len(indices) - 1; depth >= 0 && part != nil; depth-- {
		outer := extractValue(m, whole, indices[:depth])
		if outer == nil {
			return nil
		}
		part = replaceMember(m, outer, uint64(indices[depth]), part)
	}
	return part
}
