package ir

import (
	"math"
	"math/bits"
	"strings"
)

// DataLayout says how large and how aligned types are. Sizes and alignments are in bytes unless
// their name says bits. A size that does not fit is math.MaxUint64; that of a scalable type is its least.
type DataLayout struct {
	BigEndian                                          bool
	AllocaAddrSpace, ProgramAddrSpace, GlobalAddrSpace uint32

	text                  string
	ints, floats, vectors []alignRule // by width
	aggregate             alignRule
	pointers              map[uint32]pointerRule
	structs               map[*Type]*StructLayout
}

type alignRule struct {
	bits           int
	abi, preferred uint64
}

type pointerRule struct {
	alignRule
	indexBits int
}

// StructLayout is where a struct's fields are.
type StructLayout struct {
	Offsets     []uint64
	Size, Align uint64
}

func newDataLayout(text string) *DataLayout {
	return &DataLayout{
		text:      text,
		ints:      []alignRule{{8, 1, 1}, {16, 2, 2}, {32, 4, 4}, {64, 4, 8}},
		floats:    []alignRule{{16, 2, 2}, {32, 4, 4}, {64, 8, 8}, {128, 16, 16}},
		vectors:   []alignRule{{64, 8, 8}, {128, 16, 16}},
		aggregate: alignRule{0, 1, 8},
		pointers:  map[uint32]pointerRule{0: {alignRule{64, 8, 8}, 64}},
		structs:   map[*Type]*StructLayout{},
	}
}

// String is the layout as it was written.
func (d *DataLayout) String() string { return d.text }

func (d *DataLayout) pointer(addrSpace uint32) pointerRule {
	if rule, ok := d.pointers[addrSpace]; ok {
		return rule
	}
	return d.pointers[0]
}

// IndexBits is the width of the offsets that getelementptr adds to a pointer of type t.
func (d *DataLayout) IndexBits(t *Type) int { return d.pointer(t.Scalar().AddrSpace).indexBits }

// Bits is how many bits a value of a sized type has.
func (d *DataLayout) Bits(t *Type) uint64 {
	switch t.Kind {
	case PtrKind:
		return uint64(d.pointer(t.AddrSpace).bits)
	case VectorKind:
		return saturatingMul(t.Len, d.Bits(t.Elem))
	case ArrayKind, StructKind, TargetKind:
		return saturatingMul(d.StoreSize(t), 8)
	}
	return uint64(t.Bits)
}

// StoreSize is how many bytes a store of a sized type may write.
func (d *DataLayout) StoreSize(t *Type) uint64 {
	switch t.Kind {
	case ArrayKind:
		return saturatingMul(t.Len, d.Size(t.Elem))
	case StructKind:
		return d.Struct(t).Size
	case TargetKind:
		return uint64(d.pointer(0).bits) / 8
	}
	return AlignUp(d.Bits(t), 8) / 8
}

// Size is the distance between two values of a sized type in an array.
func (d *DataLayout) Size(t *Type) uint64 { return AlignUp(d.StoreSize(t), d.Align(t)) }

// Align is the alignment that the ABI demands of a sized type.
func (d *DataLayout) Align(t *Type) uint64 { return d.alignment(t).abi }

// PreferredAlign is the alignment that a variable of a sized type gets if it asks for none.
func (d *DataLayout) PreferredAlign(t *Type) uint64 { return d.alignment(t).preferred }

func (d *DataLayout) alignment(t *Type) alignRule {
	rules := d.floats
	switch t.Kind {
	case PtrKind, TargetKind:
		return d.pointer(t.AddrSpace).alignRule
	case ArrayKind:
		return d.alignment(t.Elem)
	case StructKind:
		fields := d.Struct(t).Align
		rule := alignRule{abi: max(fields, d.aggregate.abi), preferred: max(fields, d.aggregate.preferred)}
		if t.Packed {
			rule.abi = 1
		}
		return rule
	case IntKind:
		for _, rule := range d.ints {
			if rule.bits >= t.Bits {
				return rule
			}
		}
		return d.ints[len(d.ints)-1]
	case X86AMXKind:
		return alignRule{abi: 64, preferred: 64}
	case VectorKind:
		rules = d.vectors
	}
	for _, rule := range rules {
		if uint64(rule.bits) == d.Bits(t) {
			return rule
		}
	}
	natural := uint64(1) << min(bits.Len64(max(d.StoreSize(t), 1)-1), 63)
	return alignRule{abi: natural, preferred: natural}
}

// Struct lays out a sized struct.
func (d *DataLayout) Struct(t *Type) *StructLayout {
	if layout := d.structs[t]; layout != nil {
		return layout
	}
	layout := &StructLayout{Offsets: make([]uint64, len(t.Fields)), Align: 1}
	for i, field := range t.Fields {
		if !t.Packed {
			align := d.Align(field)
			layout.Size, layout.Align = AlignUp(layout.Size, align), max(layout.Align, align)
		}
		layout.Offsets[i] = layout.Size
		layout.Size = saturatingAdd(layout.Size, d.Size(field))
	}
	layout.Size = AlignUp(layout.Size, layout.Align)
	d.structs[t] = layout
	return layout
}

// Offset is what a getelementptr over elem adds to its pointer, if all its indices are integer constants.
func (d *DataLayout) Offset(elem *Type, indices []Value) (offset int64, known bool) {
	for i, index := range indices {
		c := IntOf(index)
		switch {
		case c == nil, i == 0 && elem.IsScalable():
			return 0, false
		case i > 0 && elem.Kind == StructKind:
			offset += int64(d.Struct(elem).Offsets[c.Uint64()])
			elem = elem.Fields[c.Uint64()]
			continue
		case i > 0:
			elem = elem.Elem
		}
		offset += c.Int64() * int64(d.Size(elem))
	}
	return offset, true
}

// AlignUp rounds n up to a multiple of align, a power of two.
func AlignUp(n, align uint64) uint64 {
	if n > math.MaxUint64-(align-1) {
		return math.MaxUint64
	}
	return (n + align - 1) &^ (align - 1)
}

func saturatingAdd(a, b uint64) uint64 { return a + min(b, math.MaxUint64-a) }

func saturatingMul(a, b uint64) uint64 {
	if hi, lo := bits.Mul64(a, b); hi == 0 {
		return lo
	}
	return math.MaxUint64
}

type storage uint8

const (
	noStorage storage = iota
	fixedStorage
	scalableStorage
)

// targetTypeStorage says whether a target extension type can be kept in memory.
func targetTypeStorage(t *Type) storage {
	switch {
	case strings.HasPrefix(t.Name, "spirv."), strings.HasPrefix(t.Name, "dx."), t.Name == "amdgcn.named.barrier":
		return fixedStorage
	case t.Name == "aarch64.svcount", t.Name == "riscv.vector.tuple":
		return scalableStorage
	}
	return noStorage
}
