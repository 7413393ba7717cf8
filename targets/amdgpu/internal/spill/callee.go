package spill

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// callerState is what the prologue of a function that is called must save by itself.
type callerState struct {
	*function
	// wholeWave are VGPRs that are written whatever EXEC says. The caller expects the inactive
	// lanes of every VGPR to survive, so these are saved even if they are not callee-saved.
	wholeWave []savedReg
	// pointers are the frame pointer, the base pointer and the SGPRs for EXEC, as far as they are needed.
	pointers []savedReg
}

// savedReg is kept in a spare SGPR, or else in lanes, or else in its slot.
type savedReg struct {
	reg, spare gcn.Reg
	lanes      []lane
	slot       *mir.FrameObject
}

// plan decides where everything of the caller's goes, and returns the slots of its ordinary VGPRs.
func (c *callerState) plan() []*mir.FrameObject {
	regs := c.changedForCaller()
	moved := c.lowerWholeWaveVGPRs()
	regs = slices.DeleteFunc(regs, moved.Has)
	if !c.Entry {
		var results gcn.RegSet
		for _, b := range c.returnBlocks() {
			if !b.Last().Op.Is(mir.IsCall) {
				touch(&results, b.Last())
			}
		}
		regs = slices.DeleteFunc(regs, func(r gcn.Reg) bool { return !r.IsVector() || results.Has(r) })
		for _, r := range c.WWM {
			c.saveWholeWave(r)
		}
		c.planPointers(len(regs) > 0)
		regs = slices.DeleteFunc(regs, func(r gcn.Reg) bool { return slices.Contains(c.WWM, r) })
	}
	slots := c.keepForCaller(regs)
	for i, r := range regs {
		slots[i].Properties.Set("callee-saved-register", "'$"+r.String()+"'")
		c.untouched.Remove(r)
	}
	return slots
}

func (c *callerState) saveWholeWave(r gcn.Reg) {
	slot := c.newSlot(r)
	c.wholeWave = append(c.wholeWave, savedReg{reg: r, slot: slot})
	c.picture.CalleeSaved(slot, r)
}

// lowerWholeWaveVGPRs moves them from the top of the budget to the lowest unused VGPRs, and returns the old ones.
func (fn *function) lowerWholeWaveVGPRs() (moved gcn.RegSet) {
	single := slices.DeleteFunc(slices.Clone(fn.WWM), func(r gcn.Reg) bool { return r.Width() != 1 })
	slices.Sort(single)
	for _, old := range slices.Backward(single) {
		low := fn.unused(anyVGPR)
		if low == gcn.NoReg || low >= old {
			break
		}
		fn.rename(old, low)
		fn.reserved.Add(low)
		moved.Add(old)
		fn.WWM = append(slices.DeleteFunc(fn.WWM, func(r gcn.Reg) bool { return r == old }), low)
		if i := slices.Index(fn.LaneVGPRs, old); i >= 0 {
			fn.LaneVGPRs[i] = low
		}
		for _, b := range fn.f.Blocks {
			b.LiveIns = slices.DeleteFunc(b.LiveIns, func(r *mir.Reg) bool { return gcn.Phys(r) == old })
		}
	}
	return moved
}

func (c *callerState) planPointers(savesVGPRs bool) {
	taken, _ := c.usage()
	kept := c.MustKeep()
	taken.AddAll(&kept)
	spare := func(kind class) gcn.Reg {
		r := c.lowest(kind, taken)
		taken.Add(r)
		return r
	}
	if !c.needsExecCopy() {
		c.ExecCopy = gcn.NoReg
	} else if r := spare(c.maskClass()); r != gcn.NoReg {
		c.rename(c.ExecCopy, r)
		c.ExecCopy = r
	} else {
		c.savePointer(c.ExecCopy, gcn.NoReg)
	}
	if c.hasFP() || gcn.HasCalls(c.f) && (savesVGPRs || len(c.f.Frame.Objects) > 0) {
		c.savePointer(c.FP, spare(anyScalar))
	}
	if c.realigns() {
		c.savePointer(gcn.BasePointer, spare(anyScalar))
	}
	slices.SortFunc(c.pointers, func(a, b savedReg) int { return cmp.Compare(a.reg, b.reg) })
}

func (c *callerState) needsExecCopy() bool {
	for in := range c.f.Instrs() {
		spill, _ := gcn.SpillOf(in)
		names := func(o mir.Operand) bool { return gcn.Phys(o.Reg).Overlaps(c.ExecCopy) }
		if c.ExecCopy != gcn.NoReg && (spill.WholeWave || !in.Op.Is(mir.IsDebug) && slices.ContainsFunc(in.Operands, names)) {
			return true
		}
	}
	return false
}

func (c *callerState) savePointer(r, spare gcn.Reg) {
	saved := savedReg{reg: r, spare: spare}
	if spare != gcn.NoReg {
		c.pointers = append(c.pointers, saved)
		return
	}
	if saved.slot = c.newSlot(r); c.spillsToLanes() {
		saved.lanes = c.physicalLanes(r.Width(), func() gcn.Reg {
			vgpr := c.unused(anyVGPR)
			if vgpr != gcn.NoReg {
				c.saveWholeWave(vgpr)
			}
			return vgpr
		})
	}
	if c.picture.CalleeSaved(saved.slot, r); saved.lanes != nil {
		saved.slot.StackID = gcn.SGPRStack
		c.picture.Lanes(saved.slot, saved.lanes)
	} else {
		// LLVM drops the slot and makes another, so the numbers skip one.
		saved.slot.SetNumber(saved.slot.Number + 1)
	}
	c.pointers = append(c.pointers, saved)
}

func (c *callerState) inLanes(slot *mir.FrameObject) bool {
	return slices.ContainsFunc(c.pointers, func(saved savedReg) bool { return saved.slot == slot })
}

func (c *callerState) usesMemory() bool {
	return slices.ContainsFunc(c.pointers, func(saved savedReg) bool { return saved.slot != nil && saved.lanes == nil })
}

func (c *callerState) savedFP() (savedReg, bool) {
	if i := slices.IndexFunc(c.pointers, func(saved savedReg) bool { return saved.reg == c.FP }); i >= 0 {
		return c.pointers[i], true
	}
	return savedReg{}, false
}
