// Package dataflow finds the facts that hold on some path to each block of a graph, or on some path from it.
//
// A plain set for each block would grow with the square of a function, since many facts may hold in many blocks.
// These sets share their parts, so time and memory follow what changes from block to block.
package dataflow

import "slices"

// Effect makes a fact hold, or cease to. Facts are numbered from 0.
type Effect struct {
	Fact  int
	Holds bool
}

// Block is a node of the graph. The first is the entry.
type Block struct {
	// Succs index the blocks.
	Succs []int
	// Effects are in the order in which the flow meets them. Solving sorts them.
	Effects []Effect
	// Top and End are the answer: what holds at the two ends of the block.
	Top, End Set
}

// Graph has a Block for each of a function's, in the same order, with its edges and no effects yet.
func Graph[B interface {
	comparable
	Succs() []B
}](of []B) []Block {
	blocks, places := make([]Block, len(of)), make(map[B]int, len(of))
	for i, b := range of {
		places[b] = i
	}
	for i, b := range of {
		blocks[i].Succs = make([]int, len(b.Succs()))
		for j, succ := range b.Succs() {
			blocks[i].Succs[j] = places[succ]
		}
	}
	return blocks
}

// Forward lets facts flow along the edges. They are all below limit.
func Forward(blocks []Block, limit int) {
	order := postorder(blocks)
	slices.Reverse(order)
	p := problem{blocks: blocks, from: predecessors(blocks), to: successors(blocks)}
	p.solve(order, limit, func(b *Block) (before, after *Set) { return &b.Top, &b.End })
}

// Backward lets facts flow against the edges. They are all below limit.
func Backward(blocks []Block, limit int) {
	p := problem{blocks: blocks, from: successors(blocks), to: predecessors(blocks)}
	p.solve(postorder(blocks), limit, func(b *Block) (before, after *Set) { return &b.End, &b.Top })
}

// problem has, for each block, those that facts come from and those that they go on to.
type problem struct {
	blocks   []Block
	from, to [][]int
}

func (p problem) solve(order []int, limit int, ends func(*Block) (before, after *Set)) {
	size := leafSize
	for size < limit {
		size *= 2
	}
	for _, b := range p.blocks {
		slices.SortStableFunc(b.Effects, func(x, y Effect) int { return x.Fact - y.Fact })
	}
	settled := make([]bool, len(p.blocks))
	for again := true; again; {
		again = false
		for _, i := range order {
			if settled[i] {
				continue
			}
			settled[i] = true
			var joined *node
			for _, source := range p.from[i] {
				_, leaving := ends(&p.blocks[source])
				joined = union(joined, leaving.root)
			}
			before, after := ends(&p.blocks[i])
			*before = Set{joined, size}
			// Sets only grow, so one that has no more facts is the same.
			if result := joined.apply(p.blocks[i].Effects, 0, size); result.len() > after.root.len() {
				*after, again = Set{result, size}, true
				for _, next := range p.to[i] {
					settled[next] = false
				}
			}
		}
	}
}

func successors(blocks []Block) [][]int {
	succs := make([][]int, len(blocks))
	for i := range blocks {
		succs[i] = blocks[i].Succs
	}
	return succs
}

func predecessors(blocks []Block) [][]int {
	preds := make([][]int, len(blocks))
	for i := range blocks {
		for _, succ := range blocks[i].Succs {
			preds[succ] = append(preds[succ], i)
		}
	}
	return preds
}

// postorder has the blocks that the entry does not reach too.
func postorder(blocks []Block) []int {
	order, seen, taken := make([]int, 0, len(blocks)), make([]bool, len(blocks)), make([]int, len(blocks))
	var path []int
	for root := range blocks {
		if !seen[root] {
			seen[root], path = true, append(path, root)
		}
		for len(path) > 0 {
			b := path[len(path)-1]
			if taken[b] == len(blocks[b].Succs) {
				order, path = append(order, b), path[:len(path)-1]
				continue
			}
			succ := blocks[b].Succs[taken[b]]
			if taken[b]++; !seen[succ] {
				seen[succ], path = true, append(path, succ)
			}
		}
	}
	return order
}
