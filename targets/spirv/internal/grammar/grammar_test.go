package grammar

import (
	"slices"
	"testing"
)

func TestEveryNameInTheTableIsDefined(t *testing.T) {
	for name, kind := range table().kinds {
		if kind.Category == "" {
			t.Errorf("the kind %s is used and not defined", name)
		}
		for _, e := range kind.Entries {
			if found := kind.ByValue(e.Value); found == nil || kind.ByName(e.Name) == nil {
				t.Errorf("%s %s is not found again", name, e.Name)
			}
			for _, capability := range e.Capabilities {
				if Find("Capability").ByName(capability) == nil {
					t.Errorf("%s needs the unknown capability %s", e.Name, capability)
				}
			}
		}
	}
}

func TestEntries(t *testing.T) {
	add, phi, label := OpIAdd.Entry(), OpPhi.Entry(), OpLabel.Entry()
	wrap := Find("Decoration").ByName("NoSignedWrap")
	for what, holds := range map[string]bool{
		"OpIAdd":          add.Value == 128 && add.HasType() && add.HasResult() && len(add.Operands) == 4 && add.Class == "Arithmetic",
		"OpPhi":           phi.Operands[2].Repeated && len(phi.Operands[2].Kind.Bases) == 2,
		"OpLabel":         label.HasResult() && !label.HasType(),
		"OpStore":         !OpStore.Entry().HasResult() && OpStore.Entry().Operands[2].Optional,
		"OpAsmINTEL":      OpAsmINTEL.Entry().Version == NoVersion && slices.Equal(OpAsmINTEL.Entry().Capabilities, []string{"AsmINTEL"}),
		"NoSignedWrap":    wrap.Version == 0x10400 && slices.Equal(wrap.Extensions, []string{"SPV_KHR_no_integer_wrap_decoration"}),
		"an alias":        Value("Op", "OpSDotKHR") == uint32(OpSDot),
		"OpenCL.std":      Value("OpenCL.std", "fma") == 26,
		"a bit":           Value("MemoryAccess", "Aligned") == 2,
		"an unknown name": Find("Nothing").ByName("x") == nil && Op(9).Entry() == nil && Op(9).String() == "OpUnknown9",
	} {
		if !holds {
			t.Errorf("%s is described wrongly", what)
		}
	}
}
