package prepare

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// lowerAllocaPass casts each alloca to local memory and back. That changes no address,
// and tells infer-address-spaces where the variable is.
func lowerAllocaPass() *passes.Pass {
	return &passes.Pass{
		Name: "nvptx-lower-alloca", Class: "NVPTXLowerAlloca", Scope: passes.FunctionScope, Fidelity: passes.SameResult,
		Purpose: "Says that each variable on the stack is in local memory, by casting its address there and back.",
		OnFunc: func(r *passes.Run, f *ir.Func) {
			for in := range f.Instrs() {
				if in.Op == ir.Alloca && in.Type().AddrSpace == ptx.Generic && !in.Has(ir.SwiftError) {
					lowerAlloca(r, in)
				}
			}
		},
	}
}

func lowerAlloca(r *passes.Run, alloca *ir.Instr) {
	uses, b := alloca.Uses(), inventedAt(alloca.Next(), alloca, "to say that it is in local memory")
	generic := b.Cast(ir.AddrSpaceCast, b.Cast(ir.AddrSpaceCast, alloca, r.Module.PtrType(ptx.Local), ""), alloca.Type(), "")
	for _, use := range uses {
		switch in := use.User; {
		case in.Has(ir.Volatile):
		case in.Op == ir.Load, in.Op == ir.Store && use.Index == 1, in.Op == ir.GetElementPtr, in.Op == ir.BitCast:
			use.Set(generic)
		}
	}
	r.Remark(passes.Applied, "nvptx-lower-alloca.cast", passes.Value("value", alloca), passes.Count("uses", generic.NumUses(), "use"))
}

func allocaHoistingPass() *passes.Pass {
	return &passes.Pass{
		Name: "alloca-hoisting", Class: "NVPTXAllocaHoisting", Scope: passes.FunctionScope, Fidelity: passes.SameResult, Required: true,
		Purpose: "Moves each alloca of a constant size to the entry block, where it gets a fixed place in the frame.",
		OnFunc: func(r *passes.Run, f *ir.Func) {
			for in := range f.Instrs() {
				if in.Op == ir.Alloca && in.Block() != f.Entry() && ir.IntOf(in.Operand(0)) != nil {
					r.Remark(passes.Applied, "alloca-hoisting.hoisted", passes.Value("value", in), passes.Block("block", in.Block()))
					in.InsertBefore(f.Entry().Terminator())
				}
			}
		},
	}
}

// addressSpaces has what CUDA promises: the host can only give a kernel pointers to global memory.
func addressSpaces(r *passes.Run) codegen.AddressSpaces {
	module, cuda := ptx.NewInterface(r.Module), !subtarget(r).OpenCL
	return codegen.AddressSpaces{
		Assumed: func(v ir.Local) uint32 {
			fromHost := false
			switch v := v.(type) {
			case *ir.Param:
				fromHost = !v.Attrs().Has("byval") && !v.Attrs().Has("swifterror")
			case *ir.Instr:
				if v.Op == ir.Alloca && !v.Has(ir.SwiftError) {
					return ptx.Local
				}
				fromHost = v.Op == ir.Load && v.Address().Type().AddrSpace == ptx.Param
			}
			if fromHost && cuda && module.IsKernel(v.Func()) {
				return ptx.Global
			}
			return ptx.Generic
		},
		Allows: func(access ir.Use, space uint32) bool {
			in := access.User
			if in.Op == ir.Call && !ir.IsZero(in.Operand(3)) {
				return false // LLVM leaves a volatile copy as it is.
			}
			plain := in.Op == ir.Call || in.Atomic().Ordering == ir.NotAtomic
			switch space {
			case ptx.Global, ptx.Shared, ptx.SharedCluster:
				return true
			case ptx.Local:
				return plain
			case ptx.Const, ptx.Param:
				return plain && (in.Op == ir.Load || in.Op == ir.Call && access.Index == 1)
			}
			return false
		},
		Name: func(space uint32) string {
			word, _ := ptx.StateSpace(space)
			return strings.TrimPrefix(word, ".")
		},
	}
}
