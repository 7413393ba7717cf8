package spill

import (
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// parkInAccumulators keeps spilled VGPRs in AGPRs that the function never touches, and the other way round.
// A slot whose words all find a register leaves the frame. The code that passlens compiles has no AGPRs.
func (fn *function) parkInAccumulators() {
	if !fn.AGPRs || !fn.HasSpilledVGPRs || !fn.FromMIR {
		return
	}
	fn.parked = map[*mir.FrameObject][]gcn.Reg{}
	taken, _ := fn.usage()
	kept := fn.MustKeep()
	taken.AddAll(&kept)
	for in := range fn.f.Instrs() {
		spill, ok := gcn.SpillOf(in)
		if !ok || spill.Scalar || fn.parked[spill.Slot] != nil || spill.Slot.Size > 4*gcn.VGPRs {
			continue
		}
		other := class{gcn.Accumulator, 1, false}
		if gcn.Phys(spill.Value.Reg).Bank() == gcn.Accumulator {
			other = anyVGPR
		}
		// Going from the last word keeps what is left for memory aligned.
		regs := make([]gcn.Reg, spill.Slot.Size/4)
		for i := range slices.Backward(regs) {
			regs[i] = fn.lowest(other, taken)
			fn.reserved.Add(regs[i])
			fn.addLiveIn(regs[i], fn.f.Blocks...)
		}
		fn.parked[spill.Slot] = regs
	}
	fn.walkBack(func(s *scavenger, in *mir.Instr) {
		if spill, ok := gcn.SpillOf(in); ok && !spill.Scalar && fn.isParked(spill.Slot) {
			s.spillVGPRs(in, spill)
		}
	})
	fn.eraseSlots(fn.isParked)
}

func (fn *function) isParked(slot *mir.FrameObject) bool {
	regs := fn.parked[slot]
	return len(regs) > 0 && regs[0] != gcn.NoReg
}

// moveParked moves those of count words that have a register, and says how many are left for memory.
func (fn *function) moveParked(at *mir.Builder, t transfer, first, count int) int {
	regs := fn.parked[t.slot]
	for ; count > 0 && first+count <= len(regs) && regs[first+count-1] != gcn.NoReg; count-- {
		to, from := t.value.Part(first+count-1), regs[first+count-1]
		if t.save {
			to, from = from, to
		}
		name := "V_ACCVGPR_READ_B32_e64"
		if to.Bank() == from.Bank() {
			name = mir.Copy.Name
		} else if to.Bank() == gcn.Accumulator {
			name = "V_ACCVGPR_WRITE_B32_e64"
		}
		fn.emit(at, name, fn.def(to), fn.use(from))
	}
	return count
}
