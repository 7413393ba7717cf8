package ipo

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
)

// callCost is what a call costs besides one instruction for each argument.
const callCost = 4

// estimate is what a copy of a function would bring to one call.
type estimate struct {
	// cost is about how many machine instructions the caller gains: those of the callee that can
	// run with these arguments and do not fold, less those of the call.
	cost int
	// frame is the size of its allocas in bytes.
	frame                            uint64
	growsStack, mustBeUnique, isRamp bool
}

// estimator walks a callee as if its parameters were a call's arguments.
type estimator struct {
	estimate
	constants map[ir.Value]ir.Value
	// onStack are the pointers to fixed places in allocas, whose loads and stores sroa is likely to remove.
	onStack map[ir.Value]bool
}

func estimateCopy(call *ir.Instr) estimate {
	callee := call.CalledFunc()
	e := estimator{constants: map[ir.Value]ir.Value{}, onStack: map[ir.Value]bool{}}
	e.cost = -callCost - call.NumArgs()
	for i, param := range callee.Params() {
		arg := call.Operand(i)
		if byval := call.HasArgAttr(i, "byval"); byval || ir.InstrOf(ir.StripPointerCasts(arg), ir.Alloca) != nil {
			e.onStack[param] = true
		} else if ir.IsConstant(arg) {
			e.constants[param] = arg
		}
	}
	reached := make([]bool, callee.BlockLimit())
	reached[callee.Entry().Index()] = true
	for queue := []*ir.Block{callee.Entry()}; len(queue) > 0; queue = queue[1:] {
		for in := range queue[0].Instrs() {
			e.add(in)
		}
		for _, succ := range e.targets(queue[0].Terminator()) {
			if !reached[succ.Index()] {
				reached[succ.Index()], queue = true, append(queue, succ)
			}
		}
	}
	e.cost = max(e.cost, 0)
	return e.estimate
}

func (e *estimator) value(v ir.Value) ir.Value {
	if constant := e.constants[v]; constant != nil {
		return constant
	}
	return v
}

// targets are the successors that a terminator can go to.
func (e *estimator) targets(end *ir.Instr) []*ir.Block {
	if !end.IsConditional() && end.Op != ir.Switch {
		return end.Successors()
	}
	switch condition := ir.IntOf(e.value(end.Operand(0))); {
	case condition == nil:
		return end.Successors()
	case end.Op == ir.Switch:
		return []*ir.Block{end.SwitchTarget(condition)}
	case ir.IsZero(condition):
		return end.Successors()[1:]
	}
	return end.Successors()[:1]
}

func (e *estimator) add(in *ir.Instr) {
	operands := in.Operands()
	for i, operand := range operands {
		operands[i] = e.value(operand)
	}
	if constant := fold.Instr(in, operands); constant != nil {
		e.constants[in] = constant
		return
	}
	switch in.Op {
	case ir.Phi, ir.Ret, ir.Unreachable, ir.BitCast, ir.PtrToInt, ir.IntToPtr, ir.Trunc, ir.ExtractValue, ir.InsertValue, ir.Freeze:
	case ir.Br, ir.Switch:
		e.cost += max(len(e.targets(in))-1, 0)
	case ir.Alloca:
		count := ir.IntOf(operands[0])
		if count == nil || in.Block() != in.Func().Entry() {
			e.growsStack = true
			return
		}
		e.onStack[in] = true
		e.frame += min(count.Uint64(), 1<<24) * min(in.Module().DataLayout.Size(in.ElemType()), 1<<24)
	case ir.GetElementPtr:
		if slices.ContainsFunc(operands[1:], func(index ir.Value) bool { return !ir.IsConstant(index) }) {
			e.cost++
		} else {
			e.onStack[in] = e.onStack[in.Operand(0)]
		}
	case ir.Load, ir.Store:
		if !e.onStack[in.Address()] || !in.IsSimple() {
			e.cost++
		}
	case ir.Call, ir.Invoke, ir.CallBr:
		e.mustBeUnique = e.mustBeUnique || in.HasFnAttr("noduplicate")
		e.isRamp = e.isRamp || in.Intrinsic() == "llvm.coro.id"
		switch name := in.Intrinsic(); {
		case name == "":
			e.cost += callCost + in.NumArgs()
		case !in.IsLifetimeMarker() && name != "llvm.assume":
			e.cost++
		}
	default:
		e.cost++
	}
}
