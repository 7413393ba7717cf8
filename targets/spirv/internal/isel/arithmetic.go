package isel

// Operations with no effects. A bool is no number in SPIR-V, and has instructions of its own.
// An integer of a width that SPIR-V lacks is held in the next wider, with zeros in the spare bits.

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// operation is an instruction or a constant expression.
type operation struct {
	op       ir.Opcode
	t, elem  *ir.Type
	operands []ir.Value
	flags    ir.Flags
	// in is nil for a constant expression.
	in *ir.Instr
}

func (s *selector) operate(o operation) value {
	switch {
	case o.op.IsBinary():
		return s.binary(o)
	case o.op.IsCast():
		return s.cast(o.op, s.operand(o.operands[0]), o.operands[0].Type(), o.t)
	case o.op == ir.GetElementPtr:
		return s.accessChain(o)
	case o.op == ir.ExtractElement || o.op == ir.InsertElement:
		return s.lane(o)
	case o.op == ir.ShuffleVector:
		return s.shuffle(o)
	case o.in == nil:
	case o.op == ir.ICmp || o.op == ir.FCmp:
		return s.compare(o.in)
	case o.op == ir.ExtractValue || o.op == ir.InsertValue:
		return s.aggregate(o.in)
	case o.op == ir.FNeg:
		return s.apply(grammar.OpFNegate, o.t, s.operand(o.operands[0]))
	case o.op == ir.Freeze && ir.IsUndef(o.operands[0]):
		return s.copyOf(s.constant(s.m.Zero(o.t), s.pointees.Of(o.in)))
	case o.op == ir.Freeze:
		return s.copyOf(s.operand(o.operands[0]))
	case o.op == ir.Select:
		t := s.pointees.Of(o.in)
		if types.Opaque(t) != "" || t.Opaque {
			s.unsupported("select of %.80v", t)
		}
		return s.apply(grammar.OpSelect, t, s.operand(o.operands[0]), s.operandAs(o.operands[1], t), s.operandAs(o.operands[2], t))
	}
	s.unsupported("instruction '%v' in SPIR-V", o.op)
	return value{}
}

var binaryOps = [...]struct{ numbers, bools grammar.Op }{
	ir.Add: {grammar.OpIAdd, grammar.OpLogicalNotEqual}, ir.Sub: {grammar.OpISub, grammar.OpLogicalNotEqual},
	ir.Mul: {grammar.OpIMul, grammar.OpLogicalAnd}, ir.And: {grammar.OpBitwiseAnd, grammar.OpLogicalAnd},
	ir.Or: {grammar.OpBitwiseOr, grammar.OpLogicalOr}, ir.Xor: {grammar.OpBitwiseXor, grammar.OpLogicalNotEqual},
	ir.UDiv: {numbers: grammar.OpUDiv}, ir.SDiv: {numbers: grammar.OpSDiv},
	ir.URem: {numbers: grammar.OpUMod}, ir.SRem: {numbers: grammar.OpSRem},
	ir.Shl: {numbers: grammar.OpShiftLeftLogical}, ir.LShr: {numbers: grammar.OpShiftRightLogical},
	ir.AShr: {numbers: grammar.OpShiftRightArithmetic},
	ir.FAdd: {numbers: grammar.OpFAdd}, ir.FSub: {numbers: grammar.OpFSub}, ir.FMul: {numbers: grammar.OpFMul},
	ir.FDiv: {numbers: grammar.OpFDiv}, ir.FRem: {numbers: grammar.OpFRem},
}

func (s *selector) binary(o operation) value {
	x, y, ops := s.operand(o.operands[0]), s.operand(o.operands[1]), binaryOps[o.op]
	switch {
	case !o.t.Scalar().IsBool():
	case ops.bools != grammar.OpNop:
		return s.apply(ops.bools, o.t, x, y)
	case o.op == ir.URem || o.op == ir.SRem: // the only divisor is 1, and the only shift is by 0
		return s.copyOf(s.integer(o.t, 0))
	default:
		return s.copyOf(x)
	}
	switch o.op {
	case ir.SDiv, ir.SRem:
		x, y = s.number(x, true), s.number(y, true)
	case ir.AShr:
		x = s.number(x, true)
	case ir.And, ir.Or, ir.Xor, ir.LShr, ir.UDiv, ir.URem:
		return s.apply(ops.numbers, o.t, x, y)
	}
	return s.trim(s.apply(ops.numbers, o.t, x, y))
}

