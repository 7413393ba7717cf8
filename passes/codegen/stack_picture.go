package codegen

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
)

// largestFrame keeps the arithmetic on offsets exact, also in a viewer that has only doubles.
const largestFrame = 1 << 48

// LayOutFrame gives each of f's objects its offset in a frame that grows up, in the order in which they were
// made, and reports a passes.StackFrame. The size is a multiple of stackAlign. symbol is the frame's name in assembly.
func LayOutFrame(r *passes.Run, f *mir.Func, stackAlign uint64, symbol string) {
	var stack Stack
	var placements []passes.Placement
	for _, o := range f.Frame.Objects {
		if o.Size > largestFrame || stack.Offset+o.Size > largestFrame {
			r.Unsupported(o, "stack frame of more than 256 TiB")
		}
		placements = append(placements, stack.Place(o.Size, o.Align))
		o.Offset = stack.Address(placements[len(placements)-1])
	}
	last := stack.Finish(stackAlign)
	f.Frame.Size = last.After
	if n := notesOf(r, f.IR); n != nil {
		p := &picture{stackNotes: n, f: f, stackAlign: stackAlign, layout: passes.Layout{
			Kind: passes.StackFrame, Function: f.String(), Size: f.Frame.Size, Align: f.Frame.Align, Fields: []passes.Field{},
			Frame: &passes.Frame{Points: n.points},
		}}
		if f.Frame.Size > 0 {
			p.layout.Frame.Symbol = symbol
		}
		p.draw(placements, last)
	}
}

// picture gathers the Layout of one frame.
type picture struct {
	*stackNotes
	f          *mir.Func
	stackAlign uint64
	layout     passes.Layout
	// loopAt has the loops by their bodies.
	loopAt map[*ir.Block]*notedLoop
	// moves are the origins of the memmoves that became loops, which compare their pointers to pick a direction.
	moves map[ir.Origin]bool
	// drawn are the variables that are in the frame.
	drawn map[*variable]bool
}

func (p *picture) compose(code string, args ...passes.Arg) passes.Remark {
	return p.run.Compose(passes.Fact, code, args...)
}

func number(blank string, n uint64) passes.Arg { return passes.Count(blank, int(n), "") }

func (p *picture) draw(placements []passes.Placement, last passes.Placement) {
	p.noteAccesses(p.f)
	p.loopAt, p.moves, p.drawn = map[*ir.Block]*notedLoop{}, map[ir.Origin]bool{}, map[*variable]bool{}
	for _, loop := range p.loops {
		p.moves[loop.at.Origin()] = loop.Operation == memmove
		for _, body := range loop.bodies {
			p.loopAt[body] = loop
		}
	}
	for i, o := range p.f.Frame.Objects {
		p.drawObject(o, placements[i])
	}
	if p.layout.Size > 0 {
		last.Why = p.compose("stack.round", number("before", last.Before), number("align", last.Align), passes.Bytes("size", last.After))
		p.layout.Frame.Placements = append(p.layout.Frame.Placements, last)
		pad(p.run, &p.layout, last.After, "stack.tail", number("align", last.Align))
	}
	p.drawGone()
	p.drawLoops()
	p.drawNotes()
	p.advise()
	if len(p.layout.Fields)+len(p.layout.Outside)+len(p.layout.Frame.Loops) > 0 {
		p.run.Report.Layouts = append(p.run.Report.Layouts, p.layout)
	}
}

func (p *picture) drawObject(o *mir.FrameObject, placement passes.Placement) {
	v := p.object(o)
	code := "stack.placed"
	if placement.Padding > 0 {
		code = "stack.placed-padded"
	}
	if o.Kind == mir.VariableSized {
		code, p.drawn[v] = "stack.placed-dynamic", true
		item := v.item
		item.Role, item.Lifetime = passes.Dynamic, nil
		item.Why = append(item.Why, p.compose("stack.dynamic", v.named("value")))
		p.layout.Outside = append(p.layout.Outside, item)
		pad(p.run, &p.layout, placement.Offset, "stack.padding", passes.Code("next", item.Name), number("align", o.Align))
	} else {
		field := passes.Field{Offset: placement.Offset, Size: o.Size, Align: o.Align, Role: v.item.Role, Type: v.item.Type}
		for _, member := range append([]*variable{v}, v.guests...) {
			item := member.item
			item.Why, p.drawn[member] = slices.Concat(member.cause, p.whyInMemory(member), member.history), true
			field.Items = append(field.Items, item)
		}
		addField(p.run, &p.layout, field)
	}
	placement.Item = v.item.Key
	placement.Why = p.compose(code, v.named("value"), number("before", placement.Before), number("align", placement.Align),
		passes.Bytes("padding", placement.Padding), number("offset", placement.Offset), passes.Bytes("size", placement.Size), number("after", placement.After))
	p.layout.Frame.Placements, p.run.Report.Remarks = append(p.layout.Frame.Placements, placement), append(p.run.Report.Remarks, placement.Why)
}

