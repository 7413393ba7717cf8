// Package regalloc takes selected code out of SSA form and gives its values registers.
//
// SGPRs are allocated first, since those that are spilled need VGPRs. Each round places all intervals
// afresh in the lowest aligned registers that are free for their whole life. If they do not all fit, they
// are placed again with the busiest first, and those left over are spilled: stored after each definition,
// and reloaded for each use into a short-lived register of its own.
package regalloc

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// Passes are in the order in which they run.
func Passes() []*passes.Pass {
	return []*passes.Pass{
		code.MachinePass("si-lower-control-flow", "SI Lower control flow pseudo instructions",
			"Makes each divergent if and loop switch lanes off in EXEC, and on again where it ends.", lowerControlFlow),
		code.MachinePass("two-address-instruction", "Two-Address instruction pass",
			"Builds each tuple of registers word by word, and ties an operand that is read and written to one register.", lowerTuples),
		code.MachinePass("register-coalescer", "Register Coalescer",
			"Deletes each copy whose two sides can share a register.", coalesce),
		code.MachinePass("sgpr-regalloc", "SGPR Register Allocator",
			"Gives each uniform value SGPRs within the budget, and spills the least busy of those that do not fit.",
			func(r *passes.Run, f *mir.Func) { allocate(r, f, gcn.Scalar) }),
		code.MachinePass("vgpr-regalloc", "VGPR Register Allocator",
			"Sets VGPRs aside for the lanes of spilled SGPRs, gives the rest to the other values, and spills what does not fit.",
			func(r *passes.Run, f *mir.Func) { allocate(r, f, gcn.Vector) }),
	}
}

type allocator struct {
	*gcn.FuncInfo
	run   *passes.Run
	f     *mir.Func
	notes *code.Notes
	bank  gcn.Bank
	// limit is the budget. usable says which registers below it are not reserved, and order in which to try them.
	limit  int
	usable []bool
	order  []int
	// reloads has the registers that stand for a spilled one.
	reloads map[*mir.Reg]reload
	// lanesTaken counts the words of the SGPRs' slots.
	lanesTaken int

	// These are found anew in each round.
	*ranges
	values []*interval
	fixed  []points
}

func allocate(r *passes.Run, f *mir.Func, bank gcn.Bank) {
	a := &allocator{FuncInfo: gcn.Info(f), run: r, f: f, notes: code.NotesOf(r, f), bank: bank, reloads: map[*mir.Reg]reload{}}
	a.requireLowered()
	if a.limit = max(a.SGPRLimit(), 0); bank == gcn.Vector {
		a.limit = a.VGPRLimit()
		a.reserveLanes()
	}
	a.ranges = findRanges(f)
	a.listUsable()
	for {
		a.values, a.fixed = a.inBank(bank), a.fixedUses(bank, a.limit)
		for _, v := range a.values {
			v.rank = a.reloads[v.reg].rank
		}
		if a.place(byEase, true) == nil {
			break
		}
		left := a.place(byNeed, false)
		if left == nil {
			break
		}
		a.spill(left)
		a.ranges = findRanges(f)
	}
	a.rewrite()
	gcn.Publish(f)
}

func (a *allocator) requireLowered() {
	requireNoPhis(a.run, a.f)
	for in := range a.f.Instrs() {
		if in.Op == code.RegSequence || in.Op.Name == "SI_END_CF" || slices.ContainsFunc(in.Operands, func(o mir.Operand) bool {
			return o.Reg.IsVirtual() && a.bank == gcn.Vector && o.Reg.Class[0] == 's'
		}) {
			a.run.Unsupported(in, "order of passes: si-lower-control-flow, two-address-instruction, sgpr-regalloc and vgpr-regalloc come in this order")
		}
	}
}

// byShape packs best: the widest first, and then as they come.
func byShape(v, w *interval) int {
	return cmp.Or(w.width-v.width, v.spans[0].start-w.spans[0].start, v.reg.Number-w.reg.Number)
}

// byEase is byShape, after those that are copied from or to a fixed register and so would like that one.
func byEase(v, w *interval) int {
	return cmp.Or(min(w.fixedCopies, 1)-min(v.fixedCopies, 1), byShape(v, w))
}

