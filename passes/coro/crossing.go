package coro

// A value crosses a suspend point if one lies on a path from its definition to a use that does not pass the definition again.
// A save counts as one, since from there on another thread may resume the coroutine. A path does
// not count once it passes a coro.end: only the ramp goes on from there, and it has never been suspended.

import (
	"math"
	"slices"

	"github.com/passlens/passlens/ir"
)

// definingBlock is where a value begins to exist. The result of a suspend does so after it.
func definingBlock(def ir.Local) *ir.Block {
	in, ok := def.(*ir.Instr)
	switch {
	case !ok:
		return def.Func().Entry()
	case isSuspend(in):
		return in.Block().SingleSucc()
	}
	return in.Block()
}

// usingBlock is where an instruction needs its operands. It is nil for a phi that merges, whose
// operands were used on the edges. A suspend needs the values that it hands out before it suspends.
func usingBlock(user *ir.Instr) *ir.Block {
	switch {
	case user.Op == ir.Phi && user.NumOperands() > 1:
		return nil
	case isSuspend(user) && user.Intrinsic() != coroSuspend:
		return user.Block().SinglePred()
	}
	return user.Block()
}

// crosses reports whether a suspend point may lie between two blocks. to may be nil.
func (p *paths) crosses(from, to *ir.Block) bool {
	r := route{from: []*ir.Block{from}, to: []*ir.Block{to}, avoid: from, stopsAtEnds: true}
	if p.blocks[from.Index()].isWait {
		r.avoid = nil
	}
	return to != nil && to != r.avoid && p.findWait(r, func(*ir.Block) bool { return true })
}

// separates reports whether a suspend point may lie between a block and a user.
func (p *paths) separates(from *ir.Block, user *ir.Instr) bool {
	return p.crosses(from, usingBlock(user))
}

// repeats reports whether an instruction may run again after a suspend point.
func (p *paths) repeats(in *ir.Instr) bool {
	b := in.Block()
	block := p.blocks[b.Index()]
	return !block.isWait && !block.isEnd && slices.ContainsFunc(b.Preds(), func(pred *ir.Block) bool { return p.crosses(b, pred) })
}

// usersAcross lists the users of a value that a suspend point may separate from it.
func (p *paths) usersAcross(def ir.Local) []*ir.Instr {
	if def.NumUses() == 0 {
		return nil
	}
	from := definingBlock(def)
	return slices.DeleteFunc(def.Users(), func(user *ir.Instr) bool { return !p.separates(from, user) })
}

// findPair looks among instructions for two with a suspend point between them.
func (p *paths) findPair(instrs []*ir.Instr) (first, second *ir.Instr) {
	firsts := slices.Clone(instrs)
	slices.SortStableFunc(firsts, func(a, b *ir.Instr) int { return definingBlock(a).Index() - definingBlock(b).Index() })
	firsts = slices.CompactFunc(firsts, func(a, b *ir.Instr) bool { return definingBlock(a) == definingBlock(b) })
	soonest := int32(math.MaxInt32)
	for _, in := range firsts {
		soonest = min(soonest, p.rings[p.ringOf(definingBlock(in))].firstAhead)
	}
	for _, second := range instrs {
		if to := usingBlock(second); to != nil && soonest <= p.rings[p.ringOf(to)].lastBehind {
			if i := slices.IndexFunc(firsts, func(in *ir.Instr) bool { return p.crosses(definingBlock(in), to) }); i >= 0 {
				return firsts[i], second
			}
		}
	}
	return nil, nil
}

// anyBetween reports whether an instruction that matches can run after first and before last, which first dominates.
func anyBetween(first, last *ir.Instr, matches func(*ir.Instr) bool) bool {
	seen := map[*ir.Block]bool{last.Block(): true}
	type stretch struct {
		block *ir.Block
		last  *ir.Instr
	}
	for pending := []stretch{{last.Block(), last.Prev()}}; len(pending) > 0; {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		in := s.last
		for ; in != nil && in != first; in = in.Prev() {
			if matches(in) {
				return true
			}
		}
		for _, pred := range s.block.Preds() {
			if in == nil && !seen[pred] {
				seen[pred], pending = true, append(pending, stretch{pred, pred.Last()})
			}
		}
	}
	return false
}
