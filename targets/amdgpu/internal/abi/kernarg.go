// Package abi says where an AMDGPU function finds its inputs: the arguments of a kernel, what the
// hardware leaves in registers, and the addresses of local memory.
package abi

import (
	"strconv"

	"github.com/passlens/passlens/ir"
)

// The address spaces.
const (
	Flat     = 0
	Global   = 1
	Local    = 3
	Constant = 4
	Private  = 5
)

// Kernarg is the layout of the memory that holds a kernel's arguments.
type Kernarg struct {
	// Args has one entry for each parameter.
	Args []KernelArg
	// Hidden is where the arguments that the runtime adds begin. There are none if that is at or past Size.
	Hidden, Size, Align uint64
}

// KernelArg is the place of one argument.
type KernelArg struct {
	Offset, Size uint64
	// ByRef says that the parameter points at the argument, and is not its value.
	ByRef bool
}

// KernargOf lays a kernel's arguments out.
func KernargOf(f *ir.Func) Kernarg {
	layout, k := f.Module().DataLayout, Kernarg{Align: 4}
	for _, param := range f.Params() {
		t := param.Type()
		byref, isRef := param.Attrs().Get("byref")
		if isRef {
			t = byref.Type
		}
		align := layout.Align(t)
		if given, ok := param.Attrs().Get("align"); ok && isRef {
			align = given.Int
		}
		arg := KernelArg{ir.AlignUp(k.Size, align), layout.Size(t), isRef}
		k.Args, k.Size, k.Align = append(k.Args, arg), arg.Offset+arg.Size, max(k.Align, align)
	}
	hidden := uint64(256)
	if given, ok := f.Attrs().Fn.GetQuoted("amdgpu-implicitarg-num-bytes"); ok {
		hidden, _ = strconv.ParseUint(given.Text, 0, 32)
	}
	if k.Hidden = ir.AlignUp(k.Size, 8); hidden > 0 && !Declines(f, "implicitarg-ptr") {
		k.Size, k.Align = k.Hidden+hidden, max(k.Align, 8)
	}
	k.Size = ir.AlignUp(k.Size, 4)
	return k
}

// Declines reports whether f promises, by an attribute "amdgpu-no-...", not to need an input.
func Declines(f *ir.Func, input string) bool {
	_, ok := f.Attrs().Fn.GetQuoted("amdgpu-no-" + input)
	return ok
}
