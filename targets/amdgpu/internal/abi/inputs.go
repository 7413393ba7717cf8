package abi

import (
	"strings"

	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// Input is something that the hardware gives a kernel, and that a caller hands on.
type Input uint8

// The inputs, in the order in which a kernel gets them.
const (
	DispatchPtr Input = iota
	QueuePtr
	// ImplicitArgs is the address of the hidden arguments. A kernel gets that of all its arguments.
	ImplicitArgs
	DispatchID
	GroupX
	GroupY
	GroupZ
	ItemX
	ItemY
	ItemZ
	numInputs
)

// KernargPtr is the name of a kernel's ImplicitArgs.
const KernargPtr = "kernargSegmentPtr"

// inputs has the name of each in MIR, its intrinsic, and the first of the registers in which a callee gets it.
var inputs = [numInputs]struct {
	name, intrinsic string
	first, width    int
}{
	{"dispatchPtr", "dispatch.ptr", 4, 2}, {"queuePtr", "queue.ptr", 6, 2}, {"implicitArgPtr", "implicitarg.ptr", 8, 2},
	{"dispatchID", "dispatch.id", 10, 2},
	{"workGroupIDX", "workgroup.id.x", 12, 1}, {"workGroupIDY", "workgroup.id.y", 13, 1}, {"workGroupIDZ", "workgroup.id.z", 14, 1},
	{"workItemIDX", "workitem.id.x", 31, 1}, {"workItemIDY", "workitem.id.y", 31, 1}, {"workItemIDZ", "workitem.id.z", 31, 1},
}

// ItemBits is the width of a work-item's number where the three share a register.
const ItemBits = 10

// InputOf is the input that an intrinsic returns.
func InputOf(intrinsic string) (Input, bool) {
	name, ok := strings.CutPrefix(intrinsic, "llvm.amdgcn.")
	for i := range numInputs {
		if ok && inputs[i].intrinsic == name {
			return i, true
		}
	}
	return 0, false
}

// Name is the input's name under argumentInfo in MIR.
func (i Input) Name() string { return inputs[i].name }

// Passed is where a function that is called gets the input.
func (i Input) Passed() gcn.Arg {
	if i >= ItemX {
		return gcn.Arg{Name: i.Name(), Reg: gcn.VGPR(inputs[i].first), Mask: i.packedMask()}
	}
	return gcn.Arg{Name: i.Name(), Reg: gcn.Tuple(gcn.Scalar, inputs[i].first, inputs[i].width)}
}

func (i Input) packedMask() uint32 { return (1<<ItemBits - 1) << (ItemBits * (i - ItemX)) }

// Inputs is a set of them.
type Inputs uint16

// Has reports whether i is in the set.
func (set Inputs) Has(i Input) bool { return set>>i&1 != 0 }

// List has the inputs of the set in order.
func (set Inputs) List() (list []Input) {
	for i := range numInputs {
		if set.Has(i) {
			list = append(list, i)
		}
	}
	return list
}

// EntryArgs are the registers that hold a function's inputs when it starts.
func EntryArgs(info *gcn.FuncInfo, needs Inputs) (args []gcn.Arg) {
	if !info.Entry {
		for _, i := range needs.List() {
			args = append(args, i.Passed())
		}
		return args
	}
	next := 0
	add := func(wanted bool, name string, width int) {
		if wanted {
			args, next = append(args, gcn.Arg{Name: name, Reg: gcn.Tuple(gcn.Scalar, next, width)}), next+width
		}
	}
	add(!info.FlatScratch, gcn.ArgScratchResource, 4)
	add(needs.Has(DispatchPtr), DispatchPtr.Name(), 2)
	add(needs.Has(QueuePtr), QueuePtr.Name(), 2)
	add(needs.Has(ImplicitArgs) || len(info.Func.Params()) > 0, KernargPtr, 2)
	add(needs.Has(DispatchID), DispatchID.Name(), 2)
	add(info.InitsFlatScratch(info.Func), gcn.ArgFlatScratchInit, 2)
	if needs |= 1 << GroupX; info.Generation == 11 && info.Lanes == 32 {
		// In wave32 this generation starts a wave properly only if it fills 16 SGPRs.
		next = 16
		for i := GroupX; i <= GroupZ; i++ {
			next -= int(needs >> i & 1)
		}
	}
	for i := GroupX; i <= GroupZ; i++ {
		add(needs.Has(i), i.Name(), 1)
	}
	add(!info.ArchitectedFlatScratch, gcn.ArgWaveOffset, 1)
	for i := ItemX; i == ItemX || needs>>i != 0; i++ {
		arg := gcn.Arg{Name: i.Name(), Reg: gcn.VGPR(int(i - ItemX))}
		if (info.UnifiedVGPRs || info.Generation >= 11) && needs>>ItemY != 0 {
			arg.Reg, arg.Mask = gcn.VGPR(0), i.packedMask()
		}
		args = append(args, arg)
	}
	return args
}
