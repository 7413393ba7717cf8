package simplify

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// The outcomes of comparing two integers, as a set.
const (
	less = 1 << iota
	equal
	greater
)

func outcomes(p ir.Predicate) int {
	return [...]int{equal, less | greater, greater, greater | equal, less, less | equal, greater, greater | equal, less, less | equal}[p-ir.EQ]
}

// IsEquality reports whether p is eq or ne.
func IsEquality(p ir.Predicate) bool { return p == ir.EQ || p == ir.NE }

func (s simplifier) compare(p ir.Predicate, x, y ir.Value, budget int) Result {
	t := s.m.ShapedLike(x.Type(), s.m.IntType(1))
	answer := func(truth bool, law string) Result { return Result{s.m.Int(t, int64(s.m.Bool(truth).Uint64())), law} }
	if ir.IsConstant(x) && ir.IsConstant(y) {
		if c := fold.Compare(s.m, p, x, y); c != nil {
			return Result{c, constantLaw}
		}
	} else if ir.IsConstant(x) {
		p, x, y = p.Swapped(), y, x
	}
	switch {
	case ir.IsPoison(y):
		return Result{s.m.Poison(t), poisonLaw}
	case p == ir.FloatFalse, p == ir.FloatTrue:
		return answer(p == ir.FloatTrue, "its predicate ignores the operands")
	case p < ir.FloatTrue:
		// A number is equal to itself, or else a NaN and unordered.
		if both := p & ir.FloatUEQ; x == y && (both == 0 || both == ir.FloatUEQ) {
			return answer(both != 0, "it compares a value with itself")
		}
		return Result{}
	case x == y:
		return answer(outcomes(p)&equal != 0, "it compares a value with itself")
	case x.Type().IsPtr():
		if truth, law := s.pointersEqual(x, y); law != "" && IsEquality(p) {
			return answer(truth == (p == ir.EQ), law)
		}
		return Result{}
	}
	if truth, known := semantics.FactsOf(x).Decide(p, semantics.FactsOf(y)); known {
		return answer(truth, "the values that its operands can have allow no other answer")
	}
	if condition := widenedBool(x); condition != nil && (p == ir.NE && ir.IsZero(y) || p == ir.EQ && IsInt(y, 1) && ir.InstrOf(x, ir.SExt) == nil) {
		return Result{condition, "it only asks whether that condition is true"}
	}
	if truth, known := ordered(p, x, y); known {
		return answer(truth, "one operand is made from the other in a way that settles their order")
	}
	if truth, known := ordered(p.Swapped(), y, x); known {
		return answer(truth, "one operand is made from the other in a way that settles their order")
	}
	if v := s.overChoices(p, x, y, budget); v != nil {
		return Result{v, "the answer is the same for every value that its operand chooses from"}
	}
	return Result{}
}

// widenedBool is c if v is the i1 c, or an extension of it.
func widenedBool(v ir.Value) ir.Value {
	if in, ok := v.(*ir.Instr); ok && (in.Op == ir.ZExt || in.Op == ir.SExt) {
		v = in.Operand(0)
	}
	if v.Type().Scalar().IsBool() {
		return v
	}
	return nil
}

// ordered answers "x p y" where x is computed from y.
func ordered(p ir.Predicate, x, y ir.Value) (truth, known bool) {
	in, ok := x.(*ir.Instr)
	if !ok || !in.Op.IsBinary() {
		return false, false
	}
	switch other := Partner(in, in.Op, y); {
	case other == nil:
	case in.Op == ir.Or, in.Op == ir.Add && in.Has(ir.NUW):
		return follows(ir.UGE, p)
	case in.Op == ir.And, (in.Op == ir.LShr || in.Op == ir.UDiv || in.Op == ir.URem) && in.Operand(0) == y:
		return follows(ir.ULE, p)
	case in.Op == ir.URem:
		return follows(ir.ULT, p)
	case in.Op == ir.Add && in.Has(ir.NSW) && semantics.FactsOf(other).SMin > 0:
		return follows(ir.SGT, p)
	case in.Op == ir.Add && in.Has(ir.NSW) && semantics.FactsOf(other).SMax < 0:
		return follows(ir.SLT, p)
	case (in.Op == ir.Add || in.Op == ir.Xor) && !semantics.FactsOf(other).Admits(0):
		return follows(ir.NE, p)
	}
	return false, false
}

