package spill

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/picture"
)

// The flags of instructions that make and unmake the frame.
const (
	frameSetup   = "frame-setup"
	frameDestroy = "frame-destroy"
)

// edge builds a prologue or an epilogue. It uses no callee-saved register for itself.
type edge struct {
	*scavenger
	at *mir.Builder
	// before is the instruction that the code stands in front of.
	before *mir.Instr
	save   bool
	// base is the pointer that slots are reached from.
	base gcn.Reg
}

func (e *edge) scratch(c class) gcn.Reg {
	r := e.free(c, nil)
	if r == gcn.NoReg {
		e.giveUp(e.block, "failed to find free scratch register", "The prologue or epilogue needs a register of its own, and all are live or the caller's.")
	}
	return r
}

func (e *edge) take(c class) gcn.Reg {
	r := e.scratch(c)
	e.live.Add(r)
	return r
}

func (e *edge) move(value gcn.Reg, slot *mir.FrameObject, displacement int64) {
	kill := e.save && !isLiveIn(e.block, value)
	if e.save {
		e.live.Add(value)
	}
	e.transfer(e.at, nil, transfer{slot, value, e.save, kill, e.base, displacement})
	if kill {
		e.live.Remove(value)
	}
}

// moveWholeWave saves or restores only the inactive lanes of VGPRs that the caller gives up, and all lanes of the others.
func (e *edge) moveWholeWave(regs []savedReg) {
	kept := e.MustKeep()
	var exec gcn.Reg
	var setExec []*mir.Instr
	var sequences []picture.Sequence
	for _, allLanes := range []bool{false, true} {
		first := true
		for _, saved := range regs {
			if (saved.reg.Width() == 1 && kept.Has(saved.reg)) != allLanes {
				continue
			}
			code := inFrontOf(e.block, e.before)
			switch {
			case !first:
			case exec != gcn.NoReg:
				e.emit(e.at, e.MaskOp("S_MOV"), e.def(e.Exec()), mir.Imm(-1))
			case allLanes:
				exec = e.take(e.maskClass())
				e.emit(e.at, e.MaskOp("S_OR_SAVEEXEC"), e.def(exec), mir.Imm(-1))
			default:
				exec = e.take(e.maskClass())
				e.emit(e.at, e.MaskOp("S_XOR_SAVEEXEC"), e.def(exec), mir.Imm(-1))
			}
			first, setExec, code = false, append(setExec, code.instrs()...), inFrontOf(e.block, e.before)
			e.move(saved.reg, saved.slot, 0)
			sequences = append(sequences, picture.Sequence{
				Slot: saved.slot, Save: e.save, Reg: saved.reg, Path: passes.Direct, ExecSave: exec, Instrs: slices.Concat(setExec, code.instrs()),
			})
		}
	}
	if exec == gcn.NoReg {
		return
	}
	restoreExec := e.emit(e.at, e.MaskOp("S_MOV"), e.def(e.Exec()), e.lastUse(exec))
	for _, q := range sequences {
		q.Instrs = append(q.Instrs, restoreExec)
		e.picture.Sequence(q)
	}
}

// movePointers saves or restores them. The caller's frame pointer is in oldFP, if it goes to a lane or to memory.
func (e *edge) movePointers(pointers []savedReg, oldFP gcn.Reg) {
	for _, saved := range pointers {
		r := saved.reg
		if r == e.FP {
			r = oldFP
		}
		code, path := inFrontOf(e.block, e.before), passes.ToLanes
		switch {
		case r == gcn.NoReg:
			continue
		case saved.spare != gcn.NoReg && e.save:
			e.framingCopy(saved.spare, r)
		case saved.spare != gcn.NoReg:
			e.framingCopy(r, saved.spare)
		case saved.lanes != nil && e.save:
			e.writeLanes(e.at, writeLane, r, false, saved.lanes).Operands[3].Flags |= mir.Undef
		case saved.lanes != nil:
			e.readLanes(e.at, readLane, r, saved.lanes)
		default:
			e.throughMemory(r, saved.slot)
			path = passes.Direct
		}
		if saved.slot != nil {
			e.picture.Sequence(picture.Sequence{Slot: saved.slot, Save: e.save, Reg: r, Path: path, Instrs: code.instrs()})
		}
	}
}

