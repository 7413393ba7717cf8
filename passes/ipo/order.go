package ipo

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// bottomUp lists the functions that have a body, each after those that it calls. Functions that
// call each other stay together, the largest first, so that the small ones are inlined into it.
//
// It finds such rings as Gabow does in "Path-based depth-first search for strong and biconnected components" (2000).
func (s *inliner) bottomUp() (order []*ir.Func) {
	type visit struct {
		f       *ir.Func
		callees []*ir.Func
	}
	const placed = -1
	var path []visit
	// open are the functions whose ring is not complete, and ringStarts where in it the rings so far begin.
	var open []*ir.Func
	var ringStarts []int
	places := map[*ir.Func]int{}
	reach := func(f *ir.Func) {
		place, seen := places[f]
		if !seen {
			places[f], ringStarts = len(open), append(ringStarts, len(open))
			open, path = append(open, f), append(path, visit{f, calleesOf(f)})
		}
		for seen && place != placed && ringStarts[len(ringStarts)-1] > place {
			ringStarts = ringStarts[:len(ringStarts)-1]
		}
	}
	for _, root := range s.Module.Funcs() {
		if !root.HasBody() {
			continue
		}
		for reach(root); len(path) > 0; {
			top := &path[len(path)-1]
			if len(top.callees) > 0 {
				callee := top.callees[0]
				top.callees = top.callees[1:]
				reach(callee)
				continue
			}
			if start := places[top.f]; start == ringStarts[len(ringStarts)-1] {
				ring := open[start:]
				slices.SortStableFunc(ring, func(a, b *ir.Func) int { return s.sizes[b] - s.sizes[a] })
				for _, f := range ring {
					places[f], order = placed, append(order, f)
				}
				open, ringStarts = open[:start], ringStarts[:len(ringStarts)-1]
			}
			path = path[:len(path)-1]
		}
	}
	return order
}

// calleesOf lists the function with a body that each direct call in f goes to.
func calleesOf(f *ir.Func) (callees []*ir.Func) {
	for in := range f.Instrs() {
		if callee := in.CalledFunc(); callee != nil && callee.HasBody() {
			callees = append(callees, callee)
		}
	}
	return callees
}

func callsItself(f *ir.Func) bool { return slices.Contains(calleesOf(f), f) }
