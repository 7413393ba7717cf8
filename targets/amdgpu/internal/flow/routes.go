package flow

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/internal/phis"
)

// route is a place that lanes may be going to. At any point, each lane is on exactly one.
type route struct {
	// target is nil for the function's return.
	target *ir.Block
	// taken holds for the lanes on the route or, if negated, for the others.
	taken   ir.Value
	negated bool
	// values are for the target's phis, or for the return.
	values []ir.Value
}

// exit is the last block of a region. Its terminator is still to be made, for the sake of cause.
type exit struct {
	block  *ir.Block
	cause  *ir.Instr
	routes []route
}

func (s *structurizer) exitOf(b *ir.Block, incoming phis.Inputs) exit {
	end := b.Terminator()
	e := exit{block: b, cause: end}
	if end.Op == ir.Ret {
		e.routes = []route{{taken: s.m.Bool(true), values: end.Operands()}}
	}
	targets := slices.Compact(slices.Clone(b.Succs()))
	for i, target := range targets {
		r := route{target: target, taken: s.m.Bool(true)}
		if len(targets) == 2 {
			r.taken, r.negated = end.Operand(0), i == 1
		}
		for _, phi := range s.phis[target] {
			r.values = append(r.values, incoming.For(phi, b))
		}
		e.routes = append(e.routes, r)
	}
	return e
}

// without takes the route to a target out of an exit.
func (e exit) without(target *ir.Block) (route, exit) {
	i := e.find(target)
	return e.routes[i], exit{e.block, e.cause, slices.Delete(slices.Clone(e.routes), i, i+1)}
}

func (e exit) find(target *ir.Block) int {
	return slices.IndexFunc(e.routes, func(r route) bool { return r.target == target })
}

// arrive gives the phis of a route's target their values for an edge.
func (s *structurizer) arrive(r route, from *ir.Block) {
	for i, phi := range s.phis[r.target] {
		phi.AddIncoming(r.values[i], from)
	}
}

// meetingPlace is the first of the blocks to come if all lanes go there, and otherwise a new block.
func (s *structurizer) meetingPlace(cause *ir.Instr, toCome []*ir.Block, routes []route) *ir.Block {
	if len(toCome) == 0 || s.isHeader(toCome[0]) || slices.ContainsFunc(routes, func(r route) bool { return r.target != toCome[0] }) {
		return s.newBlock("Flow", cause)
	}
	s.joined[toCome[0]] = true
	return toCome[0]
}

// join makes the exit at which the lanes that skipped a region, from head, meet those that ran it.
func (s *structurizer) join(head, tail exit, toCome []*ir.Block) exit {
	both := slices.Concat(head.routes, tail.routes)
	meet := exit{block: s.meetingPlace(head.cause, toCome, both), cause: head.cause}
	if s.joined[meet.block] {
		s.arrive(head.routes[0], head.block)
		if len(tail.routes) > 0 {
			s.arrive(tail.routes[0], tail.block)
			return meet
		}
		for _, phi := range s.phis[meet.block] {
			phi.AddIncoming(s.m.Poison(phi.Type()), tail.block)
		}
		return meet
	}
	phi := func(name string, skipped, ran ir.Value) ir.Value {
		if skipped == ran || ir.IsPoison(ran) {
			return skipped
		}
		if _, computed := ran.(*ir.Instr); ir.IsPoison(skipped) && !computed {
			return ran
		}
		in := s.builder(meet).Phi(ran.Type(), name)
		in.AddIncoming(skipped, head.block)
		in.AddIncoming(ran, tail.block)
		return in
	}
	alone := !slices.ContainsFunc(both, func(r route) bool { return r.target != both[0].target })
	for i, r := range both {
		t := tail.find(r.target)
		if i >= len(head.routes) && head.find(r.target) >= 0 {
			continue
		}
		if t >= 0 {
			ran, skips := tail.routes[t], i < len(head.routes)
			merged := route{target: r.target, taken: s.m.Bool(true)}
			for v, value := range ran.values {
				skipped := ir.Value(s.m.Poison(value.Type()))
				if skips {
					skipped = r.values[v]
				}
				merged.values = append(merged.values, phi(s.nameFor(r, v), skipped, value))
			}
			if !alone {
				skipped := ir.Value(s.m.Bool(false))
				if skips {
					skipped = s.takenAt(head, r)
				}
				merged.taken = phi(guardName(r), skipped, s.takenAt(tail, ran))
			}
			r = merged
		}
		meet.routes = append(meet.routes, r)
	}
	return meet
}

// takenAt is true for the lanes that leave an exit by one of its routes.
func (s *structurizer) takenAt(e exit, r route) ir.Value {
	switch {
	case len(e.routes) == 1:
		return s.m.Bool(true)
	case r.negated:
		return s.builder(e).Binary(ir.Xor, r.taken, s.m.Bool(true), guardName(r))
	}
	return r.taken
}

func guardName(r route) string {
	if r.target == nil {
		return "to.return"
	}
	if r.target.Name() == "" {
		return ""
	}
	return "to." + r.target.Name()
}

func (s *structurizer) nameFor(r route, i int) string {
	if r.target == nil {
		return "result"
	}
	if name := s.phis[r.target][i].Name(); name != "" {
		return name + ".flow"
	}
	return ""
}
