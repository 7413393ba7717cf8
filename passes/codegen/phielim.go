package codegen

import (
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
)

// PhiElimination takes a function out of SSA form.
//
// Each phi gets a register of its own, which every predecessor writes last thing and which only the
// phi's block reads, first thing. So phis that swap values, or whose result is still needed on
// another edge, need no care, and no edge is split. This is method I of Sreedhar and others,
// "Translating Out of Static Single Assignment Form" (1999).
//
//	bb.2: %3 = PHI %1, %bb.0, %2, %bb.1      bb.0: %4 = COPY %1    bb.1: %4 = COPY %2    bb.2: %3 = COPY %4
func PhiElimination() *passes.Pass {
	return &passes.Pass{
		Name: "phi-node-elimination", Class: "Eliminate PHI nodes for register allocation",
		Purpose: "Replaces each phi with copies at the ends of its predecessors, since no machine has a phi.",
		Phase:   passes.OnMachine, Scope: passes.FunctionScope, Fidelity: passes.OwnChoices, Required: true,
		OnMachineFunc: eliminatePhis,
	}
}

func eliminatePhis(r *passes.Run, f *mir.Func) {
	f.SSA = false
	// These are by the predecessors' numbers: the last phi that got a copy there, and where copies go.
	served, ends := make([]*mir.Instr, f.BlockLimit()), make([]*mir.Instr, f.BlockLimit())
	for _, b := range f.Blocks {
		ends[b.Number] = b.FirstTerminator()
	}
	for _, b := range f.Blocks {
		for phi := b.First(); phi != nil && phi.Op == mir.Phi; phi = phi.Next() {
			carrier, copies := f.NewReg(phi.Result().Class), 0
			for i := 1; i < len(phi.Operands); i += 2 {
				value, pred := phi.Operands[i], phi.Operands[i+1].Block
				if served[pred.Number] == phi {
					continue
				}
				served[pred.Number], copies = phi, copies+1
				at := mir.At(pred, ends[pred.Number]).For(phi, "to bring it its value from "+pred.String())
				if value.Has(mir.Undef) {
					at.Instr(mir.ImplicitDef, mir.Def(carrier))
				} else {
					at.Instr(mir.Copy, mir.Def(carrier), value)
				}
			}
			r.Remark(passes.Applied, "phi-node-elimination.copied", passes.Named("phi", phi, phi.Result().String()),
				passes.Code("carrier", carrier.String()), passes.Count("count", copies, "predecessor"))
			phi.Op, phi.Operands = mir.Copy, []mir.Operand{phi.Operands[0], mir.Use(carrier)}
			if copies == 0 {
				phi.Op, phi.Operands = mir.ImplicitDef, phi.Operands[:1]
			}
		}
	}
}
