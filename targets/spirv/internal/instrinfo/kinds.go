// Package instrinfo is what the back end knows of SPIR-V's instructions, as LLVM's SPIRVInstrInfo is:
// their kinds, the flags that they may carry, how blocks end, and what becomes of copies and
// other pseudo-instructions. It also says how an instruction is held in machine IR.
package instrinfo

import (
	"strings"

	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

// IsHeader reports whether op belongs in front of the functions, wherever it was made.
func IsHeader(op grammar.Op) bool {
	switch op {
	case grammar.OpCapability, grammar.OpExtension, grammar.OpExtInstImport, grammar.OpMemoryModel,
		grammar.OpEntryPoint, grammar.OpExecutionMode, grammar.OpExecutionModeId,
		grammar.OpString, grammar.OpSourceExtension, grammar.OpSource, grammar.OpSourceContinued,
		grammar.OpName, grammar.OpMemberName, grammar.OpModuleProcessed:
		return true
	}
	return IsTypeDeclaration(op) || IsConstant(op) || IsDecoration(op)
}

// IsTypeDeclaration reports whether op declares a type, or a part of one.
func IsTypeDeclaration(op grammar.Op) bool { return strings.HasPrefix(op.String(), "OpType") }

// IsConstant reports whether op makes a constant. Specialisation constants and OpUndef count.
func IsConstant(op grammar.Op) bool {
	return op == grammar.OpUndef || strings.HasPrefix(op.String(), "OpConstant") || IsSpecConstant(op)
}

// IsSpecConstant reports whether op makes a constant whose value is settled when the module is loaded.
func IsSpecConstant(op grammar.Op) bool { return strings.HasPrefix(op.String(), "OpSpecConstant") }

// IsDecoration reports whether op decorates ids or members, or makes a group of decorations.
func IsDecoration(op grammar.Op) bool { return op.Entry() != nil && op.Entry().Class == "Annotation" }

// IsInlineAsmDefinition reports whether op defines inline assembly or its target. A call of it does not.
func IsInlineAsmDefinition(op grammar.Op) bool {
	return op == grammar.OpAsmTargetINTEL || op == grammar.OpAsmINTEL
}

// CanUseFastMath reports whether op's result may be decorated with FPFastMathMode.
func CanUseFastMath(op grammar.Op) bool {
	switch op {
	case grammar.OpFAdd, grammar.OpFSub, grammar.OpFMul, grammar.OpFDiv, grammar.OpFRem, grammar.OpFMod:
		return true
	}
	return false
}

// CanUseNSW reports whether op's result may be decorated with NoSignedWrap.
func CanUseNSW(op grammar.Op) bool {
	return CanUseNUW(op) || op == grammar.OpShiftLeftLogical || op == grammar.OpSNegate
}

// CanUseNUW reports whether op's result is decorated with NoUnsignedWrap. The specification would allow
// that on a left shift too; LLVM does not put it there.
func CanUseNUW(op grammar.Op) bool {
	return op == grammar.OpIAdd || op == grammar.OpISub || op == grammar.OpIMul
}
