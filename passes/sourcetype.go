package passes

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

// SourceType spells a type of the debug info as C and C++ do. It is empty for nil.
func SourceType(t *ir.MDNode) string {
	if t == nil {
		return ""
	}
	before, after := "", ""
	// Broken debug info may have a ring of types.
	for range 32 {
		name := t.Text("name")
		switch tag := strings.TrimPrefix(t.Text("tag"), "DW_TAG_"); {
		case t == nil:
			return before + "void" + after
		case name != "":
			return before + name + after
		case t.Is("DISubroutineType"):
			return before + "function" + after
		case tag == "const_type", tag == "volatile_type":
			if qualifier := strings.TrimSuffix(tag, "_type"); t.Node("baseType").Text("tag") == "DW_TAG_pointer_type" {
				after = " " + qualifier + after
			} else {
				before += qualifier + " "
			}
		case tag == "pointer_type":
			after = "*" + after
		case tag == "reference_type":
			after = "&" + after
		case tag == "rvalue_reference_type":
			after = "&&" + after
		case tag == "array_type":
			after = dimensions(t.Node("elements")) + after
		case t.Is("DICompositeType"):
			return before + "unnamed " + strings.TrimSuffix(tag, "_type") + after
		}
		t = t.Node("baseType")
	}
	return ""
}

func dimensions(subranges *ir.MDNode) (text string) {
	if subranges != nil {
		for _, elem := range subranges.Elems {
			subrange, _ := elem.(*ir.MDNode)
			text += "[" + subrange.Text("count") + "]"
		}
	}
	return text
}
