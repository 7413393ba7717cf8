package scalar

// The rules of simplifycfg for blocks that end in ret, resume or unreachable.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
)

// mergeExits makes the blocks that end in ret, or in resume, share one.
func (s *cfgSimplifier) mergeExits(op ir.Opcode) {
	var exits []*ir.Instr
	for b := range s.f.Blocks() {
		if end := b.Terminator(); end.Op == op && !mustEndItsBlock(end) {
			exits = append(exits, end)
		}
	}
	if len(exits) < 2 {
		return
	}
	first, origin := exits[0], ir.Origin(0)
	for _, exit := range exits {
		origin = s.Module.MergeOrigins(origin, exit.Origin())
	}
	common := s.f.NewBlock("common."+op.String(), origin)
	common.MoveAfter(exits[len(exits)-1].Block())
	build := ir.AtEnd(common, common)
	var result []ir.Value
	if first.NumOperands() > 0 {
		phi := build.Phi(first.Operand(0).Type(), common.Name()+".op")
		for _, exit := range exits {
			phi.AddIncoming(exit.Operand(0), exit.Block())
		}
		result = append(result, phi)
	}
	shared := build.Terminator(op, nil, result...)
	s.applied("simplifycfg.common-exit", s.block("block", common), passes.Count("count", len(exits), "block"), passes.Code("exit", op.String()))
	for _, exit := range exits {
		ir.Before(exit).Br(common)
		exit.ReplaceWith(shared)
	}
}

// mustEndItsBlock reports whether an exit cannot be parted from what comes before it.
func mustEndItsBlock(exit *ir.Instr) bool {
	return transform.FollowsTailCall(exit) || exit.NumOperands() > 0 && exit.Operand(0).Type().Kind == ir.TokenKind
}

// deadEnd deletes what leads only to an unreachable.
func (s *cfgSimplifier) deadEnd(end *ir.Instr) (changed bool) {
	b := end.Block()
	for in := end.Prev(); in != nil && in.NumUses() == 0 && !in.Op.IsEHPad() && semantics.GoesOn(in); in = end.Prev() {
		s.applied("simplifycfg.leads-nowhere", s.value("value", in))
		in.Erase()
		changed = true
	}
	if pad := end.Prev(); pad != nil && pad.Op == ir.LandingPad && pad == b.FirstNonPhi() {
		for _, call := range s.dropUnwindEdges(b, "simplifycfg.never-unwinds") {
			attrs := call.Attrs()
			attrs.Fn = s.Module.AddAttrs(attrs.Fn, ir.Attr{Name: "nounwind"})
			call.SetAttrs(attrs)
		}
		return true
	}
	if end.Prev() != nil {
		return changed
	}
	for _, pred := range slices.Clone(b.Preds()) {
		changed = s.avoid(b, pred.Terminator()) || changed
	}
	return changed
}

// avoid removes a branch's edges to a block that has only an unreachable.
func (s *cfgSimplifier) avoid(dead *ir.Block, branch *ir.Instr) bool {
	targets := branch.Successors()
	if branch.Op != ir.Br && branch.Op != ir.Switch || !slices.Contains(targets, dead) || branch.Op == ir.Switch && !slices.Contains(targets[1:], dead) {
		return false
	}
	s.applied("simplifycfg.dead-edge", s.block("block", branch.Block()), s.block("target", dead))
	s.pending.push(branch.Block())
	switch {
	case branch.Op == ir.Switch:
		for i := branch.NumCases() - 1; i >= 0; i-- {
			if _, target := branch.Case(i); target == dead {
				removeCase(branch, i)
			}
		}
	case branch.IsJump(), targets[0] == targets[1]:
		transform.ChangeToUnreachable(branch)
	default:
		build := ir.Before(branch).For(branch, "to remember what its condition must be")
		condition, live := branch.Operand(0), targets[0]
		if live == dead {
			condition, live = build.Binary(ir.Xor, condition, s.Module.Bool(true), ""), targets[1]
		}
		build.CallIntrinsic("llvm.assume", s.Module.Void(), "", condition)
		transform.ChangeToJump(branch, live)
	}
	return true
}

// emptyCleanup removes a landing pad that only sends the exception on.
func (s *cfgSimplifier) emptyCleanup(resume *ir.Instr) bool {
	b := resume.Block()
	pad := b.FirstNonPhi()
	if pad.Op != ir.LandingPad || resume.Operand(0) != pad {
		return false
	}
	for in := pad.Next(); in != resume; in = in.Next() {
		if in.Intrinsic() != ir.LifetimeEnd {
			return false
		}
	}
	s.dropUnwindEdges(b, "simplifycfg.empty-cleanup")
	return true
}

// dropUnwindEdges turns the invokes that unwind to a landing pad into calls, and returns those.
func (s *cfgSimplifier) dropUnwindEdges(pad *ir.Block, code string) (calls []*ir.Instr) {
	for _, pred := range slices.Clone(pad.Preds()) {
		s.applied(code, s.action("invoke", pred.Terminator()), s.block("pad", pad))
		calls = append(calls, transform.ChangeToCall(pred.Terminator()))
		s.pending.push(pred)
	}
	return calls
}