// holder is the IR type that is as wide as the SPIR-V integers which hold those of t.
func (s *selector) holder(t *ir.Type) *ir.Type {
	return s.m.ShapedLike(t, s.m.IntType(types.Width(t.Scalar().Bits)))
}

// trim clears the spare bits of a widened integer, and leaves any other value as it is.
func (s *selector) trim(v value) value {
	if !types.IsWidened(v.t) {
		return v
	}
	operation := s.last
	v = s.apply(grammar.OpBitwiseAnd, v.t, v, s.integer(v.t, -1))
	if !s.folding {
		s.explain(s.last, ".widened", passes.Line("line", s.cause), passes.Code("type", v.t.Scalar().String()), passes.Code("holder", s.holder(v.t.Scalar()).String()))
	}
	s.last = operation
	return v
}

// number is an integer whose every bit counts: a bool becomes an i32, and the spare bits of a widened one copy its sign if it is signed.
func (s *selector) number(v value, signed bool) value {
	switch {
	case v.t.Scalar().IsBool():
		return s.fromBool(v, s.m.ShapedLike(v.t, s.m.IntType(32)), signed)
	case !types.IsWidened(v.t):
		return v
	}
	t := s.holder(v.t)
	if !signed {
		return value{v.Operand, t, v.kind}
	}
	spare := s.integer(t, int64(t.Scalar().Bits-v.t.Scalar().Bits))
	return s.apply(grammar.OpShiftRightArithmetic, t, s.apply(grammar.OpShiftLeftLogical, t, v, spare), spare)
}

// fromBool is 0 or 1, or if signed 0 or -1, as integers or floats.
func (s *selector) fromBool(v value, t *ir.Type, signed bool) value {
	one := int64(1)
	if signed {
		one = -1
	}
	var yes ir.Value
	if s.typeID(t); t.Scalar().IsInt() {
		yes = s.m.Int(t, one)
	} else if yes, _ = s.m.Float(t.Scalar(), float64(one)); t.IsVector() {
		yes = s.m.Splat(t, yes)
	}
	return s.apply(grammar.OpSelect, t, v, s.constant(yes, t), s.constant(s.m.Zero(t), t))
}

// resize converts an integer that number gave to any other.
func (s *selector) resize(v value, t *ir.Type, signed bool) value {
	op := grammar.OpUConvert
	if signed {
		op = grammar.OpSConvert
	}
	switch {
	case t.Scalar().IsBool():
		return s.apply(grammar.OpINotEqual, t, s.apply(grammar.OpBitwiseAnd, v.t, v, s.integer(v.t, 1)), s.integer(v.t, 0))
	case s.typeID(v.t) == s.typeID(t):
		return s.copyOf(value{v.Operand, t, v.kind})
	}
	return s.apply(op, t, v)
}

// toInteger makes a conversion whose result may be narrower than SPIR-V's integers.
func (s *selector) toInteger(op grammar.Op, v value, t *ir.Type) value {
	if t.Scalar().IsBool() {
		return s.resize(s.apply(op, s.m.ShapedLike(t, s.m.IntType(32)), v), t, false)
	}
	return s.trim(s.apply(op, t, v))
}

