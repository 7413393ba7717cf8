package regalloc

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
)

// coalesce makes one register of the two of a copy if they are never live together, inner loops first.
func coalesce(r *passes.Run, f *mir.Func) {
	requireNoPhis(r, f)
	flow, notes := f.Flow(), code.NotesOf(r, f)
	live := findRanges(f)
	copies := slices.DeleteFunc(slices.Clone(live.instrs), func(in *mir.Instr) bool {
		if in.Op != mir.Copy {
			return true
		}
		to, from := in.Operands[0], in.Operands[1]
		return !to.Reg.IsVirtual() || to.Reg.Class != from.Reg.Class || to.SubReg != "" || from.SubReg != ""
	})
	slices.SortStableFunc(copies, func(a, b *mir.Instr) int { return flow.LoopDepth(b.Block()) - flow.LoopDepth(a.Block()) })
	into := make([]*mir.Reg, f.RegLimit())
	leader := func(reg *mir.Reg) *mir.Reg {
		for into[reg.Number] != nil {
			reg = into[reg.Number]
		}
		return reg
	}
	joined := 0
	for _, in := range copies {
		kept, gone := live.of(leader(in.Operands[0].Reg)), live.of(leader(in.Operands[1].Reg))
		if kept != gone && kept.overlaps(gone) {
			continue
		}
		in.Erase()
		if joined++; kept == gone {
			continue
		}
		if kept.uses < gone.uses {
			kept, gone = gone, kept
		}
		into[gone.reg.Number], kept.uses = kept.reg, kept.uses+gone.uses
		kept.absorb(gone)
		// A phi stands best for all that flows into it.
		if have, other := notes.Values[kept.reg], notes.Values[gone.reg]; have == nil || ir.InstrOf(have, ir.Phi) == nil && ir.InstrOf(other, ir.Phi) != nil {
			notes.Values[kept.reg] = other
		}
	}
	for in := range f.Instrs() {
		for i := range in.Operands {
			if o := &in.Operands[i]; o.Reg.IsVirtual() {
				o.Reg = leader(o.Reg)
			}
		}
	}
	if len(copies) > 0 {
		r.Remark(passes.Applied, "register-coalescer.joined", passes.Count("joined", joined, ""), passes.Count("copies", len(copies), ""))
	}
}
