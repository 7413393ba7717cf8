// Package fold computes operations on constants.
//
// As in LLVM, flags such as nsw are not looked at: where they would make the result poison, the
// wrapped number is as good. Division by zero and shifts past the width give poison.
// Every function returns nil for what does not fold.
package fold

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// Instr is the constant that in gives if it has these operands, a call's callee among them.
// It is nil unless they are all constants.
func Instr(in *ir.Instr, operands []ir.Value) ir.Value {
	if len(operands) == 0 || slices.ContainsFunc(operands, func(v ir.Value) bool { return !ir.IsConstant(v) || isTooWide(v.Type()) }) {
		return nil
	}
	m := in.Module()
	switch {
	case in.Op.IsBinary():
		return Binary(m, in.Op, operands[0], operands[1])
	case in.Op.IsCast():
		return Cast(m, in.Op, operands[0], in.Type())
	}
	switch in.Op {
	case ir.FNeg:
		return negate(m, operands[0])
	case ir.ICmp, ir.FCmp:
		return Compare(m, in.Predicate(), operands[0], operands[1])
	case ir.Select:
		return choose(m, operands[0], operands[1], operands[2])
	case ir.GetElementPtr:
		if !in.ElemType().IsScalable() {
			return bounded(address(m, in.Type(), ir.Expr{Op: in.Op, Flags: in.Flags(), ElemType: in.ElemType()}, operands))
		}
	case ir.ExtractElement, ir.InsertElement, ir.ShuffleVector:
		return bounded(Expr(m, in.Type(), ir.Expr{Op: in.Op}, slices.Clone(operands)...))
	case ir.ExtractValue:
		return extractValue(m, operands[0], in.Indices())
	case ir.InsertValue:
		return bounded(insertValue(m, operands[0], operands[1], in.Indices()))
	case ir.Phi:
		return common(operands)
	case ir.Freeze:
		if isDefinite(operands[0]) {
			return operands[0]
		}
	case ir.Load:
		if !in.Has(ir.Volatile) {
			return Load(m, in.Type(), operands[0])
		}
	case ir.Call:
		if callee := ir.FuncOf(operands[len(operands)-1]); callee != nil && callee.Type() == in.ElemType() && !in.HasFnAttr("strictfp") {
			return intrinsic(m, callee.Intrinsic(), in.Type(), operands[:in.NumArgs()])
		}
	}
	return nil
}

// Expr is what LLVM's parser makes of a constant expression: the few simplifications that need
// no data layout, or else the expression itself. It is never nil, and it keeps operands.
func Expr(m *ir.Module, t *ir.Type, expr ir.Expr, operands ...ir.Value) ir.Value {
	var folded ir.Value
	switch op := expr.Op; {
	case op.IsBinary():
		folded = binary(m, op, operands[0], operands[1])
	case op.IsCast():
		folded = cast(m, op, operands[0], t)
	case op == ir.GetElementPtr:
		return plainAddress(m, t, expr, operands)
	case op == ir.ExtractElement:
		folded = extractElement(m, operands[0], operands[1])
	case op == ir.InsertElement:
		folded = insertElement(m, operands[0], operands[1], operands[2])
	case op == ir.ShuffleVector:
		folded = shuffle(m, t, operands[0], operands[1], operands[2])
	}
	if folded == nil {
		return m.ConstExpr(t, expr, operands...)
	}
	return folded
}

// common is the one constant that a phi's entries have, undef aside.
func common(entries []ir.Value) ir.Value {
	found := entries[0]
	for _, entry := range entries[1:] {
		switch {
		case ir.IsPoison(entry):
		case ir.IsUndef(found):
			found = entry
		case entry != found && !ir.IsUndef(entry):
			return nil
		}
	}
	return found
}

func choose(m *ir.Module, condition, yes, no ir.Value) ir.Value {
	switch {
	case ir.IsZero(condition):
		return no
	case isAllOnes(condition), yes == no:
		return yes
	case ir.IsPoison(condition):
		return m.Poison(yes.Type())
	case ir.IsPoison(yes), ir.IsUndef(yes) && isDefinite(no):
		return no
	case ir.IsPoison(no), ir.IsUndef(no) && isDefinite(yes):
		return yes
	case ir.IsUndef(condition):
		return no
	case condition.Type().IsVector():
		return lanewise(m, yes.Type(), func(lane []ir.Value) ir.Value { return choose(m, lane[0], lane[1], lane[2]) }, condition, yes, no)
	}
	return nil
}

// isDefinite reports whether no part of a constant is, or may turn out to be, undef or poison.
func isDefinite(v ir.Value) bool {
	seen := map[*ir.Const]bool{}
	for pending := []ir.Value{v}; len(pending) > 0; {
		c, ok := pending[len(pending)-1].(*ir.Const)
		pending = pending[:len(pending)-1]
		if !ok || seen[c] {
			continue
		}
		if ir.IsUndef(c) || c.Kind == ir.ExprConst {
			return false
		}
		seen[c], pending = true, append(pending, c.Elems...)
	}
	return true
}

// splatInt is an integer constant, or the one that fills a vector.
func splatInt(v ir.Value) *ir.Const {
	if splat := ir.ConstOf(v, ir.SplatConst); splat != nil {
		v = splat.Elems[0]
	}
	return ir.IntOf(v)
}

func isAllOnes(v ir.Value) bool {
	c := splatInt(v)
	return c != nil && c.Int64() == -1 && c.Signed().IsInt64()
}

func isOne(v ir.Value) bool {
	c := splatInt(v)
	return c != nil && c.Uint64() == 1 && c.Unsigned().IsUint64()
}

// number is v if it is a scalar integer or floating-point constant.
func number(v ir.Value) *ir.Const {
	if c := ir.IntOf(v); c != nil {
		return c
	}
	return ir.ConstOf(v, ir.FloatConst)
}

// expression is v if it is a constant expression with the opcode.
func expression(v ir.Value, op ir.Opcode) *ir.Const {
	if c := ir.ConstOf(v, ir.ExprConst); c != nil && c.Expr.Op == op {
		return c
	}
	return nil
}
