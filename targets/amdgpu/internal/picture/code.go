package picture

import (
	"iter"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// place numbers whatever can hold a value: each 32-bit register by its unit, then each slot, then each virtual register.
type place int

// code is a function in which each store or reload counts as one instruction.
type code struct {
	*Recorder
	info *gcn.FuncInfo
	flow *mir.Flow
	// instrs are in the order of the text, and position indexes them.
	instrs   []*mir.Instr
	position map[*mir.Instr]int
	owners   map[*mir.Instr]*Sequence
	// virtual is by the registers' numbers.
	virtual []*mir.Reg
}

func (r *Recorder) read() *code {
	c := &code{
		Recorder: r, info: gcn.Info(r.f), flow: r.f.Flow(), owners: r.refresh(),
		position: map[*mir.Instr]int{}, virtual: make([]*mir.Reg, r.f.RegLimit()),
	}
	for in := range r.f.Instrs() {
		c.position[in], c.instrs = len(c.instrs), append(c.instrs, in)
		for _, o := range in.Operands {
			if o.Reg.IsVirtual() {
				c.virtual[o.Reg.Number] = o.Reg
			}
		}
	}
	return c
}

// isOwn reports whether the code was selected and allocated here, and not read as MIR.
func (c *code) isOwn() bool { return c.info.Backend != nil }

func (c *code) places() int { return gcn.Units + len(c.slots) + len(c.virtual) }

func (s *slot) place() place { return place(gcn.Units + s.index) }

func (c *code) placeOf(virtual *mir.Reg) place {
	return place(gcn.Units + len(c.slots) + virtual.Number)
}

// at says what a place is: one of a physical register, a slot and a virtual register.
func (c *code) at(p place) (gcn.Reg, *slot, *mir.Reg) {
	switch index := int(p) - gcn.Units; {
	case index < 0:
		return gcn.SGPR(0).Part(int(p)), nil, nil
	case index < len(c.slots):
		return gcn.NoReg, c.slots[index], nil
	default:
		return gcn.NoReg, nil, c.virtual[index-len(c.slots)]
	}
}

// acts reports whether an instruction reads or writes values. Of a sequence the first one does it all.
func (c *code) acts(in *mir.Instr) bool {
	q := c.owners[in]
	return !in.Op.Is(mir.IsDebug) && (q == nil || q.Instrs[0] == in)
}

// touched yields the places that an instruction writes, or else those that it reads.
func (c *code) touched(in *mir.Instr, written bool) iter.Seq[place] {
	return func(yield func(place) bool) {
		units := func(r gcn.Reg) bool {
			for i := range r.Width() {
				if !yield(place(r.Unit() + i)) {
					return false
				}
			}
			return true
		}
		switch q := c.owners[in]; {
		case !c.acts(in):
		case q == nil:
			for _, o := range in.Operands {
				if written && !o.IsDef() || !written && !o.IsUse() {
					continue
				}
				if o.Reg.IsVirtual() && !yield(c.placeOf(o.Reg)) || !units(gcn.Phys(o.Reg)) {
					return
				}
			}
		case q.slot.object == nil || q.slot.calleeSaved != gcn.NoReg:
			// These are no result of pressure, and would only blur it.
		case q.Save == written:
			yield(q.slot.place())
		default:
			units(q.Reg)
		}
	}
}
