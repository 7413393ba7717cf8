package spill

import (
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/picture"
)

// sgprBuilder takes SGPRs to scratch memory or back, through the lanes of a temporary VGPR.
//
// Writing a lane ignores EXEC, and a store obeys it. Liveness speaks only for the lanes that are active,
// so even a VGPR that looks dead may hold values of other lanes, and must be kept in the emergency slot.
//
//	With SGPRs to spare for EXEC              Without
//	s[6:7] = exec; exec = the lanes needed    store v0 in the emergency slot, if it is live
//	store v0 in the emergency slot            exec = ~exec; store v0 there
//	write the lanes of v0                     write the lanes of v0
//	store v0 in the slot                      store v0 in the slot; exec = ~exec; again; exec = ~exec
//	load v0 from the emergency slot           load v0 from the emergency slot; exec = ~exec
//	exec = s[6:7]                             load v0 from there, if it was live
//
// A tuple has at most 32 registers and a wave at least 32 lanes, so one VGPR always holds it all.
type sgprBuilder struct {
	*scavenger
	at *mir.Builder
	// cause is the instruction that the sequence stands in front of.
	cause *mir.Instr
	value gcn.Reg

	temp gcn.Reg
	// tempLive says that no VGPR was free, so that the temporary's active lanes matter too.
	tempLive bool
	// savedExec is NoReg if EXEC is inverted in place of being saved.
	savedExec gcn.Reg
}

// prepare finds the registers, sets EXEC, and saves the lanes of the temporary that will be overwritten.
func (s *scavenger) prepare(cause *mir.Instr, value gcn.Reg, reason string) *sgprBuilder {
	b := &sgprBuilder{scavenger: s, at: mir.Before(cause).For(cause, reason), cause: cause, value: value}
	if b.temp = s.free(anyVGPR, cause); b.temp == gcn.NoReg {
		b.temp, b.tempLive = gcn.VGPR(0), true
		s.held[s.EmergencySlot] = nil
	}
	s.live.Add(b.temp)
	s.live.Add(value)
	b.savedExec = s.free(class{gcn.Scalar, s.MaskWidth(), false}, cause)

	var setsExec *mir.Instr
	if b.savedExec != gcn.NoReg {
		s.live.Add(b.savedExec)
		b.emit(b.at, b.MaskOp("S_MOV"), b.def(b.savedExec), b.use(b.Exec()))
		setsExec = b.emit(b.at, b.MaskOp("S_MOV"), b.def(b.Exec()), mir.Imm(1<<value.Width()-1))
	} else {
		if b.refuseLiveSCC(); b.tempLive {
			b.store(b.EmergencySlot, false)
		}
		setsExec = b.invertExec()
	}
	if !b.tempLive {
		also(setsExec, b.implicitDef(b.temp))
	}
	b.store(b.EmergencySlot, true)
	return b
}

// restore undoes prepare.
func (b *sgprBuilder) restore() {
	b.load(b.EmergencySlot)
	var setsExec *mir.Instr
	if b.savedExec != gcn.NoReg {
		setsExec = b.emit(b.at, b.MaskOp("S_MOV"), b.def(b.Exec()), b.lastUse(b.savedExec))
	} else if setsExec = b.invertExec(); b.tempLive {
		b.load(b.EmergencySlot)
	}
	// Without a use, the load of a temporary that is not live would look dead.
	if !b.tempLive {
		also(setsExec, b.implicitUse(b.temp).With(mir.Killed))
	}
}

func (b *sgprBuilder) invertExec() *mir.Instr {
	return b.emit(b.at, b.MaskOp("S_NOT"), b.def(b.Exec()), b.use(b.Exec()))
}

func (b *sgprBuilder) store(slot *mir.FrameObject, kill bool) {
	b.transfer(b.at, b.cause, transfer{slot: slot, value: b.temp, save: true, kill: kill, base: b.frameBase(slot)})
}

func (b *sgprBuilder) load(slot *mir.FrameObject) {
	b.transfer(b.at, b.cause, transfer{slot: slot, value: b.temp, base: b.frameBase(slot)})
}

// moveTemp stores or loads the lanes that hold the value. If EXEC is only inverted, they may be on either side of it.
func (b *sgprBuilder) moveTemp(slot *mir.FrameObject, save bool) {
	move := func(last bool) {
		if save {
			b.store(slot, last)
		} else {
			b.load(slot)
		}
	}
	if move(b.savedExec != gcn.NoReg); b.savedExec == gcn.NoReg {
		b.invertExec()
		move(true)
		b.invertExec()
	}
}

func (b *sgprBuilder) lanes() (lanes []lane) {
	for i := range b.value.Width() {
		lanes = append(lanes, lane{VGPR: b.temp.In(b.f), Lane: i})
	}
	return lanes
}

// fillTemp writes the value to the temporary, whose old content is safe by now.
func (b *sgprBuilder) fillTemp(opcode string, kill bool) *mir.Instr {
	first := b.writeLanes(b.at, opcode, b.value, kill, b.lanes())
	first.Operands[3].Flags |= mir.Undef
	return first
}

func (b *sgprBuilder) refuseLiveSCC() {
	if b.live.Has(gcn.SCC) {
		b.giveUp(b.cause, "unhandled SGPR spill to memory",
			b.value.Asm()+" must go through scratch memory, which needs another EXEC for a moment. No SGPR is free to keep EXEC in, "+
				"so it would be inverted with s_not. That overwrites SCC, whose value is still needed here. LLVM stops with the same words. "+
				"Raise the budget of SGPRs, or let SGPRs spill to the lanes of VGPRs.")
	}
}

// giveUp stops where LLVM does, and in its words.
func (fn *function) giveUp(at ir.Entity, message, why string) {
	err := diag.Errorf(ir.PosOf(at), "in function %s: %s", fn.Func.Name(), message)
	err.Hint = why
	panic(err)
}

// spillSGPRs replaces the pseudo-instruction that saves or restores SGPRs.
func (s *scavenger) spillSGPRs(in *mir.Instr, spill gcn.Spill) picture.Sequence {
	b := s.prepare(in, gcn.Phys(spill.Value.Reg), "")
	var first *mir.Instr
	if spill.Save {
		first = b.fillTemp(writeLane, spill.Value.Has(mir.Killed))
		b.moveTemp(spill.Slot, true)
	} else {
		b.moveTemp(spill.Slot, false)
		first = b.readLanes(b.at, readLane, b.value, b.lanes())
	}
	if b.restore(); b.tempLive {
		s.held[s.EmergencySlot] = in.Prev()
	}
	in.ReplaceWith(first)
	return b.decisions()
}

func (b *sgprBuilder) decisions() picture.Sequence {
	q := picture.Sequence{Reg: b.value, Path: passes.SavedExec, Temp: b.temp, TempLive: b.tempLive, ExecSave: b.savedExec}
	if b.savedExec == gcn.NoReg {
		q.Path = passes.InvertedExec
	}
	return q
}
