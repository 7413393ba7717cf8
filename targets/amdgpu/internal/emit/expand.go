// Package emit takes AMDGPU code whose registers and frame are fixed to assembly text.
package emit

import (
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// Passes are in the order in which they run.
func Passes() []*passes.Pass {
	return []*passes.Pass{
		code.MachinePass("postrapseudos", "Post-RA pseudo instruction expansion pass",
			"Turns copies into moves, and the pseudo-instructions of spills into v_writelane and v_readlane.", expandPseudos),
		code.MachinePass("branch-folder", "Control Flow Optimizer",
			"Deletes the jumps that lead to the very next block.", foldBranches),
		code.MachinePass("branch-relaxation", "Branch relaxation pass",
			"Turns a branch that cannot reach its target into a jump through a pair of SGPRs, which it borrows if none is free.", relaxBranches),
		code.MachinePass("si-insert-waitcnts", "SI insert wait instructions",
			"Makes the wave wait for each load before it touches the registers that the load writes.", insertWaits),
		code.MachinePass("post-RA-hazard-rec", "Post RA hazard recognizer",
			"Separates the instructions that the hardware must not run straight after each other.", avoidHazards),
		printerPass(),
	}
}

func requirePhysical(r *passes.Run, f *mir.Func) {
	for in := range f.Instrs() {
		if slices.ContainsFunc(in.Operands, func(o mir.Operand) bool { return o.Reg.IsVirtual() || o.Kind == mir.FrameOperand }) {
			r.Unsupported(in, "order of passes: the register allocators and prologepilog must come first")
		}
	}
}

func expandPseudos(r *passes.Run, f *mir.Func) {
	requirePhysical(r, f)
	for in := range f.Instrs() {
		switch in.Op.Name {
		case mir.Copy.Name:
			expandCopy(in)
		case "SI_SPILL_S32_TO_VGPR":
			in.Op = gcn.Op("V_WRITELANE_B32")
		case "SI_RESTORE_S32_FROM_VGPR":
			in.Op = gcn.Op("V_READLANE_B32")
		}
	}
}

func expandCopy(in *mir.Instr) {
	f, to, from := in.Parent(), gcn.Phys(in.Operands[0].Reg), gcn.Phys(in.Operands[1].Reg)
	name, step := "V_MOV_B32_e32", 1
	if !to.IsVector() {
		if name = "S_MOV_B32"; (to.Unit()|from.Unit()|to.Width())%2 == 0 {
			name, step = "S_MOV_B64", 2
		}
	}
	build := mir.Before(in)
	build.Flags = in.Flags
	var last *mir.Instr
	for done := 0; done < to.Width(); done += step {
		// If the two overlap, no word may be overwritten before it is read.
		at := done
		if to.Unit() > from.Unit() && to.Overlaps(from) {
			at = to.Width() - step - done
		}
		last = code.Emit(build, name, mir.Def(to.Slice(at, step).In(f)), mir.Use(from.Slice(at, step).In(f)))
	}
	in.ReplaceWith(last)
}

// opposite is the branch that is taken exactly when another is not.
func opposite(op *mir.Opcode) *mir.Opcode {
	names := []string{"S_CBRANCH_SCC0", "S_CBRANCH_SCC1", "S_CBRANCH_EXECZ", "S_CBRANCH_EXECNZ"}
	return gcn.Op(names[slices.Index(names, op.Name)^1])
}

func foldBranches(_ *passes.Run, f *mir.Func) {
	for i, next := range f.Blocks[1:] {
		jump := f.Blocks[i].Last()
		if jump == nil || jump.Op.Name != "S_BRANCH" {
			continue
		}
		if branch := jump.Prev(); branch != nil && branch.Op.Name == "S_CBRANCH_SCC1" && branch.Operands[0].Block == next {
			branch.Op, branch.Operands[0], jump.Operands[0] = opposite(branch.Op), jump.Operands[0], branch.Operands[0]
		}
		if jump.Operands[0].Block == next {
			jump.Erase()
		}
	}
}
