package scalar

// The rules of simplifycfg for switches.

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

// widestJoinedSwitch keeps the pass linear on a long chain of comparisons.
const widestJoinedSwitch = 512

type switchCase struct {
	value  *ir.Const
	target *ir.Block
}

func casesOf(sw *ir.Instr) []switchCase {
	cases := make([]switchCase, sw.NumCases())
	for i := range cases {
		cases[i].value, cases[i].target = sw.Case(i)
	}
	return cases
}

func removeCase(sw *ir.Instr, i int) {
	_, target := sw.Case(i)
	sw.RemoveCase(i)
	sw.Attach("prof", nil)
	transform.RemovePredecessor(target, sw.Block(), false)
}

func (s *cfgSimplifier) dropImpossibleCases(sw *ir.Instr) (changed bool) {
	facts := semantics.FactsOf(sw.Operand(0))
	for i := sw.NumCases() - 1; i >= 0; i-- {
		if value, target := sw.Case(i); !facts.Admits(value.Uint64()) {
			s.applied("simplifycfg.impossible-case", s.value("switch", sw), passes.Value("case", value), s.value("value", sw.Operand(0)))
			removeCase(sw, i)
			s.pending.push(target)
			changed = true
		}
	}
	return changed
}

// dispatch is a switch, or a branch that tests for one constant, seen as a switch.
type dispatch struct {
	on        ir.Value
	cases     []switchCase
	otherwise *ir.Block
}

// dispatchOf has a nil on if end is neither.
func dispatchOf(end *ir.Instr) dispatch {
	if end.Op == ir.Switch {
		return dispatch{end.Operand(0), casesOf(end), end.Successors()[0]}
	}
	if !end.IsConditional() {
		return dispatch{}
	}
	test := ir.InstrOf(end.Operand(0), ir.ICmp)
	if test == nil || test.NumUses() != 1 || !simplify.IsEquality(test.Predicate()) || ir.IntOf(test.Operand(1)) == nil {
		return dispatch{}
	}
	side := int(test.Predicate() - ir.EQ)
	return dispatch{test.Operand(0), []switchCase{{ir.IntOf(test.Operand(1)), end.Successors()[side]}}, end.Successors()[1-side]}
}

// joinComparisons handles a block that dispatches on the value that its predecessor just did.
func (s *cfgSimplifier) joinComparisons(end *ir.Instr) bool {
	b := end.Block()
	pred := b.SinglePred()
	if pred == nil || len(pred.Succs())+len(b.Succs()) > widestJoinedSwitch {
		return false
	}
	first, second := dispatchOf(pred.Terminator()), dispatchOf(end)
	if first.on == nil || first.on != second.on {
		return false
	}
	if i := slices.IndexFunc(first.cases, func(c switchCase) bool { return c.target == b }); i >= 0 {
		target := second.otherwise
		if k := slices.IndexFunc(second.cases, func(c switchCase) bool { return c.value == first.cases[i].value }); k >= 0 {
			target = second.cases[k].target
		}
		s.applied("simplifycfg.implied", s.value("branch", end), s.block("block", b), s.block("target", target), s.block("pred", pred))
		transform.ChangeToJump(end, target)
		return true
	}
	onlyDispatches := b.First() == end || b.First() == end.Operand(0) && b.First().Next() == end
	if !onlyDispatches || b.HasAddress() || slices.ContainsFunc(b.Succs(), func(succ *ir.Block) bool {
		return pred.Terminator().SuccessorIndex(succ) >= 0 && !phisAgree(succ, pred, b)
	}) {
		return false
	}
	s.applied("simplifycfg.joined-switch", s.block("block", b), s.block("pred", pred), s.value("value", first.on))
	sw := pred.Terminator()
	if sw.Op != ir.Switch {
		branch, test := sw, sw.Operand(0)
		sw = ir.Before(branch).Switch(first.on, b)
		sw.AddCase(first.cases[0].value, first.cases[0].target)
		branch.ReplaceWith(sw)
		transform.EraseIfDead(test, nil)
	}
	sw.SetOrigin(s.Module.MergeOrigins(sw.Origin(), end.Origin()))
	sw.Attach("prof", nil)
	for _, c := range second.cases {
		if sw.SwitchTarget(c.value) == b {
			sw.AddCase(c.value, c.target)
			addEdgeLike(c.target, pred, b)
		}
	}
	sw.SetSuccessor(0, second.otherwise)
	addEdgeLike(second.otherwise, pred, b)
	s.Module.Journal.Replace(end, sw)
	transform.DeleteDeadBlocks(b)
	return true
}

// rangeToCompare makes a branch of a switch whose cases are one run of numbers with one target.
func (s *cfgSimplifier) rangeToCompare(sw *ir.Instr) bool {
	cases, v := casesOf(sw), sw.Operand(0)
	if !semantics.HasFacts(v.Type()) || len(cases) < 2 || uint64(len(cases)) > semantics.Anything(v.Type().Bits).UMax {
		return false
	}
	slices.SortFunc(cases, func(a, b switchCase) int { return cmp.Compare(a.value.Int64(), b.value.Int64()) })
	low, target := cases[0].value.Int64(), cases[0].target
	for i, c := range cases {
		if c.target != target || c.value.Int64() != low+int64(i) {
			return false
		}
	}
	s.applied("simplifycfg.range", s.value("switch", sw), passes.Count("cases", len(cases), "case"))
	build := ir.Before(sw).For(sw, "to test for its run of cases")
	if low != 0 {
		v = build.Binary(ir.Add, v, s.Module.Int(v.Type(), -low), ir.NameOf(v)+".off")
	}
	within := build.Compare(ir.ULT, v, s.Module.Int(v.Type(), int64(len(cases))), "switch")
	for range cases[1:] {
		transform.RemovePredecessor(target, sw.Block(), true)
	}
	sw.ReplaceWith(build.CondBr(within, target, sw.Successors()[0]))
	return true
}
