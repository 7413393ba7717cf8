package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/coro/internal/bitset"
	"github.com/passlens/passlens/passes/coro/internal/cxxsort"
)

// lifetimes has, for each alloca, the points at which it may be alive by its markers.
// There is a point at the top of each block, numbered as the block, and one behind each marker.
type lifetimes map[*variable]bitset.Set

func (c *Coroutine) lifetimes(variables []*variable) lifetimes {
	// Every alloca would seem alive on the way from a suspend to the ramp's return, so that edge is left out.
	next := func(b *ir.Block) []*ir.Block {
		if end := b.Last(); end.Op == ir.Switch && end.NumCases() > 0 {
			if in, ok := end.Operand(0).(*ir.Instr); ok && isSuspend(in) {
				return b.Succs()[1:]
			}
		}
		return b.Succs()
	}
	reachable := flood(c.Func, []*ir.Block{c.Func.Entry()}, next, nil)
	points := c.Func.BlockLimit()
	markers, firstPoint := make([][]*ir.Instr, points), make([]int, points)
	for b := range c.Func.Blocks() {
		for in := range b.Instrs() {
			if in.IsLifetimeMarker() && reachable.has(b) {
				markers[b.Index()] = append(markers[b.Index()], in)
			}
		}
		firstPoint[b.Index()], points = points, points+len(markers[b.Index()])
	}

	lives := lifetimes{}
	for _, v := range variables {
		life := bitset.New(points)
		lives[v] = life
		// sweep marks a block's points, and reports whether the alloca is alive at its end.
		sweep := func(b *ir.Block, alive bool) bool {
			for i, marker := range markers[b.Index()] {
				if marker.Operand(0) == v.alloca {
					alive = marker.Intrinsic() == ir.LifetimeStart
				}
				if alive {
					life.Add(firstPoint[b.Index()] + i)
				}
			}
			return alive
		}
		starts := slices.DeleteFunc(blocksOf(v.starts), func(b *ir.Block) bool { return !reachable.has(b) })
		if len(starts) == 0 {
			for point := range points {
				life.Add(point)
			}
		}
		var entered []*ir.Block
		for _, b := range starts {
			if sweep(b, false) {
				entered = append(entered, next(b)...)
			}
		}
		flood(c.Func, entered, next, func(b *ir.Block) bool {
			life.Add(b.Index())
			return !sweep(b, true)
		})
	}
	return lives
}

// groups parts the allocas into those that get one slot. With share, each, from the largest
// down, joins the first group whose lifetimes it does not meet and whose alignment is enough for it.
func (c *Coroutine) groups(variables []*variable, lives lifetimes, share bool) (groups [][]ir.Local) {
	if !share {
		for _, v := range variables {
			groups = append(groups, []ir.Local{v.alloca})
		}
		return groups
	}
	var busy []bitset.Set
	for _, v := range c.largestFirst(variables) {
		i := 0
		for i < len(groups) && (groups[i][0].(*ir.Instr).Align() < v.alloca.Align() || busy[i].Common(lives[v]) >= 0) {
			i++
		}
		if i == len(groups) {
			groups, busy = append(groups, nil), append(busy, slices.Clone(lives[v]))
		}
		groups[i] = append(groups[i], v.alloca)
		busy[i].AddAll(lives[v])
	}
	return groups
}

// largestFirst is a new list, in which those of one size are in the order that LLVM's sort leaves them in.
func (c *Coroutine) largestFirst(variables []*variable) []*variable {
	sizes := make(map[*variable]uint64, len(variables))
	for _, v := range variables {
		sizes[v] = c.m.DataLayout.Size(c.storedType(v.alloca))
	}
	variables = slices.Clone(variables)
	cxxsort.Sort(variables, func(a, b *variable) bool { return sizes[a] > sizes[b] })
	return variables
}
