package spill

import (
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// scavenger finds registers that are free at one place, after all have been allocated.
// It walks a block from the end, and knows what is live in front of next.
type scavenger struct {
	*function
	block *mir.Block
	next  *mir.Instr
	live  gcn.RegSet
	// held are the emergency slots that are in use. Each is free again once the walk has passed the instruction.
	held map[*mir.FrameObject]*mir.Instr
}

// atEnd starts after a block's last instruction. The caller's registers count as live at a return.
func (fn *function) atEnd(b *mir.Block) *scavenger {
	s := &scavenger{function: fn, block: b, live: fn.untouched, held: map[*mir.FrameObject]*mir.Instr{}}
	if returns(b) {
		s.live = fn.MustKeep()
	}
	for _, succ := range b.Succs() {
		arriving := liveIns(succ)
		s.live.AddAll(&arriving)
	}
	return s
}

// current is the instruction that the walk passes next, or nil at the head of the block.
func (s *scavenger) current() *mir.Instr {
	if s.next == nil {
		return s.block.Last()
	}
	return s.next.Prev()
}

func reads(o *mir.Operand) bool { return o.IsUse() && !o.Has(mir.Internal) }

// meant is an operand's register. MIR says `implicit $vcc` even where a wave of 32 has only the low half.
func meant(in *mir.Instr, o *mir.Operand) gcn.Reg {
	if r := gcn.Phys(o.Reg); r != gcn.VCC || !o.Has(mir.Implicit) || in.Op == mir.InlineAsm {
		return r
	}
	return gcn.Info(in.Parent()).VCC()
}

func (s *scavenger) stepBack() {
	s.next = s.current()
	for slot, until := range s.held {
		if until == s.next {
			delete(s.held, slot)
		}
	}
	// In LLVM a register that a debug value names counts as live. In passlens's own code, debug info changes nothing.
	if s.next.Op.Is(mir.IsDebug) && !s.FromMIR {
		return
	}
	operands := s.next.Operands
	for i := range operands {
		if operands[i].IsDef() {
			s.live.Remove(meant(s.next, &operands[i]))
		} else if lost := gcn.Clobbered(&operands[i]); lost != nil {
			s.live.RemoveAll(lost)
		}
	}
	for i := range operands {
		if reads(&operands[i]) {
			s.live.Add(meant(s.next, &operands[i]))
		}
	}
}

// touch adds the registers that an instruction reads or writes.
func touch(set *gcn.RegSet, in *mir.Instr) {
	for i := range in.Operands {
		if o := &in.Operands[i]; o.IsDef() || reads(o) {
			set.Add(meant(in, o))
		} else if lost := gcn.Clobbered(o); lost != nil {
			set.AddAll(lost)
		}
	}
}

// touchedSince is what the instructions from start up to the walk's place touch. A nil start stands for none.
func (s *scavenger) touchedSince(start *mir.Instr) (touched gcn.RegSet) {
	for in := start; in != nil && in != s.next; in = in.Next() {
		touch(&touched, in)
	}
	return touched
}

// free is a register that can be written in front of start and read by it, or NoReg.
func (s *scavenger) free(c class, start *mir.Instr) gcn.Reg {
	taken := s.touchedSince(start)
	taken.AddAll(&s.live)
	return s.lowest(c, taken)
}

// lookBack is how many instructions the choice of a register to evict considers.
const lookBack = 25

// vgpr is like free, but if no VGPR is free it keeps one in an emergency slot meanwhile.
func (s *scavenger) vgpr(start *mir.Instr) gcn.Reg {
	if r := s.free(anyVGPR, start); r != gcn.NoReg {
		return r
	}
	if start == nil {
		s.run.Unsupported(s.block, "prologue or epilogue: a far slot needs a register for its offset, and all are live")
	}
	victim := s.longestIdle(start)
	var slot *mir.FrameObject
	for _, candidate := range s.emergency {
		if _, isHeld := s.held[candidate]; !isHeld && slot == nil {
			slot = candidate
		}
	}
	if slot == nil || victim == gcn.NoReg {
		s.giveUp(start, "Cannot scavenge register without an emergency spill slot",
			"The slot is too far into the frame for an immediate offset, so the offset needs a register. "+
				"All are live, and the emergency slots are in use already. LLVM stops here too. Raise the budget of SGPRs or VGPRs.")
	}
	s.held[slot] = nil
	reason := "to free " + victim.Asm() + " for it"
	s.transfer(mir.Before(start).For(start, reason), start, transfer{slot: slot, value: victim, save: true, kill: true, base: s.frameBase(slot)})
	s.held[slot] = start.Prev()
	s.transfer(mir.At(s.block, s.next).For(start, reason), start, transfer{slot: slot, value: victim, base: s.frameBase(slot)})
	s.live.Remove(victim)
	return victim
}

// longestIdle is the VGPR that goes untouched for longest, looking back from start.
func (s *scavenger) longestIdle(start *mir.Instr) (idle gcn.Reg) {
	touched := s.touchedSince(start)
	inPrologue := s.current().Flags == frameSetup
	for in, n := start, 0; in != nil && n < lookBack && (inPrologue || in.Flags != frameSetup); in, n = in.Prev(), n+1 {
		if touch(&touched, in); idle == gcn.NoReg || touched.Has(idle) {
			other := s.lowest(anyVGPR, touched)
			if other == gcn.NoReg {
				break
			}
			idle = other
		}
	}
	return idle
}

// scalar is like free, for a place that cannot do without an SGPR.
func (s *scavenger) scalar(start *mir.Instr) gcn.Reg {
	r := s.free(anyScalar, start)
	if r == gcn.NoReg {
		s.run.Unsupported(start, "address of a stack object where no SGPR is free")
	}
	return r
}
