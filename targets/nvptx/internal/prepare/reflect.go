package prepare

// nvvm-reflect answers the calls by which libdevice asks about the target.

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
)

// IsReflect reports whether a call of f is a question for nvvm-reflect. f may be nil.
func IsReflect(f *ir.Func) bool {
	return f != nil && !f.HasBody() && slices.Contains([]string{"__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect"}, f.Name())
}

func reflectPass() *passes.Pass {
	return &passes.Pass{
		Name: "nvvm-reflect", Class: "NVVMReflectPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices, Required: true,
		Purpose: "Answers each __nvvm_reflect about the target, and folds the branches that depend on the answer.",
		OnFunc: func(r *passes.Run, f *ir.Func) {
			for _, in := range slices.Collect(f.Instrs()) {
				if in.Block() != nil && in.Op == ir.Call && IsReflect(in.CalledFunc()) {
					question := questionOf(r, in)
					answer := r.Module.Int(in.Type(), answerTo(r, question))
					r.Remark(passes.Applied, "nvvm-reflect.answered", passes.Line("line", in), passes.Code("question", question), passes.Value("answer", answer))
					codegen.Settle(in, answer)
				}
			}
		},
	}
}

func questionOf(r *passes.Run, call *ir.Instr) string {
	if call.NumArgs() == 1 && call.Type().IsInt() {
		if g, ok := ir.StripPointerCasts(call.Operand(0)).(*ir.Global); ok && ir.ConstOf(g.Init, ir.BytesConst) != nil {
			return strings.TrimSuffix(g.Init.(*ir.Const).Text, "\x00")
		}
	}
	r.Unsupported(call, "__nvvm_reflect of what is not a constant string")
	return ""
}

// answerTo is 0 for a question that it does not know.
func answerTo(r *passes.Run, question string) int64 {
	var flag ir.Metadata
	switch question {
	case "__CUDA_ARCH":
		return 10 * int64(subtarget(r).SM)
	case "__CUDA_FTZ":
		flag = r.Module.Flag("nvvm-reflect-ftz")
	case "__CUDA_PREC_SQRT":
		flag = r.Module.Flag("nvvm-reflect-prec-sqrt")
	}
	if md, ok := flag.(*ir.ValueMD); ok && ir.IntOf(md.Value()) != nil {
		return ir.IntOf(md.Value()).Int64()
	}
	return 0
}
