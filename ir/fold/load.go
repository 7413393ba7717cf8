package fold

import (
	"math/big"
	"slices"
	"sort"

	"github.com/passlens/passlens/ir"
)

// longestLoad is the most bytes that are pieced together from several members.
const longestLoad = 128

// Load is the value of type t at a constant address in a constant global.
func Load(m *ir.Module, t *ir.Type, pointer ir.Value) ir.Value {
	base, offset := split(m, pointer)
	g, ok := base.(*ir.Global)
	if !ok || g.Kind != ir.VarGlobal || !g.Constant || g.Init == nil || g.Linkage.IsInterposable() || g.ExternallyInitialized ||
		t.IsScalable() || t.Kind == ir.TargetKind || t.Kind == ir.X86AMXKind {
		return nil
	}
	size, total := m.DataLayout.StoreSize(t), m.DataLayout.Size(g.ValueType)
	switch {
	case offset >= 0 && uint64(offset) >= total && size > 0:
		return m.Poison(t)
	case offset < 0, size > total-uint64(offset):
		return nil
	}
	holder, within := narrowest(m, g.Init, t, uint64(offset), size)
	switch {
	case holder.Type() == t:
		return holder
	case ir.IsZero(holder):
		return m.Zero(t)
	case ir.IsPoison(holder):
		return m.Poison(t)
	case ir.IsUndef(holder):
		return m.Undef(t)
	case holder.Type().IsPtr() && t.IsInt() && m.DataLayout.Bits(holder.Type()) == uint64(t.Bits):
		return Cast(m, ir.PtrToInt, holder, t)
	}
	return reinterpret(m, t, holder, within, size)
}

// narrowest finds the member of v that holds all of a run of bytes, and the run's offset in it.
// It stops early at a member of type t.
func narrowest(m *ir.Module, v ir.Value, t *ir.Type, offset, size uint64) (ir.Value, uint64) {
	for v.Type() != t && v.Type().IsAggregate() && v.Type().NumMembers() > 0 {
		var index, start uint64
		if whole := v.Type(); whole.Kind == ir.StructKind {
			offsets := m.DataLayout.Struct(whole).Offsets
			index = uint64(sort.Search(len(offsets), func(i int) bool { return offsets[i] > offset }) - 1)
			start = offsets[index]
		} else if stride := m.DataLayout.Size(whole.Elem); stride > 0 {
			index = offset / stride
			start = index * stride
		}
		inner := member(m, v, index)
		if inner == nil || offset-start+size > m.DataLayout.StoreSize(inner.Type()) {
			break
		}
		v, offset = inner, offset-start
	}
	return v, offset
}

func reinterpret(m *ir.Module, t *ir.Type, holder ir.Value, offset, size uint64) ir.Value {
	if size > longestLoad || t.IsAggregate() {
		return nil
	}
	bytes := make([]byte, size)
	for i := range bytes {
		leaf, at := narrowest(m, holder, nil, offset+uint64(i), 1)
		if leaf.Type().IsAggregate() || ir.IsZero(leaf) {
			continue // padding reads as 0
		}
		bits := pack(m, leaf)
		if bits == nil {
			return nil
		}
		if m.DataLayout.BigEndian {
			at = m.DataLayout.StoreSize(leaf.Type()) - 1 - at
		}
		for bit := range 8 {
			bytes[i] |= byte(bits.Bit(8*int(at)+bit)) << bit
		}
	}
	if !m.DataLayout.BigEndian {
		slices.Reverse(bytes)
	}
	bits := new(big.Int).SetBytes(bytes)
	if t.IsPtr() {
		return Cast(m, ir.IntToPtr, m.BigInt(m.IntType(int(8*size)), bits), t)
	}
	return unpack(m, t, bits)
}
