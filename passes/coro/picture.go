package coro

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/label"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// picture gathers a frame's Layout while the coroutine is split. It changes nothing,
// and its methods that are called from the lowering do nothing on a nil picture.
type picture struct {
	*Coroutine
	layout passes.Layout
	// names are those of the input's values, taken before any is renamed or erased.
	names map[ir.Local]naming
	keys  map[string]int
	// saves has the instruction at which each state begins: its save, or else its suspend.
	saves []*ir.Instr
	// touching finds the states by the blocks of their saves and suspends.
	touching stateIndex
	// recomputed and sunk have the reasons for which values and allocas were kept out of the frame.
	recomputed, sunk map[*ir.Instr]passes.Remark
	// originals has, for each instruction that computes a value again, that value.
	originals map[*ir.Instr]*ir.Instr
	accesses  map[string][]*ir.Instr
	entries   []entry
}

type naming struct {
	// name is for people, and spelled as in the IR.
	name, spelled string
	variable      *ir.MDNode
	// definition is where the user would look for it.
	definition ir.Entity
}

type entry struct {
	state  int
	action string
	block  *ir.Block
}

func newPicture(c *Coroutine) *picture {
	p := &picture{
		Coroutine: c, names: map[ir.Local]naming{}, keys: map[string]int{}, recomputed: map[*ir.Instr]passes.Remark{},
		originals: map[*ir.Instr]*ir.Instr{},
		sunk:      map[*ir.Instr]passes.Remark{}, accesses: map[string][]*ir.Instr{},
		layout: passes.Layout{Kind: passes.CoroutineFrame, Function: c.Func.String(), Coroutine: &passes.Coroutine{ABI: c.abi.Name()}},
	}
	for state, suspend := range c.Suspends {
		p.saves = append(p.saves, cmp.Or(saveOf(suspend), suspend))
		p.layout.Coroutine.Suspends = append(p.layout.Coroutine.Suspends, passes.Suspend{
			Name: stateName(state), Final: isFinal(suspend), Value: passes.RefOf(suspend), Lines: passes.LinesOf(suspend),
			Source: passes.SourceOf(suspend.DebugLoc().Outermost()),
		})
	}
	return p
}

func stateName(state int) string { return "S" + strconv.Itoa(state) }

// state names a suspend point in a remark.
func (c *Coroutine) state(blank string, state int) passes.Arg {
	return passes.Named(blank, c.Suspends[state], stateName(state))
}

func (c *Coroutine) states(blank string, states []int) passes.Arg {
	items := make([]passes.Arg, len(states))
	for i, state := range states {
		items[i] = c.state("", state)
	}
	return passes.List(blank, items...)
}

// function names a function in a remark, as its source does.
func function(blank string, f *ir.Func) passes.Arg {
	return passes.Code(blank, cmp.Or(label.Short(f.Name()), f.String()))
}

func (p *picture) naming(v ir.Local) naming {
	n, known := p.names[v]
	if known {
		return n
	}
	n = naming{name: v.Name(), spelled: p.Run.Spell(v), definition: v}
	if variable, record := semantics.SourceVariable(v); variable.Text("name") != "" {
		n.name, n.variable = variable.Text("name"), variable
		if in, ok := v.(*ir.Instr); !ok || in.Op == ir.Alloca || in.DebugLoc().Int("line") == 0 {
			n.definition = record
		}
	}
	if n.name == "" {
		n.name = n.spelled
	}
	p.names[v] = n
	return n
}

// subject names a value in a remark.
func (p *picture) subject(blank string, v ir.Local) passes.Arg {
	return passes.Named(blank, v, p.naming(v).name)
}

func (p *picture) item(v ir.Local, role passes.Role, t *ir.Type) passes.Item {
	n, ref := p.naming(v), passes.RefOf(v)
	item := passes.Item{
		Key: n.name, Name: n.name, IRName: n.spelled, Role: role, Type: t.String(), Value: &ref, Lines: passes.LinesOf(v),
		SourceType: passes.SourceType(n.variable.Node("type")), Source: passes.SourceOf(n.variable),
	}
	if t.IsSized() {
		item.Size = min(p.m.DataLayout.Size(t), maxFrameBytes)
	}
	if in, ok := v.(*ir.Instr); ok && item.Source == nil {
		item.Source = passes.SourceOf(in.DebugLoc().Outermost())
	}
	if n.variable == nil && v.Name() == "" {
		// Numbers shift with every edit, so they make no key.
		item.Key, item.Name = "%"+item.Type, n.spelled+" (line "+strconv.Itoa(ir.PosOf(v).Line)+")"
	} else if n.variable == nil {
		item.Key = strings.TrimRight(item.Key, "0123456789") // as does the suffix that makes a name unique
	}
	item.Key = p.uniqueKey(item.Key)
	return item
}

