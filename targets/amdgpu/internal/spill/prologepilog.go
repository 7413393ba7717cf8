package spill

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/picture"
)

// prologEpilog runs once all registers are allocated. It saves the caller's VGPRs, gives the frame's
// objects their offsets, and writes the prologue and the epilogues. Then it walks each block backwards,
// so as to know what is live, and turns every spill and every address of an object into real instructions.
func prologEpilog() *passes.Pass {
	return &passes.Pass{
		Name: "prologepilog", Class: "Prologue/Epilogue Insertion & Frame Finalization",
		Purpose: "Lays out the stack frame, writes the code that sets it up, and takes the remaining spills to scratch memory.",
		Phase:   passes.OnMachine, Scope: passes.FunctionScope, Fidelity: passes.SameResult, Required: true,
		OnMachineFunc: func(r *passes.Run, f *mir.Func) {
			fn := newFunction(r, f)
			fn.check()
			fn.checkAllocated()
			fn.record()
			fn.finishFrame()
			gcn.Publish(f)
			fn.picture.FinishFrame(true)
		},
	}
}

func (fn *function) checkAllocated() {
	for in := range fn.f.Instrs() {
		for _, o := range in.Operands {
			if o.Reg.IsVirtual() && !in.Op.Is(mir.IsDebug) {
				fn.giveUp(in, "prologepilog needs every register to be allocated, and "+o.Reg.String()+" is virtual",
					"`llc -stop-before=prologepilog` prints MIR that it can take.")
			}
		}
	}
}

func (fn *function) finishFrame() {
	layout := &frameLayout{function: fn, callBytes: fn.lowerCallFrames()}
	parameters := fn.leadingParameters()
	saves := &callerState{function: fn}
	layout.calleeSaved = saves.plan()
	fn.f.Frame.Properties.Set("isCalleeSavedInfoValid", "true")
	fn.parkInAccumulators()
	layout.calleeSaved = slices.DeleteFunc(layout.calleeSaved, fn.isParked)

	hasSGPRSlots := saves.usesMemory()
	for _, o := range fn.f.Frame.Objects {
		if o.StackID == gcn.SGPRStack && !saves.inLanes(o) {
			o.StackID, hasSGPRSlots = "", true
		}
	}
	layout.addEmergencySlots(hasSGPRSlots)
	layout.place()

	switch {
	case fn.Func.HasAttr("naked"):
	case fn.Entry:
		fn.kernelPrologue()
	default:
		saves.prologue()
		for _, b := range fn.returnBlocks() {
			saves.epilogue(b)
		}
	}
	for _, in := range slices.Backward(parameters) {
		if in != fn.entry().First() {
			fn.entry().Insert(in, fn.entry().First())
		}
	}
	fn.lowerSetAsideRegisters()
	fn.resolveFrameIndices()
}

// leadingParameters are the debug values that say where parameters arrive. They stay ahead of the prologue.
func (fn *function) leadingParameters() (values []*mir.Instr) {
	for in := fn.entry().First(); in != nil && in.Op.Is(mir.IsDebug); in = in.Next() {
		if in.Op != mir.DbgValue || len(in.Operands) < 3 || in.Operands[0].Kind == mir.FrameOperand {
			continue
		}
		if variable, _ := in.Operands[2].Metadata.(*ir.MDNode); variable.Int("arg") != 0 {
			values = append(values, in)
		}
	}
	return values
}

// lowerSetAsideRegisters moves those that were reserved at the top of the budget down to unused ones.
func (fn *function) lowerSetAsideRegisters() {
	if fn.AGPRCopy != gcn.NoReg {
		if low := fn.unused(anyVGPR); low != gcn.NoReg && low.Index() < fn.AGPRCopy.Index() {
			fn.AGPRCopy = low
			fn.reserved.Add(low)
		}
	}
	if fn.LongBranch != gcn.NoReg {
		if low := fn.unused(class{gcn.Scalar, 2, false}); low != gcn.NoReg {
			fn.LongBranch = low
			fn.reserved.Add(low)
		}
	}
}

// walkBack visits each block's instructions from the last, with what is live after them.
// If visit replaces one, it is given the new ones too.
func (fn *function) walkBack(visit func(*scavenger, *mir.Instr)) {
	for _, b := range fn.f.Blocks {
		s := fn.atEnd(b)
		for in := s.current(); in != nil; in = s.current() {
			if visit(s, in); in.Block() != nil {
				s.stepBack()
			}
		}
	}
}

func isVectorArithmetic(in *mir.Instr) bool { return strings.HasPrefix(in.Op.Name, "V_") }

func (fn *function) resolveFrameIndices() {
	taken := map[passes.SpillPath]int{}
	fn.walkBack(func(s *scavenger, in *mir.Instr) {
		spill, isSpill := gcn.SpillOf(in)
		if !isSpill {
			s.resolveOperands(in)
			return
		}
		code, q := around(in), picture.Sequence{Reg: gcn.Phys(spill.Value.Reg), Path: passes.Direct}
		if spill.Scalar {
			q = s.spillSGPRs(in, spill)
		} else {
			s.spillVGPRs(in, spill)
		}
		if q.Slot, q.Save, q.Instrs = spill.Slot, spill.Save, code.instrs(); q.Instrs != nil {
			fn.picture.Sequence(q)
			taken[q.Path]++
		}
		if i := slices.IndexFunc(q.Instrs, isVectorArithmetic); spill.Scalar && i >= 0 {
			fn.run.Remark(passes.Fact, "prologepilog.unprotected",
				passes.Named("slot", spill.Slot, spill.Slot.String()), passes.Code("register", gcn.Phys(q.Instrs[i].Result()).Asm()), passes.Line("place", q.Instrs[i]))
		}
	})
	if size := fn.f.Frame.Size; size > 0 {
		fn.run.Remark(passes.Fact, "prologepilog.frame", passes.Bytes("size", size), passes.Bytes("wave", size*uint64(fn.Lanes)))
	}
	for _, path := range []passes.SpillPath{passes.SavedExec, passes.InvertedExec, passes.Direct} {
		if n := taken[path]; n > 0 {
			fn.run.Remark(passes.Applied, "prologepilog."+string(path), passes.Count("count", n, "time"))
		}
	}
}
