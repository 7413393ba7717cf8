// Package refine has the steps between selection and module analysis: flags become decorations,
// branches are tidied, and pseudo-instructions are expanded.
package refine

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
)

// BranchesPass begins the codes of the remarks that Branches makes.
const BranchesPass = "spirv-cleanup-branches"

// Branches leads branches past blocks that only jump on, joins a block to its only predecessor if that
// jumps to it, and puts each block after those that dominate it, as SPIR-V demands. It never drops a condition.
func Branches(run *passes.Run, f *mir.Func) {
	c := cleaner{run: run, heirs: make([]*mir.Block, f.BlockLimit())}
	order := f.Flow().ReversePostorder()
	// Going backwards, a chain of such blocks is passed in one move.
	for _, b := range slices.Backward(order[1:]) {
		c.bypass(b)
	}
	for _, b := range order {
		for !c.isGone(b) && c.absorbNext(b) {
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, c.isGone)
	c.mendPhis(f)
	c.order(f)
}

type cleaner struct {
	run *passes.Run
	// heirs has, by number, the block that stands for each one that is gone.
	heirs []*mir.Block
}

func (c cleaner) isGone(b *mir.Block) bool { return c.heirs[b.Number] != nil }

func named(name string, b *mir.Block) passes.Arg {
	text := b.String()
	if b.Name != "" {
		text += "." + b.Name
	}
	return passes.Named(name, b, text)
}

// jumpTarget is where b jumps, if that is another block and has no phis. Otherwise it is nil.
func jumpTarget(b *mir.Block) *mir.Block {
	branch, ok := instrinfo.AnalyzeBranch(b)
	if !ok || branch.Condition != nil || branch.True == b || branch.True.First().Op.Is(mir.IsPhi) {
		return nil
	}
	return branch.True
}

func (c cleaner) remove(b, heir *mir.Block) {
	c.heirs[b.Number] = heir
	c.run.Module.Journal.Replace(b, heir)
}

func (c cleaner) bypass(b *mir.Block) {
	target := jumpTarget(b)
	if target == nil || b.First() != b.Last() {
		return
	}
	for _, pred := range slices.Clone(b.Preds()) {
		branch, ok := instrinfo.AnalyzeBranch(pred)
		if !ok {
			c.run.Remark(passes.Missed, BranchesPass+".switch", named("block", b), named("from", pred))
			continue
		}
		for _, arm := range [...]**mir.Block{&branch.True, &branch.False} {
			if *arm == b {
				*arm = target
			}
		}
		if branch.True == branch.False {
			c.run.Remark(passes.Missed, BranchesPass+".same-targets", named("block", b), named("from", pred))
			continue
		}
		c.run.Remark(passes.Applied, BranchesPass+".bypassed", named("block", b), named("from", pred), named("to", target))
		instrinfo.InsertBranch(pred, branch, instrinfo.RemoveBranch(pred))
	}
	if b.NumPreds() == 0 {
		instrinfo.RemoveBranch(b)
		c.remove(b, target)
	}
}

func (c cleaner) absorbNext(b *mir.Block) bool {
	next := jumpTarget(b)
	if next == nil || next.NumPreds() > 1 {
		return false
	}
	c.run.Remark(passes.Applied, BranchesPass+".joined", named("block", next), named("from", b))
	instrinfo.RemoveBranch(b)
	for in := range next.Instrs() {
		b.Insert(in, nil)
	}
	for _, succ := range next.RemoveSuccs() {
		b.AddSucc(succ)
	}
	c.remove(next, b)
	return true
}

// mendPhis makes phis name the blocks that took their predecessors in.
func (c cleaner) mendPhis(f *mir.Func) {
	for _, b := range f.Blocks {
		for phi := b.First(); phi != nil && phi.Op.Is(mir.IsPhi); phi = phi.Next() {
			for i := 2; i < len(phi.Operands); i += 2 {
				from := &phi.Operands[i]
				from.Block = cmp.Or(c.heirs[from.Block.Number], from.Block)
			}
		}
	}
}

// order leaves the blocks as they are if it can.
func (c cleaner) order(f *mir.Func) {
	flow := f.Flow()
	placed := make([]bool, f.BlockLimit())
	for _, b := range f.Blocks {
		if dominator := flow.Idom(b); dominator != nil && !placed[dominator.Number] {
			c.run.Remark(passes.Applied, BranchesPass+".reordered", named("block", b), named("dominator", dominator))
			f.Blocks = flow.ReversePostorder()
			return
		}
		placed[b.Number] = true
	}
}
