package codegen

// Where each stack object is in use, by LLVM's rules. A lifetime ends at LIFETIME_END. It starts at the
// first instruction after LIFETIME_START that names the object; but at the marker itself if the object has
// several markers of one kind, or is named outside them, since then a pointer to it may already be about.

import (
	"slices"

	"github.com/passlens/passlens/internal/dataflow"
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
	f      *mir.Func
	places []place
	// blockAt has, for each place, that of its block among the function's.
	blockAt []int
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
	// since is where its last segment began, while that is being traced and has not ended. Otherwise it is -1.
	since int
}

func isMarker(in *mir.Instr) bool { return in.Op == mir.LifetimeStart || in.Op == mir.LifetimeEnd }

// findLifetimes lists them in the order of the frame's objects.
func findLifetimes(f *mir.Func) (*timeline, []*lifetime) {
	t := &timeline{f: f}
	mentions, marked := map[*mir.FrameObject][]int{}, map[*mir.FrameObject]bool{}
	for i, b := range f.Blocks {
		t.places, t.blockAt = append(t.places, place{block: b}), append(t.blockAt, i)
		for in := range b.Instrs() {
			for j := range in.Operands {
				if o := &in.Operands[j]; o.Kind == mir.FrameOperand && !in.Op.Is(mir.IsDebug) {
					mentions[o.Slot], marked[o.Slot] = append(mentions[o.Slot], len(t.places)), marked[o.Slot] || isMarker(in)
				}
			}
			t.places, t.blockAt = append(t.places, place{b, in}), append(t.blockAt, i)
		}
	}
	var lives []*lifetime
	for _, o := range f.Frame.Objects {
		if marked[o] && o.Kind == mir.DefaultObject && !o.Fixed {
			lives = append(lives, &lifetime{object: o, mentions: mentions[o], since: -1})
		}
	}
	if len(lives) == 0 {
		return t, nil
	}
	between := t.inUse(forwardOnly(dataflow.Graph(f.Blocks)), lives, func(_ *lifetime, in *mir.Instr) bool { return isMarker(in) })
	for i, life := range lives {
		life.early = t.findEarly(life, func(block int) bool { return between[block].Top.Has(i) })
	}
	t.trace(lives)
	return t, lives
}

// forwardOnly drops the edges that go against the order of a depth-first walk.
func forwardOnly(blocks []dataflow.Block) []dataflow.Block {
	rank, count := make([]int, len(blocks)), 0
	for pending := []int{0}; len(pending) > 0; {
		b := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; rank[b] == 0 {
			count++
			rank[b] = count
			for _, succ := range slices.Backward(blocks[b].Succs) {
				pending = append(pending, succ)
			}
		}
	}
	for b := range blocks {
		blocks[b].Succs = slices.DeleteFunc(blocks[b].Succs, func(succ int) bool { return rank[succ] <= rank[b] })
	}
	return blocks
}

// inUse finds which of the lives are in use at the ends of each block. Of the mentions that count,
// a LIFETIME_END puts an object out of use and any other into use.
func (t *timeline) inUse(blocks []dataflow.Block, lives []*lifetime, counts func(*lifetime, *mir.Instr) bool) []dataflow.Block {
	for i, life := range lives {
		for _, at := range life.mentions {
			if in, b := t.places[at].instr, &blocks[t.blockAt[at]]; counts(life, in) {
				b.Effects = append(b.Effects, dataflow.Effect{Fact: i, Holds: in.Op != mir.LifetimeEnd})
			}
		}
	}
	dataflow.Forward(blocks, len(lives))
	return blocks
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

// findEarly is told whether a block begins between the markers.
func (t *timeline) findEarly(life *lifetime, entered func(block int) bool) ir.Entity {
	if cast := castAtBirth(life.object); cast != nil {
		return cast
	}
	var block *mir.Block
	var between, started, ended bool
	for _, at := range life.mentions {
		p := t.places[at]
		if p.block != block {
			block, between = p.block, entered(t.blockAt[at])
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

// isEvent reports whether a mention puts the object into use, or out of it.
func (life *lifetime) isEvent(in *mir.Instr) bool {
	if life.early != nil {
		return isMarker(in)
	}
	return in.Op != mir.LifetimeStart
}

// trace finds the segments and the starts.
func (t *timeline) trace(lives []*lifetime) {
	blocks, byObject := t.inUse(dataflow.Graph(t.f.Blocks), lives, (*lifetime).isEvent), map[*mir.FrameObject]*lifetime{}
	for _, life := range lives {
		byObject[life.object] = life
	}
	var above dataflow.Set
	cross := func(at int, below dataflow.Block) {
		for _, change := range above.Changes(nil, below.Top) {
			lives[change.Fact].setInUse(at, change.Holds)
		}
		above = below.End
	}
	top := 0
	for at, p := range t.places {
		if p.instr == nil {
			top = at
			cross(at, blocks[t.blockAt[at]])
			continue
		}
		for i := range p.instr.Operands {
			if o := &p.instr.Operands[i]; o.Kind == mir.FrameOperand && !p.instr.Op.Is(mir.IsDebug) {
				if life := byObject[o.Slot]; life != nil && life.isEvent(p.instr) {
					life.pass(at, top, p.instr.Op == mir.LifetimeEnd)
				}
			}
		}
	}
	cross(len(t.places), dataflow.Block{})
}

// pass takes an event in the block that begins at top. Each block has its own first start, even if the object is in use by then.
func (life *lifetime) pass(at, top int, ends bool) {
	started := life.since >= 0 && len(life.starts) > 0 && life.starts[len(life.starts)-1] > top
	if !ends && !started {
		life.starts = append(life.starts, at)
	}
	life.setInUse(at, !ends)
}

func (life *lifetime) setInUse(at int, inUse bool) {
	switch {
	case inUse && life.since < 0:
		life.since = at
	case !inUse && life.since >= 0:
		life.segments, life.since = append(life.segments, segment{life.since, at}), -1
	}
}
