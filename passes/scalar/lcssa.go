package scalar

// lcssa closes loops: a value that is defined in a loop is used outside it only by phis in the loop's
// exits. A pass that copies or rewrites the loop then has just those phis to mend. Tokens and swifterror
// slots, which cannot pass through a phi, are left as they are.
//
//	loop: %next = add i32 %i, 1        loop: %next = add i32 %i, 1
//	done: ret i32 %next           =>   done: %next.lcssa = phi i32 [ %next, %loop ]
//	                                         ret i32 %next.lcssa

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

func lcssaPass() *passes.Pass {
	return &passes.Pass{
		Name: "lcssa", Class: "LCSSAPass", Scope: passes.FunctionScope, Fidelity: passes.SameResult,
		Purpose: "Sends each value that leaves a loop through a phi in the loop's exit.",
		OnFunc:  onFunc(lcssa),
	}
}

const closingReason = "to carry its value out of the loop"

type loopCloser struct {
	*job
	dom     *ir.DomTree
	loops   *analysis.Loops
	exits   map[*analysis.Loop][]*ir.Block
	pending []*ir.Instr
}

func lcssa(j *job) {
	c := &loopCloser{job: j, dom: j.f.Dominators(), loops: analysis.FindLoops(j.f), exits: map[*analysis.Loop][]*ir.Block{}}
	for _, loop := range c.loops.All {
		c.exits[loop] = loop.Exits()
	}
	for in := range j.f.Instrs() {
		c.pending = append(c.pending, in)
	}
	for ; len(c.pending) > 0; c.pending = c.pending[1:] {
		in := c.pending[0]
		if in.Block() == nil {
			continue // It is a lifetime marker that went with its alloca's others.
		}
		if loop := c.loops.Of(in.Block()); loop != nil && in.Type().Kind != ir.TokenKind && !in.Has(ir.SwiftError) {
			c.close(in, loop)
		}
	}
}

// usesOutside lists in's uses beyond a loop, after giving poison to those that cannot run.
func (c *loopCloser) usesOutside(in *ir.Instr, loop *analysis.Loop) (uses []ir.Use) {
	for _, use := range in.Uses() {
		if !c.dom.Reachable(use.User.Block()) {
			use.Set(c.Module.Poison(in.Type()))
		} else if !loop.Contains(use.Block()) {
			uses = append(uses, use)
		}
	}
	return uses
}

func (c *loopCloser) close(in *ir.Instr, loop *analysis.Loop) {
	// A block that dominates no exit has no uses outside, but for ones that cannot run.
	if !slices.ContainsFunc(in.Uses(), func(use ir.Use) bool { return !loop.Contains(use.Block()) }) ||
		!slices.ContainsFunc(c.exits[loop], func(exit *ir.Block) bool { return c.dom.Dominates(in.Block(), exit) }) {
		return
	}
	uses := c.usesOutside(in, loop)
	// A lifetime marker must name the alloca itself, so all of them go.
	if in.Op == ir.Alloca && slices.ContainsFunc(uses, func(use ir.Use) bool { return use.User.IsLifetimeMarker() }) {
		for _, user := range in.Users() {
			if user.IsLifetimeMarker() {
				user.Erase()
			}
		}
		uses = c.usesOutside(in, loop)
	}
	if len(uses) == 0 {
		return
	}
	updater := transform.NewSSAUpdater(in, in.Name(), closingReason)
	var phis []*ir.Instr
	phiIn := map[*ir.Block]*ir.Instr{}
	for _, exit := range c.exits[loop] {
		if !c.dom.InstrDominates(in, exit.Terminator()) {
			continue
		}
		phi := closingPhi(in, exit)
		phis, phiIn[exit] = append(phis, phi), phi
		updater.Define(exit, phi)
		for i, pred := range exit.Preds() {
			if !loop.Contains(pred) {
				uses = append(uses, ir.Use{User: phi, Index: i})
			}
		}
	}
	for _, use := range uses {
		switch {
		case phiIn[use.Block()] != nil:
			use.Set(phiIn[use.Block()])
		case len(phis) == 1:
			use.Set(phis[0])
		default:
			updater.Rewrite(use)
		}
	}
	for _, record := range in.DebugUsers() {
		if phi := phiIn[record.Before().Block()]; phi != nil {
			record.ReplaceValue(in, phi)
		}
	}
	c.pending = append(c.pending, updater.Phis...)
	var unused []*ir.Instr
	for _, phi := range phis {
		if phi.NumUses() == 0 {
			unused = append(unused, phi)
			continue
		}
		c.applied("lcssa.phi", c.value("phi", phi), c.value("value", in), c.block("header", loop.Header), c.block("exit", phi.Block()))
		c.pending = append(c.pending, phi)
	}
	// As in LLVM, a phi that only one of these used stays.
	for _, phi := range unused {
		for _, record := range phi.DebugUsers() {
			record.ReplaceValue(phi, in)
		}
		phi.Erase()
	}
}

// closingPhi is a new phi in exit that has in for every edge.
func closingPhi(in *ir.Instr, exit *ir.Block) *ir.Instr {
	build := ir.Ahead(exit.First()).For(in, closingReason)
	build.DebugLoc = in.DebugLoc()
	phi := build.Phi(in.Type(), in.Name()+".lcssa")
	for _, pred := range exit.Preds() {
		phi.AddIncoming(in, pred)
	}
	return phi
}
