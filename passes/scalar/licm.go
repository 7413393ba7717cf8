package scalar

// licm moves work out of loops, inner loops first. What is the same in every iteration goes to the
// preheader, what only the exits use goes to them, and a location that the loop keeps loading and storing
// lives in a register meanwhile. As under LLVM's loop pass manager, loop-simplify and lcssa run first,
// and their forms are kept.
//
//	loop: %k = mul i32 %a, %b        pre:  %k = mul i32 %a, %b
//	      %s = add i32 %i, %k   =>   loop: %s = add i32 %i, %k

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
)

func licmPass() *passes.Pass {
	return &passes.Pass{
		Name: "licm", Class: "LICMPass", Scope: passes.LoopScope, Fidelity: passes.OwnChoices,
		Purpose: "Moves work that need not be repeated out of loops.",
		Options: toggle("allowspeculation", "Also hoist harmless code that the loop might have skipped (the default).", "Hoist only what the loop is sure to run."),
		OnFunc:  onFunc(licm),
	}
}

// mostAccesses is how many accesses of a loop each load or store is compared with, at most.
const mostAccesses = 250

// loopMover works on one loop.
type loopMover struct {
	*job
	*analysis.Loop
	dom       *ir.DomTree
	aliases   *semantics.Aliases
	preheader *ir.Block
	// own are the loop's blocks that are in no inner loop.
	own []*ir.Block
	// accesses may read or write memory, and writes may write it.
	accesses, writes []*ir.Instr
	// sure are the instructions that run whenever the loop is entered.
	sure map[*ir.Instr]bool
	// registers are allocas that stand in for promoted locations until the pass ends.
	registers map[ir.Value]bool
	// clobbered pairs reads that could not be hoisted with the write that was in the way.
	clobbered [][2]*ir.Instr
}

func licm(j *job) {
	loopSimplify(j)
	lcssa(j)
	loops, aliases, registers := analysis.FindLoops(j.f), semantics.NewAliases(j.f), map[ir.Value]bool{}
	for _, loop := range slices.Backward(loops.All) {
		m := &loopMover{job: j, Loop: loop, dom: j.f.Dominators(), aliases: aliases, preheader: loop.Preheader(), registers: registers}
		if m.preheader == nil {
			continue
		}
		m.own = slices.DeleteFunc(slices.Clone(loop.Blocks), func(b *ir.Block) bool { return loops.Of(b) != loop })
		m.survey()
		m.sink()
		m.hoist()
		m.survey()
		m.keepInRegisters()
		m.explainClobbered()
	}
	if len(registers) > 0 {
		transform.PromoteAllocas(j.f, slices.DeleteFunc(slices.Collect(j.f.Entry().Instrs()), func(in *ir.Instr) bool { return !registers[in] }))
		lcssa(j)
	}
}

func (m *loopMover) survey() {
	m.accesses, m.writes = nil, nil
	for _, b := range m.Blocks {
		for in := range b.Instrs() {
			if in.MayRead() || in.MayWrite() {
				m.accesses = append(m.accesses, in)
			}
			if in.MayWrite() {
				m.writes = append(m.writes, in)
			}
		}
	}
	m.sure = sureToRun(m.Loop, m.dom)
}

// clobber is an instruction of the loop that may change what in reads, or nil.
func (m *loopMover) clobber(in *ir.Instr) *ir.Instr {
	if !in.MayRead() || in.Attachments().Get("invariant.load") != nil {
		return nil
	}
	for i, write := range m.writes {
		if in.Op != ir.Load || i == mostAccesses || m.aliases.Access(write, semantics.LocationOf(in))&ir.Writes != 0 {
			return write
		}
	}
	return nil
}

// isMovable reports whether in gives the same wherever it runs, so long as memory is the same.
func isMovable(in *ir.Instr) bool {
	if in.Op == ir.Call {
		return isReadingCall(in) && !in.HasSideEffects()
	}
	return isPure(in) || in.Op == ir.Load && in.IsSimple()
}

func (m *loopMover) isInvariant(in *ir.Instr) bool {
	return !slices.ContainsFunc(in.Operands(), m.Defines)
}

func (m *loopMover) hoist() {
	for _, b := range m.own {
		for in := range b.Instrs() {
			switch {
			case !isMovable(in), in.Op == ir.Load && m.registers[in.Address()]:
			case m.isInvariant(in):
				m.hoistInvariant(in)
			case m.enabled("allowspeculation", true):
				m.regroup(in)
			}
		}
	}
}

