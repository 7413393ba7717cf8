// Package refine has the steps between selection and module analysis: flags become decorations,
// branches are tidied, and pseudo-instructions are expanded.
package refine

import (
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
	c := cleaner{run: run, gone: map[*mir.Block]bool{}}
	order := f.Flow().ReversePostorder()
	// Going backwards, a chain of such blocks is passed in one move.
	for _, b := range slices.Backward(order[1:]) {
		c.bypass(b)
	}
	for _, b := range order {
		for !c.gone[b] && c.absorbNext(b) {
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *mir.Block) bool { return c.gone[b] })
	c.order(f)
}

type cleaner struct {
	run  *passes.Run
	gone map[*mir.Block]bool
}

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

func (c cleaner) remove(b, successor *mir.Block) {
	c.gone[b] = true
	c.run.Module.Journal.Replace(b, successor)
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
	if len(b.Preds()) == 0 {
		instrinfo.RemoveBranch(b)
		c.remove(b, target)
	}
}

func (c cleaner) absorbNext(b *mir.Block) bool {
	next := jumpTarget(b)
	if next == nil || len(next.Preds()) > 1 {
		return false
	}
	c.run.Remark(passes.Applied, BranchesPass+".joined", named("block", next), named("from", b))
	instrinfo.RemoveBranch(b)
	for in := range next.Instrs() {
		b.Insert(in, nil)
	}
	for _, succ := range slices.Clone(next.Succs()) {
		next.RemoveSucc(succ)
		b.AddSucc(succ)
		for phi := succ.First(); phi != nil && phi.Op.Is(mir.IsPhi); phi = phi.Next() {
			phi.Operands[slices.Index(phi.Operands, mir.Label(next))].Block = b
		}
	}
	c.remove(next, b)
	return true
}

// order leaves the blocks as they are if it can.
func (c cleaner) order(f *mir.Func) {
	flow := f.Flow()
	placed := map[*mir.Block]bool{nil: true}
	for _, b := range f.Blocks {
		if dominator := flow.Block(flow.Outline.Dominators().Idom(flow.OutlineOf(b))); !placed[dominator] {
			c.run.Remark(passes.Applied, BranchesPass+".reordered", named("block", b), named("dominator", dominator))
			f.Blocks = flow.ReversePostorder()
			return
		}
		placed[b] = true
	}
}
