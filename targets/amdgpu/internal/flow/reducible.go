package flow

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
)

func eraseUnreachable(f *ir.Func) {
	dom := f.Dominators()
	var dead []*ir.Block
	for b := range f.Blocks() {
		if !dom.Reachable(b) {
			dead = append(dead, b)
			continue
		}
		for phi := range b.Phis() {
			for i := phi.NumOperands() - 1; i >= 0; i-- {
				if !dom.Reachable(phi.IncomingBlocks()[i]) {
					phi.RemoveIncoming(i)
				}
			}
		}
	}
	if len(dead) > 0 {
		ir.EraseBlocks(dead...)
	}
}

// makeReducible gives each cycle that has several entries a header, and counts those cycles.
func makeReducible(f *ir.Func) (cycles int) {
	for ; ; cycles++ {
		entries := entriesOfACycle(f)
		if entries == nil {
			return cycles
		}
		addHeader(entries)
	}
}

// entriesOfACycle lists the ways into some cycle that is no natural loop, or is nil if there is none.
func entriesOfACycle(f *ir.Func) (entries []*ir.Block) {
	dom := f.Dominators()
	for from, to := range analysis.BackEdges(f) {
		if dom.Dominates(to, from) {
			continue
		}
		// The cycle is all that to reaches and is reached by, short of passing the block that dominates it.
		top := dom.Idom(to)
		cycle := reach(to, (*ir.Block).Succs, func(b *ir.Block) bool { return b != top && dom.Dominates(top, b) })
		reached := cycle
		cycle = reach(to, (*ir.Block).Preds, func(b *ir.Block) bool { return reached[b] })
		for b := range f.Blocks() {
			if cycle[b] && slices.ContainsFunc(b.Preds(), func(pred *ir.Block) bool { return !cycle[pred] }) {
				entries = append(entries, b)
			}
		}
		return entries
	}
	return nil
}

func reach(start *ir.Block, next func(*ir.Block) []*ir.Block, within func(*ir.Block) bool) map[*ir.Block]bool {
	seen := map[*ir.Block]bool{start: true}
	for pending := []*ir.Block{start}; len(pending) > 0; pending = pending[1:] {
		for _, b := range next(pending[0]) {
			if !seen[b] && within(b) {
				seen[b], pending = true, append(pending, b)
			}
		}
	}
	return seen
}

// addHeader sends every edge into one of entries through a new block, and on by a chain of tests.
func addHeader(entries []*ir.Block) {
	f, m, cause := entries[0].Func(), entries[0].Module(), entries[0].Terminator()
	header := f.AddBlock("irr.guard", cause.Origin())
	build := ir.AtEnd(header, cause).For(cause, flowReason)
	which := build.Phi(m.IntType(32), "irr.entry")
	var phis, carriers []*ir.Instr
	for _, entry := range entries {
		for phi := range entry.Phis() {
			phis, carriers = append(phis, phi), append(carriers, build.Phi(phi.Type(), phi.Name()))
		}
	}
	for i, entry := range entries {
		for len(entry.Preds()) > 0 {
			pred := entry.Preds()[0]
			edge := f.AddBlock("irr.edge", cause.Origin())
			ir.AtEnd(edge, cause).For(cause, flowReason).Br(header)
			pred.Terminator().ReplaceSuccessor(entry, edge)
			which.AddIncoming(m.Int(which.Type(), int64(i)), edge)
			for p, phi := range phis {
				value := ir.Value(m.Poison(phi.Type()))
				if phi.Block() == entry {
					value = phi.IncomingFor(pred)
				}
				carriers[p].AddIncoming(value, edge)
			}
		}
	}
	for i, entry := range entries[:len(entries)-1] {
		other := entries[i+1]
		if i+2 < len(entries) {
			other = f.AddBlock("irr.guard", cause.Origin())
		}
		build.CondBr(build.Compare(ir.EQ, which, m.Int(which.Type(), int64(i)), ""), entry, other)
		build = ir.AtEnd(other, cause).For(cause, flowReason)
	}
	for p, phi := range phis {
		phi.ReplaceWith(carriers[p])
	}
}
