package semantics

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

// SourceVariable is the DILocalVariable whose memory or value v is, or nil.
func SourceVariable(v ir.Local) (variable *ir.MDNode, record *ir.DebugRecord) {
	isMemory := ir.InstrOf(v, ir.Alloca) != nil
	if p, ok := v.(*ir.Param); ok {
		isMemory = p.Attrs().Has("byval")
	}
	for _, r := range v.DebugUsers() {
		data := r.Data()
		words := strings.Join(data.Expression.Words, " ")
		whole := isMemory && (words == "DW_OP_deref" || words == "" && data.Kind != ir.DbgValue) || !isMemory && words == "" && data.Kind == ir.DbgValue
		// What was inlined has names too, such as this, but they are not the ones that the user knows.
		if (whole || data.Kind == ir.DbgAssign && isMemory) && (record == nil || record.Data().DebugLoc.Node("inlinedAt") != nil && data.DebugLoc.Node("inlinedAt") == nil) {
			variable, record = data.Variable, r
		}
	}
	return variable, record
}
