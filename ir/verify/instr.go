package verify

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

func (v *verifier) instr(in *ir.Instr) {
	if !v.wellTyped(in) {
		v.fail("the types of this %s's operands do not suit it", in.Op)
	}
	switch op := in.Op; {
	case op.IsCall():
		v.call(in)
	case op.IsEHPad():
		v.pad(in)
	}
	switch in.Op {
	case ir.Phi:
		v.require(in.Prev() == nil || in.Prev().Op == ir.Phi, "a phi must come before all other instructions of its block")
		v.require(in.Type().Kind != ir.TokenKind, "a phi cannot have type token")
	case ir.Alloca:
		v.require(in.ElemType().IsSized(), "this alloca's type has no size")
		if in.Has(ir.SwiftError) {
			v.require(in.ElemType().IsPtr() && ir.IntOf(in.Operand(0)) != nil && ir.IntOf(in.Operand(0)).Uint64() == 1, "a swifterror alloca holds one pointer")
			v.swiftError(in)
		}
	case ir.Load:
		v.access(in, in.Type())
	case ir.Store:
		v.access(in, in.Operand(0).Type())
	case ir.CmpXchg, ir.AtomicRMW:
		v.access(in, in.Operand(1).Type())
	case ir.GetElementPtr:
		v.require(in.ElemType().IsSized(), "this getelementptr's type has no size")
		v.require(in.ElemType().Kind != ir.StructKind || !in.ElemType().IsScalable(), "a getelementptr cannot index a struct of scalable vectors")
	case ir.PtrToAddr:
		v.require(in.Type().Scalar().Bits == v.m.DataLayout.IndexBits(in.Operand(0).Type()), "the result of ptrtoaddr must be as wide as an address")
	case ir.Switch:
		v.cases(in)
	case ir.Invoke, ir.Resume, ir.CleanupRet, ir.CatchRet:
		v.unwinding(in)
	}
}

// wellTyped repeats the reader's checks, for instructions that passes make or change.
func (v *verifier) wellTyped(in *ir.Instr) bool {
	t := in.Type()
	operand := func(i int) *ir.Type { return in.Operand(i).Type() }
	switch op := in.Op; {
	case op.IsBinary():
		return operand(0) == t && operand(1) == t && t.Scalar().IsFloat() == op.OnFloats()
	case op.IsCast():
		return ir.ValidCast(op, operand(0), t)
	}
	switch in.Op {
	case ir.Ret:
		want := v.f.Type().Elem
		return in.NumOperands() == 0 && want.IsVoid() || in.NumOperands() == 1 && operand(0) == want
	case ir.Br:
		return len(in.Successors()) == in.NumOperands()+1 && (in.IsJump() || operand(0).IsBool())
	case ir.ICmp, ir.FCmp:
		return operand(0) == operand(1) && t.Scalar().IsBool() && t.SameShape(operand(0))
	case ir.Select:
		return operand(0).Scalar().IsBool() && operand(1) == t && operand(2) == t
	case ir.Phi, ir.Freeze, ir.FNeg:
		for i := range in.NumOperands() {
			if operand(i) != t {
				return false
			}
		}
	case ir.Load, ir.Store, ir.CmpXchg, ir.AtomicRMW:
		return in.Address().Type().IsPtr() && in.Align() != 0
	case ir.Alloca:
		return operand(0).IsInt() && in.Align() != 0
	case ir.GetElementPtr:
		operands := v.values[:0]
		for i := range in.NumOperands() {
			operands = append(operands, in.Operand(i))
		}
		v.values = operands
		return operand(0).Scalar().IsPtr() && ir.GEPTarget(in.ElemType(), operands[1:]) != nil && v.m.GEPType(operands) == t
	case ir.ExtractValue:
		return ir.IndexedType(operand(0), in.Indices()) == t
	case ir.InsertValue:
		return operand(0) == t && ir.IndexedType(t, in.Indices()) == operand(1)
	case ir.ExtractElement:
		return operand(0).IsVector() && operand(0).Elem == t && operand(1).IsInt()
	case ir.InsertElement:
		return operand(0) == t && t.Elem == operand(1) && operand(2).IsInt()
	case ir.ShuffleVector:
		return operand(0) == operand(1) && operand(2).SameShape(t) && ir.IsConstant(in.Operand(2))
	}
	return true
}

func (v *verifier) access(in *ir.Instr, t *ir.Type) {
	if !t.IsSized() {
		v.fail("the type %s has no size", t)
	}
	if in.Atomic().Ordering == ir.NotAtomic {
		return
	}
	scalar, bits := t.Scalar(), v.m.DataLayout.Bits(t)
	if !scalar.IsInt() && !scalar.IsPtr() && !scalar.IsFloat() || in.Op == ir.CmpXchg && !t.IsInt() && !t.IsPtr() {
		v.fail("an atomic %s cannot have type %s", in.Op, t)
	}
	v.require(bits >= 8 && bits&(bits-1) == 0, "an atomic value's size must be a power of two bytes")
}

func (v *verifier) cases(in *ir.Instr) {
	seen := make(map[*ir.Const]bool, in.NumCases())
	for i := range in.NumCases() {
		value, _ := in.Case(i)
		if value.Type() != in.Operand(0).Type() {
			v.fail("the case %s has type %s, but the switch is on %s", value, value.Type(), in.Operand(0).Type())
		}
		v.require(!seen[value], "a case of this switch comes twice")
		seen[value] = true
	}
}

// attachments checks the metadata that makes promises about a value.
func (v *verifier) attachments(in *ir.Instr) {
	for _, a := range in.Attachments() {
		switch elems := a.Node.Elems; a.Kind {
		case "dbg":
			v.location(a.Node)
		case "range":
			v.require(in.Op == ir.Load || in.Op.IsCall(), "only a load or a call can have !range")
			v.require(len(elems) > 0 && len(elems)%2 == 0, "a !range has pairs of bounds")
			for i, bound := range elems {
				v.require(intIn(bound) != nil && intIn(bound).Type() == in.Type().Scalar(), "the bounds of a !range must be integers of the result's type")
				v.require(i%2 == 0 || intIn(bound) != intIn(elems[i-1]), "a !range cannot be empty or full")
			}
		case "nonnull", "align", "dereferenceable", "dereferenceable_or_null":
			if !in.Type().IsPtr() || in.Op != ir.Load && (in.Op != ir.IntToPtr || a.Kind[0] != 'd') {
				v.fail("only a load of a pointer can have !%s", a.Kind)
			}
			if a.Kind != "nonnull" {
				v.require(len(elems) == 1 && intIn(elems[0]) != nil && intIn(elems[0]).Type().Bits == 64, "this metadata holds one i64")
			}
		case "fpmath":
			v.require(in.Type().Scalar().IsFloat() && len(elems) == 1, "!fpmath holds one number, and needs a floating-point result")
		case "prof":
			v.weights(in, elems)
		}
	}
}

func (v *verifier) weights(in *ir.Instr, elems []ir.Metadata) {
	if len(elems) == 0 || elems[0] != ir.MDString("branch_weights") || in.Op.IsCall() {
		return
	}
	weights := slices.DeleteFunc(slices.Clone(elems), func(md ir.Metadata) bool { return intIn(md) == nil })
	want := len(in.Successors())
	if in.Op == ir.Select {
		want = 2
	}
	if len(weights) != want {
		v.fail("!prof has %d branch weights, but this %s needs %d", len(weights), in.Op, want)
	}
}
