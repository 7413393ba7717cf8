package codegen

// pre-isel-intrinsic-lowering turns the copies and fills that are too long to spell out into loops,
// for a target that has no C library to call.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// inlineLimit is the longest copy that is left to instruction selection, unless an option says otherwise.
const inlineLimit = 64

const preISelName = "pre-isel-intrinsic-lowering"

// PreISelIntrinsicLowering expands what has more than 64 bytes, or a variable length.
func PreISelIntrinsicLowering() *passes.Pass {
	return &passes.Pass{
		Name: preISelName, Class: "PreISelIntrinsicLoweringPass", Scope: passes.FunctionScope, Fidelity: passes.SameResult, Required: true,
		Purpose: "Turns long copies and fills into loops, since a GPU has no memcpy to call.",
		Options: []passes.Option{{
			Name: "threshold", Number: true, Purpose: "The most bytes that are copied with no loop.",
			Caveat: "LLVM has this threshold as the flag -mem-intrinsic-expand-size.",
		}},
		OnFunc: func(r *passes.Run, f *ir.Func) {
			notesOf(r, f)
			settleIsConstant(r, f)
			limit := uint64(inlineLimit)
			if r.Has("threshold") {
				limit = uint64(r.Options["threshold"])
			}
			var transfers []Transfer
			for in := range f.Instrs() {
				// A memmove between address spaces is left to the target, which knows whether they can overlap.
				if t, ok := TransferAt(in); ok && !t.CrossesSpaces() {
					if size, known := t.Size(); !known || size > limit && !t.inline {
						transfers = append(transfers, t)
					}
				}
			}
			ExpandTransfers(r, preISelName, limit, transfers)
		},
	}
}

// settleIsConstant answers __builtin_constant_p: what is no constant by now will not become one.
func settleIsConstant(r *passes.Run, f *ir.Func) {
	for _, in := range slices.Collect(f.Instrs()) {
		if in.Block() != nil && in.Intrinsic() == "llvm.is.constant" {
			c, isConstant := in.Operand(0).(*ir.Const)
			answer := r.Module.Bool(isConstant && c.Kind != ir.ExprConst)
			r.Remark(passes.Applied, preISelName+".is-constant", passes.Line("line", in), passes.Value("answer", answer))
			Settle(in, answer)
		}
	}
}
