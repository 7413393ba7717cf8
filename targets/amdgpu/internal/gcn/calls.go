package gcn

import (
	"strings"

	"github.com/passlens/passlens/mir"
)

// CalleeSaved is the registers that a call leaves as they were: the mask csr_amdgpu.
// They come in stripes of eight, so that a function with few registers has some of each kind.
func (st *Subtarget) CalleeSaved() RegSet { return calleeSaved(false, st.UnifiedVGPRs) }

// MustKeep is the registers that the function's own calling convention obliges it to leave as they were.
func (info *FuncInfo) MustKeep() RegSet {
	if IsEntry(info.Func) {
		return RegSet{}
	}
	return calleeSaved(info.Func.CallConv == "amdgpu_gfx", info.UnifiedVGPRs)
}

func calleeSaved(graphics, accumulators bool) (set RegSet) {
	ranges := [][2]int{{30, 40}, {48, 56}, {64, 72}, {80, 88}, {96, SGPRs}}
	if graphics {
		ranges = [][2]int{{4, 32}, {64, SGPRs}}
	}
	for _, r := range ranges {
		set.addRange(Scalar, r[0], r[1])
	}
	for n := 40; n < VGPRs; n += 16 {
		set.addRange(Vector, n, n+8)
	}
	if accumulators {
		set.addRange(Accumulator, 32, VGPRs)
	}
	return set
}

// CallMask is the operand of a call that says which registers survive it.
func (st *Subtarget) CallMask() mir.Operand {
	if st.UnifiedVGPRs {
		return mir.Literal("csr_amdgpu_gfx90ainsts")
	}
	return mir.Literal("csr_amdgpu")
}

// Clobbered is the registers that a call overwrites, or nil if o is no such mask.
func Clobbered(o *mir.Operand) *RegSet {
	if o.Kind != mir.LiteralOperand {
		return nil
	}
	var kept RegSet
	if list, ok := strings.CutPrefix(o.Text, "CustomRegMask("); ok {
		for name := range strings.FieldsFuncSeq(list, func(c rune) bool { return strings.ContainsRune("$, )", c) }) {
			r, _ := ParseReg(name)
			kept.Add(r)
		}
	} else if variant, ok := strings.CutPrefix(o.Text, "csr_amdgpu"); !ok {
		return nil
	} else if variant != "_noregs" {
		kept = calleeSaved(strings.HasPrefix(variant, "_si_gfx"), strings.HasSuffix(variant, "_gfx90ainsts"))
	}
	for i := range kept {
		kept[i] = ^kept[i]
	}
	return new(kept)
}
