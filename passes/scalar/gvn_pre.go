package scalar

// The part of gvn that removes computations which are redundant on some paths.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
)

// computedAt is an instruction that does what like does, to these operands, and is ready at the end of b; or nil.
func (g *gvnRound) computedAt(like *ir.Instr, operands []ir.Value, b *ir.Block) *ir.Instr {
	const mostCandidates = 32
	key := g.numbers.expression(like, operands)
	candidates := g.everywhere[key]
	for _, in := range slices.Backward(candidates[max(len(candidates)-mostCandidates, 0):]) {
		if in.Block() != nil && g.dom.Dominates(in.Block(), b) && canStandFor(in, like) && g.numbers.expression(in, in.Operands()) == key {
			return in
		}
	}
	return nil
}

// mostPreds is the widest merge through which a value is followed.
const mostPreds = 32

// mergeFromPreds replaces in with a phi if all predecessors, or all but one, have computed it.
// Comparisons and addresses are left, since code generation wants them beside their users.
func (g *gvnRound) mergeFromPreds(in *ir.Instr) bool {
	b := in.Block()
	if len(b.Preds()) < 2 || len(b.Preds()) > mostPreds || in.Op == ir.ICmp || in.Op == ir.FCmp || in.Op == ir.GetElementPtr ||
		in.Op == ir.Freeze || !isPure(in) || in.NumUses() == 0 {
		return false
	}
	values, missing := make([]ir.Value, len(b.Preds())), -1
	var lacking []ir.Value
	for i, pred := range b.Preds() {
		operands, ok := operandsOnEdge(in, pred)
		if !ok || g.rank[pred.Index()] >= g.rank[b.Index()] {
			return false
		}
		if found := g.computedAt(in, operands, pred); found != nil {
			values[i] = found
		} else if missing >= 0 {
			return false
		} else {
			missing, lacking = i, operands
		}
	}
	if missing >= 0 && (g.mayStop[b.Index()] && !semantics.CanSpeculate(in) || !g.hasRoom(b.Preds()[missing], b)) {
		return false
	}
	for _, v := range values {
		if v != nil {
			transform.MergeInto(v.(*ir.Instr), in)
		}
	}
	if missing < 0 {
		g.applied("gvn.on-all-paths", g.value("value", in), g.block("block", b))
	} else {
		pred := b.Preds()[missing]
		g.applied("gvn.on-most-paths", g.value("value", in), g.block("block", b), g.block("pred", pred))
		clone := copyWith(in, lacking, pred.Terminator(), ".pre")
		transform.DropGuarantees(clone)
		values[missing] = clone
		g.list(clone)
	}
	replaceWithPhi(in, b, values)
	return true
}

// operandsOnEdge are what in's operands will be when its block is entered from pred, if they are known by then.
func operandsOnEdge(in *ir.Instr, pred *ir.Block) (operands []ir.Value, ok bool) {
	operands = in.Operands()
	for i, v := range operands {
		if def, ok := v.(*ir.Instr); ok && def.Block() == in.Block() {
			if def.Op != ir.Phi {
				return nil, false
			}
			operands[i] = def.IncomingFor(pred)
		}
	}
	return operands, true
}

// hasRoom reports whether code at the end of pred runs just when the edge to b is taken.
// If the edge can be given a block for that, the next round will find one.
func (g *gvnRound) hasRoom(pred, b *ir.Block) bool {
	end := pred.Terminator()
	if !end.IsJump() && (end.Op == ir.Br || end.Op == ir.Switch) && g.rank[pred.Index()] < g.rank[b.Index()] && !suspends(pred) {
		g.crowded = append(g.crowded, edge{pred, b})
	}
	return end.IsJump()
}

func isSuspend(in *ir.Instr) bool { return in.Intrinsic() == "llvm.coro.suspend" }

// suspends reports whether b ends by suspending a coroutine. Code on its edges may run after the frame is gone.
func suspends(b *ir.Block) bool {
	if end := b.Terminator(); end.Op == ir.Switch {
		on, ok := end.Operand(0).(*ir.Instr)
		return ok && isSuspend(on)
	}
	return false
}

// copyWith puts a copy of in, with other operands, in front of next.
func copyWith(in *ir.Instr, operands []ir.Value, next *ir.Instr, suffix string) *ir.Instr {
	clone := in.Clone()
	for i, v := range operands {
		clone.SetOperand(i, v)
	}
	clone.InsertBefore(next)
	if in.Name() != "" {
		clone.SetName(in.Name() + suffix)
	}
	return clone
}

// replaceWithPhi replaces in with a phi in b that has a value for each predecessor.
func replaceWithPhi(in *ir.Instr, b *ir.Block, values []ir.Value) {
	phi := ir.Ahead(b.First()).For(in, "to merge the values that it has on each path").Phi(in.Type(), "")
	phi.Attach("dbg", in.DebugLoc())
	for i, pred := range b.Preds() {
		phi.AddIncoming(values[i], pred)
	}
	phi.TakeName(in)
	in.ReplaceWith(phi)
}
