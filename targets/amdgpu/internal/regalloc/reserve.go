package regalloc

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// listUsable puts last the registers that a function would have to save for its caller.
func (a *allocator) listUsable() {
	reserved, saved := a.Reserved(), a.CalleeSaved()
	if !a.Entry {
		reserved.Add(gcn.ReturnAddress)
		if a.f.Frame.Align > 4 {
			reserved.Add(gcn.BasePointer)
		}
	}
	if a.bank == gcn.Scalar && a.mayNeedOffsetRegister() {
		a.holdBack(&reserved)
	}
	a.usable = make([]bool, a.limit)
	var costly []int
	for n := range a.usable {
		r := gcn.Tuple(a.bank, n, 1)
		if a.usable[n] = !reserved.Has(r); a.usable[n] && !a.Entry && saved.Has(r) {
			costly = append(costly, n)
		} else if a.usable[n] {
			a.order = append(a.order, n)
		}
	}
	a.order = append(a.order, costly...)
}

// mayNeedOffsetRegister reports whether a spill may be unable to hold its slot's offset in the instruction.
func (a *allocator) mayNeedOffsetRegister() bool {
	if a.Entry && a.FlatScratch && a.Generation == 9 {
		return true
	}
	const emergencySlots = 8
	frame := uint64(emergencySlots)
	for _, object := range a.f.Frame.Objects {
		frame += object.Size + object.Align
	}
	vectors := a.inBank(gcn.Vector)
	// Alignment and the lanes of SGPRs may take as many again as the values do.
	crowded := gcn.HasCalls(a.f) || 2*slices.Max(a.demand(vectors)) > a.VGPRLimit()
	var words [2]int
	for _, v := range a.all {
		words[v.bank] += v.width
	}
	if a.run.Target.Flag(gcn.FlagLanes, 1) != 0 {
		words[gcn.Scalar] = max(words[gcn.Scalar]-a.spareLanes(), 0)
	}
	if frame += uint64(4 * words[gcn.Scalar]); crowded {
		frame += uint64(4 * words[gcn.Vector])
	}
	return !a.IsScratchOffset(int64(frame))
}

// holdBack keeps SGPRs free for EXEC and for an offset. Without them prologepilog, like LLVM's, puts the offset
// in a VGPR while EXEC is changed, and so overwrites lanes that belong to the other side of a branch.
func (a *allocator) holdBack(reserved *gcn.RegSet) {
	top := a.limit
	if !a.Entry {
		top = min(top, gcn.ReturnAddress.Index())
	}
	var held []passes.Arg
	for _, width := range []int{a.MaskWidth(), 1} {
		for n := top/width*width - width; n >= 0; n -= width {
			if r := gcn.Tuple(gcn.Scalar, n, width); !reserved.Has(r) {
				reserved.Add(r)
				held = append(held, passes.Code("", r.Asm()))
				break
			}
		}
	}
	a.run.Remark(passes.Fact, "sgpr-regalloc.held-back", passes.List("registers", held...))
}

// spareLanes is how many words of SGPRs may be kept in lanes: those of half the VGPRs, if calls preserve so many.
func (a *allocator) spareLanes() int {
	limit := a.VGPRLimit()
	spare := (limit + 1) / 2
	if gcn.HasCalls(a.f) {
		saved, preserved := a.CalleeSaved(), 0
		for n := range limit {
			if saved.Has(gcn.VGPR(n)) {
				preserved++
			}
		}
		// The callee-saved SGPRs may take two of them.
		spare = min(spare, max(preserved-2, 0))
	}
	return spare * a.Lanes
}

// reserveLanes gives each VGPR that holds spilled SGPRs a register of its own for the whole function,
// since it has values in lanes that are not active. If there are calls, it is one that they preserve.
func (a *allocator) reserveLanes() {
	if len(a.VirtualLanes) == 0 {
		return
	}
	var taken gcn.RegSet
	for _, r := range a.WWM {
		taken.Add(r)
	}
	for in := range a.f.Instrs() {
		for _, o := range in.Operands {
			taken.Add(gcn.Phys(o.Reg))
		}
	}
	saved, calls, next := a.CalleeSaved(), gcn.HasCalls(a.f), 0
	places := map[*mir.Reg]*mir.Reg{}
	for _, lanes := range a.VirtualLanes {
		for next < gcn.VGPRs && (taken.Has(gcn.VGPR(next)) || calls && !saved.Has(gcn.VGPR(next))) {
			next++
		}
		if next >= a.limit {
			a.run.Unsupported(a.f.Blocks[0], "budget of %d VGPRs for %v: it leaves none for the lanes of the spilled SGPRs. Raise it, or give -%s=0",
				a.limit, a.f, gcn.FlagLanes)
		}
		r := gcn.VGPR(next)
		places[lanes], a.WWM, next = r.In(a.f), append(a.WWM, r), next+1
		a.run.Remark(passes.Applied, "vgpr-regalloc.lanes", passes.Code("virtual", lanes.String()), passes.Code("register", r.Asm()))
	}
	a.VirtualLanes = nil
	for in := range a.f.Instrs() {
		for i, o := range in.Operands {
			in.Operands[i].Reg = cmp.Or(places[o.Reg], o.Reg)
		}
	}
}
