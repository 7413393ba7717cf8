package reader

import (
	"maps"
	"slices"

	"github.com/passlens/passlens/ir"
)

// draft is an instruction that is being read.
type draft struct {
	op     ir.Opcode
	flags  ir.Flags
	origin ir.Origin
	// at is the opcode, and operandsAt what follows it and its flags.
	at, operandsAt place
}

func (p *parser) finish(d draft, t *ir.Type, operands ...ir.Value) *ir.Instr {
	in := p.body.f.NewInstr(d.op, t, d.origin, operands...)
	in.SetFlags(d.flags)
	return in
}

func (p *parser) flags(allowed ir.Flags) (flags ir.Flags) {
	for allowed != 0 && p.tok.kind == wordToken {
		flag := ir.FlagNamed(p.tok.text)
		if flag == 0 || flag&^allowed != 0 {
			break
		}
		flags |= flag
		p.next()
	}
	return flags
}

func (p *parser) instruction(origin ir.Origin) *ir.Instr {
	d := draft{origin: origin, at: p.tok.place}
	if kind := p.acceptAny("tail", "musttail", "notail"); kind != "" {
		if d.flags = ir.FlagNamed(kind); !p.isWord("call") {
			p.expected("'call' after '" + kind + "'")
		}
	}
	if d.op = p.opcodes[p.tok.text]; d.op == ir.Invalid || p.tok.kind != wordToken {
		p.expectedOneOf("an instruction", slices.Sorted(maps.Keys(p.opcodes)))
	}
	p.next()
	d.flags |= p.flags(d.op.LeadingFlags())
	d.operandsAt = p.tok.place
	in := p.operation(d)
	if in.Has(ir.FastMath) && d.op != ir.FCmp && !in.Type().IsFloatMath() {
		p.failAt(d.at, "fast-math flags need a floating-point result, not %s", in.Type())
	}
	return in
}

func (p *parser) operation(d draft) *ir.Instr {
	switch op := d.op; {
	case op.IsCall():
		return p.call(d)
	case op.IsEHPad(), op == ir.CleanupRet, op == ir.CatchRet:
		return p.exceptional(d)
	case op.IsTerminator():
		return p.branch(d)
	case op.IsBinary(), op == ir.FNeg, op == ir.ICmp, op == ir.FCmp:
		return p.arithmetic(d)
	case op.IsCast():
		v := p.typedValue()
		return p.finish(d, p.castTarget(op, v, d.operandsAt), v)
	}
	switch d.op {
	case ir.Alloca:
		return p.alloca(d)
	case ir.Load, ir.Store:
		return p.loadOrStore(d)
	case ir.Fence, ir.CmpXchg, ir.AtomicRMW:
		return p.atomicOperation(d)
	case ir.GetElementPtr:
		return p.gep(d)
	case ir.Phi:
		return p.phi(d)
	case ir.Select:
		return p.selection(d)
	case ir.ExtractValue, ir.InsertValue:
		return p.memberAccess(d)
	case ir.Freeze:
		v := p.typedValue()
		return p.finish(d, v.Type(), v)
	case ir.VAArg:
		list := p.typedValue()
		p.expect(',', "after the argument list")
		at := p.tok.place
		t := p.valueType()
		p.require(t.IsFirstClass(), at, "va_arg cannot give %s", t)
		return p.finish(d, t, list)
	case ir.ExtractElement:
		operands := p.operands(2)
		return p.finish(d, p.vectorResult(d.op, operands, d.operandsAt), operands...)
	}
	operands := p.operands(3)
	return p.finish(d, p.vectorResult(d.op, operands, d.operandsAt), operands...)
}

// operands takes so many typed values between commas.
func (p *parser) operands(count int) []ir.Value {
	values := make([]ir.Value, count)
	for i := range values {
		if i > 0 {
			p.expect(',', "between operands")
		}
		values[i] = p.typedValue()
	}
	return values
}

// acceptOperandComma takes a comma unless the attachments follow it.
func (p *parser) acceptOperandComma() bool {
	return p.tok.kind == ',' && p.peek().kind != metadataToken && p.accept(',')
}

func (p *parser) arithmetic(d draft) *ir.Instr {
	compares := d.op == ir.ICmp || d.op == ir.FCmp
	var predicate ir.Predicate
	if compares {
		var ok bool
		if predicate, ok = ir.PredicateNamed(d.op, p.tok.text); !ok || p.tok.kind != wordToken {
			p.expected(map[ir.Opcode]string{ir.ICmp: "a predicate such as eq or slt", ir.FCmp: "a predicate such as oeq or olt"}[d.op])
		}
		p.next()
	}
	at := p.tok.place
	operands := append(make([]ir.Value, 0, 2), p.typedValue())
	t := operands[0].Type()
	if d.op != ir.FNeg {
		p.expect(',', "between operands")
		operands = append(operands, p.value(t))
	}
	switch scalar := t.Scalar(); {
	case d.op.OnFloats() && !scalar.IsFloat():
		p.failAt(at, "%s needs floating-point operands, not %s", d.op, t)
	case !d.op.OnFloats() && !scalar.IsInt() && (!compares || !scalar.IsPtr()):
		p.failAt(at, "%s needs integer operands, not %s", d.op, t)
	}
	if compares {
		t = p.m.ShapedLike(t, p.m.IntType(1))
	}
	in := p.finish(d, t, operands...)
	in.SetPredicate(predicate)
	return in
}

