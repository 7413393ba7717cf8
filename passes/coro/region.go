package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// flooder finds regions of a function, in time that grows with the region and not with the function.
type flooder struct {
	// marks has, by Block.Index, the number of the last flood that reached a block.
	marks  []int
	floods int
	region []*ir.Block
}

// flood lists the starts and the blocks that next leads to from them. It takes a block for which stop holds,
// but does not go on from it. The list is good until the next flood.
func (f *flooder) flood(starts []*ir.Block, next func(*ir.Block) []*ir.Block, stop func(*ir.Block) bool) []*ir.Block {
	f.floods, f.region = f.floods+1, f.region[:0]
	f.take(starts)
	for i := 0; i < len(f.region); i++ {
		if b := f.region[i]; stop == nil || !stop(b) {
			f.take(next(b))
		}
	}
	return f.region
}

func (f *flooder) take(blocks []*ir.Block) {
	for _, b := range blocks {
		i := b.Index()
		if i >= len(f.marks) {
			f.marks = append(f.marks, make([]int, b.Func().BlockLimit()-len(f.marks))...)
		}
		if f.marks[i] != f.floods {
			f.marks[i], f.region = f.floods, append(f.region, b)
		}
	}
}

// reached reports whether the last flood took b.
func (f *flooder) reached(b *ir.Block) bool {
	return b.Index() < len(f.marks) && f.marks[b.Index()] == f.floods
}

func blocksOf(instrs []*ir.Instr) []*ir.Block {
	blocks := make([]*ir.Block, len(instrs))
	for i, in := range instrs {
		blocks[i] = in.Block()
	}
	return blocks
}

// blockSet has indices of blocks, in order.
type blockSet []int

// holding is the set of the blocks that hold one of instrs.
func holding(instrs []*ir.Instr) blockSet {
	set := make(blockSet, len(instrs))
	for i, in := range instrs {
		set[i] = in.Block().Index()
	}
	slices.Sort(set)
	return set
}

func (set blockSet) has(b *ir.Block) bool {
	_, found := slices.BinarySearch(set, b.Index())
	return found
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

// has reports whether a state belongs to b.
func (index stateIndex) has(b *ir.Block) bool { return index[b.Index()] != nil }

// in lists the states of some blocks, in order.
func (index stateIndex) in(blocks []*ir.Block) (states []int) {
	for _, b := range blocks {
		states = append(states, index[b.Index()]...)
	}
	slices.Sort(states)
	return slices.Compact(states)
}
