package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// RemovePredecessor drops from block's phis the entry for one edge from pred, which the caller
// removes. Unless keepOneInputPhis is set, a phi that is left with one value is replaced with it.
func RemovePredecessor(block, pred *ir.Block, keepOneInputPhis bool) {
	for next := block.First(); next != nil && next.Op == ir.Phi; {
		phi := next
		next = phi.Next()
		if i := phi.IncomingIndex(pred); i >= 0 {
			phi.RemoveIncoming(i)
		}
		if keepOneInputPhis {
			continue
		}
		if v := soleValue(phi); v != nil {
			phi.ReplaceWith(v)
		}
	}
}

// soleValue is the one value, besides itself, that a phi has; poison if it has none, nil if several.
func soleValue(phi *ir.Instr) ir.Value {
	var sole ir.Value
	for i := range phi.NumOperands() {
		if v := phi.Operand(i); v != phi && v != sole {
			if sole != nil {
				return nil
			}
			sole = v
		}
	}
	if sole == nil {
		return phi.Module().Poison(phi.Type())
	}
	return sole
}

// FoldSingleEntryPhis replaces the phis of a block that has one predecessor with their values.
func FoldSingleEntryPhis(b *ir.Block) {
	for phi := b.First(); phi.Op == ir.Phi; phi = b.First() {
		phi.ReplaceWith(soleValue(phi))
	}
}

// KnownTarget is the one block that a br, switch or indirectbr can go to in a defined run, or nil.
func KnownTarget(branch *ir.Instr) *ir.Block {
	targets := branch.Successors()
	switch {
	case branch.IsConditional():
		if targets[0] == targets[1] {
			return targets[0]
		}
		if c := ir.IntOf(branch.Operand(0)); c != nil {
			return targets[1-c.Uint64()]
		}
	case branch.Op == ir.Switch:
		if c := ir.IntOf(branch.Operand(0)); c != nil {
			return branch.SwitchTarget(c)
		}
		only := targets[0]
		if len(targets) > 1 && only.FirstNonPhi().Op == ir.Unreachable {
			only = targets[1]
		}
		if !slices.ContainsFunc(targets[1:], func(b *ir.Block) bool { return b != only && b != targets[0] }) {
			return only
		}
	case branch.Op == ir.IndirectBr:
		if c := ir.ConstOf(ir.StripPointerCasts(branch.Operand(0)), ir.BlockAddressConst); c != nil && slices.Contains(targets, c.Block) {
			return c.Block
		}
	}
	return nil
}

// FollowsTailCall reports whether a terminator belongs to a call that must be the last thing that its function does.
func FollowsTailCall(exit *ir.Instr) bool {
	call := exit.Prev()
	if call != nil && call.Op == ir.BitCast {
		call = call.Prev()
	}
	return call != nil && (call.Has(ir.MustTail) || call.Intrinsic() == "llvm.experimental.deoptimize")
}

// CanFold reports whether FoldTerminator would change a terminator.
func CanFold(branch *ir.Instr) bool {
	targets := branch.Successors()
	return KnownTarget(branch) != nil || branch.Op == ir.Switch && (len(targets) == 2 || slices.Contains(targets[1:], targets[0]))
}

// FoldTerminator makes b end in a jump if its target is known, and deletes a condition that this
// leaves dead. A switch loses the cases that go to its default, and with one case left becomes a br.
func FoldTerminator(b *ir.Block) bool {
	branch := b.Terminator()
	if target := KnownTarget(branch); target != nil {
		ChangeToJump(branch, target)
		return true
	}
	if branch.Op != ir.Switch {
		return false
	}
	changed, otherwise := false, branch.Successors()[0]
	for i := 0; i < branch.NumCases(); {
		if _, target := branch.Case(i); target != otherwise {
			i++
			continue
		}
		RemovePredecessor(otherwise, b, false)
		branch.RemoveCase(i)
		branch.Attach("prof", nil)
		changed = true
	}
	if branch.NumCases() != 1 {
		return changed
	}
	value, target := branch.Case(0)
	build := ir.Before(branch).For(branch, "to test its one case")
	branch.ReplaceWith(build.CondBr(build.Compare(ir.EQ, branch.Operand(0), value, "cond"), target, otherwise))
	return true
}

// ChangeToJump replaces a br, switch or indirectbr with a jump to one of its targets, and deletes
// a condition that this leaves dead.
func ChangeToJump(branch *ir.Instr, target *ir.Block) {
	kept := false
	for _, succ := range branch.Successors() {
		if succ == target && !kept {
			kept = true
		} else {
			RemovePredecessor(succ, branch.Block(), false)
		}
	}
	condition := branch.Operand(0)
	jump := ir.Before(branch).Br(target)
	jump.Attach("llvm.loop", branch.Attachments().Get("llvm.loop"))
	branch.ReplaceWith(jump)
	EraseIfDead(condition, nil)
}

// ChangeToUnreachable replaces in, and the rest of its block, with unreachable.
func ChangeToUnreachable(in *ir.Instr) {
	b := in.Block()
	for _, succ := range b.Succs() {
		RemovePredecessor(succ, b, false)
	}
	end := ir.Before(in).Unreachable()
	for b.Last() != end {
		last := b.Last()
		for _, record := range last.Records() {
			record.Erase()
		}
		last.ReplaceWith(poisonFor(last))
	}
}

// poisonFor is what stands for the result of an instruction that never runs.
func poisonFor(in *ir.Instr) ir.Value {
	if in.Type().Kind == ir.TokenKind {
		return in.Module().Zero(in.Type())
	}
	return in.Module().Poison(in.Type())
}

// ChangeToCall replaces an invoke with a call and a jump to its normal target, and returns the call.
func ChangeToCall(invoke *ir.Instr) *ir.Instr {
	build := ir.Before(invoke)
	call := build.Instr(ir.Call, invoke.Type(), "", invoke.Operands()...)
	call.SetElemType(invoke.ElemType())
	call.SetCallInfo(invoke.CallInfo())
	for _, a := range invoke.Attachments() {
		if a.Kind != "prof" {
			call.Attach(a.Kind, a.Node)
		}
	}
	call.TakeName(invoke)
	build.Br(invoke.Successors()[0])
	unwind := invoke.UnwindDest()
	invoke.ReplaceWith(call)
	RemovePredecessor(unwind, call.Block(), false)
	return call
}
