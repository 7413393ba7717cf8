package spill

import (
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// A kernel is handed the scratch memory of the whole dispatch, and its wave's offset in that.
// Its prologue adds the two, in the resource of BUFFER_* instructions or in FLAT_SCRATCH.

func (fn *function) prologueBuilder() *mir.Builder {
	return mir.At(fn.entry(), fn.entry().First()).For(fn.entry(), "to set up the stack")
}

func (fn *function) kernelPrologue() {
	at := fn.prologueBuilder()
	resource, waveOffset := fn.chooseScratchRegisters(at)
	if fn.usesFP {
		fn.emit(at, "S_MOV_B32", fn.def(fn.FP), mir.Imm(0))
	}
	if gcn.HasCalls(fn.f) || fn.hasDynamicObjects() {
		fn.emit(at, "S_MOV_B32", fn.def(fn.SP), mir.Imm(int64(fn.f.Frame.Size)*fn.StackScale()))
	}
	fn.setUpScratch(at, resource, waveOffset)
}

// reachScratch is the part of the prologue that a kernel's first stack object calls for.
func (fn *function) reachScratch(at *mir.Builder) {
	resource, waveOffset := fn.chooseScratchRegisters(at)
	fn.setUpScratch(at, resource, waveOffset)
}

// chooseScratchRegisters gives NoReg for a resource that is not needed. One that is still at the top of
// the budget moves down, and if it lands on the wave's offset, that moves too.
func (fn *function) chooseScratchRegisters(at *mir.Builder) (resource, waveOffset gcn.Reg) {
	waveOffset = fn.Arg(gcn.ArgWaveOffset)
	taken, _ := fn.usage()
	if fn.FlatScratch || len(fn.f.Frame.Objects) == 0 && !taken.Has(fn.Resource) {
		return gcn.NoReg, waveOffset
	}
	if fn.Resource == gcn.ResourcePlaceholder {
		fn.run.Fail(fn.entry(), "a kernel with a stack needs scratchRSrcReg in machineFunctionInfo")
	}
	for n := range min(fn.PreloadedSGPRs(), gcn.SGPRs) {
		taken.Add(gcn.SGPR(n))
	}
	if low := fn.lowest(class{gcn.Scalar, 4, false}, taken); low != gcn.NoReg && fn.Resource == fn.DefaultResource() && !fn.HasFixedSGPRCount() {
		fn.rename(fn.Resource, low)
		fn.Resource = low
		fn.reserved.Add(low)
	}
	fn.addLiveIn(fn.Resource, fn.f.Blocks[1:]...)
	if arrives := waveOffset; arrives.Overlaps(fn.Resource) {
		if waveOffset = fn.lowest(anySGPR, taken); waveOffset == gcn.NoReg {
			fn.giveUp(fn.entry(), "could not find temporary scratch offset register in prolog", "Raise the budget of SGPRs.")
		}
		fn.emit(at, mir.Copy.Name, fn.def(waveOffset), fn.lastUse(arrives))
	}
	return fn.Resource, waveOffset
}

func (fn *function) setUpScratch(at *mir.Builder, resource, waveOffset gcn.Reg) {
	used, _ := fn.usage()
	flat := fn.InitsFlatScratch(fn.Func) && (used.Has(gcn.FlatScratch) || gcn.HasCalls(fn.f) || fn.FlatScratch && len(fn.f.Frame.Objects) > 0)
	if !flat && resource == gcn.NoReg {
		return
	}
	if triple := fn.run.Target.Triple; strings.Contains(triple, "amdpal") || strings.Contains(triple, "mesa") {
		fn.run.Unsupported(fn.entry(), "scratch memory for the system of %s", triple)
	}
	fn.addLiveIn(fn.Arg(gcn.ArgWaveOffset), fn.entry())
	if flat {
		fn.setUpFlatScratch(at, waveOffset)
	}
	if resource != gcn.NoReg {
		fn.setUpResource(at, waveOffset)
	}
	fn.ScratchReady = fn.FlatScratch || resource != gcn.NoReg
}

// The operands of s_setreg_b32 that name all of FLAT_SCRATCH_LO and of FLAT_SCRATCH_HI.
const flatScratchLoField, flatScratchHiField = -2028, -2027

func (fn *function) setUpFlatScratch(at *mir.Builder, waveOffset gcn.Reg) {
	base := fn.Arg(gcn.ArgFlatScratchInit)
	if base.Width() != 2 {
		fn.run.Fail(fn.entry(), "this kernel needs flatScratchInit under argumentInfo, to set up flat scratch")
	}
	fn.addLiveIn(base, fn.entry())
	low, high := base.Part(0), base.Part(1)
	switch {
	case fn.Generation >= 10:
		fn.addWide(at, base, base, waveOffset)
		fn.emit(at, "S_SETREG_B32", fn.use(low), mir.Imm(flatScratchLoField))
		fn.emit(at, "S_SETREG_B32", fn.use(high), mir.Imm(flatScratchHiField))
	case fn.Generation == 9:
		fn.addWide(at, gcn.FlatScratch, base, waveOffset)
	default:
		// Older processors keep a size, and an offset in units of 256 bytes.
		fn.copy(at, gcn.FlatScratchLo, high)
		fn.emit(at, "S_ADD_I32", fn.def(low), fn.use(low), fn.use(waveOffset))
		fn.emit(at, "S_LSHR_B32", fn.def(gcn.FlatScratchHi), fn.use(low), mir.Imm(8))
	}
}

// addWide adds to the first 64 bits of a tuple.
func (fn *function) addWide(at *mir.Builder, sum, wide, addend gcn.Reg) {
	low := fn.emit(at, "S_ADD_U32", fn.def(sum.Part(0)), fn.use(wide.Part(0)), fn.use(addend))
	high := fn.emit(at, "S_ADDC_U32", fn.def(sum.Part(1)), fn.use(wide.Part(1)), mir.Imm(0))
	if high.Operands[3].Flags |= mir.Dead; sum.Width() > 2 {
		also(low, fn.implicitDef(sum))
		also(high, fn.implicitDef(sum))
	}
}

func (fn *function) setUpResource(at *mir.Builder, waveOffset gcn.Reg) {
	given := fn.Arg(gcn.ArgScratchResource)
	if given == gcn.NoReg && !gcn.IsEntry(fn.Func) {
		given = gcn.ScratchResource
	}
	if fn.HSA && given != gcn.NoReg {
		if fn.addLiveIn(given, fn.entry()); given != fn.Resource {
			fn.emit(at, mir.Copy.Name, fn.def(fn.Resource), fn.lastUse(given))
		}
	} else {
		// The loader fills in the address.
		words := []mir.Operand{mir.Symbol("SCRATCH_RSRC_DWORD0"), mir.Symbol("SCRATCH_RSRC_DWORD1"), mir.Imm(1<<32 - 1), mir.Imm(fn.resourceFormat())}
		for i, word := range words {
			also(fn.emit(at, "S_MOV_B32", fn.def(fn.Resource.Part(i)), word), fn.implicitDef(fn.Resource))
		}
	}
	fn.addWide(at, fn.Resource, fn.Resource, waveOffset)
}

// resourceFormat is the last word of a resource, which interleaves the lanes' memory word by word.
func (fn *function) resourceFormat() int64 {
	const addLaneID, stride32, stride64, elementSize4 = 1 << 23, 2 << 21, 3 << 21, 1 << 19
	format := int64(addLaneID | stride64)
	if fn.Lanes == 32 {
		format = addLaneID | stride32
	}
	switch {
	case fn.Generation >= 10:
		return format | 22<<12 | 1<<24 | 3<<28
	case fn.Generation == 9:
		return format
	case fn.Generation < 8:
		format |= 0xf << 12
	case fn.HSA:
		format |= 2 << 27
	}
	if fn.HSA {
		format |= 1 << 24
	}
	return format | elementSize4
}
