package spill

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/picture"
)

// lowerSGPRSpills runs once SGPRs are allocated, and VGPRs may not be. It saves the callee-saved SGPRs
// that the function writes, and gives each slot of SGPRs a lane for every 32 bits, in the order in which
// the text first names the slots. Callee-saved SGPRs get lanes of physical VGPRs, and all others of virtual ones.
//
//	SI_SPILL_S64_SAVE $sgpr4_sgpr5, %stack.0      %0 = SI_SPILL_S32_TO_VGPR $sgpr4, 0, %0
//	                                              %0 = SI_SPILL_S32_TO_VGPR $sgpr5, 1, %0
func lowerSGPRSpills() *passes.Pass {
	return &passes.Pass{
		Name: "si-lower-sgpr-spills", Class: "SI lower SGPR spill instructions",
		Purpose: "Gives each spilled or callee-saved SGPR a lane of a VGPR, so that it need not go to memory.",
		Phase:   passes.OnMachine, Scope: passes.FunctionScope, Fidelity: passes.SameResult, Required: true,
		OnMachineFunc: func(r *passes.Run, f *mir.Func) {
			l := &laneLowering{function: newFunction(r, f), lanes: map[*mir.FrameObject][]lane{}, starts: map[*mir.Reg]place{}}
			l.check()
			l.record()
			l.lower()
			gcn.Publish(f)
			l.picture.Finish()
		},
	}
}

type laneLowering struct {
	*function
	lanes map[*mir.FrameObject][]lane
	// virtual are the VGPRs that this pass has made, of which filled lanes are taken.
	virtual []*mir.Reg
	filled  int
	// starts say where each of those must be defined, to dominate all its uses.
	starts map[*mir.Reg]place
	flow   *mir.Flow
}

// place is in front of next or, if that is nil, of the block's terminators.
type place struct {
	block *mir.Block
	next  *mir.Instr
}

func (l *laneLowering) lower() {
	calleeSaved := map[*mir.FrameObject]bool{}
	for _, slot := range l.keepForCaller(l.calleeSavedSGPRs()) {
		calleeSaved[slot] = true
	}
	l.f.Frame.Properties.Set("isCalleeSavedInfoValid", "true")
	if len(l.f.Frame.Objects) == 0 {
		return
	}
	if l.spillsToLanes() && (l.HasSpilledSGPRs || len(calleeSaved) > 0) {
		for in := range l.f.Instrs() {
			if spill, ok := gcn.SpillOf(in); ok && spill.Scalar {
				l.lowerSpill(in, spill, calleeSaved[spill.Slot])
			}
		}
		l.defineVirtualVGPRs()
		l.eraseSlots(func(slot *mir.FrameObject) bool { return l.lanes[slot] != nil })
	}
	// The SGPRs that were set aside for EXEC are needed only if a VGPR with lanes is itself spilled.
	if len(l.virtual) == 0 {
		l.ExecCopy = gcn.NoReg
	} else if low := l.unused(l.maskClass()); low != gcn.NoReg && low.Index() < l.ExecCopy.Index() {
		l.ExecCopy = low
	}
	l.remark()
}

func (l *laneLowering) calleeSavedSGPRs() []gcn.Reg {
	regs := l.changedForCaller()
	if l.Entry || l.Func.HasAttr("naked") {
		return regs
	}
	// The prologue looks after the stack pointer, and after the frame pointer if there will be one.
	regs = slices.DeleteFunc(regs, func(r gcn.Reg) bool { return r == l.SP })
	hasFP := l.hasFP() || gcn.HasCalls(l.f) && (len(regs) > 0 || l.HasSpilledSGPRs)
	// A return does not name its address, so both halves are saved if either may change.
	if gcn.HasCalls(l.f) || slices.ContainsFunc(regs, gcn.ReturnAddress.Overlaps) {
		regs = append(regs, gcn.ReturnAddress.Part(0), gcn.ReturnAddress.Part(1))
	}
	regs = slices.DeleteFunc(regs, func(r gcn.Reg) bool { return r.IsVector() || hasFP && r == l.FP })
	slices.Sort(regs)
	return slices.Compact(regs)
}

func (l *laneLowering) lowerSpill(in *mir.Instr, spill gcn.Spill, calleeSaved bool) {
	if spill.Value.Has(mir.Undef) {
		in.Erase()
		return
	}
	words, value := int(min(spill.Slot.Size/4, gcn.VGPRs)), gcn.Phys(spill.Value.Reg)
	switch {
	case words < value.Width():
		l.run.Fail(in, "%v has %d bytes, and %s needs %d", spill.Slot, spill.Slot.Size, value.Asm(), 4*value.Width())
	case l.lanes[spill.Slot] != nil:
	case words > l.Lanes, l.NoLanes[spill.Slot]:
	case calleeSaved:
		l.lanes[spill.Slot] = l.physicalLanes(words, l.highestUnusedVGPR)
	default:
		l.lanes[spill.Slot] = l.virtualLanes(words)
	}
	lanes := l.lanes[spill.Slot]
	if lanes == nil {
		return
	}
	var first *mir.Instr
	code := around(in)
	if at := mir.Before(in); spill.Save {
		if first = l.writeLanes(at, writeLane, value, spill.Value.Has(mir.Killed), lanes); value.Width() > 1 {
			also(first, l.implicitDef(value))
		}
	} else {
		first = l.readLanes(at, readLane, value, lanes)
	}
	in.ReplaceWith(first)
	l.picture.Lanes(spill.Slot, lanes)
	l.picture.Sequence(picture.Sequence{Slot: spill.Slot, Save: spill.Save, Reg: value, Path: passes.ToLanes, Instrs: code.instrs()})
	for _, each := range lanes {
		if each.VGPR.IsVirtual() {
			l.dominate(each.VGPR, first)
		}
	}
}

