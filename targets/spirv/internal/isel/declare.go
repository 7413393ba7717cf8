package isel

// Types and constants.

import (
	"math"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

const (
	// deepestType is the specification's limit on the nesting of structs.
	deepestType = 255
	// deepestConstant keeps the recursion within a browser's stack.
	deepestConstant = 64
)

func (s *selector) typeID(t *ir.Type) mir.Operand {
	if s.types[t] == nil {
		if lack := types.Lack(t); lack != "" && t.Kind != ir.FuncKind {
			s.unsupported("type %.80s: %s", types.Spell(t), lack)
		}
		if s.typeDepth++; s.typeDepth > deepestType {
			s.unsupported("type that is nested more than %d deep", deepestType)
		}
		s.types[t] = s.declareType(t).Reg
		s.typeDepth--
	}
	return mir.Use(s.types[t])
}

func (s *selector) typeIDs(list ...*ir.Type) []mir.Operand {
	operands := make([]mir.Operand, len(list))
	for i, t := range list {
		operands[i] = s.typeID(t)
	}
	return operands
}

func (s *selector) declareType(t *ir.Type) mir.Operand {
	switch t.Kind {
	case ir.VoidKind:
		return s.declare(grammar.OpTypeVoid)
	case ir.IntKind:
		if t.IsBool() {
			return s.declare(grammar.OpTypeBool)
		}
		return s.declare(grammar.OpTypeInt, mir.Imm(int64(types.Width(t.Bits))), mir.Imm(0))
	case ir.PtrKind:
		return s.typeID(types.PointerTo(s.m, s.m.IntType(8), t.AddrSpace))
	case ir.VectorKind:
		if t.Len == 1 {
			return s.typeID(t.Elem)
		}
		return s.declare(grammar.OpTypeVector, s.typeID(t.Elem), instrinfo.Word(t.Len))
	case ir.ArrayKind:
		return s.declare(grammar.OpTypeArray, s.typeID(t.Elem), s.word(int64(t.Len)).Operand)
	case ir.FuncKind:
		return s.declare(grammar.OpTypeFunction, s.typeIDs(append([]*ir.Type{t.Elem}, t.Fields...)...)...)
	case ir.StructKind:
		return s.declareStruct(t)
	case ir.TargetKind:
		return s.declareHandle(t)
	}
	return s.declare(grammar.OpTypeFloat, mir.Imm(int64(t.Bits)))
}

func (s *selector) declareStruct(t *ir.Type) mir.Operand {
	switch {
	case t.Opaque:
		return s.declare(grammar.OpTypeOpaque, s.text(t.Name))
	case t.Contains(isHandle):
		s.unsupported("type %.80v: a struct cannot hold an image, a sampler or the like", t)
	case !t.IsNamed() && !t.Packed:
		return s.declare(grammar.OpTypeStruct, s.typeIDs(t.Fields...)...)
	}
	in := s.define(grammar.OpTypeStruct, t, s.typeIDs(t.Fields...))
	if s.name(in, t.Name); t.Packed {
		s.decorate(in, "CPacked")
	}
	return mir.Use(in.Result())
}

// isHandle reports whether t is an image or a sampler, which can only be passed, loaded and stored.
func isHandle(t *ir.Type) bool { return types.Opaque(t) == "Image" || types.Opaque(t) == "Sampler" }

func (s *selector) storageClass(addrSpace uint32) mir.Operand {
	s.checkSpace(addrSpace)
	return instrinfo.Enumerant("StorageClass", types.StorageClass(addrSpace))
}

func (s *selector) checkSpace(addrSpace uint32) {
	if types.StorageClass(addrSpace) == "" {
		s.unsupported("address space %d: it has no storage class in OpenCL", addrSpace)
	}
}

func (s *selector) declareHandle(t *ir.Type) mir.Operand {
	if pointee, addrSpace := types.Pointee(t); pointee != nil {
		return s.declare(grammar.OpTypePointer, s.storageClass(addrSpace), s.typeID(pointee))
	}
	op := grammar.Op(grammar.Value("Op", "OpType"+types.Opaque(t)))
	var operands []mir.Operand
	if op == grammar.OpTypeImage {
		operands = s.typeIDs(t.Fields...)
	} else if op != grammar.OpTypePipe {
		return s.declare(op)
	}
	for _, n := range t.Ints {
		operands = append(operands, instrinfo.Word(uint64(n)))
	}
	return s.declare(op, operands...)
}

type constantKey struct {
	c *ir.Const
	t *ir.Type
}

func (s *selector) word(n int64) value { return s.integer(s.m.IntType(32), n) }

// integer is n in each lane of t.
func (s *selector) integer(t *ir.Type, n int64) value { return s.constant(s.m.Int(t, n), t) }

// constant gives a constant or a global the type t, which differs from its own at most in what pointers point to.
func (s *selector) constant(v ir.Value, t *ir.Type) value {
	if g, ok := v.(*ir.Global); ok {
		if !isEmitted(g) {
			s.unsupported("address of %.80v: only a variable has one in SPIR-V", g)
		}
		return s.recast(value{mir.Global(g), s.pointees.Of(g), specialisable}, t)
	}
	c := v.(*ir.Const)
	key := constantKey{c, t}
	if known, ok := s.constants[key]; ok {
		return known
	}
	if s.constantDepth++; s.constantDepth > deepestConstant {
		s.unsupported("constant that is nested more than %d deep", deepestConstant)
	}
	made := s.declareConstant(c, t)
	s.constantDepth--
	if made.kind != computed {
		s.constants[key] = made
	}
	return made
}

func (s *selector) declareConstant(c *ir.Const, t *ir.Type) value {
	switch c.Kind {
	case ir.IntConst, ir.FloatConst:
		op, literal := scalarConstant(c, grammar.OpConstantTrue)
		return s.declareValue(fixed, op, t, literal...)
	case ir.UndefConst, ir.PoisonConst:
		if !types.IsWidened(t) { // whose spare bits must be zeros
			return s.declareValue(fixed, grammar.OpUndef, t)
		}
		fallthrough
	case ir.ZeroConst:
		if t.Contains(func(t *ir.Type) bool { return isHandle(t) || t.Opaque || types.Opaque(t) == "Pipe" }) {
			s.unsupported("null of the type %.80v", t)
		}
		return s.declareValue(fixed, grammar.OpConstantNull, t)
	case ir.AggregateConst, ir.BytesConst, ir.SplatConst:
		return s.composite(c, t)
	case ir.ExprConst:
		// In code, it is computed where it is needed.
		op := operation{op: c.Expr.Op, t: c.Type(), operands: c.Elems, flags: c.Expr.Flags, elem: c.Expr.ElemType}
		outer := s.reason
		s.reason = "to work out a constant operand"
		made := s.recast(s.operate(op), t)
		s.reason = outer
		return made
	}
	s.unsupported("constant %.80v", c)
	return value{}
}

// scalarConstant is the opcode and the literal of a number or a bool. The opcodes for true, for false
// and for a number follow each other, from first on.
func scalarConstant(c *ir.Const, first grammar.Op) (grammar.Op, []mir.Operand) {
	switch {
	case c.Type().IsBool():
		return first + grammar.Op(1-c.Uint64()), nil
	case c.Kind == ir.FloatConst:
		bits, _ := c.FloatBits()
		return first + 2, []mir.Operand{instrinfo.Number(c, bits)}
	}
	return first + 2, []mir.Operand{instrinfo.Number(c, c.Uint64())}
}

func (s *selector) composite(c *ir.Const, t *ir.Type) value {
	if s.typeID(t); t.IsVector() && t.Len == 1 {
		return s.constant(s.m.Member(c, 0), t.Elem)
	}
	if t.NumMembers() > math.MaxUint16-3 {
		s.unsupported("constant with %d members: one instruction cannot hold them", t.NumMembers())
	}
	outer := s.folding
	s.folding = true
	members := make([]value, t.NumMembers())
	op, kind := grammar.OpConstantComposite, fixed
	for i := range members {
		members[i] = s.member(s.m.Member(c, uint64(i)), t.Member(uint64(i)))
		if members[i].kind == specialisable {
			op, kind = grammar.OpSpecConstantComposite, specialisable
		}
	}
	s.folding = outer
	return s.declareValue(kind, op, t, ids(members...)...)
}

// member is a constant that a composite can hold, which a variable itself is not.
func (s *selector) member(c ir.Value, t *ir.Type) value {
	v := s.constant(c, t)
	if v.Kind == mir.GlobalOperand {
		return s.apply(grammar.OpBitcast, t, v)
	}
	return v
}
