package scalar

// The rule of simplifycfg that removes empty blocks.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/transform"
)

// bypassAhead takes a chain of empty blocks behind a busy one from its far end, so that each edge moves once.
func (s *cfgSimplifier) bypassAhead(b *ir.Block) (changed bool) {
	if len(b.Preds()) <= fewEdges {
		return false
	}
	var chain []*ir.Block
	for seen := map[*ir.Block]bool{}; !seen[b] && b.FirstNonPhi().IsJump(); b = b.SingleSucc() {
		seen[b], chain = true, append(chain, b)
	}
	for i := len(chain) - 1; i > 0; i-- {
		changed = s.bypass(chain[i]) || changed
	}
	return changed
}

// bypass sends the predecessors of a block that has only phis and a jump straight to its target.
func (s *cfgSimplifier) bypass(b *ir.Block) bool {
	jump, succ := b.Terminator(), b.SingleSucc()
	if b.FirstNonPhi() != jump || b == s.f.Entry() || succ == b || b.HasAddress() || len(succ.Preds()) == 1 {
		return false
	}
	if len(b.Preds()) > 1 && (s.headers[b] || s.headers[succ]) {
		return s.refuse(b, "simplifycfg.keeps-loop", s.block("block", b))
	}
	loopID := jump.Attachments().Get("llvm.loop")
	if slices.ContainsFunc(b.Preds(), func(pred *ir.Block) bool {
		return !transform.CanRedirect(pred) || loopID != nil && pred.Terminator().Attachments().Get("llvm.loop") != nil
	}) || !phisOnlyPassThrough(b) {
		return false
	}
	// through is what one of succ's phis gets when control comes from pred by way of b.
	through := func(v ir.Value, pred *ir.Block) ir.Value {
		if phi := ir.InstrOf(v, ir.Phi); phi != nil && phi.Block() == b {
			return phi.IncomingFor(pred)
		}
		return v
	}
	preds := slices.Clone(b.Preds())
	for _, pred := range preds {
		if pred.Terminator().SuccessorIndex(succ) < 0 {
			continue
		}
		for phi := range succ.Phis() {
			if phi.IncomingFor(pred) != through(phi.IncomingFor(b), pred) {
				return s.refuse(b, "simplifycfg.phi-needs-block", s.block("block", b), s.value("phi", phi), s.block("pred", pred))
			}
		}
	}
	s.applied("simplifycfg.bypassed", s.block("block", b), s.block("target", succ))
	for phi := range succ.Phis() {
		v := phi.IncomingFor(b)
		phi.RemoveIncoming(phi.IncomingIndex(b))
		for _, pred := range preds {
			phi.AddIncoming(through(v, pred), pred)
		}
	}
	for _, pred := range preds {
		pred.Terminator().ReplaceSuccessor(b, succ)
		if loopID != nil {
			pred.Terminator().Attach("llvm.loop", loopID)
		}
	}
	if s.headers[b] {
		s.headers[succ] = true
	}
	s.Module.Journal.Replace(b, succ)
	ir.EraseBlocks(b)
	return true
}

// phisOnlyPassThrough reports whether b's phis are used only by phis, on edges out of b.
func phisOnlyPassThrough(b *ir.Block) bool {
	for phi := b.First(); phi.Op == ir.Phi; phi = phi.Next() {
		if slices.ContainsFunc(phi.Uses(), func(use ir.Use) bool { return use.User.Op != ir.Phi || use.Block() != b }) {
			return false
		}
	}
	return true
}
