// Package simplify finds a value that exists already and that an instruction can be replaced with.
// It changes nothing and makes no instructions, like LLVM's InstructionSimplify, of whose rules it
// has the common ones.
package simplify

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// Result is a replacement and the reason for it. Value is nil if none was found.
type Result struct {
	Value ir.Value
	// Law completes "because ...", as in "x + 0 is x".
	Law string
}

// lookahead bounds how often rules may try other rules on parts of an expression.
const lookahead = 2

const (
	constantLaw = "its operands are constants"
	poisonLaw   = "an operation on poison gives poison"
)

type simplifier struct {
	m   *ir.Module
	f   *ir.Func
	dom *ir.DomTree
}

// Instr simplifies an instruction. dom may be nil, which finds less.
func Instr(in *ir.Instr, dom *ir.DomTree) Result {
	if in.Type().IsVoid() || in.Has(ir.MustTail) {
		return Result{}
	}
	s := simplifier{in.Module(), in.Func(), dom}
	var result Result
	if in.Op == ir.Phi {
		result = Result{semantics.PhiValue(in, dom), "no edge brings any other value"}
	} else if result = s.operation(in, in.Operands()); result.Value == nil {
		result = s.byFacts(in)
	}
	// Only unreachable code can be its own answer.
	if result.Value == in {
		return Result{}
	}
	return result
}

// With simplifies an instruction that is no phi as if it had other operands.
func With(in *ir.Instr, operands []ir.Value) Result {
	return simplifier{m: in.Module(), f: in.Func()}.operation(in, operands)
}

func (s simplifier) operation(in *ir.Instr, operands []ir.Value) Result {
	if len(operands) > 0 && !in.Type().IsVoid() && !in.Op.IsTerminator() && !in.Op.IsEHPad() && !in.Has(ir.Volatile|ir.MustTail) &&
		!slices.ContainsFunc(operands, func(v ir.Value) bool { return !ir.IsConstant(v) }) {
		if c := fold.Instr(in, operands); c != nil && in.Op == ir.Load {
			return Result{c, "it reads a constant"}
		} else if c != nil {
			return Result{c, constantLaw}
		}
	}
	switch {
	case in.Op.IsBinary():
		return s.binary(in.Op, in.Flags(), operands[0], operands[1], lookahead)
	case in.Op.IsCast():
		return s.cast(in.Op, operands[0], in.Type())
	}
	switch in.Op {
	case ir.ICmp, ir.FCmp:
		return s.compare(in.Predicate(), operands[0], operands[1], lookahead)
	case ir.Select:
		return s.choice(operands[0], operands[1], operands[2])
	case ir.GetElementPtr:
		return s.address(in, operands)
	case ir.ExtractValue:
		return extractValue(operands[0], in.Indices())
	case ir.InsertValue:
		return insertValue(operands[0], operands[1], in.Indices())
	case ir.ExtractElement:
		return extractElement(operands[0], operands[1])
	case ir.FNeg:
		if inner := ir.InstrOf(operands[0], ir.FNeg); inner != nil {
			return Result{inner.Operand(0), "-(-x) is x"}
		}
	case ir.Freeze:
		if semantics.WellDefined(operands[0], in, s.dom) {
			return Result{operands[0], "what it freezes is never undef or poison"}
		}
	case ir.Call:
		return s.intrinsic(in.Intrinsic(), operands)
	}
	return Result{}
}

func (s simplifier) byFacts(in *ir.Instr) Result {
	if in.Op.IsBinary() || in.Op.IsCast() {
		if n, known := semantics.FactsOf(in).Constant(); known {
			return Result{s.m.Int(in.Type(), int64(n)), "what is known of its operands settles every bit"}
		}
	}
	return Result{}
}

func (s simplifier) cast(op ir.Opcode, v ir.Value, to *ir.Type) Result {
	if op == ir.BitCast && v.Type() == to {
		return Result{v, "it casts a value to the type that it has"}
	}
	inner, ok := v.(*ir.Instr)
	if !ok || !inner.Op.IsCast() || inner.Operand(0).Type() != to {
		return Result{}
	}
	layout := s.m.DataLayout
	switch first := inner.Op; {
	case op == ir.Trunc && (first == ir.ZExt || first == ir.SExt), op == ir.FPTrunc && first == ir.FPExt,
		op == ir.BitCast && first == ir.BitCast,
		op == ir.PtrToInt && first == ir.IntToPtr && layout.Bits(to) <= layout.Bits(v.Type()),
		op == ir.IntToPtr && first == ir.PtrToInt && layout.Bits(to) <= layout.Bits(v.Type()):
		return Result{inner.Operand(0), "it undoes the cast that made its operand"}
	}
	return Result{}
}

func (s simplifier) choice(condition, yes, no ir.Value) Result {
	switch {
	case ir.IsPoison(condition):
		return Result{s.m.Poison(yes.Type()), poisonLaw}
	case IsInt(condition, -1):
		return Result{yes, "its condition is true"}
	case ir.IsZero(condition), ir.IsUndef(condition):
		return Result{no, "its condition can be taken to be false"}
	case yes == no:
		return Result{yes, "both of its choices are the same"}
	case ir.IsPoison(no), ir.IsUndef(no) && semantics.NeverPoison(yes, nil, nil):
		return Result{yes, "its other choice is undefined"}
	case ir.IsPoison(yes), ir.IsUndef(yes) && semantics.NeverPoison(no, nil, nil):
		return Result{no, "its other choice is undefined"}
	case yes.Type() == condition.Type() && (yes == condition || IsInt(yes, -1)) && (no == condition || ir.IsZero(no)):
		return Result{condition, "c ? true : false is c"}
	}
	// Equal pointers may still belong to different objects.
	if test := ir.InstrOf(condition, ir.ICmp); test != nil && yes.Type().IsInt() && isPair(test, yes, no) {
		switch test.Predicate() {
		case ir.EQ:
			return Result{no, "x == y ? x : y is y"}
		case ir.NE:
			return Result{yes, "x != y ? x : y is x"}
		}
	}
	return Result{}
}

