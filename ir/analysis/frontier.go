// Package analysis answers questions about a function without changing it: its loops, dominance
// frontiers, post-dominators and live values.
//
// An answer describes the function as it was when the answer was made.
package analysis

import (
	"container/heap"

	"github.com/passlens/passlens/ir"
)

// Frontiers has the dominance frontier of each block, by Block.Index, in the order of the text.
// A block's frontier is where its dominance ends: the blocks that it does not strictly dominate,
// though it dominates a predecessor of theirs.
//
// The walk is that of Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
func Frontiers(f *ir.Func) [][]*ir.Block {
	dom := f.Dominators()
	frontiers := make([][]*ir.Block, f.BlockLimit())
	for join := range f.Blocks() {
		for _, b := range join.Preds() {
			for ; b != nil && dom.Reachable(b) && b != dom.Idom(join); b = dom.Idom(b) {
				list := frontiers[b.Index()]
				if len(list) > 0 && list[len(list)-1] == join {
					break
				}
				frontiers[b.Index()] = append(list, join)
			}
		}
	}
	return frontiers
}

// IteratedFrontier is the frontier of defs, the frontier of that, and so on: the blocks where
// definitions in defs meet, and so need a phi. If liveIn is not nil, only phis that are needed are
// found; it must accept just the blocks on entry to which the defined value is live.
// The order depends only on the graph and on that of defs.
//
// It follows Sreedhar and Gao, "A Linear Time Algorithm for Placing φ-Nodes" (1995).
func IteratedFrontier(dom *ir.DomTree, defs []*ir.Block, liveIn func(*ir.Block) bool) []*ir.Block {
	const defines, walked, joined = 1, 2, 4
	marks := map[*ir.Block]uint8{}
	roots := &deepestFirst{dom: dom}
	for _, b := range defs {
		if marks[b] == 0 && dom.Reachable(b) {
			marks[b] = defines | walked
			heap.Push(roots, b)
		}
	}
	var frontier, pending []*ir.Block
	for roots.Len() > 0 {
		root := heap.Pop(roots).(*ir.Block)
		marks[root] |= walked
		for pending = append(pending, root); len(pending) > 0; {
			b := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for _, succ := range b.Succs() {
				if dom.Depth(succ) > dom.Depth(root) || marks[succ]&joined != 0 || liveIn != nil && !liveIn(succ) {
					continue
				}
				marks[succ] |= joined
				frontier = append(frontier, succ)
				if marks[succ]&defines == 0 {
					heap.Push(roots, succ)
				}
			}
			for _, child := range dom.Children(b) {
				// A value that is dead in a child reaches no use through the blocks that the child dominates.
				if marks[child]&walked == 0 && (liveIn == nil || liveIn(child)) {
					marks[child] |= walked
					pending = append(pending, child)
				}
			}
		}
	}
	return frontier
}

type deepestFirst struct {
	dom    *ir.DomTree
	blocks []*ir.Block
}

func (h *deepestFirst) Len() int      { return len(h.blocks) }
func (h *deepestFirst) Swap(i, j int) { h.blocks[i], h.blocks[j] = h.blocks[j], h.blocks[i] }
func (h *deepestFirst) Push(b any)    { h.blocks = append(h.blocks, b.(*ir.Block)) }

func (h *deepestFirst) Less(i, j int) bool {
	return h.dom.Depth(h.blocks[i]) > h.dom.Depth(h.blocks[j])
}

func (h *deepestFirst) Pop() any {
	last := h.blocks[len(h.blocks)-1]
	h.blocks = h.blocks[:len(h.blocks)-1]
	return last
}