// drawGone lists the variables that passes took out of memory, with what those passes said.
func (p *picture) drawGone() {
	// What is left of a variable that was split has its origin.
	remains := map[ir.Origin]bool{}
	for v := range p.drawn {
		remains[v.entity.Origin()] = true
	}
	for _, v := range p.variables {
		if p.drawn[v] {
			continue
		}
		item := v.item
		item.Role, item.Why = passes.Promoted, slices.Concat(v.cause, v.history)
		said := p.saidOf(v, passes.Applied)
		if len(said) > 0 && !remains[v.entity.Origin()] {
			item.Why = append(item.Why, p.compose("stack.promoted", v.named("value")))
		}
		if item.Why = append(item.Why, said...); len(item.Why) == 0 {
			item.Why = append(item.Why, p.compose("stack.deleted", v.named("value")))
		}
		p.layout.Outside = append(p.layout.Outside, item)
	}
}

func (p *picture) drawLoops() {
	key := func(alloca *ir.Instr) string {
		if v := p.known(alloca); p.drawn[v] {
			return v.item.Key
		}
		return ""
	}
	for _, loop := range p.loops {
		if loop.bodies[0].IsPlaced() {
			loop.To, loop.From = key(loop.to), key(loop.from)
			p.layout.Frame.Loops = append(p.layout.Frame.Loops, loop.CopyLoop)
		}
	}
}

func (p *picture) drawNotes() {
	scoped := 0
	for _, v := range p.variables {
		if alloca, ok := v.entity.(*ir.Instr); ok && p.drawn[v] && alloca.HasUser((*ir.Instr).IsLifetimeMarker) {
			scoped++
		}
	}
	if scoped > 1 && !p.coloured {
		p.layout.Notes = append(p.layout.Notes, p.compose("stack.uncoloured", passes.Count("count", scoped, "object")))
	}
}

// sizeOf lays the frame out again, with other objects or in another order.
func (p *picture) sizeOf(objects []*mir.FrameObject) uint64 {
	var stack Stack
	for _, o := range objects {
		stack.Place(o.Size, o.Align)
	}
	return stack.Finish(p.stackAlign).After
}

func (p *picture) advise() {
	objects := p.f.Frame.Objects
	add := func(v *variable, changed []*mir.FrameObject, code string, args ...passes.Arg) {
		if size := p.sizeOf(changed); size < p.layout.Size {
			p.layout.Advice = append(p.layout.Advice, passes.Advice{Item: v.item.Key, Saving: p.layout.Size - size, Remark: p.compose(code, args...)})
		}
	}
	// Only the program's own variables can be put in another order.
	var own []*mir.FrameObject
	for i, o := range objects {
		if v := p.object(o); v.item.Role == passes.Variable {
			own = append(own, o)
		} else if v.advice != "" {
			add(v, slices.Delete(slices.Clone(objects), i, i+1), v.advice, v.named("value"))
		}
	}
	slices.SortStableFunc(own, func(a, b *mir.FrameObject) int { return cmp.Compare(b.Align, a.Align) })
	sorted := slices.Clone(objects)
	var names []passes.Arg
	for i, o := range objects {
		if p.object(o).item.Role == passes.Variable {
			sorted[i] = own[len(names)]
			names = append(names, passes.Sequence("", p.object(sorted[i]).named(""), passes.Words("", " ("+strconv.FormatUint(sorted[i].Align, 10)+")")))
		}
	}
	if len(own) > 1 {
		add(p.object(own[0]), sorted, "stack.advice-order", passes.List("order", names...))
	}
	slices.SortStableFunc(p.layout.Advice, func(a, b passes.Advice) int { return cmp.Compare(b.Saving, a.Saving) })
}
