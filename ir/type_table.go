package ir

import "strconv"

type typeTable struct {
	primitives [len(primitives)]*Type
	ints       map[int]*Type
	ptrs       map[uint32]*Type
	byText     map[string]*Type
}

func newTypeTable() typeTable {
	table := typeTable{ints: map[int]*Type{}, ptrs: map[uint32]*Type{}, byText: map[string]*Type{}}
	for kind, p := range primitives {
		table.primitives[kind] = &Type{Kind: TypeKind(kind), Bits: p.bits, text: p.name}
	}
	return table
}

func (m *Module) internType(t Type, text string) *Type {
	found := m.types.byText[text]
	if found == nil {
		found = new(Type)
		*found = t
		found.text = text
		m.types.byText[text] = found
	}
	return found
}

// Primitive is the one type of a kind that has no parameters, such as VoidKind or DoubleKind.
func (m *Module) Primitive(kind TypeKind) *Type { return m.types.primitives[kind] }

// PrimitiveNamed is the type that a keyword such as "void" or "double" stands for, or nil.
func (m *Module) PrimitiveNamed(keyword string) *Type {
	for _, t := range m.types.primitives {
		if t.text == keyword {
			return t
		}
	}
	return nil
}

// Void is the type void.
func (m *Module) Void() *Type { return m.Primitive(VoidKind) }

// IntType is the integer type of a width.
func (m *Module) IntType(bits int) *Type {
	t := m.types.ints[bits]
	if t == nil {
		t = &Type{Kind: IntKind, Bits: bits, text: "i" + strconv.Itoa(bits)}
		m.types.ints[bits] = t
	}
	return t
}

// Ptr is the pointer type of address space 0.
func (m *Module) Ptr() *Type { return m.PtrType(0) }

// PtrType is the pointer type of an address space.
func (m *Module) PtrType(addrSpace uint32) *Type {
	t := m.types.ptrs[addrSpace]
	if t == nil {
		t = &Type{Kind: PtrKind, AddrSpace: addrSpace, text: "ptr"}
		if addrSpace != 0 {
			t.text = string(appendAddrSpace([]byte("ptr"), addrSpace))
		}
		m.types.ptrs[addrSpace] = t
	}
	return t
}

// ArrayType is [n x elem].
func (m *Module) ArrayType(n uint64, elem *Type) *Type {
	return m.internType(Type{Kind: ArrayKind, Len: n, Elem: elem}, "["+strconv.FormatUint(n, 10)+" x "+elem.text+"]")
}

// VectorType is <n x elem> or <vscale x n x elem>.
func (m *Module) VectorType(n uint64, elem *Type, scalable bool) *Type {
	open := "<"
	if scalable {
		open = "<vscale x "
	}
	t := Type{Kind: VectorKind, Len: n, Elem: elem, Scalable: scalable}
	return m.internType(t, open+strconv.FormatUint(n, 10)+" x "+elem.text+">")
}

// ShapedLike is scalar, or a vector of it if shape is a vector.
func (m *Module) ShapedLike(shape, scalar *Type) *Type {
	if shape.IsVector() {
		return m.VectorType(shape.Len, scalar, shape.Scalable)
	}
	return scalar
}

// StructType is a literal struct. It keeps fields.
func (m *Module) StructType(fields []*Type, packed bool) *Type {
	t := Type{Kind: StructKind, Fields: fields, Packed: packed}
	return m.internType(t, t.Body())
}

// FuncType is a function type. It keeps params.
func (m *Module) FuncType(result *Type, params []*Type, variadic bool) *Type {
	text := appendTypes(append(append(make([]byte, 0, 64), result.text...), " ("...), params)
	if variadic {
		if len(params) > 0 {
			text = append(text, ", "...)
		}
		text = append(text, "..."...)
	}
	return m.internType(Type{Kind: FuncKind, Elem: result, Fields: params, Variadic: variadic}, string(append(text, ')')))
}

// TargetType is target("name", types..., ints...).
func (m *Module) TargetType(name string, types []*Type, ints []uint32) *Type {
	text := appendQuoted([]byte("target("), name)
	for _, t := range types {
		text = append(append(text, ", "...), t.text...)
	}
	for _, n := range ints {
		text = strconv.AppendUint(append(text, ", "...), uint64(n), 10)
	}
	return m.internType(Type{Kind: TargetKind, Name: name, Fields: types, Ints: ints}, string(append(text, ')')))
}

// NewStruct makes an opaque named struct. If the name is taken, a number is added to it.
func (m *Module) NewStruct(name string) *Type {
	unique := name
	for n := 0; m.types.byText[Spell('%', unique)] != nil; n++ {
		unique = name + "." + strconv.Itoa(n)
	}
	return m.internType(Type{Kind: StructKind, Name: unique, Opaque: true, named: true}, Spell('%', unique))
}

// NumberedStruct is the struct written %number, which is opaque at first.
func (m *Module) NumberedStruct(number int) *Type {
	return m.internType(Type{Kind: StructKind, Opaque: true, named: true}, "%"+strconv.Itoa(number))
}
