package scalar

// The rules of instcombine for integers.

import (
	"math/bits"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

// number is n in the instruction's type.
func (p pattern) number(n uint64) *ir.Const { return p.m.Int(p.in.Type(), int64(n)) }

// flagged builds an operation that keeps those of the instruction's flags that are in keep.
func (p pattern) flagged(op ir.Opcode, x, y ir.Value, keep ir.Flags) ir.Value {
	in := p.Binary(op, x, y, "")
	in.SetFlags(p.in.Flags() & keep)
	return in
}

// operandWithConstant takes apart "x op c". x is nil if v is anything else.
func operandWithConstant(v ir.Value, op ir.Opcode) (x ir.Value, c *ir.Const) {
	if in := ir.InstrOf(v, op); in != nil && ir.IntOf(in.Operand(1)) != nil {
		return in.Operand(0), ir.IntOf(in.Operand(1))
	}
	return nil, nil
}

func hasOneUse(v ir.Value) bool {
	local, ok := v.(ir.Local)
	return ok && local.NumUses() == 1
}

func (p pattern) withConstant(x ir.Value, c *ir.Const) rewrite {
	op, n := p.in.Op, c.Uint64()
	power, log := bits.OnesCount64(n) == 1, p.number(uint64(bits.TrailingZeros64(n)))
	// The least signed number is its own negative, and is no power of two when signed.
	signed := ir.NSW
	if n == 1<<(c.Type().Bits-1) {
		signed = 0
	}
	if inner, first := operandWithConstant(x, op); inner != nil && op.IsCommutative() {
		return rewrite{p.flagged(op, inner, p.binary(op, first, c, ""), 0), "two operations with constants are one with both"}
	}
	switch {
	case op == ir.Sub:
		return rewrite{p.flagged(ir.Add, x, p.number(-n), signed), "x - c is x + -c, which more rules know"}
	case op == ir.Add && simplify.Inverted(x) != nil:
		return rewrite{p.flagged(ir.Sub, p.number(n-1), simplify.Inverted(x), 0), "~x + c is (c - 1) - x"}
	case op == ir.Mul && simplify.IsInt(c, -1):
		return rewrite{p.flagged(ir.Sub, p.number(0), x, ir.NSW), "x * -1 is 0 - x"}
	case op == ir.Mul && power:
		return rewrite{p.flagged(ir.Shl, x, log, ir.NUW|signed), "multiplying by a power of two is a shift"}
	case op == ir.UDiv && power:
		return rewrite{p.flagged(ir.LShr, x, log, ir.Exact), "unsigned division by a power of two is a shift"}
	case op == ir.URem && power:
		return rewrite{p.flagged(ir.And, x, p.number(n-1), 0), "the unsigned remainder by a power of two is the low bits"}
	case op == ir.SDiv && power && signed != 0 && p.in.Has(ir.Exact):
		return rewrite{p.flagged(ir.AShr, x, log, ir.Exact), "exact division by a power of two is a shift"}
	case op == ir.Xor && simplify.IsInt(c, -1) && hasOneUse(x) && (ir.InstrOf(x, ir.ICmp) != nil || ir.InstrOf(x, ir.FCmp) != nil):
		test := x.(*ir.Instr)
		return rewrite{p.Compare(test.Predicate().Inverse(), test.Operand(0), test.Operand(1), ""), "the opposite of a comparison is a comparison"}
	case semantics.IsShift(op) && n < uint64(c.Type().Bits):
		if r := p.shifts(x, n); r.value != nil {
			return r
		}
	}
	return p.withVariables(x, c)
}

// shifts joins a shift by n to a shift by a constant that made x.
func (p pattern) shifts(x ir.Value, n uint64) rewrite {
	op, facts := p.in.Op, semantics.Anything(x.Type().Bits)
	width := uint64(facts.Bits)
	if inner, first := operandWithConstant(x, op); inner != nil && first.Uint64() < width {
		if total := first.Uint64() + n; total < width || op == ir.AShr {
			return rewrite{p.flagged(op, inner, p.number(min(total, width-1)), 0), "two shifts the same way are one"}
		}
	}
	if inner, first := operandWithConstant(x, ir.Shl); inner != nil && op == ir.LShr && first.Uint64() == n {
		return rewrite{p.flagged(ir.And, inner, p.number(facts.Mask()>>n), 0), "shifting up and back only clears the high bits"}
	}
	if inner, first := operandWithConstant(x, ir.LShr); inner != nil && op == ir.Shl && first.Uint64() == n {
		return rewrite{p.flagged(ir.And, inner, p.number(facts.Mask()<<n), 0), "shifting down and back only clears the low bits"}
	}
	return rewrite{}
}

// multiple takes apart a value that is x times a constant.
func multiple(v ir.Value) (x ir.Value, factor uint64) {
	if x, c := operandWithConstant(v, ir.Mul); x != nil && hasOneUse(v) {
		return x, c.Uint64()
	}
	if x, c := operandWithConstant(v, ir.Shl); x != nil && hasOneUse(v) {
		return x, 1 << c.Uint64()
	}
	return v, 1
}

var unsignedTwins = map[ir.Opcode]ir.Opcode{ir.SDiv: ir.UDiv, ir.SRem: ir.URem, ir.AShr: ir.LShr}

func (p pattern) withVariables(x, y ir.Value) rewrite {
	op := p.in.Op
	base, a := multiple(x)
	other, b := multiple(y)
	switch {
	case x.Type().IsBool() && (op == ir.Add || op == ir.Sub):
		return rewrite{p.flagged(ir.Xor, x, y, 0), "adding single bits is xor"}
	case op == ir.Add && x == y:
		return rewrite{p.flagged(ir.Shl, x, p.number(1), ir.NSW|ir.NUW), "x + x is x << 1"}
	case op == ir.Add && base == other:
		return rewrite{p.flagged(ir.Mul, base, p.number(a+b), 0), "x * a + x * b is x * (a + b)"}
	case op == ir.Sub && base == other:
		return rewrite{p.flagged(ir.Mul, base, p.number(a-b), 0), "x * a - x * b is x * (a - b)"}
	case op == ir.Add && simplify.Negated(y) != nil:
		return rewrite{p.flagged(ir.Sub, x, simplify.Negated(y), 0), "x + -y is x - y"}
	case op == ir.Add && simplify.Negated(x) != nil:
		return rewrite{p.flagged(ir.Sub, y, simplify.Negated(x), 0), "-x + y is y - x"}
	case op == ir.Sub && simplify.Negated(y) != nil:
		return rewrite{p.flagged(ir.Add, x, simplify.Negated(y), 0), "x - -y is x + y"}
	case op == ir.Sub && simplify.IsInt(x, -1):
		return rewrite{p.flagged(ir.Xor, y, x, 0), "-1 - x is ~x"}
	case (op == ir.And || op == ir.Or) && simplify.Inverted(x) != nil && simplify.Inverted(y) != nil && hasOneUse(x) && hasOneUse(y):
		dual := p.flagged(ir.And+ir.Or-op, simplify.Inverted(x), simplify.Inverted(y), 0)
		return rewrite{p.flagged(ir.Xor, dual, p.m.Int(x.Type(), -1), 0), "by De Morgan's law one not does the work of two"}
	case unsignedTwins[op] != ir.Invalid && semantics.FactsOf(x).NonNegative() && (op == ir.AShr || semantics.FactsOf(y).NonNegative()):
		return rewrite{p.flagged(unsignedTwins[op], x, y, ir.Exact), "on numbers that are never negative the unsigned operation does the same"}
	}
	return rewrite{}
}

func (p pattern) comparison(x ir.Value, c *ir.Const) rewrite {
	predicate, t := p.in.Predicate(), x.Type()
	compare := func(predicate ir.Predicate, x, y ir.Value, law string) rewrite {
		return rewrite{p.Compare(predicate, x, y, ""), law}
	}
	// Comparisons with the ends of the range, where a step would wrap, have a known answer.
	if _, known := semantics.Anything(t.Bits).Decide(predicate, semantics.FactsOf(c)); known {
		return rewrite{}
	}
	const strict = "comparisons with a constant are written with < and >"
	switch {
	case predicate == ir.ULE, predicate == ir.SLE:
		return compare(predicate.Inverse().Swapped(), x, p.m.Int(t, c.Int64()+1), strict)
	case predicate == ir.UGE, predicate == ir.SGE:
		return compare(predicate.Inverse().Swapped(), x, p.m.Int(t, c.Int64()-1), strict)
	case predicate == ir.ULT && c.Uint64() == 1:
		return compare(ir.EQ, x, p.m.Zero(t), "only 0 is below 1")
	case predicate == ir.UGT && ir.IsZero(c):
		return compare(ir.NE, x, c, "everything but 0 is above 0")
	case t.IsBool() && simplify.IsEquality(predicate) && (predicate == ir.EQ) == ir.IsZero(c):
		return rewrite{p.flagged(ir.Xor, x, p.m.Bool(true), 0), "c == false is !c"}
	}
	inner, ok := x.(*ir.Instr)
	if !ok {
		return rewrite{}
	}
	if inner.Op == ir.ZExt && !predicate.IsSigned() || inner.Op == ir.SExt {
		narrow := p.cast(ir.Trunc, c, inner.Operand(0).Type(), "")
		if p.cast(inner.Op, narrow, t, "") == c {
			return compare(predicate, inner.Operand(0), narrow, "the constant fits the narrower type, so the extension makes no difference")
		}
	}
	switch {
	case !simplify.IsEquality(predicate):
	case inner.Op == ir.Add && ir.IntOf(inner.Operand(1)) != nil && inner.NumUses() == 1:
		return compare(predicate, inner.Operand(0), p.binary(ir.Sub, c, inner.Operand(1), ""), "x + a == b is x == b - a")
	case inner.Op == ir.Xor && ir.IntOf(inner.Operand(1)) != nil && inner.NumUses() == 1:
		return compare(predicate, inner.Operand(0), p.binary(ir.Xor, c, inner.Operand(1), ""), "x ^ a == b is x == a ^ b")
	case (inner.Op == ir.Sub || inner.Op == ir.Xor) && ir.IsZero(c):
		return compare(predicate, inner.Operand(0), inner.Operand(1), "a difference is 0 just when its operands are equal")
	}
	return rewrite{}
}

func (p pattern) resize(x ir.Value, to *ir.Type) rewrite {
	op := p.in.Op
	if inner, ok := x.(*ir.Instr); ok && (inner.Op == ir.Trunc || inner.Op == ir.ZExt || inner.Op == ir.SExt) {
		const law = "two casts in a row do the work of one"
		switch source := inner.Operand(0); {
		case op == ir.Trunc && source.Type().Scalar().Bits >= to.Scalar().Bits:
			return rewrite{p.cast(ir.Trunc, source, to, ""), law}
		case inner.Op != ir.Trunc && (op != ir.ZExt || inner.Op == ir.ZExt):
			return rewrite{p.cast(inner.Op, source, to, ""), law}
		case op == ir.ZExt && inner.Op == ir.Trunc && source.Type() == to && semantics.HasFacts(to):
			return rewrite{p.flagged(ir.And, source, p.number(semantics.Anything(x.Type().Bits).Mask()), 0), "cutting a number and filling it with zeros only clears its high bits"}
		}
	}
	if op == ir.SExt && semantics.FactsOf(x).NonNegative() {
		extension := p.Cast(ir.ZExt, x, to, "")
		extension.SetFlags(ir.NNeg)
		return rewrite{extension, "its operand is never negative, so the new bits are zeros"}
	}
	return rewrite{}
}

var extremes = map[ir.Predicate]string{
	ir.SGT: "llvm.smax", ir.SGE: "llvm.smax", ir.SLT: "llvm.smin", ir.SLE: "llvm.smin",
	ir.UGT: "llvm.umax", ir.UGE: "llvm.umax", ir.ULT: "llvm.umin", ir.ULE: "llvm.umin",
}

func (p pattern) choice(condition, yes, no ir.Value) rewrite {
	t := p.in.Type()
	if inverted := simplify.Inverted(condition); inverted != nil && !t.IsBool() {
		swapped := p.Select(inverted, no, yes, "")
		swapped.SetFlags(p.in.Flags())
		return rewrite{swapped, "!c ? x : y is c ? y : x"}
	}
	switch {
	case !t.IsInt():
		return rewrite{}
	case ir.IsZero(no) && simplify.IsInt(yes, 1):
		return rewrite{p.cast(ir.ZExt, condition, t, ""), "c ? 1 : 0 is c, widened"}
	case ir.IsZero(no) && simplify.IsInt(yes, -1):
		return rewrite{p.cast(ir.SExt, condition, t, ""), "c ? -1 : 0 is c, widened with its sign"}
	case ir.IsZero(yes) && simplify.IsInt(no, 1):
		return rewrite{p.cast(ir.ZExt, p.flagged(ir.Xor, condition, p.m.Bool(true), 0), t, ""), "c ? 0 : 1 is !c, widened"}
	}
	if test := ir.InstrOf(condition, ir.ICmp); test != nil && simplify.Partner(test, ir.ICmp, yes) == no {
		predicate := test.Predicate()
		if test.Operand(0) != yes {
			predicate = predicate.Swapped()
		}
		if name := extremes[predicate]; name != "" {
			return rewrite{p.CallIntrinsic(name, t, "", yes, no), "it chooses the greater or the lesser of two numbers"}
		}
	}
	return rewrite{}
}
