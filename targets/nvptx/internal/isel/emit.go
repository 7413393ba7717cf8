package isel

import (
	"fmt"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// emit makes an instruction. With no shape, its operands are written as a plain list.
func (s *selector) emit(mnemonic string, traits mir.Traits, shape string, operands ...mir.Operand) {
	key := mir.Opcode{Name: mnemonic, Traits: traits}
	op := s.opcodes[key]
	if op == nil {
		op = &mir.Opcode{Name: mnemonic, Traits: traits}
		s.opcodes[key] = op
	}
	if in := s.b.Instr(op, operands...); shape != "" {
		in.Info = ptx.Shape(shape)
	}
}

// define is an instruction that only computes a new word.
func (s *selector) define(mnemonic string, width int, operands ...mir.Operand) word {
	result := s.newWord(width)
	s.emit(mnemonic, 0, "", append([]mir.Operand{mir.Def(result.reg)}, operands...)...)
	return result
}

// op is define for operands that are words.
func (s *selector) op(mnemonic string, width int, args ...word) word {
	return s.define(mnemonic, width, s.uses(args...)...)
}

func (s *selector) uses(words ...word) []mir.Operand {
	operands := make([]mir.Operand, len(words))
	for i, w := range words {
		switch {
		case !w.known, w.width == 1:
			operands[i] = mir.Use(s.inRegister(w).reg)
		case w.float && w.width == 32:
			operands[i] = mir.Literal(fmt.Sprintf("0f%08X", w.bits))
		case w.float:
			operands[i] = mir.Literal(fmt.Sprintf("0d%016X", w.bits))
		default:
			operands[i] = mir.Imm(w.signed())
		}
	}
	return operands
}

func defs(words ...word) []mir.Operand {
	operands := make([]mir.Operand, len(words))
	for i, w := range words {
		operands[i] = mir.Def(w.reg)
	}
	return operands
}

func (s *selector) inRegister(w word) word {
	if !w.known {
		return w
	}
	return s.define(w.typed("mov", "b"), w.width, mir.Imm(w.signed()))
}

// list is the shape of n operands with commas between them.
func list(n int) string { return strings.TrimSuffix(strings.Repeat("?, ", n), ", ") }

// vector is the shape of n operands that count as one.
func vector(n int) string {
	if n == 1 {
		return "?"
	}
	return "{" + list(n) + "}"
}
