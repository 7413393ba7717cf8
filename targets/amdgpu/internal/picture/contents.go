package picture

import (
	"slices"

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

// registers has the content of each SGPR and VGPR that the code names, in the order of their units.
type registers []content

// tracer follows values forwards through copies, stores and reloads, until nothing changes.
type tracer struct {
	*code
	// assembly has the call that each INLINEASM stands for.
	assembly map[*mir.Instr]*ir.Instr
	sources  []source
	known    map[source]content
	// entries are by the blocks' numbers.
	entries []registers
	// below counts, for each unit, those before it that registers has.
	below [gcn.Units + 1]int
	// state is what after last returned.
	state registers
	// made has, by position, what an instruction that is no copy puts into each word that it writes.
	made [][]content
	// wide has the words of slots and virtual registers, of which it is enough to know what all writes agree on.
	wide    []*[widestTuple]content
	stored  map[*Sequence][]content
	changed bool
}

func (c *code) trace() *tracer {
	if c.values == nil {
		c.values = indexValues(c.f.IR)
	}
	t := &tracer{
		code: c, assembly: pairAssembly(c.f), sources: make([]source, mixed+1), known: map[source]content{}, made: make([][]content, len(c.instrs)),
		entries: make([]registers, c.f.BlockLimit()), wide: make([]*[widestTuple]content, c.places()), stored: map[*Sequence][]content{},
	}
	for r := range c.named.All() {
		if r.Bank() != gcn.Accumulator {
			t.below[r.Unit()+1] = 1
		}
	}
	for unit := range gcn.Units {
		t.below[unit+1] += t.below[unit]
	}
	t.state = make(registers, t.below[gcn.Units])
	for _, b := range c.f.Blocks {
		t.entries[b.Number] = slices.Clone(t.state)
	}
	for _, arg := range c.info.Args {
		cells := t.cells(arg.Reg, t.entries[c.f.Blocks[0].Number])
		for i := range cells {
			cells[i] = t.intern(source{word: word{index: i}, input: arg.Name})
		}
	}
	blocks := c.flow.ReversePostorder()
	for t.changed = true; t.changed; {
		t.changed = false
		for _, b := range blocks {
			state := t.after(b, b.Last())
			for _, succ := range b.Succs() {
				for i, held := range t.entries[succ.Number] {
					if held != state[i] {
						t.merge(&t.entries[succ.Number][i], state[i])
					}
				}
			}
		}
	}
	return t
}

// cells are those of a physical register. An accumulator has none.
func (t *tracer) cells(r gcn.Reg, state registers) []content {
	return state[t.below[r.Unit()]:t.below[r.Unit()+r.Width()]]
}

func (t *tracer) merge(into *content, c content) {
	if met := into.meet(c); met != *into {
		*into, t.changed = met, true
	}
}

func (t *tracer) intern(s source) content {
	if t.known[s] == unset {
		t.known[s] = t.add(s)
	}
	return t.known[s]
}

// add is intern for a source that is met only once.
func (t *tracer) add(s source) content {
	t.sources = append(t.sources, s)
	return content(len(t.sources) - 1)
}

func (t *tracer) wideAt(p place) *[widestTuple]content {
	if t.wide[p] == nil {
		t.wide[p] = new([widestTuple]content)
	}
	return t.wide[p]
}

// after is what the registers hold once an instruction of a block has run. It is good until the next call.
func (t *tracer) after(b *mir.Block, last *mir.Instr) registers {
	state := t.state
	copy(state, t.entries[b.Number])
	for in := b.First(); in != nil; in = in.Next() {
		if q := t.owner(in); q != nil && t.acts(in) {
			t.move(q, state)
		} else if t.acts(in) {
			t.define(in, state)
		}
		if in == last {
			break
		}
	}
	return state
}

func (t *tracer) move(q *Sequence, state registers) {
	words := t.wideAt(q.slot.place())
	t.stored[q] = t.stored[q][:0]
	cells := t.cells(q.Reg, state)
	for i := range cells {
		held := &cells[i]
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
func (t *tracer) words(o *mir.Operand, state registers) []content {
	if !o.Reg.IsVirtual() {
		return t.cells(gcn.Phys(o.Reg), state)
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

func (t *tracer) define(in *mir.Instr, state registers) {
	var copied [widestTuple]content
	copies, made, done := isCopy(in), &t.made[t.position(in)], 0
	if copies {
		copy(copied[:], t.words(&in.Operands[1], state))
	}
	first := true
	for j := range in.Operands {
		o := &in.Operands[j]
		// An implicit definition only marks the rest of a tuple as live, unless it is a call's result.
		if !o.IsDef() || o.Has(mir.Implicit) && !in.Op.Is(mir.IsCall) && in.Op != mir.InlineAsm {
			continue
		}
		cells := t.words(o, state)
		for i := range cells {
			c := copied[i]
			if !copies {
				if done == len(*made) {
					*made = append(*made, t.result(in, first, i, len(cells)))
				}
				c, done = (*made)[done], done+1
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

// result is a word of one of an instruction's results, which has so many. Only the first can be an IR value.
func (t *tracer) result(in *mir.Instr, first bool, index, width int) content {
	if found := t.values.result(in, t.assembly[in], index, width); first && found.value != nil {
		return t.intern(source{word: t.values.refine(found)})
	}
	return t.add(source{word: word{index: index}, maker: in})
}

// name is what people call a content, or empty.
func (t *tracer) name(c content) string {
	if s := t.sources[c]; s.value != nil {
		return t.values.name(s.value)
	}
	return t.sources[c].input
}
