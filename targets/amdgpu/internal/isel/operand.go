package isel

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

func (s *selector) emit(name string, operands ...mir.Operand) *mir.Instr {
	return code.Emit(s.build, name, operands...)
}

func (s *selector) newReg(bank gcn.Bank, width int) *mir.Reg { return s.f.NewReg(s.Class(bank, width)) }

func (s *selector) physical(r gcn.Reg) *mir.Reg { return r.In(s.f) }

// result makes an instruction that defines a new register.
func (s *selector) result(name string, bank gcn.Bank, width int, operands ...mir.Operand) *mir.Reg {
	r := s.newReg(bank, width)
	s.emit(name, append([]mir.Operand{mir.Def(r)}, operands...)...)
	return r
}

// copyOf reads a register of the machine.
func (s *selector) copyOf(r gcn.Reg) value {
	bank := gcn.Scalar
	if r.IsVector() {
		bank = gcn.Vector
	}
	return wordsOf(s.build.Value(s.Class(bank, r.Width()), mir.Copy, mir.Use(s.physical(r))))
}

// inPlace is the operand that names words as they are, if they are a tuple of a bank already.
func (s *selector) inPlace(v value, bank gcn.Bank) (mir.Operand, bool) {
	first, align := v[0], 1
	if bank == gcn.Scalar {
		align = gcn.ScalarAlignment(len(v))
	} else if s.UnifiedVGPRs {
		align = min(len(v), 2)
	}
	for i, w := range v {
		if w.reg == nil || w.reg != first.reg || w.part != first.part+i {
			return mir.Operand{}, false
		}
	}
	return mir.Operand{Reg: first.reg, SubReg: code.SubReg(first.reg, first.part, len(v))}, first.bank() == bank && first.part%align == 0
}

// tuple puts words into consecutive registers of a bank. Those for SGPRs must be the same in all lanes.
func (s *selector) tuple(v value, bank gcn.Bank) mir.Operand {
	if o, ok := s.inPlace(v, bank); ok {
		return o
	}
	if len(v) > 1 {
		r := s.newReg(bank, len(v))
		operands := []mir.Operand{mir.Def(r)}
		for i := range v {
			operands = append(operands, s.tuple(v[i:i+1], bank), mir.Literal("%subreg."+code.SubReg(r, i, 1)))
		}
		s.build.Instr(code.RegSequence, operands...)
		return mir.Use(r)
	}
	source, name := mir.Imm(int64(int32(v[0].bits))), "V_MOV_B32_e32"
	if v[0].reg != nil {
		source = s.tuple(v, v[0].bank())
	}
	if bank == gcn.Scalar {
		if name = "S_MOV_B32"; v[0].reg != nil {
			name = "V_READFIRSTLANE_B32"
		}
	}
	return mir.Use(s.result(name, bank, 1, source))
}

// move is words that are in a bank.
func (s *selector) move(v value, bank gcn.Bank) value {
	o := s.tuple(v, bank)
	first, count := code.Words(o)
	return wordsOf(o.Reg)[first:][:count]
}

// scalarOperands are sources for the scalar unit, which takes one 32-bit constant that is not inline.
func (s *selector) scalarOperands(sources []value) (operands []mir.Operand) {
	literal := false
	for _, v := range sources {
		if n, known := v.constant(); known && (gcn.IsInline(n) || len(v) == 1 && !literal) {
			operands, literal = append(operands, mir.Imm(n)), literal || !gcn.IsInline(n)
		} else {
			operands = append(operands, s.tuple(v, gcn.Scalar))
		}
	}
	return operands
}

// vectorOperands are sources for the vector unit. It reads SGPRs and constants through a bus that has
// room for one or two, so the others are copied to VGPRs. A lane mask, which comes last, must have its place.
func (s *selector) vectorOperands(name string, sources []value) []mir.Operand {
	room, literal := 1, false
	if s.Generation >= 10 && !strings.Contains(name, "64_") {
		room, literal = 2, !strings.Contains(name, "F16")
	}
	operands := make([]mir.Operand, len(sources))
	for i, v := range slices.Backward(sources) {
		n, known := v.constant()
		scalar, isScalar := s.inPlace(v, gcn.Scalar)
		switch {
		case known && gcn.IsInline(n):
			operands[i] = mir.Imm(n)
		case known && literal && room > 0:
			operands[i], room, literal = mir.Imm(n), room-1, false
		case isScalar && room > 0:
			operands[i], room = scalar, room-1
		default:
			operands[i] = s.tuple(v, gcn.Vector)
		}
	}
	return operands
}

// op makes an instruction of either unit whose result has so many words.
func (s *selector) op(name string, width int, sources ...value) value {
	if name[0] == 'S' {
		return wordsOf(s.result(name, gcn.Scalar, width, s.scalarOperands(sources)...))
	}
	return wordsOf(s.result(name+"_e64", gcn.Vector, width, s.vectorOperands(name+"_", sources)...))
}

// op32 is op on single words.
func (s *selector) op32(name string, sources ...word) word {
	values := make([]value, len(sources))
	for i := range sources {
		values[i] = sources[i : i+1]
	}
	return s.op(name, 1, values...)[0]
}

// opWithMask makes a vector instruction whose second result is a lane mask.
func (s *selector) opWithMask(name string, width int, sources ...value) (result, mask value) {
	operands := s.vectorOperands(name+"_", sources)
	second := s.newReg(gcn.Scalar, s.MaskWidth())
	return wordsOf(s.result(name+"_e64", gcn.Vector, width, append([]mir.Operand{mir.Def(second)}, operands...)...)), wordsOf(second)
}
