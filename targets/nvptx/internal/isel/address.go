package isel

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// place is an address in the form that a load takes.
type place struct {
	// base is a register, a frame index, a global or the symbol of a parameter.
	base   mir.Operand
	offset int64
	// space is the one that base is an address in. That of a frame index is generic or local.
	space uint32
}

func (p place) plus(offset uint64) place {
	p.offset += int64(offset)
	return p
}

func (p place) operands() []mir.Operand {
	if p.base.Kind == mir.FrameOperand && p.space == ptx.Local {
		p.base.TargetFlags = ptx.LocalAddress
	}
	return []mir.Operand{p.base, mir.Imm(p.offset)}
}

// largestOffset leaves room, in the 32 bits that PTX has for it, for a frame object's offset and a field's.
const largestOffset = 1 << 30

func (s *selector) stateSpace(space uint32) string {
	word, known := ptx.StateSpace(space)
	if !known {
		s.unsupported("address space %d for NVPTX", space)
	}
	if space == ptx.SharedCluster {
		s.need(clusters, "shared memory of a cluster")
	}
	return word
}

// knownPlace finds where a pointer points, if that takes no code.
func (s *selector) knownPlace(v ir.Value) (place, bool) {
	switch v := v.(type) {
	case *ir.Global:
		return place{base: mir.Global(v), space: ptx.Home(v)}, true
	case *ir.Const:
		if v.Kind != ir.ExprConst {
			return place{}, false
		}
		return s.derivedPlace(operation{op: v.Expr.Op, t: v.Type(), operands: v.Elems, elem: v.Expr.ElemType}, s.knownPlace)
	}
	p, ok := s.places[v]
	return p, ok
}

// derivedPlace looks through a constant offset, and through a cast of an object whose space is known anyway.
func (s *selector) derivedPlace(o operation, placeOf func(ir.Value) (place, bool)) (place, bool) {
	switch {
	case !o.t.IsPtr():
	case o.op == ir.GetElementPtr:
		if offset, known := s.layout.Offset(o.elem, o.operands[1:]); known && -largestOffset < offset && offset < largestOffset {
			p, ok := placeOf(o.operands[0])
			p.offset += offset
			return p, ok && -largestOffset < p.offset && p.offset < largestOffset
		}
	case o.op == ir.AddrSpaceCast:
		p, ok := s.knownPlace(o.operands[0])
		home := p.space
		if p.base.Kind == mir.FrameOperand {
			home, p.space = ptx.Local, o.t.AddrSpace
		}
		return p, ok && p.base.Kind != mir.RegOperand && (o.t.AddrSpace == ptx.Generic || o.t.AddrSpace == home)
	}
	return place{}, false
}

// placeOf is where any pointer points.
func (s *selector) placeOf(v ir.Value) place {
	if p, ok := s.knownPlace(v); ok && (p.base.Global == nil || p.base.Global.Kind == ir.VarGlobal) {
		return p
	}
	return place{base: mir.Use(s.inRegister(s.wordOf(v)).reg), space: v.Type().AddrSpace}
}

// isFolded notes the place that an instruction points to, and reports whether it then needs no code of its own.
// As in LLVM, the address of a frame object is computed afresh at each use, so that the first of them begins its life.
func (s *selector) isFolded(in *ir.Instr) bool {
	p, ok := s.derivedPlace(operation{op: in.Op, t: in.Type(), operands: in.Operands(), elem: in.ElemType()},
		func(v ir.Value) (place, bool) { return s.placeOf(v), true })
	if !ok {
		return false
	}
	s.places[in] = p
	needsRegister := func(use ir.Use) bool { return use.User.Op != ir.Load && (use.User.Op != ir.Store || use.Index == 0) }
	if p.base.Kind == mir.RegOperand && slices.ContainsFunc(in.Uses(), needsRegister) {
		s.values[in] = s.value(in)
	}
	return true
}

// pointerTo computes the address of a place, as a pointer into a space.
func (s *selector) pointerTo(p place, space uint32) word {
	address := word{reg: p.base.Reg, width: s.pointerWidth(p.space)}
	switch p.base.Kind {
	case mir.FrameOperand:
		// With short pointers, a local address is cut from the frame's own.
		address.width = s.pointerWidth(ptx.Generic)
		address, p.offset = s.define(address.typed("add", "u"), address.width, p.operands()...), 0
	case mir.GlobalOperand, mir.SymbolOperand:
		if g := p.base.Global; g != nil && ptx.IsDirective(g) {
			s.unsupported("address of %s, which is not emitted", g)
		} else if g != nil && ptx.IsSystemCall(g) {
			s.unsupported("address of %s, which PTX can only call", g)
		}
		address = s.define(address.typed("mov", "b"), address.width, p.base)
	}
	return s.changeSpace(s.addWords(address, constant(address.width, uint64(p.offset))), p.space, space)
}

// elementAddress is one lane of a getelementptr.
func (s *selector) elementAddress(t *ir.Type, args []scalar) scalar {
	address, pointer := args[0].words[0], args[0].t
	fixed := constant(address.width, 0)
	for i, index := range args[1:] {
		if t.IsScalable() {
			s.unsupported("type %s for NVPTX", t)
		}
		if i > 0 && t.Kind == ir.StructKind {
			field := index.words[0].bits
			fixed, t = s.addWords(fixed, constant(address.width, s.layout.Struct(t).Offsets[field])), t.Fields[field]
			continue
		}
		if i > 0 {
			t = t.Elem
		}
		if step := s.mulWords(s.resize(index, pointer, true).words[0], constant(address.width, s.layout.Size(t))); step.known {
			fixed = s.addWords(fixed, step)
		} else {
			address = s.addWords(address, step)
		}
	}
	return s.whole(s.addWords(address, fixed))
}
