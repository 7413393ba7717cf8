package coro

import (
	"math"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
)

// paths finds the waits, which are the blocks of the saves and suspends, that lie between other blocks of a
// normalised coroutine. Its walks jump over what has no wait, so a long function makes them no slower.
//
// Backwards they visit the waits, the ends and the blocks at which SSA form would merge these, as in Choi, Cytron and
// Ferrante, "Automatic Construction of Sparse Data Flow Evaluation Graphs" (1991). Forwards they go from ring to ring.
type paths struct {
	tree   *ir.DomTree
	blocks []pathBlock // by Block.Index
	// rings are in the order of control, from 1. The unreachable blocks have the empty ring 0.
	rings []ring
	// walks numbers the walks, whose marks then need no clearing.
	walks int32
	queue []*ir.Block
}

type pathBlock struct {
	// nearest is the closest dominator that a walk back visits, or nil.
	nearest       *ir.Block
	ring, walk    int32
	isWait, isEnd bool
}

// ring is a strongly connected component: blocks that all lead to each other, or else a single one.
type ring struct {
	waits []*ir.Block
	// onward is the first ring from this one on that has a wait or forks towards several, or 0. Only such a ring has next.
	onward int32
	next   []int32
	// firstAhead is the first ring with a wait that this one leads to, and lastBehind the last that leads here.
	firstAhead, lastBehind int32
	walk                   int32
}

func findPaths(c *Coroutine) *paths {
	p := &paths{tree: c.Func.Dominators(), blocks: make([]pathBlock, c.Func.BlockLimit())}
	marked := blocksOf(c.Ends)
	for _, b := range marked {
		p.blocks[b.Index()].isEnd = true
	}
	for _, suspend := range c.Suspends {
		if marked = append(marked, suspend.Block()); saveOf(suspend) != nil {
			marked = append(marked, saveOf(suspend).Block())
		}
	}
	for _, b := range marked[len(c.Ends):] {
		p.blocks[b.Index()].isWait = true
	}
	for _, b := range append(marked, analysis.IteratedFrontier(p.tree, marked, nil)...) {
		if p.tree.Reachable(b) {
			p.blocks[b.Index()].nearest = b
		}
	}
	for _, b := range p.tree.Preorder()[1:] {
		if block := &p.blocks[b.Index()]; block.nearest == nil {
			block.nearest = p.blocks[p.tree.Idom(b).Index()].nearest
		}
	}
	p.linkRings(p.findRings(c.Func))
	return p
}

// findRings is Kosaraju's algorithm. It lists the reachable blocks by ring.
func (p *paths) findRings(f *ir.Func) []*ir.Block {
	order := f.ReversePostorder()
	byRing := make([]*ir.Block, 0, len(order))
	p.rings = append(make([]ring, 0, len(order)+1), ring{firstAhead: math.MaxInt32})
	for _, head := range order {
		if p.ringOf(head) != 0 {
			continue
		}
		number, r := int32(len(p.rings)), ring{firstAhead: math.MaxInt32}
		p.blocks[head.Index()].ring, byRing = number, append(byRing, head)
		for i := len(byRing) - 1; i < len(byRing); i++ {
			if p.blocks[byRing[i].Index()].isWait {
				r.waits, r.firstAhead, r.lastBehind = append(r.waits, byRing[i]), number, number
			}
			for _, pred := range byRing[i].Preds() {
				if other := p.ringOf(pred); other == 0 && p.tree.Reachable(pred) {
					p.blocks[pred.Index()].ring, byRing = number, append(byRing, pred)
				} else if other != number {
					r.lastBehind = max(r.lastBehind, p.rings[other].lastBehind)
				}
			}
		}
		p.rings = append(p.rings, r)
	}
	return byRing
}

