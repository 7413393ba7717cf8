package scalar

// loop-simplify gives each natural loop the shape that loop passes expect: a preheader, which is the
// only way in; one back edge; and exits that only the loop leads to. Edges out of an indirectbr or a
// callbr cannot be moved, so a loop that has such an edge may stay as it is.
//
//	entry: br i1 %c, label %loop, label %done        entry:          br i1 %c, label %loop.preheader, label %done
//	loop:  br i1 %d, label %loop, label %done   =>   loop.preheader: br label %loop
//	                                                 loop:           br i1 %d, label %loop, label %done.loopexit

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

func loopSimplifyPass() *passes.Pass {
	return &passes.Pass{
		Name: "loop-simplify", Class: "LoopSimplifyPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Gives each loop a preheader, one back edge and exits of its own.",
		OnFunc:  onFunc(loopSimplify),
	}
}

func loopSimplify(j *job) {
	dom, loops := j.f.Dominators(), analysis.FindLoops(j.f)
	for from, to := range analysis.BackEdges(j.f) {
		if !dom.Dominates(to, from) {
			j.missed("loop-simplify.irreducible", j.block("to", to), j.block("from", from))
		}
	}
	for b := range j.f.Blocks() {
		if !dom.Reachable(b) && slices.ContainsFunc(b.Succs(), func(succ *ir.Block) bool { return loops.Of(succ) != nil && loops.Of(succ).Header != succ }) {
			j.applied("loop-simplify.side-entry", j.block("block", b))
			transform.ChangeToUnreachable(b.Terminator())
		}
	}
	for _, loop := range slices.Backward(loops.All) {
		shaper := loopShaper{j, loops, loop}
		shaper.addPreheader()
		for _, exit := range loop.Exits() {
			shaper.dedicate(exit)
		}
		shaper.mergeBackEdges()
	}
}

type loopShaper struct {
	*job
	loops *analysis.Loops
	loop  *analysis.Loop
}

// canSplit reports whether the edges from preds to b can be sent elsewhere, and says why if not.
func (s loopShaper) canSplit(b *ir.Block, preds []*ir.Block) bool {
	fixed := slices.IndexFunc(preds, func(pred *ir.Block) bool { return !transform.CanRedirect(pred) })
	if fixed < 0 && b.IsEHPad() && (b == s.loop.Header || b.FirstNonPhi().Op != ir.LandingPad || s.loops.Of(b) != nil && s.loops.Of(b).Header == b) {
		fixed = 0
	}
	if fixed >= 0 {
		s.missed("loop-simplify.fixed-edge", s.block("header", s.loop.Header), s.action("branch", preds[fixed].Terminator()), s.block("target", b))
	}
	return fixed < 0
}

func (s loopShaper) addPreheader() {
	header, entries := s.loop.Header, s.loop.Entries()
	if s.loop.Preheader() == nil && s.canSplit(header, entries) {
		preheader := transform.SplitPredecessors(header, entries, ".preheader", "to give its loop one way in", nil)
		s.loops.Add(preheader, s.loop.Parent)
		s.applied("loop-simplify.preheader", s.block("block", preheader), s.block("header", header))
	}
}

func (s loopShaper) dedicate(exit *ir.Block) {
	inside := slices.DeleteFunc(slices.Clone(exit.Preds()), func(pred *ir.Block) bool { return !s.loop.Contains(pred) })
	if len(inside) == len(exit.Preds()) || !s.canSplit(exit, inside) {
		return
	}
	const suffix, reason = ".loopexit", "to give a loop that leads to it an exit of its own"
	var own, rest *ir.Block
	if exit.IsEHPad() {
		own, rest = transform.SplitLandingPad(exit, inside, suffix, reason, nil)
		s.loops.Add(rest, s.loops.Of(exit))
	} else {
		own = transform.SplitPredecessors(exit, inside, suffix, reason, nil)
	}
	around := s.loop.Parent
	for around != nil && !around.Contains(exit) {
		around = around.Parent
	}
	s.loops.Add(own, around)
	s.applied("loop-simplify.exit", s.block("block", own), s.block("header", s.loop.Header), s.block("exit", exit))
}

func (s loopShaper) mergeBackEdges() {
	header, latches := s.loop.Header, s.loop.Latches()
	if len(latches) == 1 || !s.canSplit(header, latches) {
		return
	}
	latch := transform.SplitPredecessors(header, latches, ".backedge", "to give its loop one way back", nil)
	latch.MoveAfter(latches[len(latches)-1])
	for _, old := range latches {
		if id := old.Terminator().Attachments().Get("llvm.loop"); id != nil {
			old.Terminator().Attach("llvm.loop", nil)
			latch.Terminator().Attach("llvm.loop", id)
		}
	}
	s.loops.Add(latch, s.loop)
	s.applied("loop-simplify.latch", s.block("block", latch), s.block("header", header), passes.Count("edges", len(latches), "back edge"))
}
