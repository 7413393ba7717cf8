package scalar

// The rules of simplifycfg for conditional branches.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

// What a branch is worth, in cheap instructions and in selects. A branch whose arms meet others
// at their join saves less by going.
const (
	branchCost, branchSelects             = 4, 3
	sharedBranchCost, sharedBranchSelects = 1, 2
)

func (s *cfgSimplifier) conditional(branch *ir.Instr) bool {
	speculate := s.enabled("speculate-blocks", true)
	return s.impliedByPred(branch) || s.joinComparisons(branch) || s.thread(branch) ||
		speculate && s.joinConditions(branch) || s.enabled("hoist-common-insts", false) && s.hoistCommon(branch) ||
		speculate && s.flatten(branch)
}

func (s *cfgSimplifier) impliedByPred(branch *ir.Instr) bool {
	b := branch.Block()
	pred := b.SinglePred()
	if pred == nil || !pred.Terminator().IsConditional() {
		return false
	}
	earlier := pred.Terminator()
	truth, known := simplify.Implies(earlier.Operand(0), earlier.SuccessorIndex(b) == 0, branch.Operand(0))
	if known {
		target := branch.Successors()[1-s.Module.Bool(truth).Uint64()]
		s.applied("simplifycfg.implied", s.value("branch", branch), s.block("block", b), s.block("target", target), s.block("pred", pred))
		transform.ChangeToJump(branch, target)
	}
	return known
}

// cost estimates an instruction in units of an add, for no target in particular.
func cost(in *ir.Instr) int {
	switch in.Op {
	case ir.BitCast, ir.Trunc, ir.PtrToInt, ir.IntToPtr, ir.Freeze, ir.ExtractValue:
		return 0
	case ir.GetElementPtr:
		if _, constant := in.Module().DataLayout.Offset(in.ElemType(), in.Operands()[1:]); constant {
			return 0
		}
	case ir.UDiv, ir.SDiv, ir.URem, ir.SRem, ir.FDiv, ir.FRem:
		return branchCost
	}
	return 1
}

// earlyCost is what it costs to run b's instructions unconditionally. It stops counting past limit,
// or at an instruction that must not run early, which it returns.
func earlyCost(b *ir.Block, limit int) (total int, obstacle *ir.Instr) {
	count := 0
	for in := b.First(); in != b.Terminator() && total <= limit; in = in.Next() {
		if !semantics.CanSpeculate(in) {
			return total, in
		}
		count++
		total = max(total+cost(in), count/4)
	}
	return total, nil
}

func speculateBlock(b *ir.Block, next *ir.Instr) {
	for in := b.First(); in != b.Terminator(); in = b.First() {
		transform.Speculate(in, next)
	}
}

// armsOf finds where both ways out of a branch meet again, and the last block before that on each.
func armsOf(branch *ir.Instr) (join *ir.Block, arms [2]*ir.Block) {
	var beyond [2]*ir.Block
	targets := branch.Successors()
	for i, target := range targets {
		if target.SinglePred() != nil && target.Terminator().IsJump() && !target.HasAddress() {
			beyond[i] = target.SingleSucc()
		}
	}
	switch {
	case beyond[0] == targets[1]:
		return targets[1], [2]*ir.Block{targets[0], branch.Block()}
	case beyond[1] == targets[0]:
		return targets[0], [2]*ir.Block{branch.Block(), targets[1]}
	case beyond[0] == beyond[1]:
		return beyond[0], [2]*ir.Block(targets)
	}
	return nil, arms
}

// flatten runs both arms of a small if, and chooses between their results with selects.
func (s *cfgSimplifier) flatten(branch *ir.Instr) bool {
	head := branch.Block()
	join, arms := armsOf(branch)
	if join == nil || join == head {
		return false
	}
	budget, selects := branchCost, branchSelects
	if len(join.Preds()) > 2 {
		budget, selects = sharedBranchCost, sharedBranchSelects
	}
	var differing []*ir.Instr
	for phi := range join.Phis() {
		if phi.IncomingFor(arms[0]) != phi.IncomingFor(arms[1]) {
			differing = append(differing, phi)
		}
	}
	bodies := slices.DeleteFunc(slices.Clone(arms[:]), func(arm *ir.Block) bool { return arm == head })
	for _, arm := range bodies {
		transform.FoldSingleEntryPhis(arm)
		total, obstacle := earlyCost(arm, budget)
		if obstacle != nil {
			return len(differing) > 0 && s.refuse(head, "simplifycfg.unsafe-arm", s.block("block", head), s.action("obstacle", obstacle), passes.Line("line", obstacle))
		}
		budget -= total
	}
	if budget < 0 || len(differing) > selects {
		return s.refuse(head, "simplifycfg.costly-arm", s.block("block", head))
	}
	s.applied("simplifycfg.flattened", s.value("branch", branch), s.block("block", head), listOf("arms", bodies, s.block),
		passes.Count("selects", len(differing), "select"))
	for _, arm := range bodies {
		speculateBlock(arm, branch)
	}
	for phi := range join.Phis() {
		v := phi.IncomingFor(arms[0])
		if slices.Contains(differing, phi) {
			v = s.choose(branch, phi, v, phi.IncomingFor(arms[1]))
		}
		phi.RemoveIncoming(phi.IncomingIndex(arms[0]))
		phi.RemoveIncoming(phi.IncomingIndex(arms[1]))
		phi.AddIncoming(v, head)
	}
	condition := branch.Operand(0)
	jump := ir.Before(branch).Br(join)
	jump.Attach("llvm.loop", bodies[0].Terminator().Attachments().Get("llvm.loop"))
	branch.ReplaceWith(jump)
	ir.EraseBlocks(bodies...)
	transform.EraseIfDead(condition, nil)
	return true
}