// castTarget takes "to TYPE".
func (p *parser) castTarget(op ir.Opcode, v ir.Value, at place) *ir.Type {
	p.expectWord("to")
	to := p.valueType()
	if !ir.ValidCast(op, v.Type(), to) {
		p.failAt(at, "%s cannot convert %s to %s", op, v.Type(), to)
	}
	return to
}

func (p *parser) gep(d draft) *ir.Instr {
	elem := p.valueType()
	p.expect(',', "after getelementptr's type")
	at := p.tok.place
	operands := append(make([]ir.Value, 0, 4), p.typedValue())
	for p.acceptOperandComma() {
		operands = append(operands, p.typedValue())
	}
	in := p.finish(d, p.gepType(elem, operands, at), operands...)
	in.SetElemType(elem)
	return in
}

func (p *parser) gepType(elem *ir.Type, operands []ir.Value, at place) *ir.Type {
	if base := operands[0].Type(); !base.Scalar().IsPtr() {
		p.failAt(at, "the base of a getelementptr must be a pointer, not %s", base)
	}
	result := p.m.GEPType(operands)
	for _, operand := range operands {
		if operand.Type().IsVector() && !operand.Type().SameShape(result) {
			p.failAt(at, "the vectors of a getelementptr must have one length")
		}
	}
	if len(operands) > 1 {
		p.sized(elem, at)
	}
	if ir.GEPTarget(elem, operands[1:]) == nil {
		p.failAt(at, "these indices do not fit %s: each must be an integer, and one into a struct an i32 constant in range", elem)
	}
	return result
}

func (p *parser) phi(d draft) *ir.Instr {
	t := p.valueType()
	p.require(t.IsFirstClass(), d.operandsAt, "a phi cannot have type %s", t)
	in := p.finish(d, t)
	for more := p.tok.kind == '['; more; more = p.acceptOperandComma() {
		p.expect('[', "to open an entry of the phi")
		v := p.value(t)
		p.expect(',', "between the value and its block")
		in.AddIncoming(v, p.blockName())
		p.expect(']', "to close an entry of the phi")
	}
	return in
}

func (p *parser) selection(d draft) *ir.Instr {
	operands := p.operands(3)
	condition, t := operands[0].Type(), operands[1].Type()
	p.require(t == operands[2].Type(), d.operandsAt, "select chooses between values of one type, not %s and %s", t, operands[2].Type())
	p.require(t.Kind != ir.TokenKind, d.operandsAt, "select cannot choose between tokens")
	p.require(condition.Scalar().IsBool() && (!condition.IsVector() || condition.SameShape(t)), d.operandsAt,
		"the condition of a select must be i1, or one i1 for each element, not %s", condition)
	return p.finish(d, t, operands...)
}

// vectorResult checks an extractelement, insertelement or shufflevector, and gives its type.
func (p *parser) vectorResult(op ir.Opcode, operands []ir.Value, at place) *ir.Type {
	types := make([]*ir.Type, len(operands))
	for i, operand := range operands {
		types[i] = operand.Type()
	}
	switch {
	case len(types) < 2 || !types[0].IsVector():
	case op == ir.ExtractElement && len(types) == 2 && types[1].IsInt():
		return types[0].Elem
	case op == ir.InsertElement && len(types) == 3 && types[1] == types[0].Elem && types[2].IsInt():
		return types[0]
	case op == ir.ShuffleVector && len(types) == 3 && types[0] == types[1] && isShuffleMask(operands[2], types[0]):
		return p.m.ShapedLike(types[2], types[0].Elem)
	}
	p.failAt(at, "these operands do not suit %s", op)
	return nil
}

func isShuffleMask(v ir.Value, source *ir.Type) bool {
	mask, ok := v.(*ir.Const)
	if t := v.Type(); !ok || !t.IsVector() || !t.Elem.IsInt() || t.Elem.Bits != 32 || t.Scalable != source.Scalable {
		return false
	}
	if ir.IsZero(mask) || ir.IsUndef(mask) {
		return true
	}
	return !source.Scalable && mask.Kind != ir.ExprConst && !slices.ContainsFunc(mask.Elems, func(lane ir.Value) bool {
		return !ir.IsUndef(lane) && (ir.IntOf(lane) == nil || ir.IntOf(lane).Uint64() >= 2*source.Len)
	})
}

func (p *parser) memberAccess(d draft) *ir.Instr {
	operands := p.operands(map[ir.Opcode]int{ir.ExtractValue: 1, ir.InsertValue: 2}[d.op])
	p.expect(',', "and an index")
	indices := []uint32{uint32(p.unsigned(32))}
	for p.acceptOperandComma() {
		indices = append(indices, uint32(p.unsigned(32)))
	}
	t := operands[0].Type()
	member := ir.IndexedType(t, indices)
	p.require(member != nil, d.operandsAt, "%s has no member at these indices", t)
	if d.op == ir.ExtractValue {
		t = member
	} else {
		p.require(operands[1].Type() == member, d.operandsAt, "that member has type %s, not %s", member, operands[1].Type())
	}
	in := p.finish(d, t, operands...)
	in.SetIndices(indices)
	return in
}
