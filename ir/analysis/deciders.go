package analysis

import "github.com/passlens/passlens/ir"

// Deciders finds control dependences: the branches that decide whether a block runs. To list them for every block
// would be quadratic, so it hands each edge out only once, which is enough for whatever marks them.
//
// An edge decides the blocks on a path in the post-dominator tree: from its target up to, but not including, the
// parent of its source. So those of a block are the edges into its subtree whose paths end above it.
type Deciders struct {
	post *PostDominators
	// sources are those of all edges. The count[n] edges into the subtree of node n begin at start[n].
	sources      []*ir.Block
	start, count []int
	// highest is a heap-shaped tree with the edges as its leaves. Each has the highest end of the paths that are left below it.
	highest []int
}

// Deciders describes the graph as it was when the post-dominators were found, and as it must still be.
func (t *PostDominators) Deciders() *Deciders {
	root := len(t.blocks) - 1
	d := &Deciders{post: t, start: make([]int, root+1), count: make([]int, root+1)}
	for n, b := range t.blocks[:root] {
		d.count[n] += len(b.Preds())
		d.count[t.above[n]] += d.count[n]
	}
	edges, free := d.count[root], make([]int, root+1)
	d.sources, d.highest = make([]*ir.Block, edges), make([]int, 2*edges)
	for n := root - 1; n >= 0; n-- {
		d.start[n] = free[t.above[n]]
		free[t.above[n]] += d.count[n]
		free[n] = d.start[n]
		for _, pred := range t.blocks[n].Preds() {
			d.sources[free[n]], d.highest[edges+free[n]] = pred, t.above[t.number[pred.Index()]]
			free[n]++
		}
	}
	for at := edges - 1; at > 0; at-- {
		d.refresh(at)
	}
	return d
}

// Take lists the sources of the edges that decide whether b runs, but for edges that an earlier call has taken.
func (d *Deciders) Take(b *ir.Block) (branches []*ir.Block) {
	n, edges := d.post.number[b.Index()], len(d.sources)
	for from, to := edges+d.start[n], edges+d.start[n]+d.count[n]; from < to; from, to = (from+1)/2, to/2 {
		if from%2 == 1 {
			branches = d.takeAbove(n, from, branches)
		}
		if to%2 == 1 {
			branches = d.takeAbove(n, to-1, branches)
		}
	}
	return branches
}

// takeAbove takes the edges below a node of the heap whose paths end above n.
func (d *Deciders) takeAbove(n, top int, branches []*ir.Block) []*ir.Block {
	for edges := len(d.sources); d.highest[top] > n; {
		at := top
		for at < edges {
			if at *= 2; d.highest[at] <= n {
				at++
			}
		}
		branches, d.highest[at] = append(branches, d.sources[at-edges]), 0
		for at /= 2; at > 0; at /= 2 {
			d.refresh(at)
		}
	}
	return branches
}

func (d *Deciders) refresh(at int) { d.highest[at] = max(d.highest[2*at], d.highest[2*at+1]) }
