package regalloc

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// reload describes a register that stands for a spilled one.
type reload struct {
	slot *mir.FrameObject
	rank int
}

// The ranks of a reload. At first, neighbouring instructions share one. If that finds no room, each gets its own.
const (
	shared     = 1
	lastResort = 2
)

// spill sends the intervals that found no room to slots.
func (a *allocator) spill(left []*interval) {
	if i := slices.IndexFunc(left, func(v *interval) bool { return v.rank == lastResort }); i >= 0 {
		a.run.Unsupported(a.instrs[left[i].spans[0].start/2], "budget for %v: the operands here do not fit into the %d %ss that it leaves for values",
			a.f, len(a.order), a.noun())
	}
	slices.SortFunc(left, func(v, w *interval) int { return v.reg.Number - w.reg.Number })
	spilled := map[*mir.Reg]reload{}
	var needs *scarcity
	for _, v := range left {
		if earlier, ok := a.reloads[v.reg]; ok {
			spilled[v.reg] = reload{earlier.slot, lastResort}
			continue
		}
		spilled[v.reg] = reload{a.newSlot(v), shared}
		if a.run.Recording() {
			if needs == nil {
				needs = a.findScarcity()
			}
			a.explain(v, spilled[v.reg].slot, needs)
		}
	}
	// The stores and loads of a shared reload are made again, for each of its instructions.
	for _, in := range a.instrs {
		if move, ok := gcn.SpillOf(in); ok && spilled[move.Value.Reg].rank == lastResort {
			in.Erase()
		}
	}
	for _, b := range a.f.Blocks {
		a.spillIn(b, spilled)
	}
}

func (a *allocator) newSlot(v *interval) *mir.FrameObject {
	origin, value := a.instrs[v.spans[0].start/2].Origin(), a.notes.Values[v.reg]
	if local, ok := value.(ir.Local); ok && local.Origin() != 0 {
		origin = local.Origin()
	}
	slot := a.f.NewObject(mir.SpillSlot, uint64(4*v.width), 4, origin)
	if slot.Value = value; a.bank == gcn.Scalar {
		slot.StackID, a.HasSpilledSGPRs = gcn.SGPRStack, true
		a.rationLanes(slot)
	} else {
		a.HasSpilledVGPRs = true
	}
	if local, ok := value.(ir.Local); ok {
		a.run.Module.Journal.Derive(local, slot, "to hold it while it is spilled")
	}
	return slot
}

// rationLanes keeps a slot out of the lanes of VGPRs once there are no more to spare.
func (a *allocator) rationLanes(slot *mir.FrameObject) {
	spare := a.spareLanes()
	if a.lanesTaken += int(slot.Size / 4); a.lanesTaken <= spare || a.run.Target.Flag(gcn.FlagLanes, 1) == 0 {
		return
	}
	if a.NoLanes == nil {
		a.NoLanes = map[*mir.FrameObject]bool{}
		a.run.Remark(passes.Missed, "sgpr-regalloc.no-lanes", passes.Named("slot", slot, slot.String()), passes.Count("lanes", spare, "lane"))
	}
	a.NoLanes[slot] = true
}

// stay is a run of instructions for which a spilled value is in a register.
type stay struct {
	of, in      *mir.Reg
	first, last *mir.Instr
	// load says that the run needs the value from before it. If it makes a new one, that is stored after written.
	load    bool
	written *mir.Instr
}

// spillIn renames the spilled registers of a block, and adds the loads and stores.
// None comes between an instruction that sets SCC and one that reads it: a spill to memory may need SCC itself.
func (a *allocator) spillIn(b *mir.Block, spilled map[*mir.Reg]reload) {
	var stays []*stay
	current := map[*mir.Reg]*stay{}
	var before *mir.Instr
	for _, group := range sccGroups(b) {
		first, last := group[0], group[len(group)-1]
		for _, in := range group {
			// What an instruction reads, it reads before it writes.
			for _, reading := range []bool{true, false} {
				for i, o := range in.Operands {
					r, ok := spilled[o.Reg]
					if !ok || o.IsUse() != reading {
						continue
					}
					s := current[o.Reg]
					if s == nil || s.last != last && (s.last != before || r.rank == lastResort) {
						s = &stay{of: o.Reg, in: a.f.NewReg(o.Reg.Class), first: first, load: reading}
						current[o.Reg], stays, a.reloads[s.in] = s, append(stays, s), r
					}
					s.last, in.Operands[i].Reg = last, s.in
					// The test in front of a branch is made for SCC alone.
					if o.IsDef() && in.Op != mir.ImplicitDef && !last.Op.Is(mir.Terminator) {
						s.written = last
					}
				}
			}
		}
		before = last
	}
	for _, s := range stays {
		slot := spilled[s.of].slot
		if s.load {
			gcn.BuildSpill(mir.Before(s.first).For(s.first, "to reload its operand"), a.bank, mir.Def(s.in), slot)
		}
		if s.written != nil {
			gcn.BuildSpill(mir.After(s.written).For(s.written, "to spill its result"), a.bank, mir.Use(s.in), slot)
		}
	}
}

// sccGroups splits a block wherever SCC is dead.
func sccGroups(b *mir.Block) (groups [][]*mir.Instr) {
	instrs := slices.Collect(b.Instrs())
	live, end := false, len(instrs)
	for i, in := range slices.Backward(instrs) {
		reads, writes := code.UsesSCC(in)
		if live = reads || live && !writes; !live {
			groups, end = append(groups, instrs[i:end]), i
		}
	}
	slices.Reverse(groups)
	return groups
}
