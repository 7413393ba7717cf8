package interp

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

func (m *machine) load(t *ir.Type, p value, align uint64) value {
	o, offset := m.locate(p, m.layout.StoreSize(t), align, ir.Reads)
	return m.read(t, o, offset)
}

func (m *machine) store(t *ir.Type, v, p value, align uint64) {
	o, offset := m.locate(p, m.layout.StoreSize(t), align, ir.Writes)
	m.put(t, v, o, offset)
}

// isPacked holds for a vector whose lanes do not begin on bytes. In memory it is one integer.
func (m *machine) isPacked(t *ir.Type) bool { return t.IsVector() && m.layout.Bits(t.Elem)%8 != 0 }

func (m *machine) memberOffset(t *ir.Type, i uint64) uint64 {
	switch t.Kind {
	case ir.StructKind:
		return m.layout.Struct(t).Offsets[i]
	case ir.VectorKind:
		return i * m.layout.StoreSize(t.Elem)
	}
	return i * m.layout.Size(t.Elem)
}

// read takes a value from bytes that are known to be there.
func (m *machine) read(t *ir.Type, o *object, offset uint64) value {
	switch {
	case m.isPacked(t):
		whole := m.module.IntType(int(m.layout.Bits(t)))
		return m.bitcast(whole, t, m.read(whole, o, offset))
	case isCompound(t):
		return assemble(t, func(i int) value { return m.read(t.Member(uint64(i)), o, offset+m.memberOffset(t, uint64(i))) })
	}
	end := offset + m.layout.StoreSize(t)
	if bytes.IndexByte(o.state[offset:end], poisonByte) >= 0 {
		return value{more: o.poison}
	}
	data := slices.Clone(o.data[offset:end])
	if !m.layout.BigEndian {
		slices.Reverse(data)
	}
	if len(data) > 8 {
		return number(arith.FromBig(new(big.Int).SetBytes(data), t.Bits))
	}
	var bits uint64
	for _, b := range data {
		bits = bits<<8 | uint64(b)
	}
	if t.IsPtr() {
		return m.pointerTo(bits)
	}
	return value{bits: bits & arith.Mask(t.Bits)}
}

// put writes a value to bytes that are known to be there.
func (m *machine) put(t *ir.Type, v value, o *object, offset uint64) {
	switch {
	case m.isPacked(t):
		whole := m.module.IntType(int(m.layout.Bits(t)))
		m.put(whole, m.bitcast(t, whole, v), o, offset)
	case isCompound(t):
		for i, member := range v.members() {
			m.put(t.Member(uint64(i)), member, o, offset+m.memberOffset(t, uint64(i)))
		}
	default:
		data := o.data[offset : offset+m.layout.StoreSize(t)]
		if len(data) > 8 {
			slices.Reverse(v.num().Unsigned().FillBytes(data))
		} else {
			putWord(data, v.bits)
		}
		if m.layout.BigEndian {
			slices.Reverse(data)
		}
		o.mark(offset, uint64(len(data)), v)
	}
}

// word reads up to 8 bytes, the lowest first.
func word(data []byte) (bits uint64) {
	switch len(data) {
	case 8:
		return binary.LittleEndian.Uint64(data)
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	}
	for i, b := range data {
		bits |= uint64(b) << (8 * i)
	}
	return bits
}

func putWord(data []byte, bits uint64) {
	switch len(data) {
	case 8:
		binary.LittleEndian.PutUint64(data, bits)
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(bits))
	default:
		for i := range data {
			data[i] = byte(bits >> (8 * i))
		}
	}
}

// loadWord is load for a little-endian scalar of up to 64 bits.
func (m *machine) loadWord(o *op, p value) value {
	from, offset := m.locate(p, o.size, o.align, ir.Reads)
	if state := from.state[offset : offset+o.size]; word(state) != 0 {
		if m.outcome.Uninitialised == nil && bytes.Count(state, []byte{unwritten}) == len(state) {
			m.outcome.Uninitialised = o.in
		}
		return m.read(o.typ, from, offset)
	}
	bits := word(from.data[offset : offset+o.size])
	switch {
	case !o.typ.IsPtr():
		return value{bits: bits & arith.Mask(o.typ.Bits)}
	case o.lastSeen != nil && o.lastSeen.spans(bits):
		return value{bits, &o.lastSeen.self}
	}
	loaded := m.pointerTo(bits)
	o.lastSeen = loaded.object()
	return loaded
}

