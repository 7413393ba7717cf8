package scalar

// sccp finds the values that are constant and the edges that can be taken, each with the help of the
// other: it assumes that nothing runs until shown otherwise. Integers carry ranges, which the
// branches above a use narrow. It leaves no block that cannot run.
//
// Wegman and Zadeck, "Constant Propagation with Conditional Branches" (1991).
//
//	loop: %x = phi i32 [ 1, %entry ], [ %y, %loop ]
//	      %y = mul i32 %x, %x                         =>   %x and %y are 1

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

func sccpPass() *passes.Pass {
	return &passes.Pass{
		Name: "sccp", Class: "SCCPPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Propagates constants and ranges along the edges that can be taken, and removes the rest.",
		OnFunc:  onFunc(sccp),
	}
}

func sccp(j *job) {
	s := solveConstants(j.f)
	var dead []*ir.Block
	var replaced []*ir.Instr
	for b := range j.f.Blocks() {
		if !s.runs[b.Index()] {
			dead = append(dead, b)
			continue
		}
		for in := range b.Instrs() {
			if c := s.cells[in.ID()].constant; c != nil && !in.Has(ir.MustTail) {
				explainConstant(j, s, in, c)
				replaced = append(replaced, in)
			} else {
				useGuards(j, s, in)
			}
		}
	}
	for _, in := range replaced {
		if in.ReplaceUses(s.cells[in.ID()].constant); transform.IsTriviallyDead(in) {
			in.Erase()
		}
	}
	for b := range j.f.Blocks() {
		if s.runs[b.Index()] {
			removeUntakenEdges(j, s, b.Terminator())
		}
	}
	for _, b := range dead {
		j.applied("sccp.dead-block", j.block("block", b))
	}
	transform.DeleteDeadBlocks(dead...)
}

func explainConstant(j *job, s *constantSolver, in *ir.Instr, c ir.Value) {
	if !j.Recording() {
		return
	}
	code := "sccp.constant"
	for i := range in.NumOperands() {
		switch {
		case in.Op == ir.Phi:
			code = "sccp.phi"
		case s.operand(ir.Use{User: in, Index: i}).constant == nil:
			code = "sccp.by-range"
		}
	}
	j.applied(code, j.value("value", in), passes.Value("result", c))
}

// useGuards puts in a constant for an operand that the branches above in leave only one value.
func useGuards(j *job, s *constantSolver, in *ir.Instr) {
	for i := range in.NumOperands() {
		v := in.Operand(i)
		if in.Op == ir.Phi || len(s.guards[v]) == 0 || s.cellOf(v).constant != nil {
			continue
		}
		if c := s.operand(ir.Use{User: in, Index: i}).constant; c != nil {
			j.applied("sccp.guarded", j.value("user", in), j.value("value", v), passes.Value("result", c))
			in.SetOperand(i, c)
		}
	}
}

func removeUntakenEdges(j *job, s *constantSolver, end *ir.Instr) {
	b := end.Block()
	untaken := func(to *ir.Block) bool { return !s.taken[edge{b, to}] }
	if !slices.ContainsFunc(end.Successors(), untaken) {
		return
	}
	targets := slices.Compact(slices.DeleteFunc(slices.Clone(end.Successors()), untaken))
	if len(targets) == 1 {
		j.applied("sccp.branch", j.value("branch", end), j.block("block", b), j.block("target", targets[0]))
		transform.ChangeToJump(end, targets[0])
		return
	}
	for i := end.NumCases() - 1; i >= 0; i-- {
		if value, target := end.Case(i); untaken(target) {
			j.applied("sccp.case", j.value("switch", end), passes.Value("case", value))
			removeCase(end, i)
		}
	}
}
