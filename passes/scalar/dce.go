package scalar

// dce deletes each instruction that has no use and no effect, and then those that only it used.
// It leaves the graph alone, and cannot see that values which only use each other are dead.
//
//	%a = add i32 %x, 1
//	%b = mul i32 %a, 2   =>   ret i32 %x
//	ret i32 %x

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

func dcePass() *passes.Pass {
	return &passes.Pass{
		Name: "dce", Class: "DCEPass", Scope: passes.FunctionScope, Fidelity: passes.SameResult,
		Purpose: "Deletes instructions that have no use and no effect.",
		OnFunc:  onFunc(dce),
	}
}

func dce(j *job) {
	var freed worklist[*ir.Instr]
	erase := func(in *ir.Instr, code string) {
		j.applied(code, j.value("value", in))
		operands := in.Operands()
		transform.Erase(in)
		for _, operand := range operands {
			if def, ok := operand.(*ir.Instr); ok && transform.IsTriviallyDead(def) {
				freed.push(def)
			}
		}
	}
	for in := range j.f.Instrs() {
		if transform.IsTriviallyDead(in) {
			erase(in, "dce.unused")
		}
	}
	for in := range freed.drain {
		if in.Block() != nil {
			erase(in, "dce.freed")
		}
	}
	if !j.Recording() {
		return
	}
	for in := range j.f.Instrs() {
		if in.NumUses() == 0 && !in.Type().IsVoid() && !in.Op.IsEHPad() {
			j.missed("dce.has-effect", j.value("value", in), passes.Words("effect", effectOf(in)))
		}
	}
}

// effectOf completes "it ..." for an instruction that must run even if its result is not used.
func effectOf(in *ir.Instr) string {
	switch {
	case in.Has(ir.Volatile):
		return "is volatile"
	case in.Atomic().Ordering != ir.NotAtomic:
		return "is atomic, and so orders other accesses"
	case in.MayWrite():
		return "may write to memory"
	case in.MayThrow():
		return "may throw an exception"
	case in.Op.IsTerminator():
		return "decides where control goes"
	}
	return "may never return"
}
