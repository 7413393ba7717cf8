package scalar

// adce assumes that everything is dead, and then marks what effects need: their operands, and the
// branches that decide whether they run. So it deletes values that only feed each other, and branches
// that decide nothing. Loops stay, since they may never end; blocks that it cuts off stay for simplifycfg.
//
// Cytron, Ferrante, Rosen, Wegman and Zadeck, "Efficiently Computing Static Single Assignment Form
// and the Control Dependence Graph" (1991).
//
//	loop: %sum = phi i32 [ 0, %entry ], [ %next, %loop ]
//	      %next = add i32 %sum, %i                         =>   both go, if nothing else uses them

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

func adcePass() *passes.Pass {
	return &passes.Pass{
		Name: "adce", Class: "ADCEPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Deletes every instruction and branch that no effect depends on.",
		OnFunc:  onFunc(adce),
	}
}

// necessity marks what is needed.
type necessity struct {
	needed   []bool // by id, of instructions and of blocks
	deciders *analysis.Deciders
	pending  []*ir.Instr
}

func (n *necessity) need(in *ir.Instr) {
	if !n.needed[in.ID()] {
		n.needed[in.ID()], n.pending = true, append(n.pending, in)
	}
}

// needBlock says that it matters whether b runs.
func (n *necessity) needBlock(b *ir.Block) {
	if !n.needed[b.ID()] {
		n.needed[b.ID()] = true
		for _, decider := range n.deciders.Take(b) {
			n.need(decider.Terminator())
		}
	}
}

func (n *necessity) spread() {
	for ; len(n.pending) > 0; n.pending = n.pending[1:] {
		in := n.pending[0]
		n.needBlock(in.Block())
		for i := range in.NumOperands() {
			if def, ok := in.Operand(i).(*ir.Instr); ok {
				n.need(def)
			}
			if in.Op == ir.Phi {
				n.needBlock(in.IncomingBlocks()[i])
			}
		}
	}
}

func adce(j *job) {
	post := analysis.FindPostDominators(j.f)
	n := &necessity{needed: make([]bool, j.f.IDLimit()), deciders: post.Deciders()}
	for in := range j.f.Instrs() {
		decides := in.Op == ir.Br || in.Op == ir.Switch
		if in.HasSideEffects() || in.Op.IsEHPad() || in.Op.IsTerminator() && (!decides || !post.ReachesExit(in.Block())) {
			n.need(in)
		}
	}
	n.spread()
	for latch, header := range analysis.BackEdges(j.f) {
		if !n.needed[header.ID()] && !n.needed[latch.ID()] {
			j.missed("adce.loop", j.block("header", header))
		}
		n.need(latch.Terminator())
	}
	n.spread()

	var dead, branches []*ir.Instr
	for in := range j.f.Instrs() {
		switch {
		case n.needed[in.ID()], in.IsJump():
		case in.Op.IsTerminator():
			branches = append(branches, in)
		case in.NumUses() == 0:
			j.applied("adce.unused", j.value("value", in))
			dead = append(dead, in)
		default:
			if j.Recording() {
				j.applied("adce.feeds-dead", j.value("value", in), listOf("users", in.Users(), func(blank string, user *ir.Instr) passes.Arg { return j.value(blank, user) }))
			}
			dead = append(dead, in)
		}
	}
	for _, branch := range branches {
		skipBranch(j, branch, post)
	}
	for _, in := range slices.Backward(dead) {
		transform.SalvageRecords(in)
		for _, use := range in.Uses() {
			use.Set(j.Module.Poison(in.Type()))
		}
		in.Erase()
	}
	for in := range j.f.Instrs() {
		if in.Op == ir.Phi && in.NumOperands() == 0 {
			in.ReplaceWith(j.Module.Poison(in.Type()))
		}
	}
}

// skipBranch makes a jump of a branch that decides nothing, to a successor that is nearer to an exit.
func skipBranch(j *job, branch *ir.Instr, post *analysis.PostDominators) {
	targets := slices.DeleteFunc(slices.Clone(branch.Successors()), func(b *ir.Block) bool { return !post.ReachesExit(b) })
	target := slices.MaxFunc(targets, func(a, b *ir.Block) int { return post.Progress(a) - post.Progress(b) })
	j.applied("adce.branch", j.value("branch", branch), j.block("block", branch.Block()), j.block("target", target))
	kept := branch.SuccessorIndex(target)
	for i, succ := range branch.Successors() {
		if i != kept {
			transform.RemovePredecessor(succ, branch.Block(), true)
		}
	}
	branch.ReplaceWith(ir.Before(branch).Br(target))
}
