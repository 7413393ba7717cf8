package mir

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/ir"
)

// Frame is a function's stack frame.
type Frame struct {
	// Objects are in the order in which they were made.
	Objects []*FrameObject
	// Size is known once the objects have their offsets. Align is the largest of theirs.
	Size, Align uint64
	// Properties are the other keys of frameInfo.
	Properties Properties

	numObjects, numFixed int
}

// ObjectKind is the type of a frame object, as MIR text has it.
type ObjectKind string

// The kinds of frame object.
const (
	DefaultObject ObjectKind = "default"
	SpillSlot     ObjectKind = "spill-slot"
	// VariableSized is an alloca whose size is not a constant. It takes no room in the frame.
	VariableSized ObjectKind = "variable-sized"
)

// FrameObject is a piece of the stack frame.
type FrameObject struct {
	entity
	// Number is the N of %stack.N or %fixed-stack.N.
	Number int
	// Name is that of the alloca, and may be empty.
	Name string
	Kind ObjectKind
	// Fixed objects have an offset that the calling convention gives them.
	Fixed       bool
	Offset      int64
	Size, Align uint64
	// StackID names a stack other than the default one, such as "sgpr-spill".
	StackID string
	// Value is the alloca, or the value that is spilled here, if one is known.
	Value ir.Value
	// Properties are the other keys of its entry.
	Properties Properties
}

// NewObject adds an object to the frame.
func (f *Func) NewObject(kind ObjectKind, size, align uint64, origin ir.Origin) *FrameObject {
	return f.addObject(f.newEntity(origin), kind, size, align)
}

// LowerAlloca adds the object that stands for an alloca.
func (f *Func) LowerAlloca(alloca *ir.Instr, kind ObjectKind, size, align uint64) *FrameObject {
	e, _ := f.adopt(alloca)
	slot := f.addObject(e, kind, size, align)
	slot.Name, slot.Value = alloca.Name(), alloca
	return slot
}

// NewFixedObject adds an object at an offset that is known already.
func (f *Func) NewFixedObject(kind ObjectKind, offset int64, size, align uint64, origin ir.Origin) *FrameObject {
	slot := &FrameObject{entity: f.newEntity(origin), Number: f.Frame.numFixed, Kind: kind, Fixed: true, Offset: offset, Size: size, Align: align}
	f.Frame.Objects, f.Frame.numFixed = append(f.Frame.Objects, slot), f.Frame.numFixed+1
	return slot
}

func (f *Func) addObject(e entity, kind ObjectKind, size, align uint64) *FrameObject {
	slot := &FrameObject{entity: e, Number: f.Frame.numObjects, Kind: kind, Size: size, Align: align}
	f.Frame.Objects, f.Frame.numObjects, f.Frame.Align = append(f.Frame.Objects, slot), f.Frame.numObjects+1, max(f.Frame.Align, align)
	return slot
}

// SetNumber gives the object a number that no other has.
func (o *FrameObject) SetNumber(number int) {
	limit := &o.fn.Frame.numObjects
	if o.Fixed {
		limit = &o.fn.Frame.numFixed
	}
	o.Number, *limit = number, max(*limit, number+1)
}

// EraseObjects deletes the objects that no instruction names any more, of those that gone accepts.
func (f *Frame) EraseObjects(gone func(*FrameObject) bool) {
	f.Objects = slices.DeleteFunc(f.Objects, gone)
}

// String is the object as an operand spells it.
func (o *FrameObject) String() string {
	if o.Fixed {
		return "%fixed-stack." + strconv.Itoa(o.Number)
	}
	return "%stack." + strconv.Itoa(o.Number) + nameSuffix(o.Name)
}

// nameSuffix leaves out a name that would need quotes, which MIR has no way to write there.
func nameSuffix(name string) string {
	if name == "" {
		return ""
	}
	for _, c := range []byte(name) {
		if !ascii.IsWord(c) && c != '-' && c != '.' {
			return ""
		}
	}
	return "." + name
}
