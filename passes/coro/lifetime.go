package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// life has, in order, the points at which an alloca may be alive by its markers. There is a point
// at the top of each block and one behind each marker, numbered from 1 in the order of the text.
type life []span

// span has the points from one up to, but without, another.
type span struct{ from, to int }

// lifeFinder works out lives one after the other.
type lifeFinder struct {
	flooder
	// blocks has the points of each block, by Block.Index. It has none for one that is not reached.
	blocks []span
	points map[*ir.Instr]int
	all    span
	// markers and spans are those of the current alloca.
	markers []*ir.Instr
	spans   life
}

// findLives gives each variable its life.
func findLives(f *ir.Func, variables []*variable) {
	if len(variables) == 0 {
		return
	}
	finder := &lifeFinder{blocks: make([]span, f.BlockLimit()), points: map[*ir.Instr]int{}}
	finder.flood([]*ir.Block{f.Entry()}, runsOn, nil)
	next := 1
	for b := f.Entry(); b != nil; b = b.Next() {
		if !finder.reached(b) {
			continue
		}
		top := next
		for in := b.First(); in != nil; in = in.Next() {
			if in.IsLifetimeMarker() {
				next++
				finder.points[in] = next
			}
		}
		next++
		finder.blocks[b.Index()] = span{top, next}
	}
	finder.all = span{1, next}
	for _, v := range variables {
		v.life = finder.lifeOf(v)
	}
}

// runsOn leaves out of a block's successors the way from a suspend to the ramp's return, on which every alloca would seem alive.
func runsOn(b *ir.Block) []*ir.Block {
	if end := b.Last(); end.Op == ir.Switch && end.NumCases() > 0 {
		if in, ok := end.Operand(0).(*ir.Instr); ok && isSuspend(in) {
			return b.Succs()[1:]
		}
	}
	return b.Succs()
}

func (f *lifeFinder) lifeOf(v *variable) life {
	starts := slices.DeleteFunc(blocksOf(v.starts), func(b *ir.Block) bool { return f.blocks[b.Index()].from == 0 })
	if len(starts) == 0 {
		return life{f.all}
	}
	f.markers = slices.DeleteFunc(slices.Concat(v.starts, v.ends), func(in *ir.Instr) bool { return in.Operand(0) != v.alloca })
	slices.SortFunc(f.markers, func(a, b *ir.Instr) int { return f.points[a] - f.points[b] })
	f.spans = f.spans[:0]
	var entered []*ir.Block
	for _, b := range slices.Compact(starts) {
		if f.sweep(b, false) {
			entered = append(entered, runsOn(b)...)
		}
	}
	f.flood(entered, runsOn, func(b *ir.Block) bool { return !f.sweep(b, true) })

	slices.SortFunc(f.spans, func(a, b span) int { return a.from - b.from })
	joined := f.spans[:0]
	for _, s := range f.spans {
		if last := len(joined) - 1; last >= 0 && s.from <= joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return slices.Clone(joined)
}

// sweep notes the points of a block at which the alloca is alive, and reports whether it is at the end.
func (f *lifeFinder) sweep(b *ir.Block, alive bool) bool {
	rest := f.blocks[b.Index()]
	i, _ := slices.BinarySearchFunc(f.markers, rest.from, func(in *ir.Instr, point int) int { return f.points[in] - point })
	for ; i < len(f.markers) && f.markers[i].Block() == b; i++ {
		point := f.points[f.markers[i]]
		if alive {
			f.spans = append(f.spans, span{rest.from, point})
		}
		rest.from, alive = point, f.markers[i].Intrinsic() == ir.LifetimeStart
	}
	if alive {
		f.spans = append(f.spans, rest)
	}
	return alive
}
