package picture

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// reporter puts one Layout together.
type reporter struct {
	*code
	tracer *tracer
	meter  *meter
	spills *passes.Spills
	// items are by slot. One that is left out has no key.
	items []passes.Item
	keys  map[string]int
}

func (r *Recorder) report(withFrame bool) {
	c := r.read()
	p := &reporter{code: c, tracer: c.trace(), meter: c.measure(), items: make([]passes.Item, len(c.slots)), keys: map[string]int{}}
	p.spills = &passes.Spills{CPU: c.info.CPU, WaveSize: c.info.Lanes, SGPRs: p.pressure(scalars), VGPRs: p.pressure(vectors)}
	for _, in := range c.instrs {
		p.spills.Instructions = append(p.spills.Instructions, in.ID())
	}
	for _, s := range c.slots {
		if len(s.sequences) > 0 || len(s.lanes) > 0 {
			value := p.spilled(s)
			p.items[s.index], p.spills.Values = value.Item, append(p.spills.Values, value)
		}
	}
	if len(c.instrs) > 0 {
		p.spills.SGPRs.AtPeak, p.spills.VGPRs.AtPeak = p.atPeak(scalars), p.atPeak(vectors)
	}
	layout := passes.Layout{Kind: passes.SpillArea, Function: r.f.String(), Align: max(r.f.Frame.Align, 1), Spills: p.spills}
	if withFrame {
		p.addFields(&layout)
	}
	if c.isOwn() && len(p.spills.Values) > 0 {
		layout.Notes = append(layout.Notes, p.fact("spills.own-allocation"))
	}
	r.run.Report.Layouts = append(r.run.Report.Layouts, layout)
}

func (p *reporter) pressure(kind int) passes.Pressure { return p.meter.pressure[kind] }

func (p *reporter) uniqueKey(key string) string {
	if p.keys[key]++; p.keys[key] > 1 {
		return key + " #" + strconv.Itoa(p.keys[key])
	}
	return key
}

// lanesOf has each VGPR as the code names it now: later passes allocate it, or move it.
func (c *code) lanesOf(s *slot) []Lane {
	lanes := slices.Clone(s.lanes)
	if len(s.sequences) == 0 {
		return lanes
	}
	var now []*mir.Reg
	for _, in := range s.sequences[0].Instrs {
		if i := slices.IndexFunc(in.Operands, func(o mir.Operand) bool { return o.Reg.IsVirtual() || gcn.Phys(o.Reg).IsVector() }); i >= 0 {
			now = append(now, in.Operands[i].Reg)
		}
	}
	for i := range lanes {
		if i < len(now) {
			lanes[i].VGPR = now[i]
		} else if i > 0 && s.lanes[i].VGPR == s.lanes[i-1].VGPR {
			lanes[i].VGPR = lanes[i-1].VGPR
		}
	}
	return lanes
}

