package picture

import (
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// place numbers whatever can hold a value: each 32-bit register by its unit, then each slot, then each virtual register.
type place = int

// code is a function in which each store or reload counts as one instruction.
type code struct {
	*Recorder
	info *gcn.FuncInfo
	flow *mir.Flow
	// instrs are in the order of the text.
	instrs []*mir.Instr
	// positions, which index instrs, and owners are by id.
	positions []int
	owners    []*Sequence
	// touches has what each instruction reads and then what it writes. For that at position p, these begin at bounds[2p] and bounds[2p+1].
	touches []place
	bounds  []int
	// virtual is by the registers' numbers.
	virtual []*mir.Reg
	// named has the physical registers that anything names.
	named gcn.RegSet
}

func (r *Recorder) read() *code {
	c := &code{
		Recorder: r, info: gcn.Info(r.f), flow: r.f.Flow(), owners: r.refresh(), instrs: slices.Collect(r.f.Instrs()),
		positions: make([]int, r.f.IR.IDLimit()), virtual: make([]*mir.Reg, r.f.RegLimit()),
	}
	const usualTouches = 6
	c.touches, c.bounds = make([]place, 0, usualTouches*len(c.instrs)), make([]int, 2*len(c.instrs)+1)
	for position, in := range c.instrs {
		c.positions[in.ID()] = position
		for i := range in.Operands {
			if reg := in.Operands[i].Reg; reg.IsVirtual() {
				c.virtual[reg.Number] = reg
			} else if reg != nil {
				c.named.Add(gcn.Phys(reg))
			}
		}
		if q := c.owner(in); q != nil {
			c.named.Add(q.Reg)
		}
		for i, written := range [...]bool{false, true} {
			c.touch(in, written)
			c.bounds[2*position+i+1] = len(c.touches)
		}
	}
	for _, arg := range c.info.Args {
		c.named.Add(arg.Reg)
	}
	return c
}

func (c *code) position(in *mir.Instr) int { return c.positions[in.ID()] }

// owner is the sequence that an instruction is part of, or nil.
func (c *code) owner(in *mir.Instr) *Sequence { return c.owners[in.ID()] }

// isOwn reports whether the code was selected and allocated here, and not read as MIR.
func (c *code) isOwn() bool { return c.info.Backend != nil }

func (c *code) places() int { return gcn.Units + len(c.slots) + len(c.virtual) }

func (s *slot) place() place { return gcn.Units + s.index }

func (c *code) placeOf(virtual *mir.Reg) place {
	return gcn.Units + len(c.slots) + virtual.Number
}

// at says what a place is: one of a physical register, a slot and a virtual register.
func (c *code) at(p place) (gcn.Reg, *slot, *mir.Reg) {
	switch index := p - gcn.Units; {
	case index < 0:
		return gcn.SGPR(0).Part(p), nil, nil
	case index < len(c.slots):
		return gcn.NoReg, c.slots[index], nil
	default:
		return gcn.NoReg, nil, c.virtual[index-len(c.slots)]
	}
}

// acts reports whether an instruction reads or writes values. Of a sequence the first one does it all.
func (c *code) acts(in *mir.Instr) bool {
	q := c.owner(in)
	return !in.Op.Is(mir.IsDebug) && (q == nil || q.Instrs[0] == in)
}

// touch adds to touches the places that an instruction writes, or else those that it reads.
func (c *code) touch(in *mir.Instr, written bool) {
	switch q := c.owner(in); {
	case !c.acts(in):
	case q == nil:
		for i := range in.Operands {
			switch o := &in.Operands[i]; {
			case o.Reg == nil, written && !o.IsDef(), !written && !o.IsUse():
			case o.Reg.IsVirtual():
				c.touches = append(c.touches, c.placeOf(o.Reg))
			default:
				c.touchUnits(gcn.Phys(o.Reg))
			}
		}
	case q.slot.object == nil || q.slot.calleeSaved != gcn.NoReg:
		// These are no result of pressure, and would only blur it.
	case q.Save == written:
		c.touches = append(c.touches, q.slot.place())
	default:
		c.touchUnits(q.Reg)
	}
}

func (c *code) touchUnits(r gcn.Reg) {
	for unit, end := r.Unit(), r.Unit()+r.Width(); unit < end; unit++ {
		c.touches = append(c.touches, unit)
	}
}

func (c *code) touchedAt(position int) (read, written []place) {
	bounds := c.bounds[2*position:]
	return c.touches[bounds[0]:bounds[1]], c.touches[bounds[1]:bounds[2]]
}
