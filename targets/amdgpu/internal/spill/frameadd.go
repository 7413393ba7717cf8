package spill

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// inAddition folds the slot's offset into an addition that has its address, and reports whether it could.
func (u *frameUse) inAddition() bool {
	switch u.in.Op.Name {
	case "S_ADD_I32", "S_ADD_U32":
		if len(u.in.Operands) > 3 && u.index < 3 {
			u.inScalarAddition()
			return true
		}
	case "V_ADD_U32_e32", "V_ADD_U32_e64":
		return len(u.in.Operands) > 3 && u.index < 3 && u.inVectorAddition()
	case "V_ADD_CO_U32_e32", "V_ADD_CO_U32_e64":
		u.run.Unsupported(u.in, "use of the address of %v by an addition with a carry", u.slot)
	}
	return false
}

// addend is the operand that the address is added to.
func (u *frameUse) addend() *mir.Operand { return &u.in.Operands[3-u.index] }

func isZero(o mir.Operand) bool { return o.Kind == mir.ImmOperand && o.Imm == 0 }

// becomeMove turns the addition into a move of one operand.
func (u *frameUse) becomeMove(name string, source mir.Operand) {
	move := u.emit(mir.Before(u.in), name, u.in.Operands[0], source)
	move.Flags = u.in.Flags
	u.in.ReplaceWith(move)
}

func (u *frameUse) inScalarAddition() {
	result, addend := gcn.Phys(u.in.Operands[0].Reg), u.addend()
	base, temp := u.base, gcn.NoReg
	if addend.Kind == mir.RegOperand && gcn.Phys(addend.Reg) != result {
		temp = result
	}
	if base != gcn.NoReg && !u.FlatScratch {
		if temp == gcn.NoReg {
			temp = u.scalar(u.in)
		}
		u.emit(u.at, "S_LSHR_B32", u.def(temp), u.use(base), u.waveShift())
		base = temp
	}
	u.set(u.offset(u.slot.Offset))
	switch {
	case addend.Kind == mir.ImmOperand:
		*addend = u.offset(addend.Imm + u.slot.Offset)
		if u.set(mir.Imm(0)); base != gcn.NoReg {
			u.set(u.use(base))
		}
	case base != gcn.NoReg:
		if temp == gcn.NoReg {
			result = u.scalar(u.in)
		}
		u.emit(u.at, u.in.Op.Name, u.def(result), u.use(base), *addend)
		*addend = u.lastUse(result)
	}
	source := *addend
	if isZero(source) {
		source = u.in.Operands[u.index]
	} else if !isZero(u.in.Operands[u.index]) {
		return
	}
	switch {
	case !u.in.Operands[3].Has(mir.Dead):
	case source.Kind == mir.RegOperand:
		u.becomeMove(mir.Copy.Name, source)
	default:
		u.becomeMove("S_MOV_B32", source)
	}
}

func isVGPR(o mir.Operand) bool { return gcn.Phys(o.Reg).IsVector() }

func (u *frameUse) inVectorAddition() bool {
	long := strings.HasSuffix(u.in.Op.Name, "_e64")
	result, addend, offset := gcn.Phys(u.in.Operands[0].Reg), u.addend(), u.slot.Offset
	if addend.Kind == mir.ImmOperand {
		if long && u.Generation < 10 && !gcn.IsInline(addend.Imm+offset) {
			return false
		}
		*addend, offset = u.offset(addend.Imm+offset), 0
	}
	base, temp := u.base, gcn.NoReg
	inTemp := func(source mir.Operand) mir.Operand {
		if temp == gcn.NoReg {
			temp = u.vgpr(u.in)
		}
		u.emit(u.at, "V_MOV_B32_e32", u.def(temp), source)
		return u.lastUse(temp)
	}
	if base != gcn.NoReg && !u.FlatScratch {
		temp = u.vgpr(u.in)
		u.emit(u.at, "V_LSHRREV_B32_e64", u.def(temp), u.waveShift(), u.use(base))
		base = temp
	}
	clamps := long && !isZero(u.in.Operands[3])
	switch {
	case base != gcn.NoReg && isZero(*addend) && !clamps:
		u.becomeMove("V_MOV_B32_e32", u.use(base))
		return true
	case base != gcn.NoReg:
		operands := []mir.Operand{u.def(result), u.use(base), *addend}
		if !base.IsVector() && !u.fitTogether(operands[1], operands[2], long) {
			operands[1] = inTemp(operands[1])
		}
		if isVGPR(operands[1]) {
			slices.Reverse(operands[1:])
		}
		if long {
			operands = append(operands, mir.Imm(0))
		}
		u.emit(u.at, u.in.Op.Name, operands...)
		*addend = u.lastUse(result)
	case offset == 0 && !clamps:
		if gcn.Phys(addend.Reg) == result {
			u.in.Erase()
		} else {
			u.becomeMove("V_MOV_B32_e32", *addend)
		}
		return true
	}
	u.set(u.offset(offset))
	sources := u.in.Operands[1:3]
	switch {
	case offset == 0 && !clamps:
		u.in.ReplaceWith(u.in.Prev())
	case u.fitTogether(sources[0], sources[1], long):
	case u.fitTogether(sources[1], sources[0], long):
		slices.Reverse(sources)
	default:
		if u.set(inTemp(u.offset(offset))); !u.fitTogether(sources[0], sources[1], long) {
			slices.Reverse(sources)
		}
	}
	return true
}

// fitTogether reports whether a vector instruction can have two sources. The second of a short one must be a VGPR.
// Before gfx10 a long one has no literal, and reads at most one SGPR.
func (fn *function) fitTogether(a, b mir.Operand, long bool) bool {
	if !long {
		return isVGPR(b)
	}
	isLiteral := func(o mir.Operand) bool { return o.Kind == mir.ImmOperand && !gcn.IsInline(o.Imm) }
	if fn.Generation >= 10 {
		return !isLiteral(a) || !isLiteral(b)
	}
	isSGPR := func(o mir.Operand) bool { return o.Kind == mir.RegOperand && !isVGPR(o) }
	return !isLiteral(a) && !isLiteral(b) && (!isSGPR(a) || !isSGPR(b) || a.Reg == b.Reg)
}