func (p *picture) uniqueKey(key string) string {
	if p.keys[key]++; p.keys[key] > 1 || key == "" {
		return key + " #" + strconv.Itoa(p.keys[key])
	}
	return key
}

func (p *picture) noteRecomputed(value, again, user *ir.Instr) {
	if p == nil {
		return
	}
	p.originals[again] = value
	if _, known := p.recomputed[value]; !known {
		p.recomputed[value] = p.Run.Compose(passes.Applied, "coro-split.recomputed", p.subject("value", value),
			passes.Line("definition", value), passes.Line("use", user), p.state("suspend", p.crossed(value.Block(), user)))
	}
}

// noteSunk is told of a lifetime start that moves to behind a state's suspend, or with -1 to the entry.
func (p *picture) noteSunk(alloca, start *ir.Instr, state int) {
	if p != nil && state >= 0 {
		p.sunk[alloca] = p.Run.Compose(passes.Applied, "coro-split.sunk", p.subject("value", alloca), passes.Line("start", start), p.state("suspend", state))
	}
}

func (p *picture) noteAccess(s *slot, address *ir.Instr) {
	if p != nil {
		p.accesses[s.name] = append(p.accesses[s.name], address)
	}
}

// noteCopiedAccesses adds a part's copies of the ramp's accesses to the header.
func (p *picture) noteCopiedAccesses(copied *part) {
	if p == nil {
		return
	}
	for _, name := range []string{resumeField, indexField} {
		for _, address := range p.accesses[name] {
			if address.Func() == p.Func {
				p.accesses[name] = append(p.accesses[name], copied.Instr(address))
			}
		}
	}
}

func (p *picture) noteEntry(state int, action string, block *ir.Block) {
	if p != nil && block.IsPlaced() {
		p.entries = append(p.entries, entry{state, action, block})
	}
}

func (p *picture) note(code string, args ...passes.Arg) {
	p.layout.Notes = append(p.layout.Notes, p.Run.Compose(passes.Fact, code, args...))
}

func (p *picture) noteNoSuspend(onStack bool) {
	if p != nil && onStack {
		p.note("coro-split.on-stack")
	}
}

func (p *picture) noteCalls(calls []call) {
	if p == nil || len(calls) == 0 || len(p.Suspends) == 0 || len(callsOn(p.ID, coroAlloc)) == 0 {
		return
	}
	var places []passes.Arg
	for _, call := range calls {
		places = append(places, passes.Line("", call.Instr))
	}
	p.note("coro-split.callers", passes.List("calls", places...))
}

// drawFrame runs when the frame is laid out, and before any value has moved there.
func (p *picture) drawFrame(kept contents, variables []*variable) {
	if p == nil {
		return
	}
	// Items are made in the order of the text, which makes their keys stable.
	items := map[ir.Local]passes.Item{}
	for _, v := range variables {
		if items[v.alloca] = p.variableItem(v); !v.verdict.inFrame() {
			p.layout.Outside = append(p.layout.Outside, items[v.alloca])
		}
	}
	for _, s := range kept.spills {
		items[s.def] = p.spillItem(s)
	}
	p.drawRecomputed()
	p.layout.Type, p.layout.Size, p.layout.Align = p.Frame.Type.String(), p.Frame.Size, p.Frame.Align
	var end uint64
	for _, s := range p.Frame.slots {
		field := p.field(s, items)
		p.pad(end, s.Offset, "coro-split.padding", passes.Code("next", field.Items[0].Name), passes.Count("align", int(s.Align), ""))
		p.layout.Fields, end = append(p.layout.Fields, field), field.Offset+field.Size
		p.pad(end, end+s.slack, "coro-split.slack", passes.Code("value", field.Items[0].Name), passes.Count("align", int(s.slack+s.Align), ""))
		end += s.slack
	}
	p.pad(end, p.Frame.Size, "coro-split.tail", passes.Count("align", int(p.Frame.Align), ""))
	p.drawEmpty(kept, items)
	p.drawStates()
	p.drawStorage()
	p.advise(kept, items)
}

const mostNamedSharers = 8

