package spill

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// stackAlign is what a caller aligns the stack pointer to, in bytes of one lane.
const stackAlign = 16

func (fn *function) frameSays(key string) bool { return fn.f.Frame.Properties.Get(key) == "true" }

func (fn *function) hasDynamicObjects() bool {
	return slices.ContainsFunc(fn.f.Frame.Objects, func(o *mir.FrameObject) bool { return o.Kind == mir.VariableSized })
}

// realigns reports whether the frame needs more alignment than the caller gives it. A kernel's is at 0.
func (fn *function) realigns() bool {
	_, asked := fn.Func.Attrs().Fn.GetQuoted("stackrealign")
	return !fn.Entry && (asked || fn.Func.HasAttr("alignstack") || fn.f.Frame.Align > stackAlign)
}

// hasFP reports whether the frame is reached from a frame pointer. The answer may change once it has a size.
func (fn *function) hasFP() bool {
	if gcn.HasCalls(fn.f) && !fn.Entry {
		return fn.f.Frame.Size != 0
	}
	kept, _ := fn.Func.Attrs().Fn.GetQuoted("frame-pointer")
	return fn.hasDynamicObjects() || fn.frameSays("isFrameAddressTaken") || fn.realigns() ||
		kept.Text == "all" || strings.HasPrefix(kept.Text, "non-leaf") && gcn.HasCalls(fn.f)
}

// frameBase is the register that a slot's offset counts from.
func (fn *function) frameBase(slot *mir.FrameObject) gcn.Reg {
	switch {
	case slot.Fixed && fn.realigns():
		return gcn.BasePointer
	case fn.usesFP:
		return fn.FP
	case fn.Entry:
		return gcn.NoReg
	}
	return fn.SP
}

// lowerCallFrames removes the marks around calls, and returns the most bytes that a call has on the stack.
func (fn *function) lowerCallFrames() (most uint64) {
	movesSP := fn.hasFP()
	for in := range fn.f.Instrs() {
		if !strings.HasPrefix(in.Op.Name, "ADJCALLSTACK") {
			continue
		}
		if len(in.Operands) == 0 || in.Operands[0].Kind != mir.ImmOperand || in.Operands[0].Imm < 0 || in.Operands[0].Imm > math.MaxInt32 {
			fn.run.Fail(in, "%s needs a number of bytes", in.Op.Name)
		}
		size := uint64(in.Operands[0].Imm)
		if most = max(most, size); size != 0 && movesSP {
			amount := int64(ir.AlignUp(size, stackAlign)) * fn.StackScale()
			if in.Op.Name == "ADJCALLSTACKDOWN" {
				amount = -amount
			}
			fn.emit(mir.Before(in), "S_ADD_I32", fn.def(fn.SP), fn.use(fn.SP), mir.Imm(amount))
		}
		in.Erase()
	}
	if fn.FromMIR {
		fn.f.Frame.Properties.Set("maxCallFrameSize", strconv.FormatUint(most, 10))
	}
	return most
}

// frameLayout gives a frame's objects their offsets.
type frameLayout struct {
	*function
	// callBytes is the room for the arguments of calls.
	callBytes uint64
	// calleeSaved are the slots of the caller's registers.
	calleeSaved []*mir.FrameObject
}

func takesRoom(o *mir.FrameObject) bool { return o.StackID == "" }

func (l *frameLayout) finish(stack *codegen.Stack) uint64 {
	adjusts, align := l.frameSays("adjustsStack"), l.f.Frame.Align
	if adjusts && !l.hasFP() {
		stack.Place(l.callBytes, 1)
	}
	if adjusts || l.hasDynamicObjects() || l.realigns() {
		align = max(align, stackAlign)
	}
	return stack.Finish(align).After
}

// isLarge guesses whether some offset will not fit an instruction.
func (l *frameLayout) isLarge() bool {
	var stack codegen.Stack
	for _, o := range l.f.Frame.Objects {
		if o.Fixed && takesRoom(o) {
			stack.Offset = max(stack.Offset, uint64(max(-o.Offset, 0)))
		}
	}
	// LLVM guesses as if the stack grew down.
	stack.GrowsDown = true
	for _, o := range l.f.Frame.Objects {
		if !o.Fixed && takesRoom(o) {
			stack.Place(o.Size, o.Align)
		}
	}
	return !l.IsScratchOffset(int64(l.finish(&stack)) - 1)
}

func (fn *function) addEmergencySlot() {
	if fn.EmergencySlot == nil {
		fn.EmergencySlot = fn.f.NewObject(mir.DefaultObject, 4, 4, fn.entry().Origin())
		fn.picture.Emergency(fn.EmergencySlot)
	}
	fn.emergency = []*mir.FrameObject{fn.EmergencySlot}
}

// addEmergencySlots gives a frame that has anything in it a slot for a temporary VGPR.
// If SGPRs go to a far slot, a second VGPR may be needed for the offset.
func (l *frameLayout) addEmergencySlots(hasSGPRSlots bool) {
	if len(l.f.Frame.Objects) == 0 {
		return
	}
	if l.addEmergencySlot(); hasSGPRSlots && l.isLarge() {
		l.emergency = append(l.emergency, l.newSlot(gcn.VGPR(0)))
		l.picture.Emergency(l.emergency[1])
	}
}

// addLateEmergencySlot is for a frame that was empty when it was laid out.
func (fn *function) addLateEmergencySlot() {
	missing := fn.EmergencySlot == nil
	if fn.addEmergencySlot(); !missing {
		return
	}
	fn.EmergencySlot.Offset = int64(fn.f.Frame.Size)
	if fn.f.Frame.Size += fn.EmergencySlot.Size; fn.Entry && !fn.ScratchReady {
		fn.reachScratch(fn.prologueBuilder())
	}
}

// place starts after the caller's arguments. Emergency slots come last, unless that would put them out of reach.
func (l *frameLayout) place() {
	order := slices.Clone(l.calleeSaved)
	slices.Reverse(order)
	if l.isLarge() {
		order = append(order, l.emergency...)
	}
	special := map[*mir.FrameObject]bool{}
	for _, o := range slices.Concat(l.calleeSaved, l.emergency) {
		special[o] = true
	}
	var stack codegen.Stack
	for _, o := range l.f.Frame.Objects {
		if o.Fixed && takesRoom(o) {
			stack.Offset = max(stack.Offset, uint64(max(o.Offset+int64(o.Size), 0)))
		} else if takesRoom(o) && !special[o] {
			order = append(order, o)
		}
	}
	if !l.isLarge() {
		order = append(order, l.emergency...)
	}
	for _, o := range order {
		o.Offset = stack.Address(stack.Place(o.Size, o.Align))
	}
	size := l.finish(&stack)
	if int64(size) > math.MaxInt32/l.StackScale() {
		l.run.Unsupported(l.entry(), "stack frame of %d bytes for each lane, which no offset can reach across", size)
	}
	l.f.Frame.Size = size
	l.usesFP = l.hasFP()
}