// follows answers "x asked y" where "x given y" holds.
func follows(given, asked ir.Predicate) (truth, known bool) {
	if given.IsSigned() != asked.IsSigned() && !IsEquality(given) && !IsEquality(asked) {
		return false, false
	}
	possible := outcomes(given)
	return possible&^outcomes(asked) == 0, possible&^outcomes(asked) == 0 || possible&outcomes(asked) == 0
}

func (s simplifier) overChoices(p ir.Predicate, x, y ir.Value, budget int) (common ir.Value) {
	in, ok := x.(*ir.Instr)
	if !ok || budget == 0 || !ir.IsConstant(y) || in.Op != ir.Select && in.Op != ir.Phi || in.NumOperands() > 8 {
		return nil
	}
	choices := in.Operands()
	if in.Op == ir.Select {
		choices = choices[1:]
		if yes, no := s.compare(p, choices[0], y, 0).Value, s.compare(p, choices[1], y, 0).Value; yes == s.m.Bool(true) && no == s.m.Bool(false) {
			return in.Operand(0)
		}
	}
	for _, choice := range choices {
		v := s.compare(p, choice, y, budget-1).Value
		if v == nil || !ir.IsConstant(v) || common != nil && v != common {
			return nil
		}
		common = v
	}
	return common
}

// pointersEqual has an empty law if it cannot tell.
func (s simplifier) pointersEqual(x, y ir.Value) (truth bool, law string) {
	if ir.IsZero(y) && semantics.NeverNull(x, s.f) {
		return false, "its pointer is never null"
	}
	first, a := semantics.BaseAndOffset(s.m.DataLayout, x)
	second, b := semantics.BaseAndOffset(s.m.DataLayout, y)
	if first == second {
		return a == b, "the two pointers are a fixed distance apart"
	}
	// The end of one object may be the start of another, so both must point inside.
	byte8 := s.m.IntType(8)
	_, isGlobal := second.(*ir.Global)
	if ir.InstrOf(first, ir.Alloca) != nil && (isGlobal || ir.InstrOf(second, ir.Alloca) != nil) &&
		semantics.CanLoad(s.m.DataLayout, x, byte8, 1) && semantics.CanLoad(s.m.DataLayout, y, byte8, 1) {
		return false, "its pointers are into different objects"
	}
	return false, ""
}

// Implies gives the value of the i1 asked, if that follows from the i1 given having a value.
func Implies(given ir.Value, holds bool, asked ir.Value) (truth, known bool) {
	if given == asked {
		return holds, true
	}
	a, b := ir.InstrOf(given, ir.ICmp), ir.InstrOf(asked, ir.ICmp)
	if a == nil || b == nil {
		return false, false
	}
	premise, question := a.Predicate(), b.Predicate()
	if !holds {
		premise = premise.Inverse()
	}
	x, y := b.Operand(0), b.Operand(1)
	if a.Operand(0) != x {
		question, x, y = question.Swapped(), y, x
	}
	switch {
	case a.Operand(0) != x:
		return false, false
	case a.Operand(1) == y:
		return follows(premise, question)
	case !semantics.HasFacts(x.Type()):
		return false, false
	}
	facts, possible := semantics.Anything(x.Type().Bits).Given(premise, semantics.FactsOf(a.Operand(1)))
	truth, known = facts.Decide(question, semantics.FactsOf(y))
	return truth, known && possible
}

// Junction takes apart an i1 and or or, which may be written as a select. Otherwise op is Invalid.
func Junction(v ir.Value) (op ir.Opcode, x, y ir.Value) {
	in, ok := v.(*ir.Instr)
	switch {
	case !ok || !in.Type().IsBool():
	case in.Op == ir.And, in.Op == ir.Or:
		return in.Op, in.Operand(0), in.Operand(1)
	case in.Op == ir.Select && ir.IsZero(in.Operand(2)):
		return ir.And, in.Operand(0), in.Operand(1)
	case in.Op == ir.Select && IsInt(in.Operand(1), 1):
		return ir.Or, in.Operand(0), in.Operand(2)
	}
	return ir.Invalid, nil, nil
}
