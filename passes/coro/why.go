package coro

// The items of a frame's picture, each with the reasons for which it is in the frame or is not.

import (
	"maps"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

func (p *picture) allStates() []int {
	states := make([]int, len(p.Suspends))
	for i := range states {
		states[i] = i
	}
	return states
}

func (p *picture) headerItem(s *slot) passes.Item {
	item := passes.Item{
		Key: p.uniqueKey(s.name), Name: s.name, Role: passes.Header, Type: s.typ.String(), Size: s.Size, Live: p.allStates(), Lines: passes.LinesOf(p.Begin),
	}
	code := map[string]string{resumeField: "coro-split.resume-field", destroyField: "coro-split.destroy-field", indexField: "coro-split.index-field"}[s.name]
	item.Why = []passes.Remark{p.Run.Compose(passes.Fact, code, passes.Count("suspends", len(p.Suspends), "suspend point"), passes.Code("type", item.Type))}
	if s.name == indexField && len(p.Suspends) > 0 {
		item.Lines = nil
		for _, suspend := range p.Suspends {
			item.Lines = append(item.Lines, passes.LinesOf(suspend)...)
		}
		slices.Sort(item.Lines)
		item.Lines = slices.Compact(item.Lines)
	}
	return item
}

// liveBetween lists the states that lie on a path from def to one of the users which does not pass def again.
func (p *picture) liveBetween(def *ir.Block, users ...*ir.Instr) []int {
	r := route{from: []*ir.Block{def}, avoid: def}
	for _, user := range users {
		r.to = append(r.to, usingBlock(user))
	}
	return p.touching.in(p.paths.waitsOn(r))
}

// crossed is a state that lies between a block and a user that a suspend point separates from it.
func (p *picture) crossed(from *ir.Block, user *ir.Instr) int {
	states := p.liveBetween(from, user)
	if len(states) == 0 {
		// from is itself the block of a save or a suspend.
		return max(slices.Index(blocksOf(p.saves), from), slices.Index(blocksOf(p.Suspends), from), 0)
	}
	return states[0]
}

func (p *picture) spillItem(s spill) passes.Item {
	role, code, user, def := passes.Spill, "coro-split.spill", s.users[0], definingBlock(s.def)
	if param, ok := s.def.(*ir.Param); ok {
		if role, code = passes.Argument, "coro-split.argument"; param.Attrs().Has("byval") {
			code = "coro-split.byval"
		}
	}
	item := p.item(s.def, role, p.storedType(s.def))
	item.Live = p.liveBetween(def, s.users...)
	item.Why = []passes.Remark{p.Run.Compose(passes.Fact, code, p.subject("value", s.def), passes.Line("definition", p.naming(s.def).definition),
		p.state("suspend", p.crossed(def, user)), passes.Line("use", user))}
	if original := p.originals[user]; original != nil {
		item.Why = append(item.Why, p.Run.Compose(passes.Fact, "coro-split.ingredient", p.subject("value", s.def), p.subject("recomputed", original)))
	} else if in, ok := s.def.(*ir.Instr); ok && p.abi.Rematerialisable(in) {
		code := "coro-split.remat-off"
		if p.Func.HasAttr("optnone") {
			code = "coro-split.remat-optnone"
		}
		item.Why = append(item.Why, p.Run.Compose(passes.Missed, code, p.subject("value", in)))
	}
	return item
}

func (p *picture) drawRecomputed() {
	values := slices.SortedFunc(maps.Keys(p.recomputed), func(a, b *ir.Instr) int { return a.ID() - b.ID() })
	for _, value := range values {
		item := p.item(value, passes.Recomputed, value.Type())
		item.Why = []passes.Remark{p.recomputed[value]}
		p.layout.Outside = append(p.layout.Outside, item)
	}
}

// accessesOf lists what reads, writes or hands on a variable's memory, as against what only derives an address or marks its scope.
func accessesOf(v *variable) []*ir.Instr {
	return slices.DeleteFunc(slices.Clone(v.users), func(in *ir.Instr) bool {
		return in.IsLifetimeMarker() || !in.MayRead() && !in.MayWrite() && !in.Op.IsCall() && !slices.Contains(v.escapes, in)
	})
}

func (p *picture) variableItem(v *variable) passes.Item {
	role, t := passes.Stack, v.alloca.ElemType()
	if v.verdict.inFrame() {
		role, t = passes.Variable, p.storedType(v.alloca)
	} else if count := ir.IntOf(v.alloca.Operand(0)); count != nil && count.Uint64() != 1 {
		t = p.m.ArrayType(count.Uint64(), t)
	}
	if v.verdict == isPromise {
		role = passes.Promise
	}
	item := p.item(v.alloca, role, t)
	why := func(code string, args ...passes.Arg) {
		args = append(append(make([]passes.Arg, 0, 5), p.subject("value", v.alloca), passes.Line("definition", p.naming(v.alloca).definition)), args...)
		item.Why = append(item.Why, p.Run.Compose(passes.Fact, "coro-split."+code, args...))
	}
	switch v.verdict {
	case isPromise:
		item.Live = p.allStates()
		why("promise")
	case scopeSpansSuspend, scopeNeverEnds:
		item.Live = v.inScope
		if v.verdict == scopeNeverEnds {
			why("endless-scope")
		} else {
			why("scope", p.states("suspends", item.Live))
		}
		p.explainNeed(v, why)
	case addressMustRepeat:
		why("same-address", p.escape(v.escapes[0])...)
	case escapes:
		item.Live = p.suspending.in(p.paths.waitsAhead(blocksOf(v.users)))
		why("escapes", p.escape(v.escapes[0])...)
	case usedAcrossSuspend:
		first, second := p.paths.findPair(accessesOf(v))
		if first == nil {
			first, second = p.paths.findPair(v.users)
		}
		item.Live = p.suspending.in(p.paths.waitsOn(route{from: blocksOf(v.users), to: blocksOf(v.users)}))
		why("used-across", passes.Line("first", first), p.state("suspend", p.crossed(definingBlock(first), second)), passes.Line("use", second))
	case scopedBetweenSuspends:
		if sunk, ok := p.sunk[v.alloca]; ok {
			item.Why = append(item.Why, sunk)
		}
		why("brief-scope")
	default:
		why(map[verdict]string{usedBetweenSuspends: "brief-use", markedOutside: "marked-outside", catchObject: "catch-object", neverSuspends: "never-suspends"}[v.verdict])
	}
	if v.verdict.inFrame() && v.writtenEarly {
		why("copied-in")
	}
	return item
}

// statesBeforeUse lists the states, in a variable's scope, that an access of it may still follow. A save counts for its suspend.
func (p *picture) statesBeforeUse(v *variable) []int {
	needed := p.flooder.flood(blocksOf(accessesOf(v)), (*ir.Block).Preds, holding(v.starts).has)
	return slices.DeleteFunc(p.touching.in(needed), func(state int) bool {
		_, inScope := slices.BinarySearch(v.inScope, state)
		return !inScope
	})
}

// explainNeed says whether anything but its scope keeps a variable in the frame.
func (p *picture) explainNeed(v *variable, why func(string, ...passes.Arg)) {
	if states := p.statesBeforeUse(v); len(states) > 0 {
		state, accesses := states[len(states)-1], accessesOf(v)
		restarts, bounds := holding(v.starts), holding(slices.Concat(v.starts, v.ends))
		following := func(from *ir.Instr) int {
			p.flooder.flood([]*ir.Block{from.Block()}, (*ir.Block).Succs, bounds.has)
			return slices.IndexFunc(accesses, func(in *ir.Instr) bool { return p.flooder.reached(in.Block()) && !restarts.has(in.Block()) })
		}
		if i := following(p.Suspends[state]); i >= 0 {
			why("used-after", p.state("suspend", state), passes.Line("use", accesses[i]))
		} else if i := following(p.saves[state]); i >= 0 {
			why("used-during", p.state("suspend", state), passes.Line("use", accesses[i]))
		}
	} else if len(v.escapes) > 0 {
		why("maybe-used", p.escape(v.escapes[0])...)
	} else {
		why("only-scope")
	}
}

// escape fills in how and where an address gets out of sight.
func (p *picture) escape(in *ir.Instr) []passes.Arg {
	where := passes.Words("where", "into memory")
	switch {
	case in.CalledFunc() != nil:
		where = passes.Sequence("where", passes.Words("", "to "), function("", in.CalledFunc()))
	case in.Op.IsCall():
		where = passes.Words("where", "to an indirect call")
	case in.Op == ir.PtrToInt:
		where = passes.Words("where", "as an integer")
	}
	return []passes.Arg{where, passes.Line("escape", in)}
}
