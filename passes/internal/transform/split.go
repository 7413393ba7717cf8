package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// SplitEdge puts a block on the first edge between two blocks, and returns it. to must not be an
// exception pad, nor from end in an indirectbr, unless the edge is the only one into to or out of from.
//
// As in LLVM, the new block is "from.to_crit_edge" and follows from if the edge is critical.
// Otherwise it is the top of to, or failing that the bottom of from, and is named after that with ".split".
func SplitEdge(from, to *ir.Block) *ir.Block {
	end := from.Terminator()
	switch {
	case len(from.Succs()) > 1 && len(to.Preds()) > 1:
		return SplitCriticalEdge(end, end.SuccessorIndex(to))
	case to.SinglePred() == nil:
		return from.Split(end, from.Name()+".split")
	}
	top := to.Func().NewBlock(to.Name()+".split", to.Origin())
	top.MoveBefore(to)
	for body := to.InsertionPoint(); to.First() != body; {
		to.First().InsertAtEnd(top)
	}
	ir.AtEnd(top, to.First()).Br(to)
	end.ReplaceSuccessor(to, top)
	return top
}

// SplitCriticalEdge puts a block on a terminator's edge i, whether or not that is critical, and returns it.
func SplitCriticalEdge(end *ir.Instr, i int) *ir.Block {
	from, to := end.Block(), end.Successors()[i]
	middle := from.Func().NewBlock(from.Name()+"."+to.Name()+"_crit_edge", end.Origin())
	middle.MoveAfter(from)
	jump := ir.AtEnd(middle, end).For(end, "to give one of its edges a block of its own").Br(to)
	jump.Attach("llvm.loop", end.Attachments().Get("llvm.loop"))
	end.SetSuccessor(i, middle)
	for phi := range to.Phis() {
		phi.SetIncomingBlock(phi.IncomingIndex(from), middle)
	}
	return middle
}

// CanRedirect reports whether the edges out of b may be given other targets.
func CanRedirect(b *ir.Block) bool {
	return b.Terminator().Op != ir.IndirectBr && b.Terminator().Op != ir.CallBr
}

// SplitPredecessors makes the edges from preds to b, which is no exception pad, meet in a new block in
// front of b, and returns that. It is named after b with suffix. A phi whose entries for preds are
// all one value needs no phi there, unless needsPhi, which may be nil, says so of the value.
func SplitPredecessors(b *ir.Block, preds []*ir.Block, suffix, reason string, needsPhi func(ir.Value) bool) *ir.Block {
	meet := b.Func().NewBlock(b.Name()+suffix, b.Origin())
	meet.MoveBefore(b)
	jump := ir.AtEnd(meet, b.FirstNonPhi()).For(b, reason).Br(b)
	moved := make(map[*ir.Block]bool, len(preds))
	for _, pred := range preds {
		moved[pred] = true
		pred.Terminator().ReplaceSuccessor(b, meet)
	}
	for phi := range b.Phis() {
		merge := ir.Before(jump).For(phi, "to merge some of its entries first").Phi(phi.Type(), "")
		for i, from := range phi.IncomingBlocks() {
			if moved[from] {
				merge.AddIncoming(phi.Operand(i), from)
			}
		}
		for i := phi.NumOperands() - 1; i >= 0; i-- {
			if moved[phi.IncomingBlocks()[i]] {
				phi.RemoveIncoming(i)
			}
		}
		if v := soleValue(merge); v != nil && (needsPhi == nil || !needsPhi(v)) {
			merge.Erase()
			phi.AddIncoming(v, meet)
		} else {
			merge.SetName(phi.Name() + ".ph")
			phi.AddIncoming(merge, meet)
		}
	}
	return meet
}

// SplitLandingPad is SplitPredecessors for a block that begins with a landingpad. The other
// predecessors get a block too, if there are any; each has a copy of the pad, and b merges them.
func SplitLandingPad(b *ir.Block, preds []*ir.Block, suffix, reason string, needsPhi func(ir.Value) bool) (chosen, rest *ir.Block) {
	pad := b.FirstNonPhi()
	others := slices.DeleteFunc(slices.Clone(b.Preds()), func(pred *ir.Block) bool { return slices.Contains(preds, pred) })
	split := func(preds []*ir.Block, suffix string) *ir.Instr {
		clone := pad.Clone()
		clone.InsertBefore(SplitPredecessors(b, preds, suffix, reason, needsPhi).Terminator())
		clone.SetName("lpad" + suffix)
		return clone
	}
	first := split(preds, suffix)
	if len(others) == 0 {
		pad.ReplaceWith(first)
		return first.Block(), nil
	}
	second := split(others, suffix+".split-lp")
	if pad.NumUses() > 0 {
		merge := ir.Ahead(pad).For(pad, "to merge its copies").Phi(pad.Type(), "lpad.phi")
		merge.AddIncoming(first, first.Block())
		merge.AddIncoming(second, second.Block())
		pad.ReplaceUses(merge)
	}
	pad.Erase()
	return first.Block(), second.Block()
}

// UniquePred is the one block that branches to b, perhaps by several edges; otherwise nil.
func UniquePred(b *ir.Block) *ir.Block {
	preds := b.Preds()
	if len(preds) == 0 || slices.ContainsFunc(preds, func(pred *ir.Block) bool { return pred != preds[0] }) {
		return nil
	}
	return preds[0]
}

// CanMergeIntoPred reports whether b and its predecessor always run together, joined by a jump.
func CanMergeIntoPred(b *ir.Block) bool {
	pred := b.SinglePred()
	return pred != nil && pred != b && pred.Terminator().IsJump() && !b.HasAddress()
}

// MergeIntoPred appends b to its predecessor and erases it. CanMergeIntoPred must hold.
func MergeIntoPred(b *ir.Block) {
	pred := b.SinglePred()
	FoldSingleEntryPhis(b)
	pred.Terminator().Erase()
	for _, succ := range b.Succs() {
		succ.ReplacePhiBlock(b, pred)
	}
	pred.Absorb(b, nil)
	name := b.Name()
	b.Module().Journal.Replace(b, pred)
	ir.EraseBlocks(b)
	if pred.Name() == "" {
		pred.SetName(name)
	}
}
