// Package frame lays out a function's local depot: the one array of local memory that holds all its stack objects.
package frame

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// stackAlign is what a depot is rounded up to if more is allocated behind it at run time.
const stackAlign = 8

// Pass is nvptx-prolog-epilog. Every frame index must be followed by an immediate offset,
// except in a lifetime marker or a debug value.
func Pass() *passes.Pass {
	return &passes.Pass{
		Name: "nvptx-prolog-epilog", Class: "NVPTXPrologEpilogPass", Scope: passes.ModuleScope, Phase: passes.OnMachine, Fidelity: passes.SameResult, Required: true,
		Purpose: "Gives each stack object its offset in the local depot, and puts the offsets in place of the frame indices.",
		OnModule: func(r *passes.Run) {
			for i, f := range r.Machine.Funcs {
				r.Enter(f.IR)
				var align uint64
				if slices.ContainsFunc(f.Frame.Objects, func(o *mir.FrameObject) bool { return o.Kind == mir.VariableSized }) {
					align = stackAlign
				}
				codegen.LayOutFrame(r, f, align, "__local_depot"+strconv.Itoa(i))
				replaceFrameIndices(f)
			}
		},
	}
}

func replaceFrameIndices(f *mir.Func) {
	base := mir.Use(f.Module().Physical(ptx.VRFrame))
	for in := range f.Instrs() {
		for i, o := range in.Operands {
			if o.Kind != mir.FrameOperand {
				continue
			}
			switch offset := o.Slot.Offset + o.Imm; in.Op {
			case mir.LifetimeStart, mir.LifetimeEnd:
				in.Erase()
			case mir.DbgValue:
				in.Operands[i] = base
				codegen.OffsetDebugValue(in, offset)
			default:
				if in.Operands[i] = base; o.TargetFlags == ptx.LocalAddress {
					in.Operands[i].Reg = f.Module().Physical(ptx.VRFrameLocal)
				}
				in.Operands[i+1].Imm += offset
				in.Operands[i+1].Slot = o.Slot
			}
		}
	}
}
