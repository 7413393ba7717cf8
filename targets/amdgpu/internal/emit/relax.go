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

type relaxation struct {
	run   *passes.Run
	f     *mir.Func
	pairs *spill.Pairs
	// local has the branches that were made here, and that pass only a few instructions.
	local map[*mir.Instr]bool
	// next and prev are the order of the text while blocks are being added.
	next, prev map[*mir.Block]*mir.Block
}

func relaxBranches(r *passes.Run, f *mir.Func) {
	requirePhysical(r, f)
	bits := min(max(r.Target.Flag(gcn.FlagBranchBits, 16), 1), 16)
	recorder := picture.Begin(r, f)
	x := &relaxation{run: r, f: f, pairs: spill.NewPairs(r, f, recorder), local: map[*mir.Instr]bool{}}
	for x.round(4 << (bits - 1)) {
	}
	// A kernel that had no stack before it borrowed a pair now has a prologue, with copies.
	expandPseudos(r, f)
	recorder.FinishFrame(false)
}

// round lengthens the branches that are out of reach, and reports whether there were any. That may put others out of reach.
func (x *relaxation) round(reach int) bool {
	f := x.f
	starts, at := make([]int, f.BlockLimit()), 0
	var branches []*mir.Instr
	var places []int
	for _, b := range f.Blocks {
		starts[b.Number] = at
		for in := b.First(); in != nil; in = in.Next() {
			if at += mostBytes(in); in.Op.Is(mir.Branch) && !x.local[in] {
				branches, places = append(branches, in), append(places, at)
			}
		}
	}
	var far []*mir.Instr
	var distances []int
	for i, branch := range branches {
		offset := starts[branch.Operands[0].Block.Number] - places[i]
		if distance := max(offset, -offset); distance >= reach {
			far, distances = append(far, branch), append(distances, distance)
		}
	}
	if far == nil {
		return false
	}
	x.next, x.prev = map[*mir.Block]*mir.Block{}, map[*mir.Block]*mir.Block{}
	for i, b := range f.Blocks[1:] {
		x.link(f.Blocks[i], b)
	}
	for i, branch := range far {
		x.run.Remark(passes.Applied, "branch-relaxation.far", passes.Line("line", branch),
			passes.Bytes("distance", uint64(distances[i])), passes.Bytes("reach", uint64(reach)))
		x.lengthen(branch)
	}
	for i := range f.Blocks[1:] {
		f.Blocks[i+1] = x.next[f.Blocks[i]]
	}
	return true
}

func (x *relaxation) link(first, second *mir.Block) { x.next[first], x.prev[second] = second, first }

// blockBefore makes an empty block that leads only to target, and puts it after another.
func (x *relaxation) blockBefore(target, after *mir.Block, cause *mir.Instr) *mir.Block {
	b := target.Parent().NewBlock("", cause.Origin())
	x.link(b, x.next[after])
	x.link(after, b)
	b.AddSucc(target)
	b.LiveIns = slices.Clone(target.LiveIns)
	return b
}

func (x *relaxation) lengthen(branch *mir.Instr) {
	const reason = "to reach its target"
	from, target, f := branch.Block(), branch.Operands[0].Block, branch.Parent()
	if jump := branch.Next(); jump != nil {
		other := jump.Operands[0].Block
		rest := x.blockBefore(other, from, jump)
		rest.Insert(jump, nil)
		from.RemoveSucc(other)
		from.AddSucc(rest)
	}
	conditional := !branch.Op.Is(mir.Barrier)
	if conditional {
		branch.Op, branch.Operands[0].Block, x.local[branch] = opposite(branch.Op), x.next[from], true
	}
	far := x.blockBefore(target, from, branch)
	from.RemoveSucc(target)
	from.AddSucc(far)
	build := mir.AtEnd(far).For(branch, reason)
	if !conditional {
		branch.Erase()
	}
	jump := code.Emit(build, "S_SETPC_B64")
	pair := x.pairs.FreeAt(jump)
	// Like the allocator, this keeps to the SGPRs of the budget and leaves VCC alone.
	if pair == gcn.NoReg || pair == gcn.VCC {
		pair = pairToBorrow(f)
		before := x.prev[target]
		landing := x.blockBefore(target, before, jump)
		if last := before.Last(); last == nil || !last.Op.Is(mir.Barrier) {
			x.local[code.Emit(mir.AtEnd(before).For(jump, "to pass the block in which it lands"), "S_BRANCH", mir.Label(target))] = true
		}
		x.pairs.Borrow(jump, landing, pair)
		far.RemoveSucc(target)
		far.AddSucc(landing)
		target = landing
		x.run.Remark(passes.Applied, "branch-relaxation.borrowed", passes.Line("line", jump), passes.Code("pair", pair.Asm()))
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
