package isel

import (
	"math/bits"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// stackAlign is the alignment of PTX's stack pointer.
const stackAlign = 8

// largestObject keeps the sum of a frame's sizes far from wrapping round.
const largestObject = 1 << 40

// strictestLocal is the largest alignment that PTX's alloca takes.
const strictestLocal = 1 << 23

// frame makes an object for each alloca that can be reached, in the order of the text.
func (s *selector) frame() {
	for in := range s.f.Instrs() {
		if in.Op != ir.Alloca || s.runs[in.Block().Index()] == nil {
			continue
		}
		if s.at = in; in.ElemType().IsScalable() {
			s.unsupported("type %s for NVPTX", in.ElemType())
		}
		if space := in.Type().AddrSpace; space != ptx.Generic && space != ptx.Local {
			s.unsupported("alloca in address space %d for NVPTX", space)
		}
		if in.Align() > strictestLocal {
			s.unsupported("alloca that is aligned to more than 2^23 bytes")
		}
		n := ir.IntOf(in.Operand(0))
		if n == nil || in.Block() != s.f.Entry() {
			align := in.Align()
			if align <= stackAlign {
				align = 1
			}
			s.out.LowerAlloca(in, mir.VariableSized, 0, align)
			continue
		}
		overflow, size := bits.Mul64(s.layout.Size(in.ElemType()), n.Uint64())
		if overflow != 0 || size > largestObject {
			s.unsupported("alloca of more than 2^40 bytes")
		}
		object := s.out.LowerAlloca(in, mir.DefaultObject, max(size, 1), in.Align())
		s.places[in] = place{base: mir.FrameIndex(object), space: in.Type().AddrSpace}
	}
}

func (s *selector) alloca(in *ir.Instr) {
	if _, inFrame := s.places[in]; inFrame {
		return
	}
	s.need(dynamicStack, "alloca of a variable size")
	width := s.pointerWidth(ptx.Local)
	size := s.mulWords(s.as(s.value(in.Operand(0))[0], s.module.IntType(width)).words[0], constant(width, s.layout.Size(in.ElemType())))
	address := s.newWord(width)
	s.emit(address.typed("alloca", "u"), mir.SideEffects, "", append(defs(address), s.uses(size, count(int(max(in.Align(), stackAlign))))...)...)
	s.values[in] = []scalar{s.whole(s.changeSpace(address, ptx.Local, in.Type().AddrSpace))}
}

func (s *selector) saveStack(space uint32) []scalar {
	s.need(dynamicStack, "llvm.stacksave")
	top := s.newWord(s.pointerWidth(ptx.Local))
	s.emit(top.typed("stacksave", "u"), mir.SideEffects, "", defs(top)...)
	return []scalar{s.whole(s.changeSpace(top, ptx.Local, space))}
}

func (s *selector) restoreStack(saved ir.Value) {
	s.need(dynamicStack, "llvm.stackrestore")
	top := s.inRegister(s.changeSpace(s.wordOf(saved), saved.Type().AddrSpace, ptx.Local))
	s.emit(top.typed("stackrestore", "u"), mir.SideEffects, "", s.uses(top)...)
}

// lifetime keeps a marker for stack-coloring, which does not run at -O0.
func (s *selector) lifetime(op *mir.Opcode, pointer ir.Value) {
	if p := s.places[pointer]; p.base.Kind == mir.FrameOperand && s.run.Target.Optimises() {
		s.b.Instr(op, p.base)
	}
}

// debugValue says where a variable is, if that is one place and takes no code, and otherwise that it is nowhere.
func (s *selector) debugValue(record *ir.DebugRecord) {
	data, values := record.Data(), record.Values()
	if data.Kind == ir.DbgLabel {
		return
	}
	where, inMemory := mir.Use(nil), mir.Use(nil)
	if data.Kind == ir.DbgDeclare {
		inMemory = mir.Imm(0)
	}
	if _, single := data.Location.(*ir.ValueMD); single {
		words := wordsOf(s.values[values[0]])
		c, _ := values[0].(*ir.Const)
		switch p := s.places[values[0]]; {
		case p.base.Kind == mir.FrameOperand && p.offset == 0:
			where = p.base
		case len(words) == 1 && !words[0].known:
			where = mir.Use(words[0].reg)
		case c != nil && c.Kind == ir.IntConst && c.Type().Bits <= 64:
			where = mir.Imm(c.Int64())
		case c != nil && c.Kind == ir.FloatConst:
			where = mir.Literal(c.Type().String() + " " + c.String())
		}
	}
	s.lower(record)
	s.b.Instr(mir.DbgValue, where, inMemory, mir.Metadata(data.Variable), mir.Metadata(data.Expression))
}
