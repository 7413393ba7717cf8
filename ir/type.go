package ir

import "slices"

// TypeKind tells the kinds of Type apart.
type TypeKind uint8

// The kinds of type.
const (
	VoidKind TypeKind = iota
	HalfKind
	BFloatKind
	FloatKind
	DoubleKind
	X86FP80Kind
	FP128Kind
	PPCFP128Kind
	LabelKind
	MetadataKind
	TokenKind
	X86AMXKind
	IntKind
	PtrKind
	FuncKind
	StructKind
	ArrayKind
	VectorKind
	TargetKind
)

var primitives = [...]struct {
	name string
	bits int
}{
	VoidKind: {"void", 0}, HalfKind: {"half", 16}, BFloatKind: {"bfloat", 16}, FloatKind: {"float", 32},
	DoubleKind: {"double", 64}, X86FP80Kind: {"x86_fp80", 80}, FP128Kind: {"fp128", 128},
	PPCFP128Kind: {"ppc_fp128", 128}, LabelKind: {"label", 0}, MetadataKind: {"metadata", 0},
	TokenKind: {"token", 0}, X86AMXKind: {"x86_amx", 8192},
}

// MaxIntBits is the width of LLVM's widest integer.
const MaxIntBits = 1 << 23

// Type is an LLVM type. Named structs have an identity; all others are equal if they are spelled alike.
type Type struct {
	Kind TypeKind
	// Packed and Opaque are for structs, Variadic for functions, Scalable for vectors.
	Packed, Opaque, Variadic, Scalable bool
	// Bits is the width of an integer or floating-point type.
	Bits      int
	AddrSpace uint32
	// Len is the number of elements of an array or vector.
	Len uint64
	// Elem is the element of an array or vector, or the result of a function.
	Elem *Type
	// Fields are a struct's members, a function's parameters or a target type's type parameters.
	Fields []*Type
	// Ints are a target type's integer parameters.
	Ints []uint32
	// Name is that of a named struct or a target type.
	Name string

	text  string
	named bool
	// plain is set once the type is known to be sized and not scalable, which it then stays.
	plain bool
}

// String is the type as the text has it.
func (t *Type) String() string { return t.text }

// IsNamed reports whether t is a struct with an identity, written %name or %0.
func (t *Type) IsNamed() bool { return t.named }

// IsVoid reports whether t is void.
func (t *Type) IsVoid() bool { return t.Kind == VoidKind }

// IsInt reports whether t is a scalar integer.
func (t *Type) IsInt() bool { return t.Kind == IntKind }

// IsBool reports whether t is i1.
func (t *Type) IsBool() bool { return t.Kind == IntKind && t.Bits == 1 }

// IsFloat reports whether t is a scalar floating-point type.
func (t *Type) IsFloat() bool { return t.Kind >= HalfKind && t.Kind <= PPCFP128Kind }

// IsFloatMath reports whether a phi, select or call of type t may have fast-math flags.
func (t *Type) IsFloatMath() bool {
	if t.Kind == StructKind && !t.named && len(t.Fields) > 0 {
		first := t.Fields[0]
		return first.Scalar().IsFloat() && !slices.ContainsFunc(t.Fields, func(u *Type) bool { return u != first })
	}
	for t.Kind == ArrayKind {
		t = t.Elem
	}
	return t.Scalar().IsFloat()
}

// IsPtr reports whether t is a scalar pointer.
func (t *Type) IsPtr() bool { return t.Kind == PtrKind }

// IsVector reports whether t is a fixed or scalable vector.
func (t *Type) IsVector() bool { return t.Kind == VectorKind }

// IsAggregate reports whether t is a struct or an array.
func (t *Type) IsAggregate() bool { return t.Kind == StructKind || t.Kind == ArrayKind }

// IsFirstClass reports whether a value can have type t.
func (t *Type) IsFirstClass() bool { return t.Kind != VoidKind && t.Kind != FuncKind && !t.Opaque }

// Scalar is a vector's element, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.Kind == VectorKind {
		return t.Elem
	}
	return t
}

// SameShape reports whether t and u are both scalars, or vectors of one length.
func (t *Type) SameShape(u *Type) bool {
	if !t.IsVector() || !u.IsVector() {
		return t.IsVector() == u.IsVector()
	}
	return t.Len == u.Len && t.Scalable == u.Scalable
}

// NumMembers is the number of fields or elements of a struct, array or vector.
func (t *Type) NumMembers() uint64 {
	if t.Kind == StructKind {
		return uint64(len(t.Fields))
	}
	return t.Len
}

// Member is the type of field or element i, or nil if t has no such member.
func (t *Type) Member(i uint64) *Type {
	switch {
	case i >= t.NumMembers():
		return nil
	case t.Kind == StructKind:
		return t.Fields[i]
	}
	return t.Elem
}

// Contains reports whether t, or a member of it at any depth, satisfies is.
func (t *Type) Contains(is func(*Type) bool) bool {
	if !t.IsAggregate() {
		return is(t)
	}
	seen := map[*Type]bool{}
	for pending := []*Type{t}; len(pending) > 0; {
		t, pending = pending[len(pending)-1], pending[:len(pending)-1]
		switch {
		case is(t):
			return true
		case t.Kind == ArrayKind:
			pending = append(pending, t.Elem)
		case t.Kind == StructKind && !seen[t]:
			seen[t] = true
			pending = append(pending, t.Fields...)
		}
	}
	return false
}

// IsSized reports whether a value of type t can be kept in memory.
func (t *Type) IsSized() bool { return t.isPlain() || !t.Contains(isUnsized) }

// IsScalable reports whether t's size is a multiple of vscale.
func (t *Type) IsScalable() bool { return !t.isPlain() && t.Contains(isScalable) }

func (t *Type) isPlain() bool {
	t.plain = t.plain || !t.Contains(func(u *Type) bool { return isUnsized(u) || isScalable(u) })
	return t.plain
}

func isUnsized(t *Type) bool {
	switch t.Kind {
	case VoidKind, LabelKind, MetadataKind, TokenKind, FuncKind:
		return true
	case TargetKind:
		return targetTypeStorage(t) == noStorage
	}
	return t.Opaque
}

func isScalable(t *Type) bool {
	return t.Scalable || t.Kind == TargetKind && targetTypeStorage(t) == scalableStorage
}

// Body spells a struct's members, also for a named one.
func (t *Type) Body() string {
	if t.Opaque {
		return "opaque"
	}
	text := []byte("{}")
	if len(t.Fields) > 0 {
		text = append(appendTypes([]byte("{ "), t.Fields), " }"...)
	}
	if t.Packed {
		return "<" + string(text) + ">"
	}
	return string(text)
}

// SetBody gives an opaque named struct its members.
func (t *Type) SetBody(fields []*Type, packed bool) {
	if !t.Opaque {
		panic("ir: " + t.text + " has a body already")
	}
	t.Fields, t.Packed, t.Opaque = fields, packed, false
}

func appendTypes(text []byte, types []*Type) []byte {
	for i, t := range types {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = append(text, t.text...)
	}
	return text
}