func (e *edge) throughMemory(r gcn.Reg, slot *mir.FrameObject) {
	temp := e.scratch(anyVGPR)
	for i := range r.Width() {
		if e.save {
			e.emit(e.at, "V_MOV_B32_e32", e.def(temp), e.use(r.Part(i)))
		}
		if e.move(temp, slot, int64(4*i)); !e.save {
			e.emit(e.at, "V_READFIRSTLANE_B32", e.def(r.Part(i)), e.lastUse(temp))
		}
	}
}

// framing builds an instruction that is marked as making or unmaking the frame.
func (e *edge) framing(name string, to gcn.Reg, operands ...mir.Operand) {
	in := e.emit(e.at, name, append([]mir.Operand{e.def(to)}, operands...)...)
	if in.Flags = frameDestroy; e.save {
		in.Flags = frameSetup
	}
}

func (e *edge) framingCopy(to, from gcn.Reg) { e.framing(mir.Copy.Name, to, e.use(from)) }

// reach is how far the stack pointer moves, which includes room to realign the frame.
func (c *callerState) reach() int64 {
	if c.realigns() {
		return int64(c.f.Frame.Size + c.f.Frame.Align)
	}
	return int64(c.f.Frame.Size)
}

func (c *callerState) prologue() {
	e := &edge{at: c.prologueBuilder(), before: c.entry().First(), save: true, base: c.SP}
	e.scavenger = &scavenger{function: c.function, block: c.entry(), live: liveIns(c.entry())}
	kept := c.MustKeep()
	e.live.AddAll(&kept)
	hasFP := c.usesFP || c.realigns()
	var oldFP gcn.Reg
	if hasFP {
		if saved, _ := c.savedFP(); saved.spare != gcn.NoReg {
			e.framingCopy(saved.spare, c.FP)
			e.live.Add(saved.spare)
		} else {
			oldFP = e.take(anyScalar)
			c.copy(e.at, oldFP, c.FP)
		}
		if align := int64(c.f.Frame.Align); c.realigns() {
			e.framing("S_ADD_I32", c.FP, c.use(c.SP), mir.Imm((align-1)*c.StackScale()))
			e.framing("S_AND_B32", c.FP, c.lastUse(c.FP), mir.Imm(int64(uint32(-align*c.StackScale()))))
		} else {
			e.framingCopy(c.FP, c.SP)
		}
		e.base = c.FP
	}
	e.moveWholeWave(c.wholeWave)
	e.movePointers(c.pointers, oldFP)
	for _, saved := range c.pointers {
		c.addLiveIn(saved.spare, c.f.Blocks...)
	}
	if c.realigns() {
		e.framingCopy(gcn.BasePointer, c.SP)
	}
	if hasFP && c.reach() != 0 {
		e.framing("S_ADD_I32", c.SP, c.use(c.SP), mir.Imm(c.reach()*c.StackScale()))
	}
}

func (c *callerState) epilogue(b *mir.Block) {
	e := &edge{scavenger: c.atEnd(b), before: b.FirstTerminator(), base: c.SP}
	e.at, e.next = mir.At(b, e.before).For(b.Last(), "to leave the stack as it was"), e.before.Next()
	e.stepBack()
	kept := c.MustKeep()
	e.live.AddAll(&kept)
	switch {
	case c.reach() == 0:
	case c.realigns():
		e.framingCopy(c.SP, gcn.BasePointer)
	case c.usesFP:
		e.framingCopy(c.SP, c.FP)
	}
	saved, savedFP := c.savedFP()
	var oldFP gcn.Reg
	if savedFP {
		if e.base = c.FP; saved.spare == gcn.NoReg {
			oldFP = e.take(anyScalar)
		}
		e.live.Add(saved.spare)
	}
	e.movePointers(c.pointers, oldFP)
	e.moveWholeWave(c.wholeWave)
	if savedFP {
		e.framingCopy(c.FP, cmp.Or(saved.spare, oldFP))
	}
}
