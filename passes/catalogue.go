package passes

import (
	"maps"
	"slices"
)

// The catalogue turns the codes of remarks into sentences. A code begins with its pass's name.
// In a sentence, {name} is filled in by the Arg of that name, and `text` is set as code.
var catalogue = [...]map[string]string{driverRemarks, logRemarks, scalarRemarks, coroRemarks, ipoRemarks, ptxRemarks, stackRemarks, spillRemarks, sgprSpillRemarks, amdgpuCodeRemarks, spirvRemarks, spirvModuleRemarks}

var driverRemarks = map[string]string{
	"clang.agrees":                "Clang's own remark agrees: {size}, align {align}.",
	"clang.differs":               "Clang's own frame differs from this one: it has {size}, align {align}.",
	"clang.other-pipeline":        "This pipeline is not clang's. Clang's own frame has {size}, align {align}.",
	"phi-node-elimination.copied": "The phi {phi} became a copy of {carrier}, which is written at the end of its {count}.",
	"optnone":                     "{pass} left this function alone because it is marked `optnone`, as clang marks every function at -O0.",
}

// Template is the sentence for a remark's code, with its blanks.
func Template(code string) (string, bool) {
	for _, part := range catalogue {
		if template, ok := part[code]; ok {
			return template, true
		}
	}
	return "", false
}

// RemarkCodes lists the codes of the catalogue in order.
func RemarkCodes() []string {
	var codes []string
	for _, part := range catalogue {
		codes = slices.AppendSeq(codes, maps.Keys(part))
	}
	slices.Sort(codes)
	return codes
}
