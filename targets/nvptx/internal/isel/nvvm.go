package isel

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

func (s *selector) specialRegister(name string, t *ir.Type) []scalar {
	result := s.fresh(t)
	s.emit(result[0].words[0].typed("mov", "u"), mir.SideEffects, "", append(defs(result[0].words[0]), mir.Literal("%"+name))...)
	return result
}

func (s *selector) nvvm(in *ir.Instr, name string) []scalar {
	if reg, ok := strings.CutPrefix(name, "read.ptx.sreg."); ok {
		return s.specialRegister(reg, in.Type())
	}
	s.unsupported("intrinsic llvm.nvvm.%s", name)
	return nil
}
