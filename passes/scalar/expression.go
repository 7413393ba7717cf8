package scalar

// A key for what an instruction computes, which early-cse and gvn share.

import (
	"math"

	"github.com/passlens/passlens/ir"
)

// isPure reports whether in's result depends only on its operands, so that two alike give the same.
func isPure(in *ir.Instr) bool {
	switch in.Op {
	case ir.FNeg, ir.ICmp, ir.FCmp, ir.Select, ir.GetElementPtr, ir.Freeze,
		ir.ExtractElement, ir.InsertElement, ir.ShuffleVector, ir.ExtractValue, ir.InsertValue:
		return true
	case ir.Call:
		return isReadingCall(in) && !in.MayRead()
	}
	return in.Op.IsBinary() || in.Op.IsCast()
}

// isReadingCall reports whether in is a call whose result depends only on its arguments and on memory.
// In a coroutine it may also depend on the thread, which a suspend can change.
func isReadingCall(in *ir.Instr) bool {
	return in.Op == ir.Call && !in.MayWrite() && !in.Type().IsVoid() && in.Type().Kind != ir.TokenKind &&
		!in.Has(ir.MustTail) && !in.HasFnAttr("convergent") && !in.HasFnAttr("nomerge") && !in.HasFnAttr("strictfp") &&
		len(in.CallInfo().Bundles) == 0 && (!in.Func().HasAttr("presplitcoroutine") || in.HasFnAttr("speculatable") && in.Intrinsic() != "llvm.threadlocal.address")
}

// expression is equal for instructions that compute the same, flags and attributes aside.
type expression struct {
	op        ir.Opcode
	predicate ir.Predicate
	typ, elem *ir.Type
	operands  [3]ir.Value
	// rest numbers any further operands and indices.
	rest int
}

// listNumbers gives each list of values a number, one element at a time.
type listNumbers map[listLink]int

type listLink struct {
	prefix int
	last   ir.Value
}

func (numbers listNumbers) extend(prefix int, v ir.Value) int {
	link := listLink{prefix, v}
	if numbers[link] == 0 {
		numbers[link] = len(numbers) + 1
	}
	return numbers[link]
}

// expression is the key of in with these operands.
func (numbers listNumbers) expression(in *ir.Instr, operands []ir.Value) expression {
	e := expression{op: in.Op, predicate: in.Predicate(), typ: in.Type(), elem: in.ElemType()}
	for _, v := range operands[copy(e.operands[:], operands):] {
		e.rest = numbers.extend(e.rest, v)
	}
	for _, index := range in.Indices() {
		e.rest = numbers.extend(e.rest, in.Module().Int(in.Module().IntType(32), int64(index)))
	}
	compares := in.Op == ir.ICmp || in.Op == ir.FCmp
	if (compares || in.Op.IsCommutative()) && age(e.operands[0]) < age(e.operands[1]) {
		e.operands[0], e.operands[1] = e.operands[1], e.operands[0]
		if compares {
			e.predicate = e.predicate.Swapped()
		}
	}
	return e
}

// age orders values: constants are the oldest, then parameters, then instructions as they were made.
func age(v ir.Value) int {
	if local, ok := v.(ir.Local); ok {
		return local.ID()
	}
	return math.MinInt
}

// canStandFor reports whether, of two instructions with one expression, the first may replace the second.
func canStandFor(a, b *ir.Instr) bool { return a.Op != ir.Call || a.SameOperation(b) }
