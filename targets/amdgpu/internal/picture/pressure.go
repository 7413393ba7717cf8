package picture

import (
	"slices"
	"sort"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/live"
)

// The two kinds of register, as indices.
const (
	scalars = iota
	vectors
)

func (s *slot) kind() int {
	if s.vector {
		return vectors
	}
	return scalars
}

// meter counts what is live, walking the text backwards.
type meter struct {
	*code
	pressure [2]passes.Pressure
	// waits says, by slot, what happens while it holds a value.
	waits []wait

	reserved gcn.RegSet
	changes  live.Changes
	// marks are by place.
	marks         []mark
	held, spilled [2]int
	// records are the positions walked so far whose demand is above that of all nearer ones, the farthest first.
	records [2][]int
	// repeats counts, by position, the words that are live both in a slot and in a register.
	// The first walk finds where that count changes, and notes it in repeatEdges.
	repeats, repeatEdges [2][]int
	// call is the nearest one walked so far, or nil.
	call *mir.Instr
}

// mark is what the meter knows of a place.
type mark struct {
	// It stands for so many registers of a kind.
	kind, words int
	// If it lives, the walk found it so at the position until.
	lives bool
	until int
}

// wait has the instruction with the highest demand, and a call if there is one.
type wait struct{ worst, call *mir.Instr }

func (c *code) measure() *meter {
	m := &meter{code: c, reserved: c.info.Reserved(), waits: make([]wait, len(c.slots)), marks: make([]mark, c.places())}
	m.changes = live.Find(c.f, c.places(), func(in *mir.Instr) (read, written []place) { return c.touchedAt(c.position(in)) })
	m.setBudgets()
	weighed := make([]bool, len(m.marks))
	for _, p := range c.touches {
		if !weighed[p] {
			weighed[p] = true
			m.marks[p].kind, m.marks[p].words = m.weigh(p)
		}
	}
	for kind := range m.repeatEdges {
		m.repeatEdges[kind] = make([]int, len(c.instrs)+1)
	}
	if len(c.slots) > 0 {
		m.walk(nil)
	}
	// Now that it is known where a slot only repeats a register, count again without those.
	m.repeats, m.repeatEdges = m.repeatEdges, [2][]int{}
	for _, repeats := range m.repeats {
		for i := 1; i < len(repeats); i++ {
			repeats[i] += repeats[i-1]
		}
	}
	clear(m.waits)
	m.walk(nil)
	for kind := range m.pressure {
		for i := range c.instrs {
			if m.demand(kind, i) > m.demand(kind, m.pressure[kind].Peak) {
				m.pressure[kind].Peak = i
			}
		}
	}
	return m
}

func (m *meter) setBudgets() {
	info := m.info
	hidden := info.HiddenSGPRs(info.Func)
	m.pressure[scalars] = passes.Pressure{Budget: info.SGPRLimit() + hidden, Most: gcn.SGPRs + 2}
	m.pressure[vectors] = passes.Pressure{Budget: info.VGPRLimit(), Most: gcn.VGPRs}
	usable := [2]int{scalars: gcn.SGPRs - m.withheld.Count(gcn.Scalar), vectors: gcn.VGPRs - m.reserved.Count(gcn.Vector)}
	// LLVM's allocator gives VCC to values too. Ours does not.
	if !m.isOwn() {
		usable[scalars] += gcn.VCC.Width()
	} else {
		m.reserved.Add(gcn.VCC)
	}
	// A virtual VGPR that holds lanes will be set aside once it is allocated.
	counted := map[*mir.Reg]bool{}
	for _, s := range m.slots {
		for _, lane := range m.lanesOf(s) {
			if lane.VGPR.IsVirtual() && !counted[lane.VGPR] {
				counted[lane.VGPR] = true
				usable[vectors]--
			}
		}
	}
	for kind := range m.pressure {
		p := &m.pressure[kind]
		p.Reserved, p.Held, p.Spilled = p.Budget-max(usable[kind], 0), make([]int, len(m.instrs)), make([]int, len(m.instrs))
	}
}

