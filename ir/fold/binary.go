package fold

import (
	"math"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// Binary is arithmetic or logic on two constants.
func Binary(m *ir.Module, op ir.Opcode, x, y ir.Value) ir.Value {
	if isTooWide(x.Type()) {
		return nil
	}
	if a, b := expression(x, ir.PtrToInt), expression(y, ir.PtrToInt); op == ir.Sub && a != nil && b != nil {
		baseA, offsetA := split(m, a.Elems[0])
		baseB, offsetB := split(m, b.Elems[0])
		if baseA == baseB {
			return m.Int(x.Type(), offsetA-offsetB)
		}
	}
	return bounded(binaryOrExpr(m, op, x, y))
}

func binaryOrExpr(m *ir.Module, op ir.Opcode, x, y ir.Value) ir.Value {
	if op.InConstants() {
		return Expr(m, x.Type(), ir.Expr{Op: op}, x, y)
	}
	return binary(m, op, x, y)
}

func binary(m *ir.Module, op ir.Opcode, x, y ir.Value) ir.Value {
	t := x.Type()
	switch {
	case op.IsCommutative() && isIdentity(op, x):
		return y
	case isIdentity(op, y):
		return x
	case ir.IsPoison(x), ir.IsPoison(y):
		return m.Poison(t)
	case t.IsVector():
		return vectorBinary(m, op, x, y)
	case ir.IsUndef(x), ir.IsUndef(y):
		return withUndef(m, op, x, y)
	case (op == ir.URem || op == ir.SRem) && isOne(y):
		return m.Zero(t)
	case number(x) != nil && number(y) != nil:
		result, status := arith.Binary(op, 0, t, arith.FromConst(number(x)), arith.FromConst(number(y)))
		return outcome(m, t, result, status)
	}
	return symbolic(m, op, x, y)
}

func outcome(m *ir.Module, t *ir.Type, result arith.Num, status arith.Status) ir.Value {
	switch status {
	case arith.Defined:
		return result.Const(m, t)
	case arith.Unsupported:
		return nil
	}
	return m.Poison(t)
}

func isDivision(op ir.Opcode) bool {
	return op == ir.UDiv || op == ir.SDiv || op == ir.URem || op == ir.SRem
}

func isShift(op ir.Opcode) bool { return op == ir.Shl || op == ir.LShr || op == ir.AShr }

// isIdentity reports whether y, as the right operand, leaves the left one as it is.
func isIdentity(op ir.Opcode, y ir.Value) bool {
	switch op {
	case ir.Add, ir.Sub, ir.Or, ir.Xor, ir.Shl, ir.LShr, ir.AShr:
		return ir.IsZero(y)
	case ir.Mul, ir.UDiv, ir.SDiv:
		return isOne(y)
	}
	return op == ir.And && isAllOnes(y)
}

func vectorBinary(m *ir.Module, op ir.Opcode, x, y ir.Value) ir.Value {
	return lanewise(m, x.Type(), func(lane []ir.Value) ir.Value { return binaryOrExpr(m, op, lane[0], lane[1]) }, x, y)
}

// withUndef picks for undef whichever value makes the result simplest.
func withUndef(m *ir.Module, op ir.Opcode, x, y ir.Value) ir.Value {
	t, both := x.Type(), ir.IsUndef(x) && ir.IsUndef(y)
	isOdd := func(v ir.Value) bool { return ir.IntOf(v) != nil && ir.IntOf(v).Uint64()&1 == 1 }
	switch {
	case isDivision(op) && (ir.IsUndef(y) || ir.IsZero(y)), isShift(op) && ir.IsUndef(y):
		return m.Poison(t)
	case op == ir.Xor && both:
		return m.Zero(t)
	case both, op == ir.Add, op == ir.Sub, op == ir.Xor, op == ir.Mul && (isOdd(x) || isOdd(y)):
		return m.Undef(t)
	case op == ir.Or:
		return m.Int(t, -1)
	case t.Kind == ir.PPCFP128Kind:
		return nil
	case t.IsFloat():
		return arith.FromFloat64(t, math.NaN()).Const(m, t)
	}
	return m.Zero(t)
}

// symbolic simplifies an operation of which an operand is a constant expression.
func symbolic(m *ir.Module, op ir.Opcode, x, y ir.Value) ir.Value {
	t := x.Type()
	switch {
	case t.IsFloat():
		return nil
	case ir.IntOf(x) != nil && op.IsCommutative():
		return binaryOrExpr(m, op, y, x)
	case isDivision(op) && ir.IsZero(y):
		return m.Poison(t)
	case (op == ir.And || op == ir.Mul) && ir.IsZero(y), op == ir.Or && isAllOnes(y):
		return y
	case (isShift(op) || isDivision(op)) && ir.IsZero(x):
		return m.Zero(t)
	case t.IsBool() && (op == ir.Add || op == ir.Sub):
		return binaryOrExpr(m, ir.Xor, x, y)
	}
	if inner := expression(x, op); inner != nil && op.IsCommutative() && ir.IntOf(inner.Elems[1]) != nil && ir.IntOf(y) != nil {
		return binaryOrExpr(m, op, inner.Elems[0], binary(m, op, inner.Elems[1], y))
	}
	return nil
}

func negate(m *ir.Module, x ir.Value) ir.Value {
	t := x.Type()
	switch {
	case ir.IsUndef(x):
		return x
	case t.IsVector():
		return lanewise(m, t, func(lane []ir.Value) ir.Value { return negate(m, lane[0]) }, x)
	case number(x) == nil:
		return nil
	}
	result, status := arith.Negate(0, t, arith.FromConst(number(x)))
	return outcome(m, t, result, status)
}

// Compare is an icmp or fcmp of two constants.
func Compare(m *ir.Module, p ir.Predicate, x, y ir.Value) ir.Value {
	t := m.ShapedLike(x.Type(), m.IntType(1))
	answer := func(holds bool) ir.Value { return m.Int(t, int64(arith.FromBool(holds).Lo)) }
	onFloats := p <= ir.FloatTrue
	switch {
	case p == ir.FloatFalse, p == ir.FloatTrue:
		return answer(p == ir.FloatTrue)
	case ir.IsPoison(x), ir.IsPoison(y):
		return m.Poison(t)
	case (ir.IsUndef(x) || ir.IsUndef(y)) && onFloats:
		return answer(p&ir.FloatUNO != 0)
	case (ir.IsUndef(x) || ir.IsUndef(y)) && (p == ir.EQ || p == ir.NE || x == y):
		return m.Undef(t)
	case ir.IsUndef(x), ir.IsUndef(y), x == y && !onFloats && !t.IsVector():
		return answer(arith.NarrowCompare(p, 1, 0, 0))
	case t.IsVector():
		return lanewise(m, t, func(lane []ir.Value) ir.Value { return Compare(m, p, lane[0], lane[1]) }, x, y)
	case number(x) != nil && number(y) != nil:
		holds, status := arith.Compare(p, 0, x.Type(), arith.FromConst(number(x)), arith.FromConst(number(y)))
		return outcome(m, t, arith.FromBool(holds), status)
	case onFloats:
		return nil
	}
	if holds, known := compareAddresses(m, p, x, y); known {
		return answer(holds)
	}
	return nil
}
