package scalar

// Reading bytes as another type, without memory. sroa and the passes that forward loads need it.

import (
	"math/big"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
)

// isPlainBits reports whether a value of type t is just its bytes, and can pass through an integer.
func isPlainBits(layout *ir.DataLayout, t *ir.Type) bool {
	const widest = 1 << 12
	if t.IsPtr() {
		return t.AddrSpace == 0
	}
	scalar := t.Scalar()
	return (scalar.IsInt() || scalar.IsFloat()) && !t.Scalable && scalar.Bits%8 == 0 && layout.Bits(t) <= widest
}

// bitBuilder is a Builder that folds constants.
type bitBuilder struct {
	*ir.Builder
	// stem begins the names of what is built. If it is empty, they are numbered.
	stem string
}

func (b bitBuilder) name(suffix string) string {
	if b.stem == "" {
		return ""
	}
	return b.stem + suffix
}

func (b bitBuilder) intType(bytes uint64) *ir.Type { return b.Module().IntType(int(8 * bytes)) }
func (b bitBuilder) size(t *ir.Type) uint64        { return b.Module().DataLayout.StoreSize(t) }

func (b bitBuilder) cast(op ir.Opcode, v ir.Value, to *ir.Type, suffix string) ir.Value {
	if v.Type() == to {
		return v
	}
	if ir.IsConstant(v) {
		if c := fold.Cast(b.Module(), op, v, to); c != nil {
			return c
		}
	}
	return b.Cast(op, v, to, b.name(suffix))
}

func (b bitBuilder) binary(op ir.Opcode, x, y ir.Value, suffix string) ir.Value {
	if ir.IsZero(y) && op != ir.And && op != ir.Mul {
		return x
	}
	if ir.IsConstant(x) && ir.IsConstant(y) {
		if c := fold.Binary(b.Module(), op, x, y); c != nil {
			return c
		}
	}
	return b.Binary(op, x, y, b.name(suffix))
}

// convert reads v as another type of its size. Unless the types are equal, isPlainBits holds of both.
func (b bitBuilder) convert(v ir.Value, to *ir.Type) ir.Value {
	switch {
	case v.Type() == to:
		return v
	case v.Type().IsPtr():
		v = b.cast(ir.PtrToInt, v, b.intType(b.size(to)), ".cast")
	case to.IsPtr():
		return b.cast(ir.IntToPtr, b.cast(ir.BitCast, v, b.intType(b.size(to)), ".cast"), to, ".cast")
	}
	return b.cast(ir.BitCast, v, to, ".cast")
}

// shiftOf is how far up in an integer of type whole the bytes of a part lie.
func (b bitBuilder) shiftOf(whole, part *ir.Type, offset uint64) int64 {
	if b.Module().DataLayout.BigEndian {
		offset = b.size(whole) - b.size(part) - offset
	}
	return int64(8 * offset)
}

// laneOf is the index of the element that a part at an offset is; ok is false if it is not one.
func laneOf(layout *ir.DataLayout, vector, part *ir.Type, offset uint64) (lane uint64, ok bool) {
	size := layout.StoreSize(part)
	if !vector.IsVector() || layout.StoreSize(vector.Elem) != size || offset%size != 0 {
		return 0, false
	}
	return offset / size, true
}

// extract reads the bytes of v at an offset as type t.
func (b bitBuilder) extract(v ir.Value, offset uint64, t *ir.Type) ir.Value {
	m := b.Module()
	if b.size(t) == b.size(v.Type()) {
		return b.convert(v, t)
	}
	if lane, ok := laneOf(m.DataLayout, v.Type(), t, offset); ok {
		return b.convert(b.Instr(ir.ExtractElement, v.Type().Elem, b.name(".vec.extract"), v, m.Int(m.IntType(32), int64(lane))), t)
	}
	whole := b.intType(b.size(v.Type()))
	v = b.binary(ir.LShr, b.convert(v, whole), m.Int(whole, b.shiftOf(whole, t, offset)), ".extract.shift")
	return b.convert(b.cast(ir.Trunc, v, b.intType(b.size(t)), ".extract.trunc"), t)
}

// insert is old with the bytes of a smaller value at an offset.
func (b bitBuilder) insert(old ir.Value, offset uint64, part ir.Value) ir.Value {
	m, t := b.Module(), old.Type()
	if lane, ok := laneOf(m.DataLayout, t, part.Type(), offset); ok {
		return b.Instr(ir.InsertElement, t, b.name(".vec.insert"), old, b.convert(part, t.Elem), m.Int(m.IntType(32), int64(lane)))
	}
	whole, narrow := b.intType(b.size(t)), b.intType(b.size(part.Type()))
	shift := b.shiftOf(whole, narrow, offset)
	part = b.binary(ir.Shl, b.cast(ir.ZExt, b.convert(part, narrow), whole, ".insert.ext"), m.Int(whole, shift), ".insert.shift")
	mask := m.Int(narrow, -1).Unsigned()
	old = b.binary(ir.And, b.convert(old, whole), m.BigInt(whole, mask.Not(mask.Lsh(mask, uint(shift)))), ".insert.mask")
	return b.convert(b.binary(ir.Or, old, part, ".insert.insert"), t)
}

// repeat is a value of type t of which every byte is the i8 given.
func (b bitBuilder) repeat(oneByte ir.Value, t *ir.Type) ir.Value {
	m, whole := b.Module(), b.intType(b.size(t))
	v := b.cast(ir.ZExt, oneByte, whole, ".zext")
	if whole.Bits > 8 {
		ones := m.Int(whole, -1).Unsigned()
		v = b.binary(ir.Mul, v, m.BigInt(whole, ones.Div(ones, big.NewInt(0xFF))), ".isplat")
	}
	return b.convert(v, t)
}

// offset is a pointer some bytes further into its object.
func (b bitBuilder) offset(pointer ir.Value, bytes uint64, suffix string) ir.Value {
	if bytes == 0 {
		return pointer
	}
	m := b.Module()
	index := m.Int(m.IntType(m.DataLayout.IndexBits(pointer.Type())), int64(bytes))
	return b.GEP(ir.InBounds, m.IntType(8), b.name(suffix), pointer, index)
}

// alignAt is the alignment of what lies at an offset from an address with an alignment.
func alignAt(align, offset uint64) uint64 {
	both := max(align, 1) | offset
	return both & -both
}

// argAlign is the alignment that a call promises of an argument.
func argAlign(call *ir.Instr, i int) uint64 {
	attr, _ := call.ArgAttr(i, "align")
	return max(attr.Int, 1)
}
