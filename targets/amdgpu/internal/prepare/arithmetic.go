package prepare

import (
	"math/bits"
	"strings"

	"github.com/passlens/passlens/ir"
)

// longestVector bounds the vectors that are taken apart here. Instruction selection refuses longer ones.
const longestVector = 256

// division spells out a division by a power of two, or one of more than 32 bits. Otherwise it returns nil.
func (w *rewriter) division() (result ir.Value, loops bool) {
	x, y, t := w.in.Operand(0), w.in.Operand(1), w.in.Type()
	width := t.Scalar().Bits
	if width > 64 || t.Scalable || t.Len > longestVector {
		return nil, false
	}
	if c := ir.IntOf(y); c != nil && c.Int64() > 1 && bits.OnesCount64(c.Uint64()) == 1 {
		return w.divideByPower(x, int64(bits.TrailingZeros64(c.Uint64()))), false
	}
	switch {
	case width <= 32:
		return nil, false
	case !t.IsVector():
		return w.longDivision(x, y), true
	}
	result = w.m.Poison(t)
	for i := range t.Len {
		element := w.longDivision(w.element(x, i), w.element(y, i))
		result = w.Instr(ir.InsertElement, t, "", result, element, w.index(i))
	}
	return result, true
}

func (w *rewriter) divideByPower(x ir.Value, power int64) ir.Value {
	switch w.in.Op {
	case ir.UDiv:
		return w.opInt(ir.LShr, x, power)
	case ir.URem:
		return w.opInt(ir.And, x, 1<<power-1)
	}
	width := int64(x.Type().Bits)
	rounded := w.op(ir.Add, x, w.opInt(ir.LShr, w.opInt(ir.AShr, x, width-1), width-power))
	if w.in.Op == ir.SDiv {
		return w.opInt(ir.AShr, rounded, power)
	}
	return w.op(ir.Sub, x, w.opInt(ir.And, rounded, -1<<power))
}

// longDivision finds one bit of the quotient in each of 64 turns, shifting it in as the dividend is shifted out.
func (w *rewriter) longDivision(x, y ir.Value) ir.Value {
	op, i32, i64 := w.in.Op, w.m.IntType(32), w.m.IntType(64)
	negateIf := func(sign, v ir.Value) ir.Value { return w.op(ir.Sub, w.op(ir.Xor, v, sign), sign) }
	var signX, signY, quotient, remainder ir.Value
	if op == ir.SDiv || op == ir.SRem {
		x, y = w.resize(ir.SExt, x, 64), w.resize(ir.SExt, y, 64)
		signX, signY = w.opInt(ir.AShr, x, 63), w.opInt(ir.AShr, y, 63)
		x, y = negateIf(signX, x), negateIf(signY, y)
	}
	x, y = w.resize(ir.ZExt, x, 64), w.resize(ir.ZExt, y, 64)
	w.loop("divide", func(head, loop *ir.Block) ir.Value {
		turn, q, r := w.Phi(i32, "turn"), w.Phi(i64, "quotient"), w.Phi(i64, "remainder")
		wider := w.op(ir.Or, w.opInt(ir.Shl, r, 1), w.opInt(ir.LShr, q, 63))
		fits := w.Compare(ir.UGE, wider, y, "")
		remainder = w.Select(fits, w.op(ir.Sub, wider, y), wider, "")
		quotient = w.op(ir.Or, w.opInt(ir.Shl, q, 1), w.resize(ir.ZExt, fits, 64))
		next := w.opInt(ir.Add, turn, 1)
		turn.AddIncoming(w.m.Int(i32, 0), head)
		turn.AddIncoming(next, loop)
		q.AddIncoming(x, head)
		q.AddIncoming(quotient, loop)
		r.AddIncoming(w.m.Int(i64, 0), head)
		r.AddIncoming(remainder, loop)
		return w.Compare(ir.EQ, next, w.m.Int(i32, 64), "")
	})
	result := quotient
	switch op {
	case ir.URem:
		result = remainder
	case ir.SRem:
		result = negateIf(signX, remainder)
	case ir.SDiv:
		result = negateIf(w.op(ir.Xor, signX, signY), quotient)
	}
	return w.resize(ir.Trunc, result, w.in.Type().Scalar().Bits)
}