func (l *laneLowering) virtualLanes(words int) (lanes []lane) {
	for range words {
		if l.filled%l.Lanes == 0 {
			l.virtual = append(l.virtual, l.f.NewReg(l.Class(gcn.Vector, 1)))
		}
		lanes = append(lanes, lane{VGPR: l.virtual[len(l.virtual)-1], Lane: l.filled % l.Lanes})
		l.filled++
	}
	return lanes
}

// highestUnusedVGPR leaves the low registers to the allocator. The prologue moves it down again.
func (fn *function) highestUnusedVGPR() gcn.Reg {
	used, _ := fn.usage()
	for n := gcn.VGPRs - 1; n >= 0; n-- {
		if r := gcn.VGPR(n); !used.Has(r) && !fn.reserved.Has(r) {
			return r
		}
	}
	return gcn.NoReg
}

// physicalLanes takes the next lanes of LaneVGPRs, or returns nil if another VGPR is needed and find has none.
func (fn *function) physicalLanes(words int, find func() gcn.Reg) (lanes []lane) {
	for i := range words {
		index := (fn.PhysicalLanes + i) % fn.Lanes
		if index == 0 {
			vgpr := find()
			if vgpr == gcn.NoReg {
				return nil
			}
			fn.WWM, fn.LaneVGPRs = append(fn.WWM, vgpr), append(fn.LaneVGPRs, vgpr)
			fn.addLiveIn(vgpr, fn.f.Blocks...)
		}
		lanes = append(lanes, lane{VGPR: fn.LaneVGPRs[len(fn.LaneVGPRs)-1].In(fn.f), Lane: index})
	}
	fn.PhysicalLanes += words
	return lanes
}

// dominate moves the start of a VGPR up so that it dominates one more user. Users come in the order of the text.
func (l *laneLowering) dominate(vgpr *mir.Reg, user *mir.Instr) {
	start, b := l.starts[vgpr], user.Block()
	common := b
	if start.block != nil && start.block != b {
		common = l.commonDominator(start.block, b)
	}
	switch {
	case common == b && (start.block != b || start.next == nil):
		l.starts[vgpr] = place{b, user}
	case common != start.block:
		l.starts[vgpr] = place{common, nil}
	}
}

func (l *laneLowering) commonDominator(a, b *mir.Block) *mir.Block {
	if l.flow == nil {
		l.flow = l.f.Flow()
	}
	for a != nil && !l.flow.Dominates(a, b) {
		a = l.flow.Idom(a)
	}
	if a == nil {
		return b
	}
	return a
}

func (l *laneLowering) defineVirtualVGPRs() {
	if len(l.virtual) == 0 {
		return
	}
	declared := l.f.Properties.Get("registers")
	if !strings.HasPrefix(declared, "\n") {
		declared = ""
	}
	for _, vgpr := range l.virtual {
		start := l.starts[vgpr]
		if start.next == nil {
			start.next = start.block.FirstTerminator()
		}
		at := mir.At(start.block, start.next).For(start.block, "to begin a VGPR whose lanes hold SGPRs")
		if start.next != nil {
			at.DebugLoc = start.next.DebugLoc
		}
		at.Instr(mir.ImplicitDef, mir.Def(vgpr))
		declared += "\n  - { id: " + strconv.Itoa(vgpr.Number) + ", class: " + vgpr.Class + ", flags: [ WWM_REG ] }"
	}
	l.f.Properties.Set("registers", declared)
	for _, key := range []string{"noVRegs", "isSSA"} {
		if l.f.Properties.Get(key) != "" {
			l.f.Properties.Set(key, "false")
		}
	}
	l.f.SSA, l.VirtualLanes = false, append(l.VirtualLanes, l.virtual...)
}

// eraseSlots takes slots that have become registers out of the frame. Variables that were in them are lost.
func (fn *function) eraseSlots(gone func(*mir.FrameObject) bool) {
	for in := range fn.f.Instrs() {
		for i, o := range in.Operands {
			switch {
			case o.Kind != mir.FrameOperand || !gone(o.Slot):
			case in.Op.Is(mir.IsDebug):
				in.Operands[i] = mir.Use(nil)
			default:
				fn.run.Unsupported(in, "use of %v by %s, when the slot's spills go to registers", o.Slot, in.Op.Name)
			}
		}
	}
	fn.f.Frame.EraseObjects(gone)
}

func (l *laneLowering) remark() {
	inMemory := map[*mir.FrameObject]bool{}
	for in := range l.f.Instrs() {
		if spill, ok := gcn.SpillOf(in); ok && spill.Scalar {
			inMemory[spill.Slot] = true
		}
	}
	if l.filled > 0 {
		l.run.Remark(passes.Applied, "si-lower-sgpr-spills.lanes",
			passes.Count("lanes", l.filled, "lane"), passes.Count("registers", len(l.virtual), "VGPR"))
	}
	if l.PhysicalLanes > 0 {
		l.run.Remark(passes.Applied, "si-lower-sgpr-spills.callee-saved",
			passes.Count("lanes", l.PhysicalLanes, "SGPR"), passes.Code("register", l.LaneVGPRs[0].Asm()))
	}
	code := "si-lower-sgpr-spills.no-lanes"
	switch {
	case len(inMemory) == 0:
		return
	case !l.spillsToLanes():
		code = "si-lower-sgpr-spills.switched-off"
	case !l.HasSpilledSGPRs:
		code = "si-lower-sgpr-spills.not-flagged"
	}
	l.run.Remark(passes.Missed, code, passes.Count("slots", len(inMemory), "slot"))
}
