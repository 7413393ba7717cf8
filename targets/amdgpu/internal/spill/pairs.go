package spill

import (
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/picture"
)

// Pairs finds SGPRs for the addresses of long branches, after prologepilog.
type Pairs struct{ fn *function }

// NewPairs is for one pass over f. The recorder may be nil.
func NewPairs(r *passes.Run, f *mir.Func, recorder *picture.Recorder) *Pairs {
	fn := newFunction(r, f)
	fn.picture = recorder
	return &Pairs{fn}
}

// FreeAt is a pair that may be overwritten from in to the end of its block, or NoReg.
func (p *Pairs) FreeAt(in *mir.Instr) gcn.Reg {
	return p.fn.atEnd(in.Block()).free(class{gcn.Scalar, 2, true}, in)
}

// Borrow frees a pair of SGPRs. In front of before, the pair goes
// to the lanes of a temporary VGPR, and no further. It comes back ahead of the terminators of landing,
// which only that branch may lead to. The caller must wait for the loads in landing.
func (p *Pairs) Borrow(before *mir.Instr, landing *mir.Block, pair gcn.Reg) {
	s, isFirst := p.fn.atEnd(before.Block()), p.fn.EmergencySlot == nil
	s.addLateEmergencySlot()
	for _, succ := range landing.Succs() {
		arriving := liveIns(succ)
		s.live.AddAll(&arriving)
	}
	live, save, restore := s.live, inFrontOf(before.Block(), before), inFrontOf(landing, landing.FirstTerminator())
	b := s.prepare(before, pair, "to free "+pair.Asm()+" for its address")
	b.fillTemp("V_WRITELANE_B32", false)

	b.block, b.next = landing, landing.FirstTerminator()
	b.at.MoveTo(landing, b.next)
	b.cause = b.readLanes(b.at, "V_READLANE_B32", pair, b.lanes())
	b.restore()
	for _, code := range []gap{save, restore} {
		q := b.decisions()
		q.Path, q.Save, q.Instrs = passes.Borrowed, code == save, code.instrs()
		s.picture.Sequence(q)
	}

	live.Remove(pair)
	live.RemoveAll(&s.untouched)
	live.Add(b.temp)
	live.Add(b.savedExec)
	arriving := liveIns(landing)
	for reg := range live.All() {
		if !arriving.Has(reg) {
			s.addLiveIn(reg, landing)
		}
	}
	// The first use of the stack may have moved the registers that reach it.
	if isFirst {
		gcn.Publish(s.f)
		*p = *NewPairs(s.run, s.f, s.picture)
	}
}
