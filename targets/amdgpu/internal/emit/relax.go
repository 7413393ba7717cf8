package emit

// A branch holds its distance in 16 bits, counted in words. One that may be out of reach becomes
//
//	s_getpc_b64 s[N:N+1]; s_add_u32 and s_addc_u32 of the distance; s_setpc_b64 s[N:N+1]
//
// in a block of its own. If no pair is free there, one is spilled, and a new block in front of the
// target restores it.

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/picture"
	"github.com/passlens/passlens/targets/amdgpu/internal/spill"
)

// The target flags of the two halves of the distance to a block.
const (
	distanceLow  = "amdgpu-long-branch-lo"
	distanceHigh = "amdgpu-long-branch-hi"
)

// mostBytes bounds an instruction's size, with a constant and with the wait and the pause that may be put in front of it.
func mostBytes(in *mir.Instr) int {
	const longest, padding = 12, 8
	switch {
	case in.Op == mir.ImplicitDef:
		return 0
	case in.Op == mir.InlineAsm:
		return padding + 20*(1+strings.Count(in.Operands[0].Text, "\n"))
	case in.Op.Name == "SI_PC_ADD_REL_OFFSET":
		return padding + 32
	case in.Op.Is(mir.Branch):
		return padding + 4
	}
	return padding + longest
}

func relaxBranches(r *passes.Run, f *mir.Func) {
	requirePhysical(r, f)
	bits := min(max(r.Target.Flag(gcn.FlagBranchBits, 16), 1), 16)
	reach, recorder := 4<<(bits-1), picture.Begin(r, f)
	// local has the branches that were made here, and that pass only a few instructions.
	local := map[*mir.Instr]bool{}
	for changed := true; changed; {
		changed = false
		starts, at := make([]int, f.BlockLimit()), 0
		var branches []*mir.Instr
		var places []int
		for _, b := range f.Blocks {
			starts[b.Number] = at
			for in := range b.Instrs() {
				if at += mostBytes(in); in.Op.Is(mir.Branch) && !local[in] {
					branches, places = append(branches, in), append(places, at)
				}
			}
		}
		distances := make([]int, len(branches))
		for i, branch := range branches {
			distances[i] = starts[branch.Operands[0].Block.Number] - places[i]
		}
		for i, branch := range branches {
			if distance := max(distances[i], -distances[i]); distance >= reach {
				r.Remark(passes.Applied, "branch-relaxation.far", passes.Line("line", branch),
					passes.Bytes("distance", uint64(distance)), passes.Bytes("reach", uint64(reach)))
				lengthen(r, recorder, branch, local)
				changed = true
			}
		}
	}
	// A kernel that had no stack before it borrowed a pair now has a prologue, with copies.
	expandPseudos(r, f)
	recorder.FinishFrame(false)
}

func following(b *mir.Block) *mir.Block {
	blocks := b.Parent().Blocks
	return blocks[slices.Index(blocks, b)+1]
}

// blockBefore makes an empty block that leads only to target, and puts it after another.
func blockBefore(target, after *mir.Block, cause *mir.Instr) *mir.Block {
	b := target.Parent().NewBlock("", cause.Origin())
	b.MoveAfter(after)
	b.AddSucc(target)
	b.LiveIns = slices.Clone(target.LiveIns)
	return b
}

func lengthen(r *passes.Run, recorder *picture.Recorder, branch *mir.Instr, local map[*mir.Instr]bool) {
	const reason = "to reach its target"
	from, target, f := branch.Block(), branch.Operands[0].Block, branch.Parent()
	if jump := branch.Next(); jump != nil {
		other := jump.Operands[0].Block
		rest := blockBefore(other, from, jump)
		rest.Insert(jump, nil)
		from.RemoveSucc(other)
		from.AddSucc(rest)
	}
	conditional := !branch.Op.Is(mir.Barrier)
	if conditional {
		branch.Op, branch.Operands[0].Block, local[branch] = opposite(branch.Op), following(from), true
	}
	far := blockBefore(target, from, branch)
	from.RemoveSucc(target)
	from.AddSucc(far)
	build := mir.AtEnd(far).For(branch, reason)
	if !conditional {
		branch.Erase()
	}
	jump := code.Emit(build, "S_SETPC_B64")
	pair := spill.FreePairAt(r, jump)
	// Like the allocator, this keeps to the SGPRs of the budget and leaves VCC alone.
	if pair == gcn.NoReg || pair == gcn.VCC {
		pair = pairToBorrow(f)
		before := f.Blocks[slices.Index(f.Blocks, target)-1]
		landing := blockBefore(target, before, jump)
		if last := before.Last(); last == nil || !last.Op.Is(mir.Barrier) {
			local[code.Emit(mir.AtEnd(before).For(jump, "to pass the block in which it lands"), "S_BRANCH", mir.Label(target))] = true
		}
		spill.BorrowPair(r, recorder, jump, landing, pair)
		far.RemoveSucc(target)
		far.AddSucc(landing)
		target = landing
		r.Remark(passes.Applied, "branch-relaxation.borrowed", passes.Line("line", jump), passes.Code("pair", pair.Asm()))
	}
	build.MoveTo(far, jump)
	code.Emit(build, "S_GETPC_B64", mir.Def(pair.In(f)))
	for i, name := range []string{"S_ADD_U32", "S_ADDC_U32"} {
		half, distance := pair.Part(i).In(f), mir.Label(target)
		distance.TargetFlags = []string{distanceLow, distanceHigh}[i]
		code.Emit(build, name, mir.Def(half), mir.Use(half), distance)
	}
	jump.Operands = []mir.Operand{mir.Use(pair.In(f))}
}

// pairToBorrow is the first that the spill's own code does not need.
func pairToBorrow(f *mir.Func) gcn.Reg {
	pair := gcn.Tuple(gcn.Scalar, 0, 2)
	for pair.Overlaps(gcn.Info(f).Resource) {
		pair = gcn.Tuple(gcn.Scalar, pair.Index()+2, 2)
	}
	return pair
}