// contentsOf lists the different things that are stored to a slot: to one word, or with -1 to any.
// Among others that have names, one that has none is a question mark.
func (p *reporter) contentsOf(s *slot, word int) (names []string, first source) {
	const most = 12
	untraced := false
	for _, q := range s.sequences {
		for i, c := range p.tracer.stored[q] {
			name := p.tracer.name(c)
			if word >= 0 && i != word || len(names) == most {
				continue
			}
			if first.value == nil {
				first = p.tracer.sources[c]
			}
			if untraced = untraced || name == ""; name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if untraced && len(names) > 0 {
		names = append(names, "?")
	}
	return names, first
}

func (p *reporter) spilled(s *slot) passes.Spilled {
	slices.SortStableFunc(s.sequences, func(a, b *Sequence) int {
		if s.object == nil {
			return 0
		}
		return cmp.Compare(p.position(a.Instrs[0]), p.position(b.Instrs[0]))
	})
	value := passes.Spilled{Item: p.item(s), Vector: s.vector}
	if s.object != nil {
		value.Slot = s.object.String()
	}
	for i, lane := range p.lanesOf(s) {
		register := gcn.Spell(lane.VGPR)
		if !slices.Contains(p.spills.Registers, register) {
			p.spills.Registers = append(p.spills.Registers, register)
		}
		name := value.Name
		if names, _ := p.contentsOf(s, i); len(names) > 0 && s.calleeSaved == gcn.NoReg {
			name = strings.Join(names, " | ")
		}
		value.Lanes = append(value.Lanes, passes.Lane{Register: slices.Index(p.spills.Registers, register), Lane: lane.Lane, Name: name})
	}
	for _, q := range s.sequences {
		move := p.move(q)
		value.Moves, value.Accesses = append(value.Moves, move), append(value.Accesses, passes.RefOf(q.Instrs[0]))
	}
	value.Why = p.why(s, &value)
	return value
}

func (p *reporter) item(s *slot) passes.Item {
	words := max(s.words, len(s.lanes))
	item := passes.Item{Role: passes.Spill, Size: 4 * uint64(words), Type: "b" + strconv.Itoa(32*words)}
	names, first := p.contentsOf(s, -1)
	if len(s.sequences) > 0 {
		item.Lines = passes.LinesOf(s.sequences[0].Instrs[0])
	}
	switch {
	case s.object == nil:
		item.Name = s.sequences[0].Reg.Asm()
	case s.calleeSaved != gcn.NoReg:
		item.Name, item.Role = s.calleeSaved.Asm(), passes.CalleeSaved
	case len(names) == 0:
		item.Name = s.object.String()
	default:
		item.Name = strings.Join(names, " | ")
	}
	if s.object != nil {
		item.Value = new(passes.RefOf(s.object))
	}
	if value := first.value; value != nil && s.object != nil && item.Role == passes.Spill {
		variable := variableOf(value)
		item.IRName, item.Type, item.Lines = p.values.namer.Value(value), value.Type().String(), passes.LinesOf(value)
		item.SourceType, item.Source = passes.SourceType(variable.Node("type")), passes.SourceOf(variable)
		// The IR within a MIR file is no step of the run, so there the slot is what can be followed.
		if valueOf(s.object) != nil {
			item.Value = new(passes.RefOf(value))
		}
	}
	item.Key = p.uniqueKey(item.Name)
	return item
}

func (p *reporter) move(q *Sequence) passes.Move {
	b := q.Instrs[0].Block()
	move := passes.Move{
		Store: q.Save, Path: q.Path, Register: q.Reg.Asm(), Block: strings.TrimSuffix(b.String()[1:]+"."+b.Name, "."),
		LoopDepth: p.flow.LoopDepth(b), Lines: passes.LinesOf(q.Instrs[0]), TemporaryLive: q.TempLive, Why: p.whyThisPath(q),
	}
	if q.Temp != gcn.NoReg {
		move.Temporary = q.Temp.Asm()
	}
	for _, in := range q.Instrs {
		move.Code = append(move.Code, in.ID())
	}
	return move
}

// atPeak joins neighbouring registers that hold one value.
func (p *reporter) atPeak(kind int) (live []passes.LiveValue) {
	in := p.instrs[p.pressure(kind).Peak]
	state := p.tracer.after(in.Block(), in)
	var tuple gcn.Reg
	var last source
	for _, at := range p.meter.liveAt(in, kind) {
		reg, s, virtual := p.at(at)
		words := p.meter.marks[at].words
		if s != nil {
			item := p.items[s.index]
			live = append(live, passes.LiveValue{Name: item.Name, Place: s.object.String(), Words: words, Item: item.Key})
			continue
		}
		var c content
		value := passes.LiveValue{Words: words}
		if virtual != nil {
			c, value.Place = p.tracer.wideAt(at)[0], virtual.String()
		} else {
			c = p.tracer.cells(reg, state)[0]
			if last.index++; c > mixed && p.tracer.sources[c] == last && tuple.Unit()+tuple.Width() == reg.Unit() && tuple.Bank() == reg.Bank() {
				live, reg = live[:len(live)-1], tuple.Slice(0, tuple.Width()+1)
			}
			tuple, last, value.Place, value.Words = reg, p.tracer.sources[c], reg.Asm(), reg.Width()
		}
		value.Name = cmp.Or(p.tracer.name(c), value.Place)
		if from := p.tracer.sources[c]; from.value != nil {
			value.Value = new(passes.RefOf(from.value))
		} else if from.maker != nil {
			value.Value = new(passes.RefOf(from.maker))
		}
		live = append(live, value)
	}
	return live
}
