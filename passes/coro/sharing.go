package coro

import (
	"math/bits"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/coro/internal/cxxsort"
)

// groups parts the allocas into those that get one slot. With share, each, from the largest
// down, joins the first group whose lifetimes it does not meet and whose alignment is enough for it.
func (c *Coroutine) groups(variables []*variable, share bool) (groups [][]ir.Local) {
	if !share {
		for _, v := range variables {
			groups = append(groups, []ir.Local{v.alloca})
		}
		return groups
	}
	var busy []life
	// Groups only get busier, so a run of them that are all busy at one point is skipped at once the next time.
	type run struct{ point, first int }
	lengths := map[run]int{}
	for _, v := range c.largestFirst(variables) {
		i := 0
		for i < len(groups) {
			point := busy[i].meets(v.life)
			if point == 0 && groups[i][0].(*ir.Instr).Align() >= v.alloca.Align() {
				break
			}
			skipped := run{point, i}
			for i += max(lengths[skipped], 1); i < len(groups) && busy[i].meets(life{{point, point + 1}}) != 0; {
				i++
			}
			lengths[skipped] = i - skipped.first
		}
		if i == len(groups) {
			groups, busy = append(groups, nil), append(busy, nil)
		}
		groups[i] = append(groups[i], v.alloca)
		for _, s := range v.life {
			busy[i] = slices.Insert(busy[i], busy[i].search(s.from), s)
		}
	}
	return groups
}

// search finds the first span that ends behind a point.
func (l life) search(point int) int {
	i, _ := slices.BinarySearchFunc(l, point+1, func(s span, end int) int { return s.to - end })
	return i
}

// meets gives a point that both have, or 0. It prefers round numbers, so that many lives meet at the same one.
func (l life) meets(other life) (point int) {
	for _, s := range other {
		if i := l.search(s.from); i < len(l) && l[i].from < s.to {
			before, last := max(s.from, l[i].from)-1, min(s.to, l[i].to)-1
			if zeros := bits.Len(uint(before^last)) - 1; point == 0 || zeros > bits.TrailingZeros(uint(point)) {
				point = last >> zeros << zeros
			}
		}
	}
	return point
}

// largestFirst is a new list, in which those of one size are in the order that LLVM's sort leaves them in.
func (c *Coroutine) largestFirst(variables []*variable) []*variable {
	for _, v := range variables {
		v.size = c.m.DataLayout.Size(c.storedType(v.alloca))
	}
	variables = slices.Clone(variables)
	cxxsort.Sort(variables, func(a, b *variable) bool { return a.size > b.size })
	return variables
}
