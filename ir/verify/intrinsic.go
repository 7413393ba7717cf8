package verify

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

// typesAgree checks the types of an intrinsic that follow from one another, which the table of intrinsics leaves open.
func typesAgree(m *ir.Module, name string, t *ir.Type) bool {
	isMaskOf := func(mask, of *ir.Type) bool { return mask == m.ShapedLike(of, m.IntType(1)) }
	result, params := t.Elem, t.Fields
	if operation, ok := strings.CutPrefix(name, "llvm.vector.reduce."); ok {
		elem := params[len(params)-1].Elem
		return result == elem && params[0].Scalar() == elem && params[0].IsVector() == (len(params) == 1) &&
			(operation[0] == 'f' && elem.IsFloat() || operation[0] != 'f' && elem.IsInt())
	}
	if strings.HasSuffix(name, ".with.overflow") {
		return isMaskOf(result.Fields[1], params[0])
	}
	switch strings.TrimPrefix(name, "llvm.") {
	case "is.fpclass":
		return isMaskOf(result, params[0])
	case "fptosi.sat", "fptoui.sat", "lround", "llround", "lrint", "llrint":
		return result.SameShape(params[0])
	case "scmp", "ucmp":
		return result.SameShape(params[0]) && result.Scalar().Bits > 1
	case "masked.load", "masked.expandload":
		return isMaskOf(params[1], result)
	case "masked.store", "masked.compressstore":
		return isMaskOf(params[2], params[0])
	case "masked.gather":
		return isMaskOf(params[1], result) && params[0].Elem.IsPtr() && params[0].SameShape(result)
	case "masked.scatter":
		return isMaskOf(params[2], params[0]) && params[1].Elem.IsPtr() && params[1].SameShape(params[0])
	case "ptrmask":
		return result.Scalar().IsPtr() && result.SameShape(params[1])
	case "memcpy", "memcpy.inline", "memmove", "memset", "memset.inline":
		return params[2].IsInt()
	case "amdgcn.ballot":
		return result.IsInt()
	}
	return true
}
