package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/coro/internal/bitset"
)

// crossing tells whether a path between two blocks of a normalised coroutine passes a suspend point.
//
// A save counts as one, since from there on another thread may resume the coroutine. A path does
// not count once it passes a coro.end: only the ramp goes on from there, and it has never been suspended.
type crossing struct {
	// across has, for each block, those from which a path leads to it over a suspend point without passing them again.
	across []bitset.Set
	// loops marks the blocks that lie on a cycle with a suspend point.
	loops []bool
}

func newCrossing(c *Coroutine) *crossing {
	n := c.Func.BlockLimit()
	x := &crossing{across: make([]bitset.Set, n), loops: make([]bool, n)}
	reach, suspends, ends := make([]bitset.Set, n), c.suspendBlocks(true), make([]bool, n)
	for _, end := range c.Ends {
		ends[end.Block().Index()] = true
	}
	for b := range c.Func.Blocks() {
		i := b.Index()
		reach[i], x.across[i] = bitset.New(n), bitset.New(n)
		reach[i].Add(i)
	}
	order := c.Func.ReversePostorder()
	newReach, newAcross := bitset.New(n), bitset.New(n)
	for changed := true; changed; {
		changed = false
		for _, b := range order {
			i := b.Index()
			copy(newReach, reach[i])
			copy(newAcross, x.across[i])
			for _, pred := range b.Preds() {
				newReach.AddAll(reach[pred.Index()])
				newAcross.AddAll(x.across[pred.Index()])
			}
			switch {
			case suspends[i]:
				newAcross.AddAll(newReach)
			case ends[i]:
				clear(newAcross)
			default:
				x.loops[i] = x.loops[i] || newAcross.Has(i)
				newAcross.Remove(i)
			}
			if !slices.Equal(newReach, reach[i]) || !slices.Equal(newAcross, x.across[i]) {
				changed = true
				reach[i], newReach, x.across[i], newAcross = newReach, reach[i], newAcross, x.across[i]
			}
		}
	}
	return x
}

// suspendBlocks marks, by index, the blocks of the suspends and, if asked, of their saves.
func (c *Coroutine) suspendBlocks(withSaves bool) []bool {
	marked := make([]bool, c.Func.BlockLimit())
	for _, suspend := range c.Suspends {
		marked[suspend.Block().Index()] = true
		if save := saveOf(suspend); save != nil && withSaves {
			marked[save.Block().Index()] = true
		}
	}
	return marked
}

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

// separates reports whether a suspend point may lie between a block and a user.
func (x *crossing) separates(from *ir.Block, user *ir.Instr) bool {
	to := usingBlock(user)
	return to != nil && x.across[to.Index()].Has(from.Index())
}

// usersAcross lists the users of a value that a suspend point may separate from it.
func (x *crossing) usersAcross(def ir.Local) []*ir.Instr {
	from := definingBlock(def)
	return slices.DeleteFunc(def.Users(), func(user *ir.Instr) bool { return !x.separates(from, user) })
}

// findPair looks among instructions for two with a suspend point between them.
func (x *crossing) findPair(instrs []*ir.Instr) (first, second *ir.Instr) {
	blocks := bitset.New(len(x.across))
	for _, in := range instrs {
		blocks.Add(definingBlock(in).Index())
	}
	for _, second := range instrs {
		if to := usingBlock(second); to != nil {
			if from := x.across[to.Index()].Common(blocks); from >= 0 {
				return instrs[slices.IndexFunc(instrs, func(in *ir.Instr) bool { return definingBlock(in).Index() == from })], second
			}
		}
	}
	return nil, nil
}

func blocksOf(instrs []*ir.Instr) []*ir.Block {
	blocks := make([]*ir.Block, len(instrs))
	for i, in := range instrs {
		blocks[i] = in.Block()
	}
	return blocks
}

// holding is a test for the blocks that hold one of instrs.
func holding(instrs []*ir.Instr) func(*ir.Block) bool {
	blocks := make(map[*ir.Block]bool, len(instrs))
	for _, in := range instrs {
		blocks[in.Block()] = true
	}
	return func(b *ir.Block) bool { return blocks[b] }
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
