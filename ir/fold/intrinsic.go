package fold

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// intrinsic folds those whose result is exactly defined. Sines and the like are left alone,
// since their last digit is the business of the target's library.
func intrinsic(m *ir.Module, name string, t *ir.Type, args []ir.Value) ir.Value {
	if name == "" {
		return nil
	}
	if name == "llvm.is.constant" && number(args[0]) != nil {
		return m.Bool(true)
	}
	if compute := arith.Intrinsic(name); compute != nil {
		return apply(m, compute, t, args...)
	}
	if step := arith.Reduction(name); step != nil {
		return reduce(m, step, t, args)
	}
	if op, flag, ok := arith.WithOverflow(name); ok {
		parts := []arith.Lanewise{arith.Wrapping(op), arith.Overflows(op, flag)}
		return build(m, t, func(i uint64) ir.Value { return apply(m, parts[i], t.Fields[i], args...) })
	}
	return nil
}

func apply(m *ir.Module, compute arith.Lanewise, t *ir.Type, args ...ir.Value) ir.Value {
	switch {
	case slices.ContainsFunc(args, ir.IsPoison):
		return m.Poison(t)
	case t.IsVector():
		return lanewise(m, t, func(lane []ir.Value) ir.Value { return apply(m, compute, t.Elem, lane...) }, args...)
	}
	numbers := make([]arith.Num, len(args))
	for i, arg := range args {
		if c := number(arg); c != nil {
			numbers[i] = arith.FromConst(c)
		} else if !ir.IsUndef(arg) { // undef is taken to be 0
			return nil
		}
	}
	result, status := compute(args[0].Type(), t, numbers)
	return outcome(m, t, result, status)
}

// reduce goes through the lanes of the last argument, starting from the first if there are two.
func reduce(m *ir.Module, step arith.Lanewise, t *ir.Type, args []ir.Value) ir.Value {
	vector := args[len(args)-1]
	if vector.Type().Scalable || vector.Type().Len > mostLanes {
		return nil
	}
	total, next := args[0], uint64(0)
	if len(args) == 1 {
		total, next = member(m, vector, 0), 1
	}
	for ; next < vector.Type().Len && total != nil; next++ {
		lane := member(m, vector, next)
		if lane == nil {
			return nil
		}
		total = apply(m, step, t, total, lane)
	}
	return total
}
