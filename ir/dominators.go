package ir

// DomTree is the dominator tree of a function, found by the Semi-NCA algorithm of
// Georgiadis, "Linear-Time Algorithms for Dominators and Related Problems" (2005).
//
// As in LLVM, every block dominates an unreachable one, and an unreachable one no other.
type DomTree struct {
	nodes    []domNode // by Block.Index
	preorder []*Block
}

type domNode struct {
	idom     *Block
	children []*Block
	// enter and leave bracket the subtree in preorder. leave is 0 for an unreachable block.
	enter, leave int32
	depth        int32
}

// Dominators is kept until the function's graph is edited. A tree that was handed out does not
// change; blocks made since count as unreachable in it.
func (f *Func) Dominators() *DomTree {
	if f.dominators == nil {
		f.dominators = newDomTree(f)
	}
	return f.dominators
}

func newDomTree(f *Func) *DomTree {
	// Vertices are numbered from 1 in depth-first order.
	type edge struct {
		from int32
		to   *Block
	}
	number := make([]int32, f.numBlocks)
	blocks, parent := make([]*Block, 1, f.numBlocks+1), make([]int32, 1, f.numBlocks+1)
	for stack := append(make([]edge, 0, 32), edge{0, f.first}); len(stack) > 0; {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if number[e.to.index] != 0 {
			continue
		}
		number[e.to.index] = int32(len(blocks))
		blocks, parent = append(blocks, e.to), append(parent, e.from)
		succs := e.to.Succs()
		for i := len(succs) - 1; i >= 0; i-- {
			stack = append(stack, edge{number[e.to.index], succs[i]})
		}
	}
	semi := semidominators(blocks, parent, number)

	t := &DomTree{nodes: make([]domNode, f.numBlocks), preorder: make([]*Block, 0, len(blocks)-1)}
	idom, numChildren := parent, make([]int32, len(blocks))
	for v := 2; v < len(blocks); v++ {
		for idom[v] > semi[v] {
			idom[v] = idom[idom[v]]
		}
		numChildren[idom[v]]++
	}
	room := make([]*Block, len(blocks)) // for all lists of children
	for v := 2; v < len(blocks); v++ {
		node, above := &t.nodes[blocks[v].index], &t.nodes[blocks[idom[v]].index]
		if n := numChildren[idom[v]]; above.children == nil {
			above.children, room = room[:0:n], room[n:]
		}
		node.idom, node.depth = blocks[idom[v]], above.depth+1
		above.children = append(above.children, blocks[v])
	}
	t.number(f.first)
	return t
}

func semidominators(blocks []*Block, parent, number []int32) []int32 {
	n := int32(len(blocks))
	semi, best, ancestor := make([]int32, n), make([]int32, n), append([]int32(nil), parent...)
	for v := range n {
		semi[v], best[v] = v, v
	}
	var path []int32
	for w := n - 1; w >= 2; w-- {
		for _, pred := range blocks[w].preds {
			v := number[pred.index]
			if v == 0 {
				continue
			}
			// best[v] becomes the least semidominator on v's path through the vertices above w.
			for u := v; u > w && ancestor[u] > w; u = ancestor[u] {
				path = append(path, u)
			}
			for i := len(path) - 1; i >= 0; i-- {
				u := path[i]
				best[u], ancestor[u] = min(best[u], best[ancestor[u]]), ancestor[ancestor[u]]
			}
			path = path[:0]
			semi[w] = min(semi[w], best[v])
		}
		best[w] = semi[w]
	}
	return semi
}

func (t *DomTree) number(entry *Block) {
	for stack := append(make([]*Block, 0, 32), entry); len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		node := &t.nodes[b.index]
		node.enter = int32(len(t.preorder))
		t.preorder = append(t.preorder, b)
		for i := len(node.children) - 1; i >= 0; i-- {
			stack = append(stack, node.children[i])
		}
	}
	for i := len(t.preorder) - 1; i >= 0; i-- {
		node := &t.nodes[t.preorder[i].index]
		node.leave = max(node.leave, node.enter+1)
		if node.idom != nil {
			above := &t.nodes[node.idom.index]
			above.leave = max(above.leave, node.leave)
		}
	}
}

func (t *DomTree) node(b *Block) domNode {
	if int(b.index) < len(t.nodes) {
		return t.nodes[b.index]
	}
	return domNode{}
}

// Reachable reports whether the entry reaches b.
func (t *DomTree) Reachable(b *Block) bool {
	return int(b.index) < len(t.nodes) && t.nodes[b.index].leave != 0
}

// Idom is b's immediate dominator; nil for the entry and for unreachable blocks.
func (t *DomTree) Idom(b *Block) *Block { return t.node(b).idom }

// Children are the blocks whose immediate dominator is b. The list must not be changed.
func (t *DomTree) Children(b *Block) []*Block { return t.node(b).children }

// Depth is 0 for the entry.
func (t *DomTree) Depth(b *Block) int { return int(t.node(b).depth) }

// Preorder lists the reachable blocks, each before those it dominates. The list must not be changed.
func (t *DomTree) Preorder() []*Block { return t.preorder }

// Dominates reports whether every path from the entry to b passes through a. A block dominates itself.
func (t *DomTree) Dominates(a, b *Block) bool {
	if !t.Reachable(b) || int(a.index) >= len(t.nodes) {
		return !t.Reachable(b)
	}
	above, enter := &t.nodes[a.index], t.nodes[b.index].enter
	return above.enter <= enter && enter < above.leave
}

// edgeDominates reports whether every path to b takes the one edge between from and to.
func (t *DomTree) edgeDominates(from, to, b *Block) bool {
	if !t.Dominates(to, b) {
		return false
	}
	edges := 0
	for _, pred := range to.preds {
		if pred == from {
			edges++
		} else if !t.Dominates(to, pred) {
			return false
		}
	}
	return edges == 1
}

// InstrDominates reports whether def has run, and given its result, whenever user is reached.
func (t *DomTree) InstrDominates(def, user *Instr) bool {
	switch {
	case !t.Reachable(user.block):
		return true
	case def.Op == Invoke:
		return t.edgeDominates(def.block, def.blocks[0], user.block)
	case def.block == user.block:
		return user.Op != Phi && def.Precedes(user)
	}
	return t.Dominates(def.block, user.block)
}

// DominatesUse is like InstrDominates, but a phi uses its operand at the end of the predecessor.
func (t *DomTree) DominatesUse(def *Instr, use Use) bool {
	from := use.Block()
	switch {
	case use.User.Op != Phi:
		return t.InstrDominates(def, use.User)
	case t.Reachable(from) && def.Op == Invoke:
		return from == def.block && use.User.block == def.blocks[0] || t.edgeDominates(def.block, def.blocks[0], from)
	}
	return t.Dominates(def.block, from)
}