func (s simplifier) address(gep *ir.Instr, operands []ir.Value) Result {
	switch {
	case slices.ContainsFunc(operands, ir.IsPoison):
		return Result{s.m.Poison(gep.Type()), poisonLaw}
	case operands[0].Type() != gep.Type():
	case !slices.ContainsFunc(operands[1:], func(index ir.Value) bool { return !ir.IsZero(index) }):
		return Result{operands[0], "it adds nothing to its pointer"}
	}
	return Result{}
}

// longestChain bounds walks up chains of insertions, which in unreachable code may be rings.
const longestChain = 64

func extractValue(aggregate ir.Value, path []uint32) Result {
	for range longestChain {
		insert := ir.InstrOf(aggregate, ir.InsertValue)
		if insert == nil {
			break
		}
		if slices.Equal(insert.Indices(), path) {
			return Result{insert.Operand(1), "it extracts the member that was inserted"}
		}
		if n := min(len(path), len(insert.Indices())); slices.Equal(insert.Indices()[:n], path[:n]) {
			break
		}
		aggregate = insert.Operand(0)
	}
	return Result{}
}

func insertValue(aggregate, member ir.Value, path []uint32) Result {
	if ir.IsPoison(member) {
		return Result{aggregate, "poison may be taken to be the member that is there already"}
	}
	extract := ir.InstrOf(member, ir.ExtractValue)
	if extract != nil && extract.Operand(0).Type() == aggregate.Type() && slices.Equal(extract.Indices(), path) &&
		(aggregate == extract.Operand(0) || ir.IsPoison(aggregate)) {
		return Result{extract.Operand(0), "it puts a member back where it came from"}
	}
	return Result{}
}

func extractElement(vector, index ir.Value) Result {
	for range longestChain {
		insert := ir.InstrOf(vector, ir.InsertElement)
		if insert == nil {
			break
		}
		wanted, written := ir.IntOf(index), ir.IntOf(insert.Operand(2))
		if wanted == nil || written == nil {
			break
		}
		if wanted.Uint64() == written.Uint64() {
			return Result{insert.Operand(1), "it extracts the element that was inserted"}
		}
		vector = insert.Operand(0)
	}
	return Result{}
}

func (s simplifier) intrinsic(name string, args []ir.Value) Result {
	switch name {
	case "llvm.smax", "llvm.smin", "llvm.umax", "llvm.umin":
		picksFirst := map[string]ir.Predicate{"llvm.smax": ir.SGE, "llvm.smin": ir.SLE, "llvm.umax": ir.UGE, "llvm.umin": ir.ULE}[name]
		for i := range 2 {
			if IsInt(s.compare(picksFirst, args[i], args[1-i], 0).Value, -1) {
				return Result{args[i], "that operand is always the one chosen"}
			}
		}
	case "llvm.abs":
		if semantics.FactsOf(args[0]).NonNegative() {
			return Result{args[0], "its operand is never negative"}
		}
	case "llvm.bswap", "llvm.bitreverse":
		if inner := ir.IntrinsicCall(args[0], name); inner != nil {
			return Result{inner.Operand(0), "doing this twice changes nothing"}
		}
	case "llvm.fabs", "llvm.floor", "llvm.ceil", "llvm.trunc", "llvm.round":
		if ir.IntrinsicCall(args[0], name) != nil {
			return Result{args[0], "doing this a second time changes nothing"}
		}
	}
	return Result{}
}

// IsInt reports whether v, or each lane of it, is the integer n cut to its width. v may be nil.
func IsInt(v ir.Value, n int64) bool {
	if v == nil || !v.Type().Scalar().IsInt() {
		return false
	}
	c := semantics.IntOrSplat(v)
	switch {
	case c == nil:
		return n == 0 && ir.IsZero(v)
	case c.Type().Bits > 64:
		return c.Signed().IsInt64() && c.Signed().Int64() == n
	}
	return (c.Uint64()^uint64(n))<<(64-c.Type().Bits) == 0
}

// Inverted is x if v is ~x, and otherwise nil.
func Inverted(v ir.Value) ir.Value {
	if in := ir.InstrOf(v, ir.Xor); in != nil {
		for i := range 2 {
			if IsInt(in.Operand(i), -1) {
				return in.Operand(1 - i)
			}
		}
	}
	return nil
}

// Negated is x if v is 0 - x, and otherwise nil.
func Negated(v ir.Value) ir.Value {
	if in := ir.InstrOf(v, ir.Sub); in != nil && ir.IsZero(in.Operand(0)) {
		return in.Operand(1)
	}
	return nil
}

// Partner is y if v is "x op y" or "y op x", and otherwise nil.
func Partner(v ir.Value, op ir.Opcode, x ir.Value) ir.Value {
	if in := ir.InstrOf(v, op); in != nil {
		for i := range 2 {
			if in.Operand(i) == x {
				return in.Operand(1 - i)
			}
		}
	}
	return nil
}

func isPair(in *ir.Instr, x, y ir.Value) bool { return Partner(in, in.Op, x) == y }