func (s *selector) cast(op ir.Opcode, v value, from, t *ir.Type) value {
	signed := op == ir.SExt || op == ir.SIToFP
	if from.Scalar().IsBool() && op != ir.IntToPtr && op != ir.BitCast {
		return s.fromBool(v, t, signed)
	}
	switch op {
	case ir.ZExt:
		return s.resize(s.number(v, false), t, false)
	case ir.Trunc, ir.SExt:
		return s.trim(s.resize(s.number(v, signed), t, signed))
	case ir.SIToFP:
		return s.apply(grammar.OpConvertSToF, t, s.number(v, true))
	case ir.UIToFP:
		return s.apply(grammar.OpConvertUToF, t, v)
	case ir.FPToSI:
		return s.toInteger(grammar.OpConvertFToS, v, t)
	case ir.FPToUI:
		return s.toInteger(grammar.OpConvertFToU, v, t)
	case ir.PtrToInt, ir.PtrToAddr:
		return s.toInteger(grammar.OpConvertPtrToU, v, t)
	case ir.FPTrunc, ir.FPExt:
		return s.apply(grammar.OpFConvert, t, v)
	case ir.IntToPtr:
		if in, ok := s.cause.(*ir.Instr); ok && in.Op == ir.IntToPtr && in.Type() == t {
			t = s.pointees.Of(in)
		}
		return s.apply(grammar.OpConvertUToPtr, t, s.number(v, false))
	case ir.AddrSpaceCast:
		return s.changeSpace(v, t)
	}
	isOdd := func(t *ir.Type) bool { return t.Scalar().IsBool() || types.IsWidened(t) }
	switch {
	case t.IsPtr() || s.typeID(from) == s.typeID(t) && from.Scalar() == t.Scalar():
		return s.copyOf(v)
	case isOdd(from) || isOdd(t):
		s.unsupported("bitcast from %v to %v: SPIR-V has no integers of that width", from, t)
	}
	return s.apply(grammar.OpBitcast, t, v)
}

var comparisons = [...]grammar.Op{
	ir.FloatOEQ: grammar.OpFOrdEqual, ir.FloatONE: grammar.OpFOrdNotEqual, ir.FloatORD: grammar.OpOrdered,
	ir.FloatOGT: grammar.OpFOrdGreaterThan, ir.FloatOGE: grammar.OpFOrdGreaterThanEqual,
	ir.FloatOLT: grammar.OpFOrdLessThan, ir.FloatOLE: grammar.OpFOrdLessThanEqual,
	ir.FloatUEQ: grammar.OpFUnordEqual, ir.FloatUNE: grammar.OpFUnordNotEqual, ir.FloatUNO: grammar.OpUnordered,
	ir.FloatUGT: grammar.OpFUnordGreaterThan, ir.FloatUGE: grammar.OpFUnordGreaterThanEqual,
	ir.FloatULT: grammar.OpFUnordLessThan, ir.FloatULE: grammar.OpFUnordLessThanEqual,
	ir.EQ: grammar.OpIEqual, ir.NE: grammar.OpINotEqual,
	ir.UGT: grammar.OpUGreaterThan, ir.UGE: grammar.OpUGreaterThanEqual, ir.ULT: grammar.OpULessThan, ir.ULE: grammar.OpULessThanEqual,
	ir.SGT: grammar.OpSGreaterThan, ir.SGE: grammar.OpSGreaterThanEqual, ir.SLT: grammar.OpSLessThan, ir.SLE: grammar.OpSLessThanEqual,
}

func (s *selector) compare(in *ir.Instr) value {
	p, t, left, right := in.Predicate(), in.Type(), in.Operand(0), in.Operand(1)
	if p == ir.FloatFalse || p == ir.FloatTrue {
		return s.copyOf(s.integer(t, int64(p&1)))
	}
	// The opcode for "not equal" follows that for "equal".
	isEquality, negation := p == ir.EQ || p == ir.NE, grammar.Op(p-ir.EQ)
	if left.Type().IsPtr() {
		if ir.IsConstant(left) && isEquality {
			left, right = right, left
		}
		x := s.operand(left)
		if isEquality {
			return s.apply(grammar.OpPtrEqual+negation, t, x, s.operandAs(right, x.t))
		}
		size, y := s.m.IntType(types.SizeBits(s.m)), s.operandLike(right, x)
		return s.apply(comparisons[p], t, s.apply(grammar.OpConvertPtrToU, size, x), s.apply(grammar.OpConvertPtrToU, size, y))
	}
	x, y := s.operand(left), s.operand(right)
	if left.Type().Scalar().IsBool() && isEquality {
		return s.apply(grammar.OpLogicalEqual+negation, t, x, y)
	}
	return s.apply(comparisons[p], t, s.number(x, p.IsSigned()), s.number(y, p.IsSigned()))
}

// operandLike is v as it is, but null and undef take the type of another pointer.
func (s *selector) operandLike(v ir.Value, other value) value {
	if ir.IsZero(v) || ir.IsUndef(v) {
		return s.constant(v, other.t)
	}
	return s.operand(v)
}
