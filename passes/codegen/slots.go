package codegen

import (
	"cmp"
	"math/bits"
	"slices"
)

// clash is a place where one of the two comes into use while the other may be in use, or 0.
// Two that may both be in use somewhere, but by different paths, do not clash.
func (life *lifetime) clash(other *lifetime) int {
	return cmp.Or(life.firstCovered(other.starts), other.firstCovered(life.starts))
}

func (life *lifetime) firstCovered(places []int) int {
	for _, at := range places {
		i, _ := slices.BinarySearchFunc(life.segments, at+1, func(s segment, to int) int { return s.to - to })
		if i < len(life.segments) && life.segments[i].from <= at {
			return at
		}
	}
	return 0
}

// occupancy is the union of the lifetimes that share a slot.
type occupancy lifetime

func (o *occupancy) add(life *lifetime) {
	for _, at := range life.starts {
		i, _ := slices.BinarySearch(o.starts, at)
		o.starts = slices.Insert(o.starts, i, at)
	}
	for _, s := range life.segments {
		first, _ := slices.BinarySearchFunc(o.segments, s.from, func(held segment, from int) int { return held.to - from })
		end := first
		for ; end < len(o.segments) && o.segments[end].from <= s.to; end++ {
			s = segment{min(s.from, o.segments[end].from), max(s.to, o.segments[end].to)}
		}
		o.segments = slices.Replace(o.segments, first, end, s)
	}
}

// clashes reports whether a lifetime clashes with any that was added.
func (o *occupancy) clashes(life *lifetime) bool {
	return (*lifetime)(o).firstCovered(life.starts) != 0 || slices.ContainsFunc(life.segments, func(s segment) bool {
		i, _ := slices.BinarySearch(o.starts, s.from)
		return i < len(o.starts) && o.starts[i] < s.to
	})
}

// slot is the objects that share one. The first is its host.
type slot struct {
	occupancy
	lives []*lifetime
}

// stretch is a run of places in which an object is in use, and at whose first it may come into use.
// Two objects whose stretches overlap clash. One with no such stretch has the zero segment, which overlaps none.
func (life *lifetime) stretch() segment {
	for _, s := range life.segments {
		if _, starts := slices.BinarySearch(life.starts, s.from); starts {
			return s
		}
	}
	return segment{}
}

// packing puts each lifetime into the first slot in which it clashes with none.
//
// So that it need not try them all, bounds is a tree over the slots, whose node n is above 2n and 2n+1. A leaf has the
// stretch of its slot's latest object. Any other node has the last start and the first end below it,
// and so can tell that a stretch overlaps all of those.
type packing struct {
	slots  []*slot
	bounds []segment
}

// pack takes the lives in order.
func pack(lives []*lifetime) []*slot {
	leaves := 1 << bits.Len(uint(len(lives)))
	p := &packing{bounds: make([]segment, 2*leaves)}
	for _, life := range lives {
		stretch := life.stretch()
		node := p.firstFit(1, life, stretch)
		if node-leaves == len(p.slots) {
			p.slots = append(p.slots, &slot{})
		}
		s := p.slots[node-leaves]
		s.add(life)
		s.lives = append(s.lives, life)
		for p.bounds[node] = stretch; node > 1; node /= 2 {
			own, other := p.bounds[node], p.bounds[node^1]
			p.bounds[node/2] = segment{max(own.from, other.from), min(own.to, other.to)}
		}
	}
	return p.slots
}

// firstFit is the first leaf under a node that can take a lifetime, or 0. One that has no slot yet can.
func (p *packing) firstFit(node int, life *lifetime, stretch segment) int {
	switch bound, i := p.bounds[node], node-len(p.bounds)/2; {
	case bound.from < stretch.to && stretch.from < bound.to:
		return 0
	case i < 0:
		if leaf := p.firstFit(2*node, life, stretch); leaf != 0 {
			return leaf
		}
		return p.firstFit(2*node+1, life, stretch)
	case i < len(p.slots) && p.slots[i].clashes(life):
		return 0
	}
	return node
}
