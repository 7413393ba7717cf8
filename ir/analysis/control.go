package analysis

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// PostDominators is the dominator tree of the reversed graph. Its root is an imagined block that
// follows every exit, and also one block of each region that never reaches an exit.
type PostDominators struct {
	// number is by Block.Index, in the postorder of a walk back from the root, whose number is the last.
	number []int
	blocks []*ir.Block
	above  []int
	exits  []bool
}

// FindPostDominators iterates as Cooper, Harvey and Kennedy do in "A Simple, Fast Dominance Algorithm" (2001).
func FindPostDominators(f *ir.Func) *PostDominators {
	t := &PostDominators{number: make([]int, f.BlockLimit()), exits: make([]bool, f.BlockLimit())}
	seen, isRoot := make([]bool, f.BlockLimit()), make([]bool, f.BlockLimit())
	all := slices.Collect(f.Blocks())
	for _, b := range all {
		if len(b.Succs()) == 0 {
			isRoot[b.Index()] = true
			t.walkBack(b, seen)
		}
	}
	copy(t.exits, seen)
	for _, b := range slices.Backward(all) {
		if !seen[b.Index()] {
			isRoot[b.Index()] = true
			t.walkBack(b, seen)
		}
	}
	root := len(t.blocks)
	t.above = append(slices.Repeat([]int{-1}, root), root)
	t.blocks = append(t.blocks, nil)
	for changed := true; changed; {
		changed = false
		for n := root - 1; n >= 0; n-- {
			common := -1
			if isRoot[t.blocks[n].Index()] {
				common = root
			}
			for _, succ := range t.blocks[n].Succs() {
				if s := t.number[succ.Index()]; t.above[s] >= 0 {
					common = meet(t.above, common, s)
				}
			}
			changed = changed || t.above[n] != common
			t.above[n] = common
		}
	}
	return t
}

// meet is the nearest common ancestor in a tree numbered in postorder. a may be -1 for no node.
func meet(above []int, a, b int) int {
	for a >= 0 && a != b {
		if a < b {
			a = above[a]
		} else {
			b = above[b]
		}
	}
	return b
}

func (t *PostDominators) walkBack(root *ir.Block, seen []bool) {
	type visit struct {
		block *ir.Block
		next  int
	}
	seen[root.Index()] = true
	for stack := []visit{{root, 0}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == len(top.block.Preds()) {
			t.number[top.block.Index()] = len(t.blocks)
			t.blocks, stack = append(t.blocks, top.block), stack[:len(stack)-1]
			continue
		}
		pred := top.block.Preds()[top.next]
		if top.next++; !seen[pred.Index()] {
			seen[pred.Index()] = true
			stack = append(stack, visit{pred, 0})
		}
	}
}

// ReachesExit reports whether some path leads from b out of the function.
func (t *PostDominators) ReachesExit(b *ir.Block) bool { return t.exits[b.Index()] }

// Progress ranks blocks so that each that reaches an exit has a successor of higher rank, or is an exit.
func (t *PostDominators) Progress(b *ir.Block) int { return t.number[b.Index()] }
