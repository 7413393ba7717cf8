package instrinfo

import (
	"strings"
	"testing"

	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

func TestKindsAndFlags(t *testing.T) {
	questions := []struct {
		name string
		ask  func(grammar.Op) bool
	}{
		{"header", IsHeader}, {"type", IsTypeDeclaration}, {"constant", IsConstant}, {"spec", IsSpecConstant},
		{"decoration", IsDecoration}, {"asm", IsInlineAsmDefinition},
		{"fast", CanUseFastMath}, {"nsw", CanUseNSW}, {"nuw", CanUseNUW},
	}
	for op, want := range map[grammar.Op]string{
		grammar.OpCapability:           "header",
		grammar.OpEntryPoint:           "header",
		grammar.OpName:                 "header",
		grammar.OpTypeInt:              "header type",
		grammar.OpTypeForwardPointer:   "header type",
		grammar.OpConstantNull:         "header constant",
		grammar.OpUndef:                "header constant",
		grammar.OpSpecConstantTrue:     "header constant spec",
		grammar.OpSpecConstantOp:       "header constant spec",
		grammar.OpDecorate:             "header decoration",
		grammar.OpMemberDecorateString: "header decoration",
		grammar.OpAsmTargetINTEL:       "asm",
		grammar.OpAsmINTEL:             "asm",
		grammar.OpAsmCallINTEL:         "",
		grammar.OpVariable:             "",
		grammar.OpFunction:             "",
		grammar.OpLine:                 "",
		grammar.OpFAdd:                 "fast",
		grammar.OpFRem:                 "fast",
		grammar.OpFNegate:              "",
		grammar.OpFOrdLessThan:         "",
		grammar.OpExtInst:              "",
		grammar.OpIMul:                 "nsw nuw",
		grammar.OpShiftLeftLogical:     "nsw",
		grammar.OpSNegate:              "nsw",
		grammar.OpShiftRightArithmetic: "",
		grammar.Op(0xfffe):             "",
	} {
		var yes []string
		for _, q := range questions {
			if q.ask(op) {
				yes = append(yes, q.name)
			}
		}
		if got := strings.Join(yes, " "); got != want {
			t.Errorf("%v is %q, want %q", op, got, want)
		}
	}
}

func TestKindsAgreeWithTheGrammarsClasses(t *testing.T) {
	for _, e := range grammar.Find("Op").Entries {
		op := grammar.Op(e.Value)
		if e.Class == "Type-Declaration" && !IsTypeDeclaration(op) || e.Class == "Constant-Creation" && !IsConstant(op) {
			t.Errorf("%v, of the class %s, is not known as that", op, e.Class)
		}
	}
}
