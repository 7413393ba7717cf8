package codegen

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes/internal/transform"
)

// Settle replaces a call that asks the compiler something with its answer. It folds what depends on that,
// branches too, so that even at -O0 the code that was not chosen becomes unreachable.
func Settle(question *ir.Instr, answer ir.Value) {
	pending := question.Users()
	question.ReplaceWith(answer)
	for ; len(pending) > 0; pending = pending[1:] {
		switch in := pending[0]; {
		case in.Block() == nil:
		case in.Op.IsTerminator():
			transform.FoldTerminator(in.Block())
		default:
			if value := fold.Instr(in, in.Operands()); value != nil {
				pending = append(pending, in.Users()...)
				in.ReplaceWith(value)
			}
		}
	}
}
