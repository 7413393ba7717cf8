package refine

import (
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
)

// PseudosPass begins the codes of the remarks that Pseudos makes.
const PseudosPass = "spirv-expand-pseudos"

// Pseudos leaves only instructions that SPIR-V has.
func Pseudos(run *passes.Run, f *mir.Func) {
	for _, in := range instrinfo.ResolveCopies(f) {
		run.Remark(passes.Applied, PseudosPass+".copy", passes.Named("pseudo", in, in.Op.Name), passes.Line("line", in))
	}
	for in := range f.Instrs() {
		pseudo, before := in.Op.Name, in.Prev()
		if !instrinfo.ExpandPseudo(in) || !run.Recording() {
			continue
		}
		var made []passes.Arg
		for at := in; at != before; at = at.Prev() {
			made = append([]passes.Arg{passes.Code("", at.Op.Name)}, made...)
		}
		run.Remark(passes.Applied, PseudosPass+".expanded", passes.Named("pseudo", in, pseudo), passes.Line("line", in), passes.List("made", made...))
	}
}