// weigh says how many registers of which kind a place stands for. Reserved ones and accumulators count for nothing.
func (m *meter) weigh(p place) (kind, words int) {
	reg, s, virtual := m.at(p)
	bank, words := reg.Bank(), 1
	switch {
	case s != nil:
		return s.kind(), s.words
	case virtual != nil:
		bank, words = gcn.ParseClass(virtual.Class)
	case m.reserved.Has(reg):
		return scalars, 0
	}
	switch {
	case bank == gcn.Vector:
		return vectors, words
	case bank == gcn.Scalar, reg.Overlaps(gcn.VCC):
		return scalars, words
	}
	return scalars, 0
}

func (m *meter) demand(kind, position int) int {
	return m.pressure[kind].Held[position] + m.pressure[kind].Spilled[position]
}

// walk leaves marked as live what counts at stop: what it writes, and what is needed after it.
func (m *meter) walk(stop *mir.Instr) {
	for p := range m.marks {
		m.marks[p].lives = false
	}
	m.held, m.spilled, m.records, m.call = [2]int{}, [2]int{}, [2][]int{}, nil
	position := len(m.instrs) - 1
	for _, b := range slices.Backward(m.f.Blocks) {
		for _, p := range m.changes.Begin[b.Number] {
			m.enter(p, position)
		}
		for in := b.Last(); in != nil; in, position = in.Prev(), position-1 {
			read, written := m.touchedAt(position)
			for _, p := range written {
				m.enter(p, -1)
			}
			if in == stop {
				return
			}
			m.count(position)
			m.noteRepeats(in)
			for _, p := range written {
				m.leave(p)
			}
			if in.Op.Is(mir.IsCall) {
				m.call = in
			}
			for _, p := range read {
				m.enter(p, position-1)
			}
		}
		for _, p := range m.changes.End[b.Number] {
			m.leave(p)
		}
	}
}

func (m *meter) count(position int) {
	for kind, records := range m.records {
		spilled := m.spilled[kind]
		if m.repeats[kind] != nil {
			spilled = max(spilled-m.repeats[kind][position], 0)
		}
		m.pressure[kind].Held[position], m.pressure[kind].Spilled[position] = m.held[kind], spilled
		for len(records) > 0 && m.demand(kind, records[len(records)-1]) <= m.demand(kind, position) {
			records = records[:len(records)-1]
		}
		m.records[kind] = append(records, position)
	}
}

// noteRepeats notes how long after a store or a reload, within its block, both the slot and the registers stay live.
func (m *meter) noteRepeats(in *mir.Instr) {
	q := m.owner(in)
	if q == nil || !m.acts(in) || m.repeatEdges[scalars] == nil {
		return
	}
	edges, position := m.repeatEdges[q.slot.kind()], m.position(in)
	slot := m.marks[q.slot.place()]
	for i := range q.Reg.Width() {
		if register := m.marks[q.Reg.Unit()+i]; register.lives && slot.lives {
			edges[position]++
			edges[max(min(register.until, slot.until, m.position(in.Block().Last())), position)+1]--
		}
	}
}

// add counts a place in or out, and returns it if it is a slot.
func (m *meter) add(p place, sign int) *slot {
	mark := &m.marks[p]
	if i := p - gcn.Units; i >= 0 && i < len(m.slots) {
		m.spilled[mark.kind] += sign * mark.words
		return m.slots[i]
	}
	m.held[mark.kind] += sign * mark.words
	return nil
}

func (m *meter) enter(p place, until int) {
	if mark := &m.marks[p]; !mark.lives {
		mark.lives, mark.until = true, until
		m.add(p, 1)
	}
}

func (m *meter) leave(p place) {
	if !m.marks[p].lives {
		return
	}
	m.marks[p].lives = false
	s, until := m.add(p, -1), m.marks[p].until
	if s == nil {
		return
	}
	w, records := &m.waits[s.index], m.records[s.kind()]
	if i := sort.Search(len(records), func(i int) bool { return records[i] <= until }); i < len(records) {
		if w.worst == nil || m.demand(s.kind(), records[i]) >= m.demand(s.kind(), m.position(w.worst)) {
			w.worst = m.instrs[records[i]]
		}
	}
	if m.call != nil && m.position(m.call) <= until {
		w.call = m.call
	}
}

// liveAt lists the places that count for a kind of register at an instruction, in order.
func (m *meter) liveAt(in *mir.Instr, kind int) (places []place) {
	waits := slices.Clone(m.waits)
	m.walk(in)
	m.waits = waits
	for p, mark := range m.marks {
		if mark.lives && mark.kind == kind && mark.words > 0 {
			places = append(places, p)
		}
	}
	return places
}
