package instrinfo

import (
	"slices"

	"github.com/passlens/passlens/passes"
)

// The extensions that change what the back end does.
const (
	NoIntegerWrap   = "SPV_KHR_no_integer_wrap_decoration"
	BitInstructions = "SPV_KHR_bit_instructions"
	LinkOnceODR     = "SPV_KHR_linkonce_odr"
	InlineAssembly  = "SPV_INTEL_inline_assembly"
	AtomicFloatAdd  = "SPV_EXT_shader_atomic_float_add"
	AtomicHalfAdd   = "SPV_EXT_shader_atomic_float16_add"
	AtomicMinMax    = "SPV_EXT_shader_atomic_float_min_max"
	// AllExtensions stands for each that is not named.
	AllExtensions = "all"
)

// Extensions lists what --spirv-ext may name.
func Extensions() []string {
	return []string{NoIntegerWrap, BitInstructions, LinkOnceODR, InlineAssembly, AtomicFloatAdd, AtomicHalfAdd, AtomicMinMax, AllExtensions}
}

// Enabled reports whether a module for the target may use an extension.
func Enabled(target passes.Target, extension string) bool {
	on, named := target.Feature(extension)
	if !named && slices.Contains(Extensions(), extension) {
		on, _ = target.Feature(AllExtensions)
	}
	return on
}
