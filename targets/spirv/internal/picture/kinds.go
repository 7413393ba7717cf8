package picture

import (
	"strings"

	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
)

// kindOf is the tag of an instruction: what module analysis sorts it by, or else its class in the grammar.
func kindOf(op grammar.Op) string {
	e := op.Entry()
	switch {
	case e == nil:
		return "unknown"
	case instrinfo.IsTypeDeclaration(op):
		return "type"
	case instrinfo.IsSpecConstant(op):
		return "spec-constant"
	case instrinfo.IsConstant(op):
		return "constant"
	case instrinfo.IsDecoration(op):
		return "decoration"
	case instrinfo.IsInlineAsmDefinition(op):
		return "inline-asm"
	case e.Class == "Debug":
		return "debug"
	case instrinfo.IsHeader(op):
		return "header"
	}
	switch op {
	case grammar.OpVariable, grammar.OpUntypedVariableKHR:
		return "variable"
	case grammar.OpLabel:
		return "label"
	case grammar.OpFunctionCall, grammar.OpFunctionPointerCallINTEL, grammar.OpAsmCallINTEL:
		return "call"
	case grammar.OpExtInst, grammar.OpExtInstWithForwardRefsKHR:
		return "extended"
	}
	switch e.Class {
	case "Relational_and_Logical":
		return "logical"
	case "Device-Side_Enqueue":
		return "enqueue"
	case "Miscellaneous", "Reserved", "@exclude":
		return "other"
	}
	return strings.ToLower(e.Class)
}

func isTerminator(op grammar.Op) bool {
	switch op {
	case grammar.OpBranch, grammar.OpBranchConditional, grammar.OpSwitch, grammar.OpReturn, grammar.OpReturnValue, grammar.OpUnreachable,
		grammar.OpKill, grammar.OpTerminateInvocation, grammar.OpIgnoreIntersectionKHR, grammar.OpTerminateRayKHR, grammar.OpEmitMeshTasksEXT:
		return true
	}
	return false
}
