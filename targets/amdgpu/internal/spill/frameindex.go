package spill

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// A pointer to the stack counts the bytes of one lane. With flat scratch the stack pointer does too.
// With BUFFER_* instructions it counts those of the whole wave, and must be shifted to make a pointer.

// frameUse is an operand that is the address of a stack object.
type frameUse struct {
	*scavenger
	in    *mir.Instr
	index int
	at    *mir.Builder
	slot  *mir.FrameObject
	base  gcn.Reg
}

func (s *scavenger) resolveOperands(in *mir.Instr) {
	for i := 0; i < len(in.Operands) && in.Block() != nil; i++ {
		o := in.Operands[i]
		if o.Kind != mir.FrameOperand {
			continue
		}
		u := &frameUse{s, in, i, mir.Before(in).For(in, "to work out the address of "+o.Slot.String()), o.Slot, s.frameBase(o.Slot)}
		switch name := in.Op.Name; {
		case in.Op.Is(mir.IsDebug):
			u.inDebugValue()
		case in.Bundled || !u.is("S_", "V_", "BUFFER_", "SCRATCH_") || i == 0:
			s.run.Unsupported(in, "use of the address of %v by %s", o.Slot, name)
		case u.inAddition():
		case s.FlatScratch:
			u.withFlatScratch()
		case u.is("BUFFER_"):
			u.inBufferAccess()
		case s.Entry:
			u.asConstant()
		default:
			u.unscaled()
		}
	}
}

func (u *frameUse) is(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(u.in.Op.Name, prefix) })
}

func (u *frameUse) set(o mir.Operand) { u.in.Operands[u.index] = o }

// offset is an immediate that lights up with the slot.
func (u *frameUse) offset(n int64) mir.Operand {
	return mir.Operand{Kind: mir.ImmOperand, Imm: n, Slot: u.slot}
}

// immediate is an operand that the opcode must have, so many places after the address.
func (u *frameUse) immediate(after int) *mir.Operand {
	if i := u.index + after; i < len(u.in.Operands) && u.in.Operands[i].Kind == mir.ImmOperand {
		return &u.in.Operands[i]
	}
	u.run.Unsupported(u.in, "form of %s: operand %d should be a number", u.in.Op.Name, u.index+after+1)
	return nil
}

// drop takes the address out of an instruction, which becomes one with another name.
func (u *frameUse) drop(name string) {
	u.in.Op, u.in.Operands = gcn.Op(name), slices.Delete(u.in.Operands, u.index, u.index+1)
}

func (u *frameUse) inDebugValue() {
	if u.set(u.use(u.base)); u.in.Op == mir.DbgValue && len(u.in.Operands) > 1 {
		codegen.OffsetDebugValue(u.in, u.slot.Offset)
		return
	}
	// A list has its variable, its expression, and then the arguments of that.
	if u.index < 2 || u.slot.Offset <= 0 {
		return
	}
	if expression, ok := u.in.Operands[1].Metadata.(*ir.MDNode); ok {
		var words []string
		for i, word := range expression.Words {
			if words = append(words, word); i > 0 && expression.Words[i-1] == "DW_OP_LLVM_arg" && word == strconv.Itoa(u.index-2) {
				words = append(words, "DW_OP_plus_uconst", strconv.FormatInt(u.slot.Offset, 10))
			}
		}
		u.in.Operands[1].Metadata = u.Func.Module().NewExpression(words...)
	}
}

// takes reports whether the operand may be a number. An instruction has room for one that is not inline, if any.
func (u *frameUse) takes(n int64) bool {
	if u.is("BUFFER_", "SCRATCH_") {
		return false
	}
	isOtherLiteral := func(o mir.Operand) bool { return o.Kind == mir.ImmOperand && !gcn.IsInline(o.Imm) && o.Imm != n }
	hasRoom := u.is("S_") || strings.HasSuffix(u.in.Op.Name, "_e32") || u.Generation >= 10
	return gcn.IsInline(n) || hasRoom && !slices.ContainsFunc(u.in.Operands, isOtherLiteral)
}

// asConstant is for a kernel, whose frame is at 0.
func (u *frameUse) asConstant() {
	if u.set(u.offset(u.slot.Offset)); u.takes(u.slot.Offset) {
		return
	}
	var r gcn.Reg
	move := "V_MOV_B32_e32"
	if u.is("S_") {
		move, r = "S_MOV_B32", u.scalar(u.in)
	} else {
		r = u.vgpr(u.in)
	}
	u.emit(u.at, move, u.def(r), u.offset(u.slot.Offset))
	u.set(u.lastUse(r))
}

// inBufferAccess has the operands data, address, resource, scalar offset and offset.
func (u *frameUse) inBufferAccess() {
	scalar, offset := u.immediate(2), u.immediate(3)
	if u.base != gcn.NoReg {
		*scalar = u.use(u.base)
	}
	if stem, ok := strings.CutSuffix(u.in.Op.Name, "_OFFEN"); ok && u.is("BUFFER_LOAD", "BUFFER_STORE") && u.IsScratchOffset(offset.Imm+u.slot.Offset) {
		*offset = u.offset(offset.Imm + u.slot.Offset)
		u.drop(stem + "_OFFSET")
		return
	}
	u.asConstant()
}

