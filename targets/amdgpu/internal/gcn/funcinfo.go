package gcn

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// Registers that the calling convention fixes.
const (
	// ScratchResource describes scratch memory to BUFFER_* instructions, in a function that is called.
	ScratchResource = Reg(4) << widthShift
	ReturnAddress   = two | 30
	StackPointer    = one | 32
	FramePointer    = one | 33
	BasePointer     = one | 34
)

// Names of the inputs in FuncInfo.Args that prologues use.
const (
	ArgScratchResource = "privateSegmentBuffer"
	ArgFlatScratchInit = "flatScratchInit"
	ArgWaveOffset      = "privateSegmentWaveByteOffset"
)

// Arg is an input that the hardware or the caller leaves in a register.
type Arg struct {
	// Name is as under argumentInfo in MIR: kernargSegmentPtr, workGroupIDX, workItemIDX.
	Name string
	Reg  Reg
	// Mask selects the input's bits where it shares its register, and is otherwise 0.
	Mask uint32
}

// FuncInfo is what is known of a function beside its code: MIR's machineFunctionInfo.
type FuncInfo struct {
	Subtarget
	Func *ir.Func
	// Entry says that the hardware starts the function, so it has no caller to save anything for.
	Entry                            bool
	HasSpilledSGPRs, HasSpilledVGPRs bool
	// Resource is the four SGPRs that BUFFER_* instructions reach the stack through. It, SP and FP
	// are their placeholders in a function that does not have them.
	Resource, SP, FP Reg
	Args             []Arg
	// ExecCopy is set aside to hold EXEC while a whole-wave register is spilled, LongBranch for the
	// address of a far jump, and AGPRCopy for copies between accumulators. Each may be NoReg.
	ExecCopy, LongBranch, AGPRCopy Reg
	// WWM are the reserved VGPRs whose inactive lanes matter, such as those that hold spilled SGPRs.
	// A function that is called saves these lanes in its prologue.
	WWM []Reg
	// LaneVGPRs are those of WWM that hold callee-saved SGPRs.
	LaneVGPRs []Reg
	// PhysicalLanes counts the lanes of LaneVGPRs that are taken.
	PhysicalLanes int
	// ScratchReady says that a kernel's prologue has set scratch memory up.
	ScratchReady bool
	// FromMIR says that the function was read, and not compiled by passlens.
	FromMIR bool
	// EmergencySlot keeps a VGPR while a spill sequence uses it. It is nil until one is needed.
	EmergencySlot *mir.FrameObject
	// NoLanes has the slots of SGPRs for which the allocator can spare no VGPR. LLVM has no such slots.
	NoLanes map[*mir.FrameObject]bool
	// Backend is free for instruction selection to tell the assembly printer what it needs.
	Backend any
	// Picture keeps what the Spills layout needs from one pass to the next.
	Picture any
	// VirtualLanes are the virtual VGPRs whose lanes hold SGPRs. Each needs a register to itself, in WWM.
	VirtualLanes []*mir.Reg

	// carried are the keys of machineFunctionInfo as the input had them.
	carried mir.Properties
	// named has the registers that Reg.In has spelled.
	named map[Reg]*mir.Reg
}

// NewFuncInfo gives f what its calling convention says. A kernel's Resource and SP are still to be chosen.
func NewFuncInfo(st Subtarget, f *ir.Func) *FuncInfo {
	info := &FuncInfo{
		Subtarget: st, Func: f, Entry: IsEntry(f), named: map[Reg]*mir.Reg{},
		Resource: ResourcePlaceholder, SP: StackPointerPlaceholder, FP: FramePointerPlaceholder,
	}
	if st.AGPRs && !st.UnifiedVGPRs {
		info.AGPRCopy = VGPR(max(info.VGPRLimit(), 1) - 1)
	}
	if !info.Entry {
		info.SP, info.FP = StackPointer, FramePointer
		if !st.FlatScratch {
			info.Resource = ScratchResource
		}
	}
	return info
}

// IsKernel reports whether f is a compute kernel.
func IsKernel(f *ir.Func) bool {
	return f.CallConv == "amdgpu_kernel" || f.CallConv == "spir_kernel"
}

// IsShader reports whether f is a stage of a graphics pipeline.
func IsShader(f *ir.Func) bool {
	stage, ok := strings.CutPrefix(string(f.CallConv), "amdgpu_")
	return ok && len(stage) == 2
}

// IsEntry reports whether the hardware starts f.
func IsEntry(f *ir.Func) bool { return IsKernel(f) || IsShader(f) }

// Arg is the register of the input of that name, or NoReg.
func (info *FuncInfo) Arg(name string) Reg {
	for _, arg := range info.Args {
		if arg.Name == name {
			return arg.Reg
		}
	}
	return NoReg
}

// PreloadedSGPRs counts the SGPRs that the hardware fills before a kernel starts.
func (info *FuncInfo) PreloadedSGPRs() int {
	n := 0
	for _, arg := range info.Args {
		if arg.Reg.Bank() == Scalar && !slices.Contains([]string{"implicitArgPtr", "privateSegmentSize"}, arg.Name) {
			n += arg.Reg.Width()
		}
	}
	return n
}

// SGPRLimit is how many SGPRs the function may name, reserved ones included.
func (info *FuncInfo) SGPRLimit() int { return info.MaxSGPRs(info.Func, info.PreloadedSGPRs()) }

// VGPRLimit is how many VGPRs the function may name, reserved ones included.
func (info *FuncInfo) VGPRLimit() int {
	vgprs, _ := info.MaxVectorRegs(info.Func)
	return vgprs
}

// DefaultResource is where a kernel keeps its Resource until the prologue is made: its last four SGPRs.
func (info *FuncInfo) DefaultResource() Reg { return Tuple(Scalar, info.SGPRLimit()/4*4-4, 4) }

// Reserved is the registers that must not be allocated or borrowed.
func (info *FuncInfo) Reserved() RegSet {
	var set RegSet
	set.addRange(Trap, 0, unitVGPR-unitTTMP) // and all special registers
	set.Remove(SCC)
	vgprs, agprs := info.MaxVectorRegs(info.Func)
	for bank, limit := range [...]int{Scalar: info.SGPRLimit(), Vector: vgprs, Accumulator: agprs} {
		set.addRange(Bank(bank), max(limit, 0), banks[bank].size)
	}
	for _, r := range append([]Reg{info.Resource, info.SP, info.FP, info.ExecCopy, info.LongBranch, info.AGPRCopy}, info.WWM...) {
		set.Add(r)
	}
	return set
}
