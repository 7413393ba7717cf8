package codegen

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

// UnreachableBlockElim deletes the blocks that the entry does not reach. It folds no branches.
func UnreachableBlockElim() *passes.Pass {
	return &passes.Pass{
		Name: "unreachableblockelim", Class: "UnreachableBlockElimPass", Scope: passes.FunctionScope, Fidelity: passes.SameResult, Required: true,
		Purpose: "Deletes the blocks that nothing leads to, so that no code or memory is made for them.",
		OnFunc: func(r *passes.Run, f *ir.Func) {
			var dead []*ir.Block
			for b := range f.Blocks() {
				if f.Dominators().Reachable(b) {
					continue
				}
				dead = append(dead, b)
				r.Remark(passes.Applied, "unreachableblockelim.deleted", passes.Block("block", b))
				for in := range b.Instrs() {
					if in.Op == ir.Alloca {
						RemarkOn(r, in, "unreachableblockelim.alloca", passes.Block("block", b))
					}
				}
			}
			transform.DeleteDeadBlocks(dead...)
		},
	}
}