func (m *loopMover) hoistInvariant(in *ir.Instr) {
	args := []passes.Arg{m.value("value", in), m.block("header", m.Header), m.block("preheader", m.preheader)}
	switch write := m.clobber(in); {
	case write != nil:
		m.clobbered = append(m.clobbered, [2]*ir.Instr{in, write})
	case m.sure[in]:
		m.applied("licm.hoisted", args...)
		transform.DropLine(in)
		in.InsertBefore(m.preheader.Terminator())
	case !semantics.CanSpeculate(in):
		m.missed("licm.may-trap", args...)
	case m.enabled("allowspeculation", true):
		m.applied("licm.speculated", args...)
		transform.Speculate(in, m.preheader.Terminator())
	default:
		m.missed("licm.no-speculation", args...)
	}
}

// explainClobbered waits for promotion, which may remove a load after all.
func (m *loopMover) explainClobbered() {
	for _, pair := range m.clobbered {
		if read, write := pair[0], pair[1]; !m.registers[read.Operand(0)] {
			m.missed("licm.clobbered", m.value("value", read), m.block("header", m.Header), m.action("write", write), passes.Line("line", write))
		}
	}
}

// regroup turns (v op a) op b, in which only v changes, into v op (a op b), and hoists the bracket.
func (m *loopMover) regroup(outer *ir.Instr) {
	if !outer.Op.IsCommutative() || outer.Op.OnFloats() {
		return
	}
	// split gives the operand that changes and the one that does not, or nil.
	split := func(in *ir.Instr) (varying, fixed ir.Value) {
		for i := range 2 {
			if m.Defines(in.Operand(i)) && !m.Defines(in.Operand(1-i)) {
				return in.Operand(i), in.Operand(1 - i)
			}
		}
		return nil, nil
	}
	varying, b := split(outer)
	inner := ir.InstrOf(varying, outer.Op)
	if inner == nil || inner.NumUses() > 1 {
		return
	}
	v, a := split(inner)
	if v == nil {
		return
	}
	m.applied("licm.regrouped", m.value("value", outer), m.value("inner", inner), m.block("preheader", m.preheader))
	build := bitBuilder{ir.Before(m.preheader.Terminator()).For(outer, "to combine its invariant operands once"), "invariant"}
	outer.SetOperand(0, v)
	outer.SetOperand(1, build.binary(outer.Op, a, b, ".op"))
	outer.SetFlags(0)
	outer.SetOrigin(m.Module.MergeOrigins(outer.Origin(), inner.Origin()))
	transform.Erase(inner)
}

// sink goes backwards, so that what only sunk instructions use follows them.
func (m *loopMover) sink() {
	for _, b := range slices.Backward(m.own) {
		for _, in := range slices.Backward(slices.Collect(b.Instrs())) {
			switch {
			case !isMovable(in):
			case in.NumUses() == 0:
				m.applied("licm.dead", m.value("value", in))
				transform.Erase(in)
			case m.onlyExitsUse(in) && !m.isInvariant(in) && m.clobber(in) == nil:
				m.sinkToExits(in)
			}
		}
	}
}

func (m *loopMover) onlyExitsUse(in *ir.Instr) bool {
	return !in.HasUser(func(user *ir.Instr) bool {
		exit := user.Block()
		return user.Op != ir.Phi || m.Contains(exit) || !m.IsDedicatedExit(exit) || exit.IsEHPad() ||
			slices.ContainsFunc(exit.Preds(), suspends) || !carriesOnly(user, in)
	})
}

func carriesOnly(phi, in *ir.Instr) bool {
	return !slices.ContainsFunc(phi.Operands(), func(v ir.Value) bool { return v != in })
}

// valueAtExit finds or adds the phi that carries in out of its loop.
func valueAtExit(in *ir.Instr, exit *ir.Block) *ir.Instr {
	for phi := range exit.Phis() {
		if carriesOnly(phi, in) {
			return phi
		}
	}
	return closingPhi(in, exit)
}

func (m *loopMover) sinkToExits(in *ir.Instr) {
	copies := map[*ir.Block]*ir.Instr{}
	for _, phi := range in.Users() {
		exit := phi.Block()
		if copies[exit] == nil {
			m.applied("licm.sunk", m.value("value", in), m.block("header", m.Header), m.block("exit", exit))
			operands := in.Operands()
			for i, v := range operands {
				if m.Defines(v) {
					operands[i] = valueAtExit(v.(*ir.Instr), exit)
				}
			}
			copies[exit] = copyWith(in, operands, exit.FirstNonPhi(), ".le")
			transform.DropLine(copies[exit])
		}
		// The copy stands behind the records at the top of the exit, so they cannot name it.
		for _, record := range phi.DebugUsers() {
			record.ReplaceValue(phi, in)
		}
		phi.ReplaceWith(copies[exit])
	}
	transform.Erase(in)
}
