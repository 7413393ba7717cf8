package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/coro/internal/bitset"
)

// region is a set of blocks, by Block.Index.
type region struct{ bitset.Set }

func (r region) has(b *ir.Block) bool { return r.Has(b.Index()) }

// flood has the starts and the blocks that next leads to from them. It takes a block for which stop holds, but does not go on from it.
func flood(f *ir.Func, starts []*ir.Block, next func(*ir.Block) []*ir.Block, stop func(*ir.Block) bool) region {
	r := region{bitset.New(f.BlockLimit())}
	for pending := slices.Clone(starts); len(pending) > 0; {
		b := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !r.has(b) {
			if r.Add(b.Index()); stop == nil || !stop(b) {
				pending = append(pending, next(b)...)
			}
		}
	}
	return r
}

// stateIndex has, by Block.Index, the states that belong to a block.
type stateIndex [][]int

// indexStates takes lists that have an instruction for each state.
func indexStates(f *ir.Func, lists ...[]*ir.Instr) stateIndex {
	index := make(stateIndex, f.BlockLimit())
	for _, list := range lists {
		for state, in := range list {
			index[in.Block().Index()] = append(index[in.Block().Index()], state)
		}
	}
	return index
}

// in lists the states of a region, in order.
func (index stateIndex) in(r region) (states []int) {
	for block := range r.All {
		states = append(states, index[block]...)
	}
	slices.Sort(states)
	return slices.Compact(states)
}
