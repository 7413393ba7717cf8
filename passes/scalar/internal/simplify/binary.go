package simplify

import (
	"math"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes/internal/semantics"
)

func (s simplifier) binary(op ir.Opcode, flags ir.Flags, x, y ir.Value, budget int) Result {
	if ir.IsConstant(x) && ir.IsConstant(y) {
		if c := fold.Binary(s.m, op, x, y); c != nil {
			return Result{c, constantLaw}
		}
	}
	if ir.IsPoison(x) || ir.IsPoison(y) {
		return Result{s.m.Poison(x.Type()), poisonLaw}
	}
	rules := s.arithmetic
	switch {
	case op.OnFloats():
		rules = s.floating
	case op == ir.And, op == ir.Or, op == ir.Xor:
		rules = s.logic
	case semantics.IsShift(op):
		rules = s.shift
	case semantics.IsDivision(op):
		rules = s.division
	}
	result := rules(op, flags, x, y)
	if result.Value == nil && op.IsCommutative() {
		result = rules(op, flags, y, x)
	}
	if result.Value != nil || budget == 0 || op.OnFloats() {
		return result
	}
	if v := s.regrouped(op, x, y, budget-1); v != nil {
		return Result{v, "its operands can be regrouped so that parts cancel"}
	}
	return Result{}
}

// regrouped tries each other way to bracket three operands, and takes one whose two steps both simplify.
func (s simplifier) regrouped(op ir.Opcode, x, y ir.Value, budget int) ir.Value {
	twice := func(first ir.Opcode, a, b ir.Value, second ir.Opcode, c ir.Value) ir.Value {
		if v := s.binary(first, 0, a, b, budget).Value; v != nil && !ir.IsUndef(v) {
			return s.binary(second, 0, v, c, budget).Value
		}
		return nil
	}
	for i := range 2 {
		var v ir.Value
		left, right := ir.InstrOf(x, op), ir.InstrOf(y, op)
		if op.IsCommutative() && left != nil {
			v = twice(op, left.Operand(i), y, op, left.Operand(1-i))
		}
		if op.IsCommutative() && right != nil && v == nil {
			v = twice(op, right.Operand(i), x, op, right.Operand(1-i))
		}
		if sum := ir.InstrOf(x, ir.Add); op == ir.Sub && sum != nil {
			v = twice(ir.Sub, sum.Operand(i), y, ir.Add, sum.Operand(1-i))
		}
		if sum := ir.InstrOf(y, ir.Add); op == ir.Sub && sum != nil && v == nil {
			v = twice(ir.Sub, x, sum.Operand(i), ir.Sub, sum.Operand(1-i))
		}
		if op == ir.Sub && right != nil && v == nil && i == 0 {
			v = twice(ir.Sub, x, right.Operand(0), ir.Add, right.Operand(1))
		}
		if v != nil {
			return v
		}
	}
	return nil
}

func (s simplifier) arithmetic(op ir.Opcode, flags ir.Flags, x, y ir.Value) Result {
	zero := s.m.Zero(x.Type())
	switch {
	case op == ir.Mul && (ir.IsZero(y) || ir.IsUndef(y)):
		return Result{zero, "x * 0 is 0"}
	case op == ir.Mul && IsInt(y, 1):
		return Result{x, "x * 1 is x"}
	case op == ir.Mul:
		if quotient, ok := x.(*ir.Instr); ok && (quotient.Op == ir.UDiv || quotient.Op == ir.SDiv) && quotient.Has(ir.Exact) && quotient.Operand(1) == y {
			return Result{quotient.Operand(0), "(x / y) * y is x when the division is exact"}
		}
	case ir.IsUndef(x), ir.IsUndef(y):
		return Result{s.m.Undef(x.Type()), "with an undef operand it can be any number"}
	case op == ir.Sub && ir.IsZero(y):
		return Result{x, "x - 0 is x"}
	case op == ir.Sub && x == y:
		return Result{zero, "x - x is 0"}
	case op == ir.Sub && ir.IsZero(x) && flags&ir.NUW != 0:
		return Result{zero, "0 - x wraps unless it is 0"}
	case op == ir.Sub:
		return s.pointerDifference(x, y)
	case ir.IsZero(y):
		return Result{x, "x + 0 is x"}
	case Negated(y) == x:
		return Result{zero, "x + -x is 0"}
	case Inverted(y) == x:
		return Result{s.m.Int(x.Type(), -1), "x + ~x is -1"}
	default:
		if difference := ir.InstrOf(x, ir.Sub); difference != nil && difference.Operand(1) == y {
			return Result{difference.Operand(0), "(x - y) + y is x"}
		}
	}
	return Result{}
}

