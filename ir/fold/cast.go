package fold

import (
	"math/big"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// Cast converts a constant to type to.
func Cast(m *ir.Module, op ir.Opcode, v ir.Value, to *ir.Type) ir.Value {
	switch from := v.Type(); {
	case isTooWide(to):
		return nil
	case op == ir.PtrToInt && to.IsInt():
		if base, offset := split(m, v); ir.IsZero(base) {
			return resize(m, m.Int(m.IntType(m.DataLayout.IndexBits(from)), offset), to)
		}
		if inner := expression(v, ir.IntToPtr); inner != nil && ir.IntOf(inner.Elems[0]) != nil {
			return resize(m, resize(m, ir.IntOf(inner.Elems[0]), m.IntType(int(m.DataLayout.Bits(from)))), to)
		}
	case op == ir.IntToPtr:
		if pointer := wholePointer(m, v); pointer != nil && pointer.Type() == to {
			return pointer
		}
	case op == ir.BitCast && from != to && !ir.IsUndef(v):
		if bits := pack(m, v); bits != nil {
			return unpack(m, to, bits)
		}
	}
	return bounded(castOrExpr(m, op, v, to))
}

// wholePointer is the pointer that v is a ptrtoint of, if the cast loses nothing.
func wholePointer(m *ir.Module, v ir.Value) ir.Value {
	if c := expression(v, ir.PtrToInt); c != nil && m.DataLayout.Bits(c.Type()) >= m.DataLayout.Bits(c.Elems[0].Type()) {
		return c.Elems[0]
	}
	return nil
}

func resize(m *ir.Module, c *ir.Const, to *ir.Type) *ir.Const { return m.BigInt(to, c.Unsigned()) }

func castOrExpr(m *ir.Module, op ir.Opcode, v ir.Value, to *ir.Type) ir.Value {
	if op.InConstants() {
		return Expr(m, to, ir.Expr{Op: op}, v)
	}
	return cast(m, op, v, to)
}

func cast(m *ir.Module, op ir.Opcode, v ir.Value, to *ir.Type) ir.Value {
	from := v.Type()
	switch {
	case from == to:
		return v
	case ir.IsPoison(v):
		return m.Poison(to)
	case ir.IsUndef(v) && (op == ir.ZExt || op == ir.SExt || op == ir.UIToFP || op == ir.SIToFP):
		return m.Zero(to)
	case ir.IsUndef(v):
		return m.Undef(to)
	case ir.IsZero(v) && op != ir.AddrSpaceCast && to.Kind != ir.X86AMXKind:
		return m.Zero(to)
	case ir.ConstOf(v, ir.ExprConst) != nil:
		return castOfCast(m, op, v.(*ir.Const), to)
	case from.IsVector() && from.SameShape(to):
		return lanewise(m, to, func(lane []ir.Value) ir.Value { return castOrExpr(m, op, lane[0], to.Elem) }, v)
	case op == ir.BitCast && isAllOnes(v) && (to.Scalar().IsInt() || to.Scalar().IsFloat()):
		ones := arith.FromInt(-1, to.Scalar().Bits).Const(m, to.Scalar())
		if to.IsVector() {
			return m.Splat(to, ones)
		}
		return ones
	case number(v) != nil && to.IsVector():
		return castOrExpr(m, op, m.Splat(m.VectorType(1, from, false), v), to)
	case number(v) != nil && (to.IsInt() || to.IsFloat()) && from.Kind != ir.PPCFP128Kind && to.Kind != ir.PPCFP128Kind:
		result, status := arith.Cast(op, 0, from, to, arith.FromConst(number(v)))
		return outcome(m, to, result, status)
	}
	return nil
}

// castOfCast joins two casts where one does the work of both on any target.
func castOfCast(m *ir.Module, op ir.Opcode, inner *ir.Const, to *ir.Type) ir.Value {
	switch first := inner.Expr.Op; {
	case first == op && (op == ir.Trunc || op == ir.BitCast || op == ir.AddrSpaceCast), first == ir.PtrToInt && op == ir.Trunc:
		return castOrExpr(m, first, inner.Elems[0], to)
	}
	return nil
}

// laneShift is where lane i of a vector lies in the integer that it is bitcast to.
func laneShift(m *ir.Module, t *ir.Type, i uint64) uint {
	if m.DataLayout.BigEndian {
		i = t.Len - 1 - i
	}
	return uint(i) * uint(t.Elem.Bits)
}

// isPlainBits holds for numbers and for short vectors of them.
func isPlainBits(t *ir.Type) bool {
	scalar := t.Scalar()
	return (scalar.IsInt() || scalar.IsFloat() && scalar.Kind != ir.PPCFP128Kind) && !t.Scalable && t.Len*uint64(scalar.Bits) <= mostLanes
}

// pack gives the bits of a number or a vector of numbers. An undefined lane is 0.
func pack(m *ir.Module, v ir.Value) *big.Int {
	t := v.Type()
	switch {
	case !isPlainBits(t), ir.ConstOf(v, ir.ExprConst) != nil:
		return nil
	case ir.IsUndef(v):
		return new(big.Int)
	case !t.IsVector():
		return arith.FromConst(number(v)).Unsigned()
	}
	bits := new(big.Int)
	for i := range t.Len {
		lane := pack(m, member(m, v, i))
		if lane == nil {
			return nil
		}
		bits.Or(bits, new(big.Int).Lsh(lane, laneShift(m, t, i)))
	}
	return bits
}

func unpack(m *ir.Module, t *ir.Type, bits *big.Int) ir.Value {
	switch {
	case !isPlainBits(t):
		return nil
	case t.IsVector():
		return build(m, t, func(i uint64) ir.Value { return unpack(m, t.Elem, new(big.Int).Rsh(bits, laneShift(m, t, i))) })
	}
	return arith.FromBig(bits, t.Bits).Const(m, t)
}
