package emit

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/isa"
)

// farthestHazard is the most instructions that any hazard reaches over.
const farthestHazard = 5

// drainVector is the operand of S_WAITCNT_DEPCTR that waits for the results of all vector arithmetic.
const drainVector = 0xfff

func avoidHazards(r *passes.Run, f *mir.Func) {
	requirePhysical(r, f)
	info := gcn.Info(f)
	for in := range f.Instrs() {
		if described := gcn.Describe(in.Op); info.Generation == 11 && described != nil && described.Is("transcendental") {
			code.Emit(mir.After(in).For(in, "to let its result arrive"), "S_WAITCNT_DEPCTR", mir.Imm(drainVector))
		}
	}
	if info.Generation != 9 {
		return
	}
	for _, b := range f.Blocks {
		for in := range b.Instrs() {
			pause(info, in.Prev(), in)
		}
		if b.FirstTerminator() == nil {
			pause(info, b.Last(), nil)
		}
	}
}

// pause puts an s_nop after prev if next, or the end of the block, is too near to an earlier instruction.
func pause(info *gcn.FuncInfo, prev, next *mir.Instr) {
	var cause *mir.Instr
	missing := 0
	for in, between := prev, 0; in != nil && between < farthestHazard && !in.Op.Is(mir.Terminator); in = in.Prev() {
		if gap := gapNeeded(info, in, next) - between; gap > missing {
			cause, missing = in, gap
		}
		if in.Op.Name == "S_NOP" {
			between += int(in.Operands[0].Imm)
		}
		if in.Op != mir.ImplicitDef && in.Op != mir.InlineAsm {
			between++
		}
	}
	if missing > 0 {
		code.Emit(mir.After(prev).For(cause, "to give it time"), "S_NOP", mir.Imm(int64(missing-1)))
	}
}

// gapNeeded is how many instructions generation 9 needs between two. A nil second is the end of the block.
func gapNeeded(info *gcn.FuncInfo, first, second *mir.Instr) (gap int) {
	leaves := second == nil || second.Op.Is(mir.Terminator|mir.IsCall)
	names := func(r gcn.Reg, defines bool) bool {
		return !leaves && slices.ContainsFunc(second.Operands, func(o mir.Operand) bool { return o.IsDef() == defines && r.Overlaps(gcn.Phys(o.Reg)) })
	}
	for _, o := range code.Explicit(first) {
		switch r := gcn.Phys(o.Reg); {
		case r == gcn.NoReg:
		case o.IsDef() && unitOf(first) == isa.Vector && !r.IsVector():
			// An SGPR that the vector unit wrote is slow to arrive as an address or as the number of a lane.
			if leaves && (r == info.SP || r == info.FP) || names(r, false) && (isVectorMemory(second) || second.Op == mir.InlineAsm) {
				return 5
			}
			if names(r, false) && (second.Op.Name == "V_READLANE_B32" || strings.HasPrefix(second.Op.Name, "V_DIV_FMAS")) {
				gap = 4
			}
		case !o.IsDef() && first.Op.Is(mir.MayStore) && r.IsVector() && r.Width() > 2 && (leaves || names(r, true)):
			// A wide store reads its data late.
			gap = 1
		case info.XNACK && !leaves && replayedTogether(first, second) && names(r, !o.IsDef()):
			gap = 1
		}
	}
	return gap
}

// replayedTogether reports whether two accesses are in one unbroken run. After a page fault the whole run
// is repeated, so none of it may overwrite an address that another needs.
func replayedTogether(first, second *mir.Instr) bool {
	for in := first; in != second.Next(); in = in.Next() {
		if isVectorMemory(in) != isVectorMemory(first) || !isVectorMemory(in) && unitOf(in) != isa.ScalarMemory {
			return false
		}
	}
	return true
}
