package coro

// coro-cleanup lowers the intrinsics that were kept so that coro-elide could find a frame's
// allocation, and then tidies each function that it changed with simplifycfg.
//
//	%need = call i1 @llvm.coro.alloc(token %id)          =>   true
//	%h = call ptr @llvm.coro.begin(token %id, ptr %m)    =>   %m

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/scalar"
)

func cleanupPass() *passes.Pass {
	return &passes.Pass{
		// The lowering is LLVM's, but the simplifycfg that ends it is ours.
		Name: "coro-cleanup", Class: "CoroCleanupPass", Scope: passes.ModuleScope, Fidelity: passes.OwnChoices, Required: true,
		Purpose: "Lowers the coroutine intrinsics that remain after splitting, and simplifies the control flow.",
		OnModule: func(r *passes.Run) {
			if !hasIntrinsics(r.Module) {
				return
			}
			for _, f := range r.Module.Funcs() {
				if f.HasBody() {
					cleanUp(r, f)
				}
			}
		},
	}
}

func cleanUp(r *passes.Run, f *ir.Func) {
	r.Enter(f)
	lowered := 0
	for in := range f.Instrs() {
		if with := finalForm(r, in); with != nil {
			in.ReplaceWith(with)
			lowered++
		}
	}
	if lowered == 0 {
		return
	}
	r.Remark(passes.Applied, "coro-cleanup.lowered", passes.Count("calls", lowered, "call"))
	if !f.HasAttr("optnone") {
		quiet := &passes.Run{Module: r.Module}
		quiet.Enter(f)
		scalar.SimplifyCFG().OnFunc(quiet, f)
	}
}

// finalForm is what stands for an intrinsic's call from now on, or nil if in stays.
func finalForm(r *passes.Run, in *ir.Instr) ir.Value {
	m, f := r.Module, in.Func()
	switch in.Intrinsic() {
	case coroBegin, coroBeginCustom, coroFree:
		if in.Operand(1) == in { // only in unreachable code
			return m.Poison(in.Type())
		}
		return in.Operand(1)
	case coroAlloc:
		r.Remark(passes.Fact, "coro-cleanup.heap", passes.Line("line", in))
		return m.Bool(true)
	case coroID, coroIDRetcon, coroIDRetconOnce, coroIDAsync, coroAsyncResume:
		return m.Zero(in.Type())
	case coroSubfn:
		part := constantOperand(r, in, 1, "index")
		if part > destroyPart {
			r.Fail(in, "the index of %s must be 0 or 1", coroSubfn)
		}
		b, i32 := ir.Before(in).For(in, "to load the function from the frame in its place"), m.IntType(32)
		header := m.StructType([]*ir.Type{m.Ptr(), m.Ptr()}, false)
		return b.Load(m.Ptr(), folded(b.GEP(ir.InBounds, header, "", in.Operand(0), m.Int(i32, 0), m.Int(i32, int64(part)))), "")
	case coroSuspendRet, coroIsInRamp:
		// A coroutine that nothing refers to was never split, and can never run.
		if f.HasAttr(presplit) && f.Global().Linkage.IsLocal() {
			return m.Poison(in.Type())
		}
	case coroSizeReplace:
		setContextSize(asyncPointer(r, in, 0), contextSize(asyncPointer(r, in, 1)))
		return m.Poison(in.Type())
	}
	return nil
}