// foldIntoScratchAccess moves the slot's offset into that of the instruction, and returns what is left to add.
func (u *frameUse) foldIntoScratchAccess() (left int64, done bool) {
	left = u.slot.Offset
	if offset := u.immediate(1); u.IsScratchOffset(offset.Imm + left) {
		*offset, left = u.offset(offset.Imm+left), 0
	}
	if left != 0 || u.base != gcn.NoReg {
		return left, false
	}
	if name := u.in.Op.Name; strings.Contains(name, "_SVS") {
		u.drop(strings.Replace(name, "_SVS", "", 1))
	} else if u.hasBareScratch() {
		u.drop(strings.Replace(name, "_SADDR", "_ST", 1))
	} else {
		return 0, false
	}
	return 0, true
}

func (u *frameUse) withFlatScratch() {
	offset, done := u.slot.Offset, false
	if u.is("SCRATCH_") {
		offset, done = u.foldIntoScratchAccess()
	}
	switch {
	case done:
		return
	case u.base == gcn.NoReg && u.takes(offset):
		u.set(u.offset(offset))
		return
	case u.base != gcn.NoReg && offset == 0:
		u.set(u.use(u.base))
		return
	}
	if u.base == gcn.NoReg {
		r := u.scalar(u.in)
		u.emit(u.at, "S_MOV_B32", u.def(r), u.offset(offset))
		u.set(u.lastUse(r))
		return
	}
	keepsSCC := u.sccIsLive() || readsRegister(u.in, gcn.SCC)
	if r := u.free(anyScalar, u.in); r != gcn.NoReg {
		u.addToBase(r, offset, keepsSCC)
		u.set(u.lastUse(r))
		return
	}
	// With no SGPR free, the base itself moves there and back.
	u.addToBase(u.base, offset, keepsSCC)
	u.set(u.use(u.base))
	u.at.MoveTo(u.block, u.in.Next())
	u.addToBase(u.base, -offset, u.live.Has(gcn.SCC))
}

func (u *frameUse) addToBase(sum gcn.Reg, offset int64, keepsSCC bool) {
	switch {
	case !keepsSCC:
		u.emit(u.at, "S_ADD_I32", u.def(sum), u.use(u.base), u.offset(offset))
	case offset%2 != 0:
		u.run.Unsupported(u.in, "odd address of a stack object while SCC is live")
	default:
		// The sum is even, so SCC can ride in its lowest bit.
		u.emit(u.at, "S_ADDC_U32", u.def(sum), u.use(u.base), u.offset(offset))
		u.emit(u.at, "S_BITCMP1_B32", u.use(sum), mir.Imm(0))
		u.emit(u.at, "S_BITSET0_B32", u.def(sum), mir.Imm(0), u.use(sum))
	}
}

// sccIsLive reports whether SCC holds a value from before the instruction that is needed after it.
func (u *frameUse) sccIsLive() bool {
	return u.live.Has(gcn.SCC) && !slices.ContainsFunc(u.in.Operands, func(o mir.Operand) bool { return o.IsDef() && gcn.Phys(o.Reg) == gcn.SCC })
}

func (u *frameUse) waveShift() mir.Operand { return mir.Imm(int64(bits.TrailingZeros(uint(u.Lanes)))) }

// unscaled makes a pointer from a base that counts for the whole wave. A move gets it in its own result.
func (u *frameUse) unscaled() {
	isMove := u.is("V_MOV_B32_e32", "V_MOV_B32_e64", "S_MOV_B32")
	result := gcn.Phys(u.in.Operands[0].Reg)
	switch {
	case !u.is("S_"):
		if !isMove {
			result = u.vgpr(u.in)
		}
		u.unscaleInVGPR(result)
	case u.sccIsLive() || readsRegister(u.in, gcn.SCC):
		temp := u.vgpr(u.in)
		if u.unscaleInVGPR(temp); !isMove {
			result = u.scalar(u.in)
		}
		u.emit(u.at, "V_READFIRSTLANE_B32", u.def(result), u.use(temp))
	default:
		if !isMove {
			result = u.scalar(u.in)
		}
		if u.emit(u.at, "S_LSHR_B32", u.def(result), u.use(u.base), u.waveShift()); u.slot.Offset != 0 {
			u.emit(u.at, "S_ADD_I32", u.def(result), u.lastUse(result), u.offset(u.slot.Offset))
		}
	}
	if isMove {
		u.in.ReplaceWith(u.in.Prev())
	} else {
		u.set(u.lastUse(result))
	}
}

func (u *frameUse) unscaleInVGPR(r gcn.Reg) {
	if u.emit(u.at, "V_LSHRREV_B32_e64", u.def(r), u.waveShift(), u.use(u.base)); u.slot.Offset == 0 {
		return
	}
	if u.Generation < 9 {
		u.run.Unsupported(u.in, "address of a stack object on %s, which has no addition without a carry", u.CPU)
	}
	u.emit(u.at, "V_ADD_U32_e32", u.def(r), u.offset(u.slot.Offset), u.lastUse(r))
}