// storeWord is store for a little-endian scalar of up to 64 bits.
func (m *machine) storeWord(o *op, v, p value) {
	to, offset := m.locate(p, o.size, o.align, ir.Writes)
	putWord(to.data[offset:offset+o.size], v.bits)
	if v.isPoison() {
		to.mark(offset, o.size, v)
	} else {
		putWord(to.state[offset:offset+o.size], 0)
	}
}

// bytesAt is memory that a library function reads. The bytes must not be kept.
func (m *machine) bytesAt(p value, size uint64) []byte {
	if size == 0 {
		return nil
	}
	o, offset := m.locate(p, size, 1, ir.Reads)
	m.spendOnBytes(size)
	if bytes.IndexByte(o.state[offset:offset+size], poisonByte) >= 0 {
		m.poisoned(value{more: o.poison}, "a byte that a library function reads")
	}
	return o.data[offset : offset+size]
}

// stringAt is a C string without its end, or its first limit bytes.
func (m *machine) stringAt(p value, limit uint64) []byte {
	if limit == 0 {
		return nil
	}
	o, offset := m.locate(p, 1, 1, ir.Reads)
	rest := o.data[offset:]
	if end := bytes.IndexByte(rest[:min(uint64(len(rest)), limit)], 0); end >= 0 {
		return m.bytesAt(p, uint64(end))
	}
	return m.bytesAt(p, min(uint64(len(rest))+1, limit))
}

func (m *machine) putBytes(p value, data []byte) {
	if len(data) > 0 {
		o, offset := m.locate(p, uint64(len(data)), 1, ir.Writes)
		copy(o.data[offset:], data)
		o.mark(offset, uint64(len(data)), value{})
	}
}

// putString also writes the 0 that ends a C string.
func (m *machine) putString(p value, text []byte) { m.putBytes(p, append(slices.Clip(text), 0)) }

// exchange is a cmpxchg, which never fails by chance.
func (m *machine) exchange(t *ir.Type, p, expected, replacement value, align uint64) (old value, swapped bool) {
	old = m.load(t, p, align)
	m.need(old, "the value that a cmpxchg finds")
	m.need(expected, "the value that a cmpxchg expects")
	if swapped = old.num().Unsigned().Cmp(expected.num().Unsigned()) == 0; swapped {
		m.store(t, replacement, p, align)
	}
	return old, swapped
}

// modify is an atomicrmw. Work-items take turns only at barriers, so it needs no care.
func (m *machine) modify(operation string, t *ir.Type, p, operand value, align uint64) value {
	old := m.load(t, p, align)
	if operation != "xchg" {
		operand = m.lanewise(t, t, m.modification(operation), old, operand)
	}
	m.store(t, operand, p, align)
	return old
}

func (m *machine) modification(operation string) arith.Lanewise {
	switch operation {
	case "max", "min":
		return arith.Intrinsic("s" + operation)
	case "usub_sat":
		return arith.Intrinsic("usub.sat")
	case "nand", "uinc_wrap", "udec_wrap", "usub_cond":
		return func(t, _ *ir.Type, args []arith.Num) (arith.Num, arith.Status) {
			return wrappingModification(operation, t, args[0], args[1])
		}
	}
	step := arith.Reduction("llvm.vector.reduce." + operation)
	if step == nil {
		m.unsupported("atomicrmw %s", operation)
	}
	return step
}

func wrappingModification(operation string, t *ir.Type, old, operand arith.Num) (arith.Num, arith.Status) {
	below, _ := arith.Compare(ir.ULT, 0, t, old, operand)
	above, _ := arith.Compare(ir.UGT, 0, t, old, operand)
	switch {
	case operation == "nand":
		both, _ := arith.Binary(ir.And, 0, t, old, operand)
		return arith.Binary(ir.Xor, 0, t, both, arith.FromInt(-1, t.Bits))
	case operation == "uinc_wrap" && below:
		return arith.Binary(ir.Add, 0, t, old, arith.FromInt(1, t.Bits))
	case operation == "uinc_wrap":
		return arith.Num{}, arith.Defined
	case operation == "udec_wrap" && (above || old.IsZero()):
		return operand, arith.Defined
	case operation == "udec_wrap":
		return arith.Binary(ir.Sub, 0, t, old, arith.FromInt(1, t.Bits))
	case below:
		return old, arith.Defined
	}
	return arith.Binary(ir.Sub, 0, t, old, operand)
}
