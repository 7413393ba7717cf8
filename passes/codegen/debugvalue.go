package codegen

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes/internal/transform"
)

// OffsetDebugValue is for a DBG_VALUE whose frame index has become a register. It adds the object's offset to the expression.
func OffsetDebugValue(in *mir.Instr, offset int64) {
	last := &in.Operands[len(in.Operands)-1]
	if expression, ok := last.Metadata.(*ir.MDNode); ok && offset != 0 {
		words := append(transform.OffsetWords(offset), expression.Words...)
		operations, fragment := transform.SplitFragment(words)
		// Where the variable is the address itself, a sum must be marked as a value, or it would be read as a place.
		if own, _ := transform.SplitFragment(expression.Words); in.Operands[1].Kind != mir.ImmOperand && len(own) == 0 {
			words = slices.Concat(operations, []string{"DW_OP_stack_value"}, fragment)
		}
		last.Metadata = in.Func().Module().NewExpression(words...)
	}
}
