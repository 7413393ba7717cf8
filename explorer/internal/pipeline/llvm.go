package pipeline

import (
	_ "embed"
	"slices"
	"strings"
)

// llvmPasses is the IR passes of `opt-22 --print-passes`, sorted. A test keeps it so.
// It tells what passlens lacks from what is mistyped.
//
//go:embed llvm-passes.txt
var llvmPasses string

// llvmNames lists the words that may stand for a pass in LLVM's pipeline text.
func llvmNames() []string {
	names := []string{"require", "invalidate", "devirt", "coro-cond", "machine-function"}
	for line := range strings.FieldsSeq(llvmPasses) {
		name, _, _ := strings.Cut(line, "<")
		names = append(names, name)
	}
	return names
}

// llvmHasOption reports whether LLVM's pass takes an option, given without its =N.
func llvmHasOption(pass, option string) bool {
	for line := range strings.FieldsSeq(llvmPasses) {
		if list, ok := strings.CutPrefix(line, pass+"<"); ok {
			options := strings.Split(strings.TrimSuffix(list, ">"), ";")
			if slices.Contains(options, option) || slices.Contains(options, option+"=N") {
				return true
			}
		}
	}
	return false
}
