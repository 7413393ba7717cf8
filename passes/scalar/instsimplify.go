package scalar

// instsimplify replaces an instruction with a constant or with a value that exists already, and
// deletes what is dead. It adds no instruction and leaves the graph alone.
//
//	%a = add i32 %x, 0
//	%b = sub i32 %a, %x   =>   ret i32 0
//	ret i32 %b

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

func instSimplifyPass() *passes.Pass {
	return &passes.Pass{
		Name: "instsimplify", Class: "InstSimplifyPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Replaces instructions with constants or with values that exist already.",
		OnFunc:  onFunc(instSimplify),
	}
}

func instSimplify(j *job) {
	dom := j.f.Dominators()
	var pending worklist[*ir.Instr]
	for _, b := range j.f.ReversePostorder() {
		pending.push(slices.Collect(b.Instrs())...)
	}
	for in := range pending.drain {
		if in.Block() == nil || !dom.Reachable(in.Block()) || j.sweep(in, "instsimplify.dead") {
			continue
		}
		users, operands := in.Users(), in.Operands()
		if j.simplified(in, dom, "instsimplify.replaced") {
			pending.push(users...)
			for _, operand := range operands {
				j.sweep(operand, "instsimplify.dead")
			}
		}
	}
}