// choose is a select on a branch's condition that does a phi's work, or something simpler.
func (s *cfgSimplifier) choose(branch, phi *ir.Instr, yes, no ir.Value) ir.Value {
	build := ir.Before(branch).For(phi, "to choose its value without a branch")
	build.Origin = s.Module.MergeOrigins(phi.Origin(), branch.Origin())
	choice := build.Select(branch.Operand(0), yes, no, "")
	if v := simplify.Instr(choice, nil).Value; v != nil {
		choice.Erase()
		return v
	}
	choice.SetFlags(phi.Flags())
	if phi.NumOperands() == 2 && phi.Name() != "" {
		choice.TakeName(phi)
	} else {
		choice.SetName("spec.select")
	}
	return choice
}

// joinConditions makes one branch of two that follow each other and share a target, as for && and ||.
func (s *cfgSimplifier) joinConditions(second *ir.Instr) bool {
	b := second.Block()
	pred := b.SinglePred()
	if pred == nil || !pred.Terminator().IsConditional() || b.HasAddress() || slices.Contains(second.Successors(), b) {
		return false
	}
	first := pred.Terminator()
	shared := first.Successors()[1-first.SuccessorIndex(b)]
	side := second.SuccessorIndex(shared)
	if side < 0 || !phisAgree(shared, pred, b) {
		return false
	}
	bonus, given := s.Options["bonus-inst-threshold"]
	if !given {
		bonus = 1
	}
	transform.FoldSingleEntryPhis(b)
	if total, obstacle := earlyCost(b, bonus+1); obstacle != nil || total > bonus+1 {
		return false
	}
	s.applied("simplifycfg.joined-conditions", s.block("block", b), s.block("pred", pred), s.block("target", shared))
	speculateBlock(b, first)
	build := ir.Before(first).For(second, "to test its condition together with the one before")
	build.Origin = s.Module.MergeOrigins(first.Origin(), second.Origin())
	condition := first.Operand(0)
	if first.SuccessorIndex(shared) != side {
		condition = invert(build, condition)
	}
	// A select does not let poison in the second condition through when the first decides.
	if side == 0 {
		condition = build.Select(condition, s.Module.Bool(true), second.Operand(0), "or.cond")
	} else {
		condition = build.Select(condition, second.Operand(0), s.Module.Bool(false), "or.cond")
	}
	joined := build.CondBr(condition, second.Successors()[0], second.Successors()[1])
	joined.Attach("llvm.loop", second.Attachments().Get("llvm.loop"))
	first.ReplaceWith(joined)
	transform.RemovePredecessor(shared, b, true)
	second.Successors()[1-side].ReplacePhiBlock(b, pred)
	ir.EraseBlocks(b)
	return true
}

// invert is the opposite of a condition whose one known user is about to go.
func invert(build *ir.Builder, condition ir.Value) ir.Value {
	if test, ok := condition.(*ir.Instr); ok && (test.Op == ir.ICmp || test.Op == ir.FCmp) && test.NumUses() == 1 && len(test.DebugUsers()) == 0 {
		test.SetPredicate(test.Predicate().Inverse())
		return test
	}
	return build.Binary(ir.Xor, condition, build.Module().Bool(true), ir.NameOf(condition)+".not")
}

// hoistCommon moves the instructions with which both arms of a branch begin above it.
func (s *cfgSimplifier) hoistCommon(branch *ir.Instr) (changed bool) {
	yes, no := branch.Successors()[0], branch.Successors()[1]
	if yes.SinglePred() == nil || no.SinglePred() == nil {
		return false
	}
	for {
		a, b := yes.First(), no.First()
		if a.Op == ir.Phi || a.Op.IsTerminator() || !a.SameOperation(b) || !slices.Equal(a.Operands(), b.Operands()) ||
			!canCopy(a) || a.Has(ir.MustTail) || a.Op == ir.Call && a.HasFnAttr("nomerge") {
			return changed
		}
		s.applied("simplifycfg.hoisted", s.value("value", a), s.block("block", branch.Block()))
		transform.MergeInto(a, b)
		a.Attach("noundef", nil)
		transform.DropLine(a)
		a.InsertBefore(branch)
		b.ReplaceWith(a)
		changed = true
	}
}
