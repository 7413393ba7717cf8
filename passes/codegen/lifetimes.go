package codegen

// Where each stack object is in use, by LLVM's rules. A lifetime ends at LIFETIME_END. It starts at the
// first instruction after LIFETIME_START that names the object; but at the marker itself if the object has
// several markers of one kind, or is named outside them, since then a pointer to it may already be about.

import (
	"cmp"
	"maps"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// place is the top of a block, or an instruction.
type place struct {
	block *mir.Block
	instr *mir.Instr
}

// timeline numbers the places of a function in the order of the text.
type timeline struct {
	places []place
	// top, end and rank are by block number. rank is the order of a depth-first walk, from 1.
	top, end, rank []int
}

// segment includes from and not to.
type segment struct{ from, to int }

// lifetime is that of an object with markers.
type lifetime struct {
	object *mir.FrameObject
	// mentions are the places of its markers and uses, in order.
	mentions []int
	// early is the mention or the cast for which the lifetime counts from the marker, or nil.
	early    ir.Entity
	segments []segment
	// starts are where it may come into use.
	starts []int
}

func isMarker(in *mir.Instr) bool { return in.Op == mir.LifetimeStart || in.Op == mir.LifetimeEnd }

// findLifetimes lists them in the order of the frame's objects.
func findLifetimes(f *mir.Func) (*timeline, []*lifetime) {
	t := &timeline{top: make([]int, f.BlockLimit()), end: make([]int, f.BlockLimit()), rank: make([]int, f.BlockLimit())}
	t.rankBlocks(f.Blocks[0])
	mentions, marked := map[*mir.FrameObject][]int{}, map[*mir.FrameObject]bool{}
	for _, b := range f.Blocks {
		t.top[b.Number], t.places = len(t.places), append(t.places, place{block: b})
		for in := range b.Instrs() {
			for _, o := range in.Operands {
				if o.Kind == mir.FrameOperand && !in.Op.Is(mir.IsDebug) {
					mentions[o.Slot], marked[o.Slot] = append(mentions[o.Slot], len(t.places)), marked[o.Slot] || isMarker(in)
				}
			}
			t.places = append(t.places, place{b, in})
		}
		t.end[b.Number] = len(t.places)
	}
	var lives []*lifetime
	for _, o := range f.Frame.Objects {
		if marked[o] && o.Kind == mir.DefaultObject && !o.Fixed {
			life := &lifetime{object: o, mentions: mentions[o]}
			life.early = t.findEarly(life)
			t.trace(life)
			lives = append(lives, life)
		}
	}
	return t, lives
}

func (t *timeline) rankBlocks(entry *mir.Block) {
	count := 0
	for pending := []*mir.Block{entry}; len(pending) > 0; {
		b := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; t.rank[b.Number] == 0 {
			count++
			t.rank[b.Number] = count
			for _, succ := range slices.Backward(b.Succs()) {
				pending = append(pending, succ)
			}
		}
	}
}

// entered is the set of blocks that begin with the object in use. Of the events, which are places in
// order, a LIFETIME_END puts it out of use and any other into use. forwardOnly follows no edge against rank.
func (t *timeline) entered(events []int, forwardOnly bool) map[*mir.Block]bool {
	decided, entered := map[*mir.Block]bool{}, map[*mir.Block]bool{}
	var pending []*mir.Block
	for _, at := range slices.Backward(events) {
		if p := t.places[at]; !decided[p.block] {
			if decided[p.block] = true; p.instr.Op != mir.LifetimeEnd {
				pending = append(pending, p.block)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, succ := range pending[0].Succs() {
			if !entered[succ] && (!forwardOnly || t.rank[succ.Number] > t.rank[pending[0].Number]) {
				if entered[succ] = true; !decided[succ] {
					pending = append(pending, succ)
				}
			}
		}
	}
	return entered
}

func (t *timeline) without(mentions []int, unwanted func(*mir.Instr) bool) []int {
	return slices.DeleteFunc(slices.Clone(mentions), func(at int) bool { return unwanted(t.places[at].instr) })
}

// castAtBirth is a cast of an object's address in front of its markers, if LLVM would compute the address there.
// Our instruction selection folds such a cast into its uses, so the machine code does not show it.
func castAtBirth(o *mir.FrameObject) *ir.Instr {
	alloca := ir.InstrOf(o.Value, ir.Alloca)
	if alloca == nil {
		return nil
	}
	users := alloca.Users()
	markers := slices.DeleteFunc(slices.Clone(users), func(in *ir.Instr) bool { return !in.IsLifetimeMarker() })
	for _, cast := range users {
		precedes := func(marker *ir.Instr) bool { return cast.Func().Dominators().InstrDominates(marker, cast) }
		if cast.Op == ir.AddrSpaceCast && cast.NumUses() > 0 && !slices.ContainsFunc(markers, precedes) {
			return cast
		}
	}
	return nil
}

func (t *timeline) findEarly(life *lifetime) ir.Entity {
	if cast := castAtBirth(life.object); cast != nil {
		return cast
	}
	entered := t.entered(t.without(life.mentions, func(in *mir.Instr) bool { return !isMarker(in) }), true)
	var block *mir.Block
	var between, started, ended bool
	for _, at := range life.mentions {
		p := t.places[at]
		if p.block != block {
			block, between = p.block, entered[p.block]
		}
		switch op := p.instr.Op; {
		case op == mir.LifetimeStart && !started:
			between, started = true, true
		case op == mir.LifetimeEnd && !ended:
			between, ended = false, true
		case isMarker(p.instr) || !between:
			return p.instr
		}
	}
	return nil
}

func (t *timeline) trace(life *lifetime) {
	events := t.without(life.mentions, func(in *mir.Instr) bool {
		return life.early == nil && in.Op == mir.LifetimeStart || life.early != nil && !isMarker(in)
	})
	entered := t.entered(events, false)
	blocks := slices.Collect(maps.Keys(entered))
	for _, at := range events {
		blocks = append(blocks, t.places[at].block)
	}
	slices.SortFunc(blocks, func(a, b *mir.Block) int { return cmp.Compare(t.top[a.Number], t.top[b.Number]) })
	for _, b := range slices.Compact(blocks) {
		from, inUse, started := t.top[b.Number], entered[b], false
		for ; len(events) > 0 && events[0] < t.end[b.Number]; events = events[1:] {
			at := events[0]
			switch ends := t.places[at].instr.Op == mir.LifetimeEnd; {
			case ends && inUse:
				life.extend(from, at)
				inUse, started = false, false
			case !ends && !started:
				if life.starts, started = append(life.starts, at), true; !inUse {
					from, inUse = at, true
				}
			}
		}
		if inUse {
			life.extend(from, t.end[b.Number])
		}
	}
}

func (life *lifetime) extend(from, to int) {
	if n := len(life.segments); n > 0 && life.segments[n-1].to == from {
		life.segments[n-1].to = to
	} else {
		life.segments = append(life.segments, segment{from, to})
	}
}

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