func (p *picture) field(s *slot, items map[ir.Local]passes.Item) passes.Field {
	field := passes.Field{Offset: s.Offset, Size: s.Size - s.slack, Align: s.Align, Role: s.role, Type: s.typ.String()}
	if s.name != "" {
		field.Items = []passes.Item{p.headerItem(s)}
	}
	for i, member := range s.members {
		item := items[member]
		var others []passes.Arg
		for j, other := range s.members[:min(len(s.members), mostNamedSharers+1)] {
			if j != i && len(others) < mostNamedSharers {
				others = append(others, p.subject("", other))
			}
		}
		if len(others) > 0 {
			item.Why = append(item.Why, p.Run.Compose(passes.Applied, "coro-split.shared", p.subject("value", member), passes.List("others", others...)))
		}
		field.Items = append(field.Items, item)
	}
	return field
}

func (p *picture) pad(from, to uint64, code string, args ...passes.Arg) {
	if to > from {
		why := p.Run.Compose(passes.Fact, code, append(args, passes.Bytes("size", to-from))...)
		p.layout.Fields = append(p.layout.Fields, passes.Field{Offset: from, Size: to - from, Role: passes.Padding, Why: []passes.Remark{why}})
		p.layout.Padding += to - from
	}
}

// drawEmpty tells of what belongs in the frame but has no size, and so no field.
func (p *picture) drawEmpty(kept contents, items map[ir.Local]passes.Item) {
	for _, v := range kept.variables {
		if items[v.alloca].Size == 0 {
			p.note("coro-split.empty", p.subject("value", v.alloca))
		}
	}
}

// drawStates finds which states can follow which.
func (p *picture) drawStates() {
	abi, isSwitch := p.standard.(*switchABI)
	for state, suspend := range p.Suspends {
		drawn := &p.layout.Coroutine.Suspends[state]
		if index := uint64(state); isSwitch && (!drawn.Final || abi.numbersFinal()) {
			drawn.Index = &index
		}
		if start := definingBlock(suspend); !drawn.Final {
			if isSwitch {
				start = targetOf(suspend, 0, start)
			}
			drawn.Next = p.suspending.in(p.flooder.flood([]*ir.Block{start}, (*ir.Block).Succs, p.suspending.has))
		}
	}
}

// drawStorage says where the frame's memory comes from.
func (p *picture) drawStorage() {
	typeSize := p.m.DataLayout.Size(p.Frame.Type)
	switch abi := p.standard.(type) {
	case *switchABI:
		if typeSize != p.Frame.Size {
			p.note("coro-split.type-size", passes.Bytes("asked", typeSize), passes.Bytes("size", p.Frame.Size))
		}
	case *retconABI:
		p.layout.Coroutine.Buffer = &passes.Buffer{Size: abi.bufferSize, Align: abi.bufferAlign, Fits: abi.fitsBuffer()}
		if !abi.fitsBuffer() {
			p.note("coro-split.allocated", function("allocator", abi.allocator), passes.Bytes("size", typeSize))
		}
	case *asyncABI:
		p.layout.Coroutine.Context = &abi.AsyncContext
		if fields := p.m.DataLayout.Struct(p.Frame.Type).Offsets; slices.ContainsFunc(p.Frame.slots, func(s *slot) bool { return fields[s.index] != s.Offset }) {
			p.note("coro-split.misplaced")
		}
	}
}

// report hands over the layout, and remarks on the whole.
func (p *picture) report() {
	if p == nil {
		return
	}
	coroutine, namers := p.layout.Coroutine, map[*ir.Func]*ir.Namer{}
	var parts []passes.Arg
	for _, f := range p.Parts {
		coroutine.Parts, namers[f] = append(coroutine.Parts, f.String()), ir.NewNamer(f)
		parts = append(parts, passes.Code("", strings.TrimPrefix(f.Name(), p.Func.Name())))
	}
	for _, e := range p.entries {
		suspend := &coroutine.Suspends[e.state]
		suspend.Entries = append(suspend.Entries, passes.Entry{Action: e.action, Block: passes.RefOf(e.block), Label: namers[e.block.Func()].Block(e.block)})
	}
	size := []passes.Arg{passes.Bytes("size", p.Frame.Size), passes.Count("align", int(p.Frame.Align), "")}
	if len(p.Suspends) == 0 {
		p.Run.Remark(passes.Applied, "coro-split.no-suspend", size...)
	} else {
		p.Run.Remark(passes.Applied, "coro-split.split", append(size, passes.Count("suspends", len(p.Suspends), "suspend point"), passes.List("parts", parts...))...)
	}
	for _, field := range p.layout.Fields {
		for i := range field.Items {
			if item := &field.Items[i]; item.Role == passes.Header {
				for _, address := range p.accesses[item.Key] {
					if address.Block() != nil {
						item.Accesses = append(item.Accesses, passes.RefOf(address))
					}
				}
			}
		}
	}
	p.Run.Report.Layouts = append(p.Run.Report.Layouts, p.layout)
}
