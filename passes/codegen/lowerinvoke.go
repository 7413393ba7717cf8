package codegen

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

// LowerInvoke is for a target on which nothing unwinds.
func LowerInvoke() *passes.Pass {
	return &passes.Pass{
		Name: "lowerinvoke", Class: "LowerInvokePass", Scope: passes.FunctionScope, Fidelity: passes.SameResult, Required: true,
		Purpose: "Turns each invoke into a plain call, since nothing can throw on this target.",
		OnFunc: func(r *passes.Run, f *ir.Func) {
			for b := range f.Blocks() {
				if end := b.Terminator(); end.Op == ir.Invoke {
					r.Remark(passes.Applied, "lowerinvoke.call", passes.Line("line", end), passes.Block("handler", end.UnwindDest()))
					transform.ChangeToCall(end)
				}
			}
		},
	}
}