func (p *paths) linkRings(byRing []*ir.Block) {
	var next []int32
	for i := len(byRing) - 1; i >= 0; {
		number := p.ringOf(byRing[i])
		r := &p.rings[number]
		p.walks++
		for next = next[:0]; i >= 0 && p.ringOf(byRing[i]) == number; i-- {
			for _, succ := range byRing[i].Succs() {
				next = p.goOn(next, p.rings[p.ringOf(succ)].onward)
			}
		}
		for _, ahead := range next {
			r.onward, r.firstAhead = ahead, min(r.firstAhead, p.rings[ahead].firstAhead)
		}
		if r.waits != nil || len(next) > 1 {
			r.onward, r.next = number, append(r.next, next...)
		}
	}
}

// goOn adds a ring to a list, unless it is 0 or the current walk has had it.
func (p *paths) goOn(list []int32, number int32) []int32 {
	if r := &p.rings[number]; number != 0 && r.walk != p.walks {
		r.walk, list = p.walks, append(list, number)
	}
	return list
}

func (p *paths) ringOf(b *ir.Block) int32 { return p.blocks[b.Index()].ring }

// ringsAhead marks and lists the rings with waits that some blocks lead to. Past the ring last it may miss some.
func (p *paths) ringsAhead(from []*ir.Block, last int32) (rings []int32) {
	for _, b := range from {
		rings = p.goOn(rings, p.rings[p.ringOf(b)].onward)
	}
	for i := 0; i < len(rings); i++ {
		if rings[i] < last {
			for _, next := range p.rings[rings[i]].next {
				rings = p.goOn(rings, next)
			}
		}
	}
	return rings
}

// waitsAhead lists the waits that some blocks lead to.
func (p *paths) waitsAhead(from []*ir.Block) (waits []*ir.Block) {
	p.walks++
	for _, number := range p.ringsAhead(from, math.MaxInt32) {
		waits = append(waits, p.rings[number].waits...)
	}
	return waits
}

// route describes the paths that lead from one of some blocks to a wait, and on to one of some others.
type route struct {
	from, to []*ir.Block
	// avoid, which may be nil, is not passed from the wait on. Nor is a coro.end, with stopsAtEnds.
	avoid       *ir.Block
	stopsAtEnds bool
}

// waitsOn lists the waits on a route.
func (p *paths) waitsOn(r route) (waits []*ir.Block) {
	p.findWait(r, func(wait *ir.Block) bool {
		waits = append(waits, wait)
		return false
	})
	return waits
}

// findWait reports whether it found a wait on a route that is wanted.
func (p *paths) findWait(r route, wanted func(*ir.Block) bool) bool {
	first, last := int32(math.MaxInt32), int32(0)
	for _, b := range r.from {
		first = min(first, p.rings[p.ringOf(b)].firstAhead)
	}
	for _, b := range r.to {
		last = max(last, p.rings[p.ringOf(b)].lastBehind)
	}
	p.walks++
	looked := false
	isAhead := func(wait *ir.Block) bool {
		if p.tree.Dominates(r.from[0], wait) || p.ringOf(r.from[0]) == p.ringOf(wait) {
			return true
		}
		if !looked {
			p.ringsAhead(r.from, last)
			looked = true
		}
		return p.rings[p.ringOf(wait)].walk == p.walks
	}
	p.queue = p.queue[:0]
	for i, blocks := 0, r.to; first <= last; i++ {
		for _, b := range blocks {
			nearest := p.blocks[b.Index()].nearest
			// Between a block and its nearest, only a dominator cannot be avoided.
			if nearest == nil || r.avoid != nil && p.tree.Dominates(r.avoid, b) && p.tree.Dominates(nearest, r.avoid) {
				continue
			}
			block := &p.blocks[nearest.Index()]
			if block.walk == p.walks || block.ring < first || block.isEnd && r.stopsAtEnds {
				continue
			}
			if block.isWait && isAhead(nearest) && wanted(nearest) {
				return true
			}
			block.walk, p.queue = p.walks, append(p.queue, nearest)
		}
		if i == len(p.queue) {
			break
		}
		blocks = p.queue[i].Preds()
	}
	return false
}
