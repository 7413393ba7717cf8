package instrinfo

import (
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

// The pseudo-instructions, besides mir.Copy and mir.Phi.
var (
	// CompareExchange gives the pair that cmpxchg does. It has the types of the pair, the value and a bool,
	// and then the operands of OpAtomicCompareExchange.
	CompareExchange = &mir.Opcode{Name: "CMPXCHG", Traits: mir.Pseudo | mir.MayLoad | mir.MayStore}
	// Sample keeps an OpSampledImage with its user, as SPIR-V demands. It has the types of the texel and
	// of the sampled image, and then an image, a sampler, coordinates and a level of detail.
	Sample = &mir.Opcode{Name: "SAMPLE", Traits: mir.Pseudo | mir.MayLoad}
)

// ResolveCopies erases each COPY, and returns them. SPIR-V has no registers to copy between, so
// whatever used a copy's result uses its source.
func ResolveCopies(f *mir.Func) (copies []*mir.Instr) {
	sources := map[*mir.Reg]mir.Operand{}
	resolve := func(in *mir.Instr) {
		for i, o := range in.Operands {
			if source, ok := sources[o.Reg]; ok && o.IsUse() {
				in.Operands[i] = source
			}
		}
	}
	// In this order a copy of a copy comes second.
	for _, b := range f.Flow().ReversePostorder() {
		for in := range b.Instrs() {
			if in.Op == mir.Copy {
				resolve(in)
				sources[in.Result()], copies = in.Operands[1], append(copies, in)
			}
		}
	}
	definers := f.Definers()
	for _, in := range copies {
		if source := definers.Of(in.Operands[1].Reg); source != nil {
			in.ReplaceWith(source)
		}
		in.Erase()
	}
	for in := range f.Instrs() {
		resolve(in)
	}
	return copies
}

// ExpandPseudo turns a pseudo-instruction other than COPY into real ones, of which it becomes the last.
// It reports whether in was one.
func ExpandPseudo(in *mir.Instr) bool {
	before := func(op grammar.Op, operands ...mir.Operand) mir.Operand {
		result := mir.Before(in).Value(IDClass, Opcode(op), operands...)
		InfoOf(in.Prev()).From = InfoOf(in).From
		return mir.Use(result)
	}
	become := func(op grammar.Op, operands ...mir.Operand) {
		in.Op, in.Operands = Opcode(op), append([]mir.Operand{in.Operands[0]}, operands...)
	}
	switch o := in.Operands; in.Op {
	case mir.Phi:
		become(grammar.OpPhi, append([]mir.Operand{mir.Use(InfoOf(in).Type)}, o[1:]...)...)
		// With a type among its operands it no longer has the shape by which the verifier knows a phi.
		in.Parent().SSA = false
	case CompareExchange:
		found := before(grammar.OpAtomicCompareExchange, append([]mir.Operand{o[2]}, o[4:]...)...)
		become(grammar.OpCompositeConstruct, o[1], found, before(grammar.OpIEqual, o[3], found, o[len(o)-1]))
	case Sample:
		sampled := before(grammar.OpSampledImage, o[2], o[3], o[4])
		become(grammar.OpImageSampleExplicitLod, o[1], sampled, o[5], Enumerant("ImageOperands", "Lod"), o[6])
	default:
		return false
	}
	return true
}
