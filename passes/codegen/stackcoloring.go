package codegen

// stack-coloring lets objects whose lifetimes never overlap share one slot, and deletes the lifetime
// markers. It is greedy: objects are taken by falling size, and each takes in every later one that
// clashes with nothing that it holds so far.

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
)

const (
	stackColoringName = "stack-coloring"
	// smallestColoured is the least that a frame's objects must add up to for LLVM to bother.
	smallestColoured = 16
)

// StackColoring must run before the objects get their offsets.
func StackColoring() *passes.Pass {
	return &passes.Pass{
		Name: stackColoringName, Class: "StackColoringPass", Scope: passes.FunctionScope, Phase: passes.OnMachine, Fidelity: passes.SameResult, Required: true,
		Purpose:       "Lets stack objects whose lifetimes never overlap share one slot.",
		OnMachineFunc: colourStack,
	}
}

func colourStack(r *passes.Run, f *mir.Func) {
	var total uint64
	for _, o := range f.Frame.Objects {
		total += min(o.Size, smallestColoured)
	}
	if len(f.Frame.Objects) > 0 && !r.StoppedByOptnone(stackColoringName) {
		c := &colouring{run: r, notes: notesOf(r, f.IR), hosts: map[*mir.FrameObject]*mir.FrameObject{}}
		c.timeline, c.lives = findLifetimes(f)
		c.noteLifetimes()
		if total >= smallestColoured {
			c.choose()
			c.merge()
		} else if len(c.lives) > 1 {
			for _, life := range c.lives {
				c.remark(life.object, passes.Missed, "small", passes.Bytes("limit", smallestColoured))
			}
		}
	}
	for in := range f.Instrs() {
		if isMarker(in) {
			in.Erase()
		}
	}
}

type colouring struct {
	*timeline
	run   *passes.Run
	notes *stackNotes
	lives []*lifetime
	// hosts has, for an object that moves, the one whose slot it moves into.
	hosts map[*mir.FrameObject]*mir.FrameObject
}

func (c *colouring) choose() {
	candidates := slices.DeleteFunc(slices.Clone(c.lives), func(life *lifetime) bool { return len(life.segments) == 0 })
	slices.SortStableFunc(candidates, func(a, b *lifetime) int { return cmp.Compare(b.object.Size, a.object.Size) })
	for _, s := range pack(candidates) {
		for _, guest := range s.lives[1:] {
			c.hosts[guest.object] = s.lives[0].object
		}
		c.explain(s.lives, candidates)
	}
}

func (c *colouring) merge() {
	for in := range c.f.Instrs() {
		for i := range in.Operands {
			if o := &in.Operands[i]; o.Slot != nil {
				o.Slot = cmp.Or(c.hosts[o.Slot], o.Slot)
			}
		}
	}
	c.f.Frame.EraseObjects(func(o *mir.FrameObject) bool {
		host := c.hosts[o]
		if host != nil {
			host.Align = max(host.Align, o.Align)
			c.run.Module.Journal.Replace(o, host)
		}
		return host != nil
	})
}

func (c *colouring) remark(o *mir.FrameObject, kind passes.RemarkKind, code string, args ...passes.Arg) {
	if c.notes != nil {
		v := c.notes.object(o)
		c.notes.remark(v, &v.history, kind, stackColoringName+"."+code, args...)
	}
}

// mostNamed bounds the other objects that one remark looks for.
const mostNamed = 6

func (c *colouring) explain(group, candidates []*lifetime) {
	if c.notes == nil {
		return
	}
	host := c.notes.object(group[0].object)
	var guests []passes.Arg
	for _, life := range group[1:] {
		guest := c.notes.object(life.object)
		host.guests, guests = append(host.guests, guest), append(guests, guest.named(""))
	}
	if len(guests) > 0 {
		c.remark(group[0].object, passes.Applied, "host", passes.List("others", guests...))
		for _, life := range group[1:] {
			c.remark(life.object, passes.Applied, "guest", host.named("host"), passes.Bytes("size", life.object.Size))
		}
		return
	}
	var rivals []passes.Arg
	for _, other := range candidates {
		if at := group[0].clash(other); other != group[0] && at != 0 {
			rivals = append(rivals, passes.Sequence("", c.notes.object(other.object).named(""), passes.Words("", " on "), passes.Line("", c.places[at].instr)))
		}
		if len(rivals) == mostNamed {
			break
		}
	}
	if len(rivals) > 0 {
		c.remark(group[0].object, passes.Missed, "overlaps", passes.List("others", rivals...))
	} else if len(c.f.Frame.Objects) > 1 {
		c.remark(group[0].object, passes.Missed, "alone")
	}
}

// noteLifetimes puts the lifetimes on one axis, which has only the places where one of them starts or ends.
func (c *colouring) noteLifetimes() {
	n := c.notes
	if n == nil {
		return
	}
	n.noteAccesses(c.f)
	if n.coloured = true; len(c.lives) == 0 {
		return
	}
	axis, marked := []int{0, len(c.places)}, map[*mir.FrameObject]*lifetime{}
	for _, life := range c.lives {
		marked[life.object] = life
		for _, s := range life.segments {
			axis = append(axis, s.from, s.to)
		}
	}
	slices.Sort(axis)
	axis, n.points = slices.Compact(axis), nil
	for _, at := range axis {
		n.points = append(n.points, pointOf(c.places[min(at, len(c.places)-1)]))
	}
	for _, o := range c.f.Frame.Objects {
		life, item := marked[o], &n.object(o).item
		if item.Lifetime = nil; life == nil {
			if item.Lifetime = []passes.Stretch{{To: len(axis) - 1}}; o.Kind == mir.DefaultObject {
				c.remark(o, passes.Missed, "unmarked")
			}
			continue
		}
		for _, s := range life.segments {
			from, _ := slices.BinarySearch(axis, s.from)
			to, _ := slices.BinarySearch(axis, s.to)
			item.Lifetime = append(item.Lifetime, passes.Stretch{From: from, To: to})
		}
		switch mention, _ := life.early.(*mir.Instr); {
		case len(life.segments) == 0:
			c.remark(o, passes.Missed, "never-live")
		case life.early == nil || len(c.lives) == 1:
		case mention == nil:
			c.remark(o, passes.Fact, "cast")
		case isMarker(mention):
			c.remark(o, passes.Fact, "several-markers", passes.Line("line", life.early))
		default:
			c.remark(o, passes.Fact, "early-address", passes.Line("line", life.early))
		}
	}
}

func pointOf(p place) passes.Point {
	var e ir.Entity = p.block
	point := passes.Point{Block: cmp.Or(p.block.Name, p.block.String()[1:])}
	if p.instr != nil {
		e, point.Source = p.instr, passes.SourceOf(p.instr.DebugLoc.Outermost())
	}
	point.Value, point.Lines = passes.RefOf(e), passes.LinesOf(e)
	return point
}