func (s simplifier) pointerDifference(x, y ir.Value) Result {
	opX, p := ir.Operation(x)
	opY, q := ir.Operation(y)
	if opX != ir.PtrToInt || opY != ir.PtrToInt || !x.Type().IsInt() || x.Type().Bits > s.m.DataLayout.IndexBits(p[0].Type()) {
		return Result{}
	}
	first, a := semantics.BaseAndOffset(s.m.DataLayout, p[0])
	second, b := semantics.BaseAndOffset(s.m.DataLayout, q[0])
	if first != second {
		return Result{}
	}
	return Result{s.m.Int(x.Type(), a-b), "the two pointers are a fixed distance apart"}
}

func (s simplifier) logic(op ir.Opcode, _ ir.Flags, x, y ir.Value) Result {
	zero, ones := s.m.Zero(x.Type()), s.m.Int(x.Type(), -1)
	switch {
	case op == ir.Xor && ir.IsUndef(y):
		return Result{y, "with an undef operand it can be any number"}
	case op == ir.Xor && y == zero:
		return Result{x, "x ^ 0 is x"}
	case op == ir.Xor && x == y:
		return Result{zero, "x ^ x is 0"}
	case op == ir.Xor && Inverted(y) == x:
		return Result{ones, "x ^ ~x is -1"}
	case op == ir.Xor:
		return Result{}
	case op == ir.And && (y == zero || ir.IsUndef(y)):
		return Result{zero, "x & 0 is 0"}
	case op == ir.And && y == ones:
		return Result{x, "x & -1 is x"}
	case op == ir.And && x == y:
		return Result{x, "x & x is x"}
	case op == ir.And && Inverted(y) == x:
		return Result{zero, "x & ~x is 0"}
	case op == ir.And && Partner(y, ir.Or, x) != nil:
		return Result{x, "x & (x | y) is x"}
	case op == ir.Or && (y == ones || ir.IsUndef(y)):
		return Result{ones, "x | -1 is -1"}
	case op == ir.Or && y == zero:
		return Result{x, "x | 0 is x"}
	case op == ir.Or && x == y:
		return Result{x, "x | x is x"}
	case op == ir.Or && Inverted(y) == x:
		return Result{ones, "x | ~x is -1"}
	case op == ir.Or && Partner(y, ir.And, x) != nil:
		return Result{x, "x | (x & y) is x"}
	case Partner(x, op, y) != nil:
		return Result{x, "its other operand is part of that one already"}
	case x.Type().IsBool():
		// y matters only when x is true for an and, and false for an or.
		if truth, known := Implies(x, op == ir.And, y); known && truth == (op == ir.And) {
			return Result{x, "the other condition adds nothing to that one"}
		} else if known {
			return Result{s.m.Bool(truth), "one of its conditions settles the other"}
		}
	case semantics.HasFacts(x.Type()) && ir.IsConstant(y):
		a, b := semantics.FactsOf(x), semantics.FactsOf(y)
		if op == ir.And && a.Zero|b.One == a.Mask() {
			return Result{x, "the bits that it clears are clear already"}
		} else if op == ir.Or && a.One|b.Zero == a.Mask() {
			return Result{x, "the bits that it sets are set already"}
		}
	}
	return Result{}
}