// intrinsic spells out a call of an arithmetic intrinsic, or returns nil.
func (w *rewriter) intrinsic() ir.Value {
	name := strings.TrimPrefix(w.in.Intrinsic(), "llvm.")
	if name == "" || w.in.NumArgs() == 0 {
		return nil
	}
	x, y := w.in.Operand(0), w.in.Operand(min(1, w.in.NumArgs()-1))
	t := x.Type()
	width := int64(t.Scalar().Bits)
	if operation, ok := strings.CutPrefix(name, "vector.reduce."); ok {
		return w.reduce(operation, y)
	}
	if width > 64 || t.Scalable {
		return nil
	} else if t.Scalar().IsFloat() {
		return w.floatIntrinsic(name, x, y)
	}
	switch name {
	case "ptrmask":
		return w.Cast(ir.IntToPtr, w.op(ir.And, w.Cast(ir.PtrToInt, x, y.Type(), ""), y), t, "")
	case "abs":
		return w.Select(w.isNegative(x), w.op(ir.Sub, w.m.Int(t, 0), x), x, "")
	case "fshl", "fshr":
		count := w.opInt(ir.URem, w.in.Operand(2), width)
		rest := w.op(ir.Sub, w.m.Int(t, width-1), count)
		if name == "fshl" {
			return w.op(ir.Or, w.op(ir.Shl, x, count), w.op(ir.LShr, w.opInt(ir.LShr, y, 1), rest))
		}
		return w.op(ir.Or, w.op(ir.Shl, w.opInt(ir.Shl, x, 1), rest), w.op(ir.LShr, y, count))
	case "bswap":
		result := w.opInt(ir.LShr, x, width-8)
		for at := int64(8); at < width; at += 8 {
			result = w.op(ir.Or, result, w.opInt(ir.Shl, w.opInt(ir.And, w.opInt(ir.LShr, x, width-8-at), 0xff), at))
		}
		return result
	case "scmp", "ucmp":
		less := map[bool]ir.Predicate{true: ir.SLT, false: ir.ULT}[name == "scmp"]
		result := w.in.Type()
		return w.choose(less, x, y, w.m.Int(result, -1), w.Cast(ir.ZExt, w.Compare(ir.NE, x, y, ""), result, ""))
	case "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat":
		result, overflow := w.checked(name[:4], x, y)
		bound := ir.Value(w.m.Int(t, 0))
		if name == "uadd.sat" {
			bound = w.m.Int(t, -1)
		} else if name[0] == 's' {
			bound = w.opInt(ir.Xor, w.opInt(ir.AShr, result, width-1), -1<<(width-1))
		}
		return w.Select(overflow, bound, result, "")
	}
	if operation, ok := strings.CutSuffix(name, ".with.overflow"); ok && (operation[1:] != "mul" || width <= 32) {
		result, overflow := w.checked(operation, x, y)
		return w.InsertValue(w.InsertValue(w.m.Poison(w.in.Type()), result, "", 0), overflow, "", 1)
	}
	return nil
}

// checked does an operation such as "sadd", and says whether it overflows.
func (w *rewriter) checked(operation string, x, y ir.Value) (result, overflow ir.Value) {
	switch operation {
	case "uadd":
		result = w.op(ir.Add, x, y)
		return result, w.Compare(ir.ULT, result, x, "")
	case "usub":
		return w.op(ir.Sub, x, y), w.Compare(ir.ULT, x, y, "")
	case "sadd":
		result = w.op(ir.Add, x, y)
		return result, w.op(ir.Xor, w.Compare(ir.SLT, result, x, ""), w.isNegative(y))
	case "ssub":
		result = w.op(ir.Sub, x, y)
		return result, w.op(ir.Xor, w.Compare(ir.SGT, result, x, ""), w.isNegative(y))
	}
	extend := ir.ZExt
	if operation == "smul" {
		extend = ir.SExt
	}
	wide := w.op(ir.Mul, w.resize(extend, x, 64), w.resize(extend, y, 64))
	result = w.resize(ir.Trunc, wide, x.Type().Scalar().Bits)
	return result, w.Compare(ir.NE, wide, w.resize(extend, result, 64), "")
}

func (w *rewriter) reduce(operation string, vector ir.Value) (result ir.Value) {
	combine := w.combiner(operation)
	if t := vector.Type(); combine == nil || t.Scalable || t.Len > longestVector {
		return nil
	}
	if w.in.NumArgs() == 2 {
		result = w.in.Operand(0)
	}
	for i := range vector.Type().Len {
		if element := w.element(vector, i); result == nil {
			result = element
		} else {
			result = combine(result, element)
		}
	}
	return result
}

// combiner builds an operation that a reduction or an atomicrmw names, or is nil.
func (w *rewriter) combiner(operation string) func(x, y ir.Value) ir.Value {
	for _, op := range ir.Opcodes() {
		if op.IsBinary() && op.String() == operation {
			return func(x, y ir.Value) ir.Value { return w.op(op, x, y) }
		}
	}
	switch operation {
	case "nand":
		return func(x, y ir.Value) ir.Value { return w.opInt(ir.Xor, w.op(ir.And, x, y), -1) }
	case "fmin", "fmax":
		operation = operation[1:] + "num"
	case "smin", "smax", "umin", "umax":
	default:
		return nil
	}
	return func(x, y ir.Value) ir.Value { return w.CallIntrinsic("llvm."+operation, x.Type(), "", x, y) }
}
