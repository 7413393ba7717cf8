package isel

// Vectors and aggregates. A vector of one element is that element.

import (
	"math"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
)

// lane is an extractelement or an insertelement.
func (s *selector) lane(o operation) value {
	vector, index := o.operands[0], o.operands[len(o.operands)-1]
	known := ir.IntOf(index)
	switch {
	case ir.IsUndef(index) || known != nil && (known.Unsigned().BitLen() > 64 || known.Uint64() >= vector.Type().Len):
		s.typeID(vector.Type())
		return s.copyOf(s.constant(s.m.Poison(o.t), o.t))
	case known == nil && s.folding:
		s.unsupported("'%v' whose index is a constant expression", o.op)
	case vector.Type().Len == 1:
		s.typeID(vector.Type())
		only := s.operand(o.operands[len(o.operands)-2])
		return s.copyOf(value{only.Operand, o.t, only.kind})
	}
	v := s.operand(vector)
	switch {
	case o.op == ir.ExtractElement && known != nil:
		return s.compute(grammar.OpCompositeExtract, o.t, v.Operand, instrinfo.Word(known.Uint64()))
	case o.op == ir.ExtractElement:
		return s.apply(grammar.OpVectorExtractDynamic, o.t, v, s.number(s.operand(index), false))
	case known != nil:
		return s.compute(grammar.OpCompositeInsert, o.t, s.operand(o.operands[1]).Operand, v.Operand, instrinfo.Word(known.Uint64()))
	}
	return s.apply(grammar.OpVectorInsertDynamic, o.t, v, s.operand(o.operands[1]), s.number(s.operand(index), false))
}

func (s *selector) shuffle(o operation) value {
	s.typeID(o.t)
	sources, length := []value{s.operand(o.operands[0]), s.operand(o.operands[1])}, o.operands[0].Type().Len
	picks := make([]uint64, o.t.Len)
	for i := range picks {
		picks[i] = math.MaxUint32 // any value will do
		if pick := ir.IntOf(s.m.Member(o.operands[2].(*ir.Const), uint64(i))); pick != nil {
			picks[i] = pick.Uint64()
		}
	}
	if length > 1 && o.t.Len > 1 {
		operands := ids(sources...)
		for _, pick := range picks {
			operands = append(operands, instrinfo.Word(pick))
		}
		return s.compute(grammar.OpVectorShuffle, o.t, operands...)
	}
	lanes := make([]value, len(picks))
	for i, pick := range picks {
		if lanes[i] = sources[pick/length%2]; length > 1 {
			lanes[i] = s.compute(grammar.OpCompositeExtract, o.t, lanes[i].Operand, instrinfo.Word(pick%length))
		}
	}
	if len(lanes) == 1 {
		return s.copyOf(lanes[0])
	}
	if s.folding {
		s.unsupported("constant 'shufflevector' of vectors of one element")
	}
	return s.apply(grammar.OpCompositeConstruct, o.t, lanes...)
}

// aggregate is an extractvalue or an insertvalue.
func (s *selector) aggregate(in *ir.Instr) value {
	whole := in.Operand(0)
	op, operands := grammar.OpCompositeExtract, []mir.Operand{s.operand(whole).Operand}
	if in.Op == ir.InsertValue {
		member := s.operandAs(in.Operand(1), in.Operand(1).Type())
		op, operands = grammar.OpCompositeInsert, []mir.Operand{member.Operand, operands[0]}
	}
	for _, index := range in.Indices() {
		operands = append(operands, instrinfo.Word(uint64(index)))
	}
	return s.compute(op, in.Type(), operands...)
}