func (s simplifier) shift(op ir.Opcode, _ ir.Flags, x, y ir.Value) Result {
	amount := semantics.FactsOf(y)
	switch {
	case ir.IsZero(y):
		return Result{x, "a shift by 0 changes nothing"}
	case ir.IsZero(x), op == ir.AShr && IsInt(x, -1):
		return Result{x, "every bit that is shifted in is like those that are there"}
	case ir.IsUndef(y), amount.Bits > 0 && amount.UMin >= uint64(amount.Bits):
		return Result{s.m.Poison(x.Type()), "a shift by the width or more gives poison"}
	}
	if inner, ok := x.(*ir.Instr); ok && semantics.IsShift(inner.Op) && inner.Operand(1) == y {
		if op == ir.Shl && inner.Has(ir.Exact) || op == ir.LShr && inner.Has(ir.NUW) || op == ir.AShr && inner.Has(ir.NSW) {
			return Result{inner.Operand(0), "it undoes a shift that lost no bits"}
		}
	}
	return Result{}
}

func (s simplifier) division(op ir.Opcode, _ ir.Flags, x, y ir.Value) Result {
	zero := s.m.Zero(x.Type())
	answer := func(quotient ir.Value, quotientLaw string, remainder ir.Value, remainderLaw string) Result {
		if op == ir.UDiv || op == ir.SDiv {
			return Result{quotient, quotientLaw}
		}
		return Result{remainder, remainderLaw}
	}
	signed, exact := op == ir.SDiv || op == ir.SRem, ir.NUW
	if signed {
		exact = ir.NSW
	}
	a, b := semantics.FactsOf(x), semantics.FactsOf(y)
	switch {
	case ir.IsZero(y), ir.IsUndef(y):
		return Result{s.m.Poison(x.Type()), "division by 0 is undefined"}
	case ir.IsZero(x), ir.IsUndef(x):
		return answer(zero, "0 / x is 0", zero, "0 % x is 0")
	case x == y:
		return answer(s.m.Int(x.Type(), 1), "x / x is 1", zero, "x % x is 0")
	case IsInt(y, 1), b.Bits > 0 && b.UMax == 1:
		return answer(x, "x / 1 is x", zero, "x % 1 is 0")
	case Partner(x, ir.Mul, y) != nil && semantics.Flags(x)&exact != 0:
		return answer(Partner(x, ir.Mul, y), "(x * y) / y is x when the product does not wrap", zero, "(x * y) % y is 0 when the product does not wrap")
	case a.Bits > 0 && a.UMax < b.UMin && (!signed || b.NonNegative()):
		return answer(zero, "its dividend is always less than its divisor", x, "its dividend is always less than its divisor")
	}
	if inner := ir.InstrOf(x, op); inner != nil && inner.Operand(1) == y {
		return answer(nil, "", x, "(x % y) % y is x % y")
	}
	return Result{}
}

func (s simplifier) floating(op ir.Opcode, flags ir.Flags, x, y ir.Value) Result {
	is := func(n float64) bool {
		c, _ := s.m.Float(y.Type(), n)
		return c != nil && c == y
	}
	minusZero, finite := math.Copysign(0, -1), flags&ir.NoNaNs != 0
	anyZero := flags&ir.NoSignedZeros != 0 && (is(0) || is(minusZero))
	switch {
	case op == ir.FAdd && (is(minusZero) || anyZero):
		return Result{x, "adding this zero changes no number"}
	case op == ir.FSub && (is(0) || anyZero):
		return Result{x, "subtracting this zero changes no number"}
	case op == ir.FSub && x == y && finite:
		return Result{s.m.Zero(x.Type()), "x - x is 0.0 when NaNs are ruled out"}
	case op == ir.FMul && is(1):
		return Result{x, "x * 1.0 is x"}
	case op == ir.FMul && anyZero && finite:
		return Result{s.m.Zero(x.Type()), "x * 0.0 is 0.0 when NaNs and the sign of zero are ruled out"}
	case op == ir.FDiv && is(1):
		return Result{x, "x / 1.0 is x"}
	}
	return Result{}
}
