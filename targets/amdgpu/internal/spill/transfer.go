package spill

import (
	"strconv"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// transfer is a store of VGPRs to a slot, or a load from it, for the lanes that EXEC has.
type transfer struct {
	slot       *mir.FrameObject
	value      gcn.Reg
	save, kill bool
	// base is the stack or frame pointer, or NoReg in a kernel, whose frame is at 0.
	base gcn.Reg
	// displacement is added to the slot's offset.
	displacement int64
}

// address is a place in the frame as instructions can name it. Any part may be missing.
type address struct {
	scalar, vector gcn.Reg
	offset         int64
}

// transfer builds the instructions. Any register that it needs must stay free up to start, which may be nil.
func (s *scavenger) transfer(at *mir.Builder, start *mir.Instr, t transfer) {
	words, step := t.value.Width(), 1
	if s.FlatScratch {
		step = min(words, 4)
	}
	offset := t.slot.Offset + t.displacement
	place := address{scalar: t.base, offset: offset}
	if !s.IsScratchOffset(offset+int64((words-1)/step*step*4)) || s.FlatScratch && t.base == gcn.NoReg && !s.hasBareScratch() {
		place = s.farAddress(at, start, t.base, offset)
	}
	for first := 0; first < words; first += step {
		isLast := first+step >= words
		count := s.moveParked(at, t, first, min(step, words-first))
		if count == 0 {
			continue
		}
		data := s.def(t.value.Slice(first, count))
		if t.save {
			data = s.use(t.value.Slice(first, count)).With(killedIf(t.kill && count == words))
		}
		in := s.access(at, data, place, t.slot, int64(4*first))
		// A tuple may be defined only in part. Naming the whole of it keeps that from being an error.
		if count < words && first == 0 {
			also(in, s.implicitDef(t.value))
		}
		if count < words && (t.save && (first == 0 || isLast) || !t.save && first == 0 && count < step) {
			also(in, s.implicitUse(t.value).With(killedIf(t.kill && isLast)))
		}
		// A load of the inactive lanes must not make the function's result look dead.
		if last := at.Block().Last(); !t.save && start == nil && gcn.IsReturn(last.Op) && readsRegister(last, t.value) {
			also(in, s.implicitUse(t.value))
		}
	}
}

func readsRegister(in *mir.Instr, r gcn.Reg) bool {
	for i := range in.Operands {
		if reads(&in.Operands[i]) && gcn.Phys(in.Operands[i].Reg).Overlaps(r) {
			return true
		}
	}
	return false
}

// hasBareScratch reports whether a SCRATCH_* instruction can do with an offset and no register.
func (fn *function) hasBareScratch() bool { return fn.RDNA2 || fn.ArchitectedFlatScratch }

// farAddress puts an offset in an SGPR. Adding to the base changes SCC, so while that is live it takes a VGPR.
func (s *scavenger) farAddress(at *mir.Builder, start *mir.Instr, base gcn.Reg, offset int64) address {
	if r := s.free(anySGPR, start); r != gcn.NoReg && (base == gcn.NoReg || !s.live.Has(gcn.SCC)) {
		if scaled := mir.Imm(offset * s.StackScale()); base == gcn.NoReg {
			s.emit(at, "S_MOV_B32", s.def(r), scaled)
		} else {
			s.emit(at, "S_ADD_I32", s.def(r), s.use(base), scaled)
		}
		return address{scalar: r}
	}
	r := s.vgpr(start)
	switch {
	case !s.FlatScratch || base == gcn.NoReg:
		s.emit(at, "V_MOV_B32_e32", s.def(r), mir.Imm(offset))
		return address{scalar: base, vector: r}
	case s.Generation >= 10:
		s.emit(at, "V_ADD_U32_e64", s.def(r), s.use(base), mir.Imm(offset), mir.Imm(0))
	default:
		s.emit(at, "V_MOV_B32_e32", s.def(r), s.use(base))
		s.emit(at, "V_ADD_U32_e32", s.def(r), mir.Imm(offset), s.use(r))
	}
	return address{vector: r}
}

// access builds one store or, if data is a definition, one load, so many bytes into a slot.
func (fn *function) access(at *mir.Builder, data mir.Operand, place address, slot *mir.FrameObject, into int64) *mir.Instr {
	words := gcn.Phys(data.Reg).Width()
	name, memory := "STORE_DWORD", "(store (s"+strconv.Itoa(32*words)+") into "
	if data.IsDef() {
		name, memory = "LOAD_DWORD", "(load (s"+strconv.Itoa(32*words)+") from "
	}
	if memory += slot.String(); into != 0 {
		memory += " + " + strconv.FormatInt(into, 10)
	}
	if words > 1 {
		name, memory = name+"X"+strconv.Itoa(words), memory+", align 4"
	}
	const usualOperands = 8 // with the implicit ones
	operands, scalar := append(make([]mir.Operand, 0, usualOperands), data), mir.Imm(0)
	if place.vector != gcn.NoReg {
		operands = append(operands, fn.use(place.vector))
	}
	if place.scalar != gcn.NoReg {
		scalar = fn.use(place.scalar)
	}
	offset := mir.Operand{Kind: mir.ImmOperand, Imm: place.offset + into, Slot: slot}
	switch {
	case !fn.FlatScratch && place.vector == gcn.NoReg:
		name, operands = "BUFFER_"+name+"_OFFSET", append(operands, fn.use(fn.Resource), scalar, offset, mir.Imm(0))
	case !fn.FlatScratch:
		name, operands = "BUFFER_"+name+"_OFFEN", append(operands, fn.use(fn.Resource), scalar, offset, mir.Imm(0))
	case place.vector != gcn.NoReg:
		name, operands = "SCRATCH_"+name, append(operands, offset)
	case place.scalar != gcn.NoReg:
		name, operands = "SCRATCH_"+name+"_SADDR", append(operands, scalar, offset)
	default:
		name, operands = "SCRATCH_"+name+"_ST", append(operands, offset)
	}
	in := fn.emit(at, name, append(operands, mir.Imm(0))...)
	in.Memory = memory + ", addrspace 5)"
	return in
}

// spillVGPRs replaces the pseudo-instruction that saves or restores VGPRs.
func (s *scavenger) spillVGPRs(in *mir.Instr, spill gcn.Spill) {
	value := gcn.Phys(spill.Value.Reg)
	switch {
	case spill.Save && spill.Value.Has(mir.Undef):
		in.Erase()
		return
	case len(in.Operands) < 4 || in.Operands[3].Kind != mir.ImmOperand:
		s.run.Fail(in, "%s needs the stack pointer and an offset after its stack object", in.Op.Name)
	case value.IsHalf():
		s.run.Unsupported(in, "spill of half a register")
	case value.Bank() == gcn.Accumulator && !s.UnifiedVGPRs && !s.isParked(spill.Slot):
		s.run.Unsupported(in, "spill of an AGPR to memory on %s", s.CPU)
	case spill.WholeWave && s.ExecCopy == gcn.NoReg:
		s.run.Fail(in, "%s needs sgprForEXECCopy in machineFunctionInfo", in.Op.Name)
	}
	at, move := mir.Before(in), s.MaskOp("S_MOV")
	switch {
	case !spill.WholeWave:
	case s.live.Has(gcn.SCC):
		s.emit(at, move, s.def(s.ExecCopy), s.use(s.Exec()))
		s.emit(at, move, s.def(s.Exec()), mir.Imm(-1))
	default:
		s.emit(at, s.MaskOp("S_OR_SAVEEXEC"), s.def(s.ExecCopy), mir.Imm(-1))
	}
	s.transfer(at, in, transfer{spill.Slot, value, spill.Save, spill.Value.Has(mir.Killed), s.frameBase(spill.Slot), in.Operands[3].Imm})
	last := in.Prev()
	if spill.WholeWave {
		s.emit(at, move, s.def(s.Exec()), s.lastUse(s.ExecCopy))
	}
	in.ReplaceWith(last)
}
