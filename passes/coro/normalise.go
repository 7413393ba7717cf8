package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/transform"
)

// normalise brings the function into the form in which blocks alone tell what crosses a suspend
// point: each save, suspend and end is alone in its block, and each value that a phi merges is
// first used, by a phi of one entry, in a block on its own edge.
func (c *Coroutine) normalise() {
	if c.ID.Intrinsic() != coroIDAsync || len(c.Suspends) > 0 {
		c.eliminateSwiftError()
	}
	if c.promise != nil {
		named := c.ID.Operand(idPromise)
		c.ID.SetOperand(idPromise, c.m.Zero(named.Type()))
		if cast, ok := named.(*ir.Instr); ok && cast != c.promise && cast.NumUses() == 0 {
			cast.Erase()
		}
	}
	for _, suspend := range c.Suspends {
		if save := saveOf(suspend); save != nil {
			isolate(save, "CoroSave")
		}
		isolate(suspend, "CoroSuspend")
	}
	for _, end := range c.Ends {
		isolate(end, "CoroEnd")
		if abi, ok := c.standard.(*asyncABI); ok {
			abi.callBeforeEnd(end)
		}
	}
	var merges []*ir.Block
	for b := range c.Func.Blocks() {
		for phi := b.First(); phi.Op == ir.Phi; phi = phi.Next() {
			if phi.NumOperands() == 1 {
				phi.ReplaceUses(phi.Operand(0))
			}
		}
		if b.First().Op == ir.Phi && b.First().NumOperands() > 1 {
			merges = append(merges, b)
		}
	}
	for _, b := range merges {
		c.splitIncomingEdges(b)
	}
}

// isolate leaves in alone in a block, with a jump behind it.
func isolate(in *ir.Instr, name string) {
	if b := in.Block(); b.First() == in && b.SinglePred() != nil {
		b.SetName(name)
	} else {
		b.Split(in, name)
	}
	in.Block().Split(in.Next(), "After"+name)
}

func (c *Coroutine) splitIncomingEdges(b *ir.Block) {
	pad := b.FirstNonPhi()
	phis := slices.Collect(b.Phis())
	preds := slices.Clone(phis[0].IncomingBlocks())
	if pad.Op == ir.CleanupPad && slices.ContainsFunc(preds, func(pred *ir.Block) bool { return pred.Last().Op == ir.CatchSwitch }) {
		dispatchCleanup(b, pad, phis, preds)
		return
	}
	var caught *ir.Instr
	if pad.Op == ir.LandingPad {
		// Each edge gets a landingpad of its own, and a phi takes the place of this one.
		caught = ir.Before(pad).Phi(pad.Type(), "")
		caught.TakeName(pad)
		pad.ReplaceUses(caught)
		defer pad.Erase()
	}
	for _, pred := range preds {
		var edge *ir.Block
		switch {
		case pad.Op.IsEHPad():
			edge = splitUnwindEdge(pred, b, pad, caught)
		case pred.Last().Op == ir.IndirectBr:
			c.Run.Unsupported(pred.Last(), "indirectbr to a block that has a phi, in a coroutine")
		default:
			edge = transform.SplitEdge(pred, b)
		}
		edge.SetName(b.Name() + ".from." + pred.Name())
		useOnEdge(phis, edge, pred)
	}
}

// splitUnwindEdge puts a block, which must be an exception pad too, on an edge into the block of pad.
func splitUnwindEdge(pred, b *ir.Block, pad, caught *ir.Instr) *ir.Block {
	edge := b.Func().NewBlock("", b.Origin())
	edge.MoveBefore(b)
	pred.Last().ReplaceSuccessor(b, edge)
	b.ReplacePhiBlock(pred, edge)
	at := ir.AtEnd(edge, pad)
	if caught != nil {
		caught.AddIncoming(at.Insert(pad.Clone()), edge)
		at.Br(b)
	} else {
		at.Terminator(ir.CleanupRet, []*ir.Block{b}, at.Instr(ir.CleanupPad, pad.Type(), "", pad.Operand(0)))
	}
	return edge
}

// useOnEdge makes the values that phis take from edge pass through phis of edge, which pred enters.
func useOnEdge(phis []*ir.Instr, edge, pred *ir.Block) {
	for _, phi := range phis {
		i := phi.IncomingIndex(edge)
		value := phi.Operand(i)
		b := ir.Ahead(edge.First()).For(phi, "to carry its value along one edge")
		b.DebugLoc = nil
		carrier := b.Phi(phi.Type(), ir.NameOf(value)+"."+phi.Block().Name())
		carrier.AddIncoming(value, pred)
		phi.SetOperand(i, carrier)
	}
}

// dispatchCleanup splits the edges into a cleanuppad that a catchswitch unwinds to. A catchswitch and its
// handlers must all unwind to one pad, so the edges meet there, and a switch then parts them again.
func dispatchCleanup(b *ir.Block, pad *ir.Instr, phis []*ir.Instr, preds []*ir.Block) {
	f, m := b.Func(), b.Module()
	never := f.AddBlock("unreachable", b.Origin())
	ir.AtEnd(never, pad).Unreachable()
	dispatch := f.NewBlock(b.Name()+".corodispatch", b.Origin())
	dispatch.MoveBefore(b)
	at, width := ir.AtEnd(dispatch, pad), 8
	if len(preds) > 1<<8 {
		width = 32
	}
	which := at.Phi(m.IntType(width), "")
	pad.InsertAtEnd(dispatch)
	choice := at.Switch(which, never)
	for i, pred := range preds {
		edge := f.NewBlock(b.Name()+".from."+pred.Name(), b.Origin())
		edge.MoveBefore(b)
		ir.AtEnd(edge, pad).Br(b)
		b.ReplacePhiBlock(pred, edge)
		useOnEdge(phis, edge, dispatch)
		pred.Last().ReplaceSuccessor(b, dispatch)
		which.AddIncoming(m.Int(which.Type(), int64(i)), pred)
		choice.AddCase(m.Int(which.Type(), int64(i)), edge)
	}
}
