package spill

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/picture"
)

func (fn *function) def(r gcn.Reg) mir.Operand { return mir.Def(r.In(fn.f)) }

func (fn *function) use(r gcn.Reg) mir.Operand { return mir.Use(r.In(fn.f)) }

func (fn *function) lastUse(r gcn.Reg) mir.Operand { return fn.use(r).With(mir.Killed) }

func (fn *function) implicitUse(r gcn.Reg) mir.Operand { return fn.use(r).With(mir.Implicit) }

func (fn *function) implicitDef(r gcn.Reg) mir.Operand { return fn.def(r).With(mir.Implicit) }

func killedIf(kill bool) mir.RegFlags {
	if kill {
		return mir.Killed
	}
	return 0
}

// emit builds an instruction, with the implicit operands that its opcode always has after the explicit ones.
func (fn *function) emit(at *mir.Builder, name string, operands ...mir.Operand) *mir.Instr {
	is := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	exec, setsSCC := fn.implicitUse(gcn.Exec), fn.implicitDef(gcn.SCC)
	switch {
	case name == mir.Copy.Name:
		return at.Instr(mir.Copy, operands...)
	case is("V_WRITELANE", "V_READLANE"):
	case is("V_", "BUFFER_"):
		operands = append(operands, exec)
	case is("SCRATCH_"):
		operands = append(operands, exec, fn.implicitUse(gcn.FlatScratch))
	case is("S_OR_SAVEEXEC", "S_XOR_SAVEEXEC"):
		operands = append(operands, fn.implicitDef(gcn.Exec), setsSCC.With(mir.Dead), exec)
	case is("S_ADDC_"):
		operands = append(operands, setsSCC, fn.implicitUse(gcn.SCC))
	case is("S_ADD_U32", "S_BITCMP"):
		operands = append(operands, setsSCC)
	case is("S_ADD_I32", "S_NOT_", "S_AND_", "S_LSH"):
		operands = append(operands, setsSCC.With(mir.Dead))
	case is("S_SETREG"):
		operands = append(operands, fn.implicitDef(gcn.Mode), fn.implicitUse(gcn.Mode))
	}
	return at.Instr(gcn.Op(name), operands...)
}

// also gives an instruction more operands.
func also(in *mir.Instr, operands ...mir.Operand) { in.Operands = append(in.Operands, operands...) }

func (fn *function) copy(at *mir.Builder, to, from gcn.Reg) {
	fn.emit(at, mir.Copy.Name, fn.def(to), fn.use(from))
}

// lane is 32 bits of a virtual or physical VGPR.
type lane = picture.Lane

// The pseudo-instructions that become v_writelane_b32 and v_readlane_b32.
const (
	writeLane = "SI_SPILL_S32_TO_VGPR"
	readLane  = "SI_RESTORE_S32_FROM_VGPR"
)

// writeLanes puts each register of a tuple in its lane, and returns the first instruction.
func (fn *function) writeLanes(at *mir.Builder, opcode string, value gcn.Reg, kill bool, lanes []lane) (first *mir.Instr) {
	last := value.Width() - 1
	for i, l := range lanes[:last+1] {
		dies := killedIf(kill && i == last)
		in := fn.emit(at, opcode, mir.Def(l.VGPR), fn.use(value.Part(i)).With(dies), mir.Imm(int64(l.Lane)), mir.Use(l.VGPR))
		// A tuple may be defined only in part. Naming the whole of it keeps that from being an error.
		if last > 0 {
			also(in, fn.implicitUse(value).With(dies))
		}
		if i == 0 {
			first = in
		}
	}
	return first
}

// readLanes is the inverse of writeLanes.
func (fn *function) readLanes(at *mir.Builder, opcode string, value gcn.Reg, lanes []lane) (first *mir.Instr) {
	for i, l := range lanes[:value.Width()] {
		in := fn.emit(at, opcode, fn.def(value.Part(i)), mir.Use(l.VGPR), mir.Imm(int64(l.Lane)))
		if i == 0 {
			if first = in; value.Width() > 1 {
				also(in, fn.implicitDef(value))
			}
		}
	}
	return first
}

func (fn *function) newSlot(r gcn.Reg) *mir.FrameObject {
	return fn.f.NewObject(mir.SpillSlot, uint64(4*r.Width()), 4, fn.entry().Origin())
}

// keepForCaller saves registers on entry and restores them before each return, the last one first.
func (fn *function) keepForCaller(regs []gcn.Reg) (slots []*mir.FrameObject) {
	entry := fn.entry()
	at, arriving := mir.At(entry, entry.First()), liveIns(entry)
	for _, r := range regs {
		slot := fn.newSlot(r)
		fn.picture.CalleeSaved(slot, r)
		if r.IsVector() {
			fn.HasSpilledVGPRs = true
		} else if fn.HasSpilledSGPRs = true; fn.spillsToLanes() {
			slot.StackID = gcn.SGPRStack
		}
		at.For(slot, "to save the caller's "+r.Asm())
		gcn.BuildSpill(at, r.Bank(), fn.use(r).With(killedIf(!arriving.Has(r))), slot)
		fn.addLiveIn(r, entry)
		slots = append(slots, slot)
	}
	for _, b := range fn.returnBlocks() {
		at := mir.At(b, b.FirstTerminator())
		for i, r := range slices.Backward(regs) {
			at.For(b.Last(), "to give the caller its "+r.Asm()+" back")
			gcn.BuildSpill(at, r.Bank(), fn.def(r), slots[i])
		}
	}
	return slots
}

// changedForCaller lists the callee-saved registers that the function writes, the vector ones first.
func (fn *function) changedForCaller() (regs []gcn.Reg) {
	if fn.Func.HasAttr("naked") {
		return nil
	}
	_, written := fn.usage()
	kept := fn.MustKeep()
	for _, bank := range []gcn.Bank{gcn.Vector, gcn.Scalar, gcn.Accumulator} {
		for r := range kept.All() {
			if r.Bank() == bank && written.Has(r) {
				regs = append(regs, r)
			}
		}
	}
	return regs
}
