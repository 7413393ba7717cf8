// Package needed finds the IR that gets instructions. As in LLVM, the rest is dropped even at -O0.
package needed

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
)

// In marks, by id, the instructions that have an effect and those that these depend on.
func In(f *ir.Func) []bool {
	needed := make([]bool, f.IDLimit())
	var pending []*ir.Instr
	need := func(in *ir.Instr) {
		if !needed[in.ID()] && f.Dominators().Reachable(in.Block()) {
			needed[in.ID()], pending = true, append(pending, in)
		}
	}
	for in := range f.Instrs() {
		if isKept(in) {
			need(in)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, operand := range pending[0].Operands() {
			if in, ok := operand.(*ir.Instr); ok {
				need(in)
			}
		}
	}
	return needed
}

// isKept is true of every call of a function, as it is in LLVM, whatever the function's attributes say.
func isKept(in *ir.Instr) bool {
	if call, ok := opcall.Of(in); ok {
		class := call.Op.Entry().Class
		effects := in.Type().IsVoid() || class == "Group" || instrinfo.IsSpecConstant(call.Op)
		for _, arg := range in.Args() {
			effects = effects || arg.Type().IsPtr()
		}
		return effects
	}
	return in.Op.IsTerminator() || in.HasSideEffects() || in.Op == ir.Call && in.Intrinsic() == ""
}
