// Package types says which IR types SPIR-V has, and what stands for the others.
package types

import (
	"math/bits"
	"strconv"

	"github.com/passlens/passlens/ir"
)

// The address spaces of OpenCL, and that of built-in variables.
const (
	Private  = 0
	Global   = 1
	Constant = 2
	Local    = 3
	Generic  = 4
	Input    = 7
)

// StorageClass names the class of an address space, or is empty if it has none.
func StorageClass(addrSpace uint32) string {
	// 5 and 6 are the device's and the host's parts of global memory.
	classes := [...]string{"Function", "CrossWorkgroup", "UniformConstant", "Workgroup", "Generic", "CrossWorkgroup", "CrossWorkgroup", "Input"}
	if int(addrSpace) >= len(classes) {
		return ""
	}
	return classes[addrSpace]
}

// IsWritable reports whether code may store to an address space.
func IsWritable(addrSpace uint32) bool { return addrSpace != Constant && addrSpace < Input }

// Width is the width of the SPIR-V integer that holds an IR integer of 2 to 64 bits.
func Width(irBits int) int { return max(8, 1<<bits.Len(uint(irBits-1))) }

// IsWidened reports whether t is an integer, or a vector of them, that is held in a wider one.
func IsWidened(t *ir.Type) bool {
	t = t.Scalar()
	return t.IsInt() && t.Bits > 1 && Width(t.Bits) != t.Bits
}

const typedPointer = "spirv.TypedPointer"

// PointerTo is a pointer that, unlike ptr, says what it points to. It never appears in IR.
func PointerTo(m *ir.Module, pointee *ir.Type, addrSpace uint32) *ir.Type {
	return m.TargetType(typedPointer, []*ir.Type{pointee}, []uint32{addrSpace})
}

// Pointee takes a PointerTo apart. It gives nil for any other type.
func Pointee(t *ir.Type) (pointee *ir.Type, addrSpace uint32) {
	if t.Kind != ir.TargetKind || t.Name != typedPointer || len(t.Fields) != 1 || len(t.Ints) != 1 {
		return nil, 0
	}
	return t.Fields[0], t.Ints[0]
}

// Spell writes a type as IR does, and a PointerTo as IR did before pointers were opaque.
func Spell(t *ir.Type) string {
	switch pointee, addrSpace := Pointee(t); {
	case pointee != nil && addrSpace != 0:
		return Spell(pointee) + " addrspace(" + strconv.Itoa(int(addrSpace)) + ")*"
	case pointee != nil:
		return Spell(pointee) + "*"
	case t.Kind == ir.ArrayKind:
		return "[" + strconv.FormatUint(t.Len, 10) + " x " + Spell(t.Elem) + "]"
	case t.Kind == ir.StructKind && !t.IsNamed() && !t.Packed && len(t.Fields) > 0:
		text := "{ " + Spell(t.Fields[0])
		for _, field := range t.Fields[1:] {
			text += ", " + Spell(field)
		}
		return text + " }"
	}
	return t.String()
}

// Opaque is the name, after "spirv.", of a handle such as target("spirv.Event"). It is empty for other types.
func Opaque(t *ir.Type) string {
	const prefix = "spirv."
	if t.Kind != ir.TargetKind || len(t.Name) < len(prefix) || t.Name[:len(prefix)] != prefix || t.Name == typedPointer {
		return ""
	}
	return t.Name[len(prefix):]
}

// Image is the shape of a target("spirv.Image", ...).
type Image struct {
	Dim                 uint32
	Depth, Arrayed      bool
	Readable, Writeable bool
}

// The values of Image.Dim that OpenCL has.
const (
	Dim1D     = 0
	Dim2D     = 1
	Dim3D     = 2
	DimBuffer = 5
)

// ImageOf describes an image type. ok is false for other types, and for images that OpenCL's core lacks.
func ImageOf(t *ir.Type) (image Image, ok bool) {
	if Opaque(t) != "Image" || len(t.Fields) != 1 || !t.Fields[0].IsVoid() || len(t.Ints) != 7 {
		return image, false
	}
	dim, depth, arrayed, access := t.Ints[0], t.Ints[1], t.Ints[2], t.Ints[6]
	ok = (dim <= Dim3D || dim == DimBuffer) && depth <= 1 && access <= 2 && t.Ints[3]|t.Ints[4]|t.Ints[5] == 0 &&
		(arrayed == 0 || arrayed == 1 && dim <= Dim2D)
	return Image{Dim: dim, Depth: depth == 1, Arrayed: arrayed == 1, Readable: access != 1, Writeable: access != 0}, ok
}

// Axes counts the image's coordinates, that of the layer included.
func (image Image) Axes() uint64 {
	axes := uint64(image.Dim%DimBuffer) + 1
	if image.Arrayed {
		axes++
	}
	return axes
}

// Lanes is the length of a vector, and 1 for any other type.
func Lanes(t *ir.Type) uint64 {
	if t.IsVector() {
		return t.Len
	}
	return 1
}

// Lack says why SPIR-V has no type for t, whatever its members are. It is empty if there is one.
func Lack(t *ir.Type) string {
	switch t.Kind {
	case ir.VoidKind, ir.HalfKind, ir.FloatKind, ir.DoubleKind, ir.StructKind:
		return ""
	case ir.IntKind:
		return unless(t.Bits <= 64, "SPIR-V's widest integer has 64 bits")
	case ir.PtrKind:
		return unless(StorageClass(t.AddrSpace) != "", "its address space has no storage class in OpenCL")
	case ir.ArrayKind:
		return unless(t.Len > 0 && t.Len < 1<<32, "an array in SPIR-V has from 1 to 4,294,967,295 elements")
	case ir.VectorKind:
		return unless(!t.Scalable && !t.Elem.IsPtr() && (t.Len <= 4 || t.Len == 8 || t.Len == 16),
			"a vector in SPIR-V has 2, 3, 4, 8 or 16 numbers")
	case ir.TargetKind:
		pointee, _ := Pointee(t)
		_, isImage := ImageOf(t)
		switch Opaque(t) {
		case "Sampler", "Event", "DeviceEvent", "Queue", "ReserveId":
			return ""
		case "Pipe":
			return unless(len(t.Ints) == 1 && t.Ints[0] <= 2, "a pipe has one access qualifier")
		}
		return unless(isImage || pointee != nil, "passlens does not know it")
	}
	return "SPIR-V has no such type"
}

func unless(fine bool, reason string) string {
	if fine {
		return ""
	}
	return reason
}

// SizeBits is the width of size_t, and of every pointer.
func SizeBits(m *ir.Module) int { return int(m.DataLayout.Bits(m.Ptr())) }
