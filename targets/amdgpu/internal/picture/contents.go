package picture

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// source is where 32 bits come from: a word of an IR value if one was found, or else an instruction's result or an input.
type source struct {
	word
	maker *mir.Instr
	input string
}

// content indexes tracer.sources.
type content int32

const (
	// unset has not been reached by any path so far.
	unset content = iota
	// mixed is different on different paths, or has no source.
	mixed
)

func (c content) meet(other content) content {
	switch {
	case c == unset:
		return other
	case other == unset || other == c:
		return c
	}
	return mixed
}

// registers has the content of each SGPR and VGPR, by its unit.
type registers [gcn.Units - gcn.VGPRs]content

// tracer follows values forwards through copies, stores and reloads, until nothing changes.
type tracer struct {
	*code
	values  *values
	sources []source
	known   map[source]content
	// entries are by the blocks' numbers.
	entries []*registers
	// wide has the words of slots and virtual registers, of which it is enough to know what all writes agree on.
	wide    map[place]*[widestTuple]content
	stored  map[*Sequence][]content
	changed bool
}

func (c *code) trace() *tracer {
	t := &tracer{
		code: c, values: indexValues(c.f), sources: make([]source, mixed+1), known: map[source]content{},
		entries: make([]*registers, c.f.BlockLimit()), wide: map[place]*[widestTuple]content{}, stored: map[*Sequence][]content{},
	}
	var inputs registers
	for _, arg := range c.info.Args {
		for i := range arg.Reg.Width() {
			inputs.set(arg.Reg.Unit()+i, t.intern(source{word: word{index: i}, input: arg.Name}))
		}
	}
	t.entries[c.f.Blocks[0].Number] = &inputs
	blocks := c.flow.ReversePostorder()
	for t.changed = true; t.changed; {
		t.changed = false
		for _, b := range blocks {
			state := t.after(b, b.Last())
			for _, succ := range b.Succs() {
				if t.entries[succ.Number] == nil {
					t.entries[succ.Number] = new(registers)
				}
				for unit, c := range state {
					t.merge(&t.entries[succ.Number][unit], c)
				}
			}
		}
	}
	return t
}

func (r *registers) set(unit int, c content) {
	if unit < len(r) {
		r[unit] = c
	}
}

func (t *tracer) merge(into *content, c content) {
	if met := into.meet(c); met != *into {
		*into, t.changed = met, true
	}
}

func (t *tracer) intern(s source) content {
	if t.known[s] == unset {
		t.known[s], t.sources = content(len(t.sources)), append(t.sources, s)
	}
	return t.known[s]
}

func (t *tracer) wideAt(p place) *[widestTuple]content {
	if t.wide[p] == nil {
		t.wide[p] = new([widestTuple]content)
	}
	return t.wide[p]
}

// after is what the registers hold once an instruction of a block has run.
func (t *tracer) after(b *mir.Block, last *mir.Instr) *registers {
	var state registers
	if entry := t.entries[b.Number]; entry != nil {
		state = *entry
	}
	for in := range b.Instrs() {
		if q := t.owners[in]; q != nil && t.acts(in) {
			t.move(q, &state)
		} else if t.acts(in) {
			t.define(in, &state)
		}
		if in == last {
			break
		}
	}
	return &state
}

func (t *tracer) move(q *Sequence, state *registers) {
	words := t.wideAt(q.slot.place())
	t.stored[q] = t.stored[q][:0]
	for i := range min(q.Reg.Width(), len(state)-q.Reg.Unit()) {
		held := &state[q.Reg.Unit()+i]
		if value := valueOf(q.Slot); value != nil {
			words[i] = t.intern(source{word: word{value, i}})
			*held = words[i]
		}
		if q.Save {
			t.stored[q] = append(t.stored[q], *held)
			t.merge(&words[i], *held)
		} else {
			*held = words[i]
		}
	}
}

// valueOf is what the register allocator says that it spilled to an object, or nil.
func valueOf(object *mir.FrameObject) ir.Local {
	if object == nil {
		return nil
	}
	value, _ := object.Value.(ir.Local)
	return value
}

// words gives the cells that an operand names. Those of a virtual register must be merged into, not set.
func (t *tracer) words(o mir.Operand, state *registers) []content {
	if !o.Reg.IsVirtual() {
		r := gcn.Phys(o.Reg)
		return state[min(r.Unit(), len(state)):min(r.Unit()+r.Width(), len(state))]
	}
	first, width := gcn.ParseSubReg(o.SubReg)
	if width == 0 {
		_, width = gcn.ParseClass(o.Reg.Class)
	}
	return t.wideAt(t.placeOf(o.Reg))[min(first, widestTuple):min(first+width, widestTuple)]
}

func isCopy(in *mir.Instr) bool {
	switch in.Op.Name {
	case "COPY", "S_MOV_B32", "S_MOV_B64", "V_MOV_B32_e32", "V_READFIRSTLANE_B32", "KILL":
		return len(in.Operands) > 1 && in.Operands[0].IsDef() && in.Operands[1].IsUse() && !gcn.Phys(in.Operands[1].Reg).Overlaps(gcn.Exec)
	}
	return false
}

func (t *tracer) define(in *mir.Instr, state *registers) {
	var copied [widestTuple]content
	copies, first := isCopy(in), true
	if copies {
		copy(copied[:], t.words(in.Operands[1], state))
	}
	for _, o := range in.Operands {
		// An implicit definition only marks the rest of a tuple as live, unless it is a call's result.
		if !o.IsDef() || o.Has(mir.Implicit) && !in.Op.Is(mir.IsCall) && in.Op != mir.InlineAsm {
			continue
		}
		cells := t.words(o, state)
		for i := range cells {
			c := copied[i]
			if !copies {
				made := source{word: word{index: i}, maker: in}
				if found := t.values.result(in, i, len(cells)); first && found.value != nil {
					made = source{word: t.values.refine(found)}
				}
				c = t.intern(made)
			}
			if o.Reg.IsVirtual() {
				t.merge(&cells[i], c)
			} else {
				cells[i] = c
			}
		}
		first = false
	}
}

// name is what people call a content, or empty.
func (t *tracer) name(c content) string {
	if s := t.sources[c]; s.value != nil {
		return t.values.name(s.value)
	}
	return t.sources[c].input
}