// byNeed puts first the reloads, and then what is used most for its length.
func byNeed(v, w *interval) int {
	if v.rank != 0 || w.rank != 0 {
		return cmp.Or(w.rank-v.rank, byShape(v, w))
	}
	// The constant keeps a few instructions more or less from deciding between short intervals.
	const damping = 16
	return cmp.Or(cmp.Compare(int64(w.cost)*int64(v.length+damping), int64(v.cost)*int64(w.length+damping)), byShape(v, w))
}

// place tries the intervals in an order, and returns those that find no room. If hasty it gives up at the first.
func (a *allocator) place(order func(v, w *interval) int, hasty bool) (left []*interval) {
	busy := make([]points, a.limit)
	for n := range busy {
		busy[n] = a.fixed[n].clone()
	}
	for _, v := range a.values {
		v.place = gcn.NoReg
	}
	slices.SortFunc(a.values, order)
	for _, v := range a.values {
		first, ok := a.room(v, busy, hasty || v.rank != lastResort)
		if !ok {
			if left = append(left, v); hasty {
				break
			}
			continue
		}
		v.place = gcn.Tuple(a.bank, first, v.width)
		for _, set := range busy[first:][:v.width] {
			for _, s := range v.spans {
				set.add(s)
			}
		}
	}
	return left
}

func (a *allocator) alignment(width int) int {
	switch {
	case a.bank == gcn.Scalar:
		return gcn.ScalarAlignment(width)
	case a.UnifiedVGPRs:
		return min(width, 2)
	}
	return 1
}

// room finds the first of the registers for an interval. With hints, it tries those that save a copy first.
func (a *allocator) room(v *interval, busy []points, hints bool) (first int, ok bool) {
	align := a.alignment(v.width)
	fits := func(first int) bool {
		if first < 0 || first%align != 0 || first+v.width > a.limit {
			return false
		}
		for n := first; n < first+v.width; n++ {
			if !a.usable[n] || slices.ContainsFunc(v.spans, busy[n].meets) {
				return false
			}
		}
		return true
	}
	for _, hint := range v.copies {
		other := gcn.Phys(hint.other)
		if hint.other.IsVirtual() {
			other = a.of(hint.other).place
		}
		if hints && other != gcn.NoReg && other.Bank() == a.bank && fits(other.Index()+hint.offset) {
			return other.Index() + hint.offset, true
		}
	}
	if i := slices.IndexFunc(a.order, fits); i >= 0 {
		return a.order[i], true
	}
	return 0, false
}

// rewrite names the registers that were chosen, and drops the copies that this makes idle.
func (a *allocator) rewrite() {
	isOurs := func(r *mir.Reg) bool { return r.IsVirtual() && a.of(r).bank == a.bank }
	liveness := mir.FindLiveness(a.f, isOurs)
	for _, b := range a.f.Blocks {
		for _, reg := range liveness.In(b) {
			b.LiveIns = append(b.LiveIns, a.of(reg).place.In(a.f))
		}
	}
	var used gcn.RegSet
	for _, in := range a.instrs {
		for i := range in.Operands {
			if o := &in.Operands[i]; isOurs(o.Reg) {
				place := a.of(o.Reg).place.Slice(code.Words(*o))
				o.Reg, o.SubReg, o.Flags = place.In(a.f), "", o.Flags&^mir.Undef
				used.Add(place)
			}
		}
		if move, ok := gcn.SpillOf(in); ok && move.Save && move.Scalar == (a.bank == gcn.Scalar) {
			a.notes.Stored[a.bank] += int(move.Slot.Size / 4)
		}
		if in.Op == mir.Copy && in.Operands[0].Reg == in.Operands[1].Reg && !in.Operands[0].Reg.IsVirtual() {
			in.Erase()
		}
	}
	a.run.Remark(passes.Fact, "regalloc.done", passes.Count("used", used.Count(a.bank), a.noun()),
		passes.Count("usable", len(a.order), ""), passes.Count("limit", a.limit, ""))
}

func (a *allocator) noun() string {
	if a.bank == gcn.Scalar {
		return "SGPR"
	}
	return "VGPR"
}
