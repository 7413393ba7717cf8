package reader

import (
	"github.com/passlens/passlens/ir"
)

func (p *parser) branch(d draft) *ir.Instr {
	void := p.m.Void()
	switch {
	case d.op == ir.Unreachable:
		return p.finish(d, void)
	case d.op == ir.Ret:
		return p.ret(d)
	case d.op == ir.Br && p.isWord("label"):
		in := p.finish(d, void)
		in.AddSuccessor(p.label())
		return in
	}
	in := p.finish(d, void, p.typedValue())
	if d.op == ir.Resume {
		return in
	}
	t := in.Operand(0).Type()
	if d.op == ir.Br && !t.IsBool() {
		p.failAt(d.operandsAt, "the condition of a br must be i1, not %s", t)
	}
	p.expect(',', "before the targets")
	switch d.op {
	case ir.Br:
		in.AddSuccessor(p.label())
		p.expect(',', "between the two targets")
		in.AddSuccessor(p.label())
	case ir.IndirectBr:
		p.require(t.IsPtr(), d.operandsAt, "indirectbr needs a pointer, not %s", t)
		p.targets(in)
	case ir.Switch:
		p.require(t.IsInt(), d.operandsAt, "a switch needs an integer, not %s", t)
		in.AddSuccessor(p.label())
		p.cases(in)
	}
	return in
}

func (p *parser) ret(d draft) *ir.Instr {
	t := p.typ()
	var result []ir.Value
	if !t.IsVoid() {
		result = append(result, p.value(t))
	}
	if want := p.body.f.Type().Elem; t != want {
		p.failAt(d.operandsAt, "this returns %s, but the function returns %s", t, want)
	}
	return p.finish(d, p.m.Void(), result...)
}

// targets takes [label %a, label %b].
func (p *parser) targets(in *ir.Instr) {
	p.expect('[', "to open the targets")
	p.list(']', func() { in.AddSuccessor(p.label()) })
}

func (p *parser) cases(in *ir.Instr) {
	p.expect('[', "to open the cases")
	seen := map[*ir.Const]bool{}
	for !p.accept(']') {
		at := p.tok.place
		value := ir.IntOf(p.typedValue())
		p.expect(',', "after the case's value")
		target := p.label()
		p.require(value != nil, at, "a case must be an integer constant")
		p.require(!seen[value], at, "the case %s comes twice", value)
		seen[value] = true
		in.AddCase(value, target)
	}
}

func (p *parser) exceptional(d draft) *ir.Instr {
	if d.op == ir.LandingPad {
		return p.landingPad(d)
	}
	token, result := p.m.Primitive(ir.TokenKind), p.m.Void()
	if d.op.IsEHPad() {
		p.expectWord("within")
		if result = token; p.tok.kind != localToken && (d.op == ir.CatchPad || !p.isWord("none")) {
			p.expected("the pad that this one is within")
		}
	} else {
		p.expectWord("from")
	}
	operands := []ir.Value{p.value(token)}
	var targets []*ir.Block
	switch d.op {
	case ir.CatchPad, ir.CleanupPad:
		p.expect('[', "to open the pad's arguments")
		p.list(']', func() { operands = append(operands, p.argumentValue(p.valueType())) })
	case ir.CatchRet:
		p.expectWord("to")
		targets = append(targets, p.label())
	case ir.CatchSwitch:
		p.expect('[', "to open the handlers")
		p.list(']', func() { targets = append(targets, p.label()) })
		p.require(len(targets) > 0, d.at, "a catchswitch needs a handler")
		fallthrough
	case ir.CleanupRet:
		if p.expectWord("unwind"); p.acceptWord("to") {
			p.expectWord("caller")
		} else if targets = append([]*ir.Block{p.label()}, targets...); d.op == ir.CatchSwitch {
			d.flags = ir.Unwinds
		}
	}
	in := p.finish(d, result, operands...)
	for _, target := range targets {
		in.AddSuccessor(target)
	}
	return in
}

func (p *parser) landingPad(d draft) *ir.Instr {
	t := p.valueType()
	if p.acceptWord("cleanup") {
		d.flags = ir.Cleanup
	}
	var clauses []ir.Value
	for p.isWord("catch") || p.isWord("filter") {
		kind := p.next()
		clause := p.typedConstant()
		p.require((kind.text == "filter") == (clause.Type().Kind == ir.ArrayKind), kind.place, "a filter has an array, and a catch has none")
		clauses = append(clauses, clause)
	}
	return p.finish(d, t, clauses...)
}

func (p *parser) call(d draft) *ir.Instr {
	info := ir.CallInfo{CallConv: p.callConv()}
	info.Attrs.Ret = p.valueAttrs(ir.OnResult)
	pointer := p.m.PtrType(p.addrSpace(p.m.DataLayout.ProgramAddrSpace))
	typeAt := p.tok.place
	t := p.typ()
	var callee ir.Value
	if p.acceptWord("asm") {
		callee = p.inlineAsm()
	} else {
		callee = p.value(pointer)
	}
	operands, places := p.arguments(d, &info.Attrs)
	if t.Kind != ir.FuncKind {
		p.require(isResultType(t), typeAt, "a call cannot return %s", t)
		params := make([]*ir.Type, len(operands))
		for i, arg := range operands {
			params[i] = arg.Type()
		}
		t = p.m.FuncType(t, params, false)
	}
	for i, arg := range operands {
		if i < len(t.Fields) && arg.Type() != t.Fields[i] {
			p.failAt(places[i], "this argument has type %s, but %s is expected", arg.Type(), t.Fields[i])
		}
	}
	if len(operands) < len(t.Fields) || len(operands) > len(t.Fields) && !t.Variadic {
		p.failAt(typeAt, "this function type has %d parameters, but the call has %d arguments", len(t.Fields), len(operands))
	}
	written := p.funcAttrs(false)
	operands = p.bundles(&info, operands)

	in := p.finish(d, t.Elem, append(operands, callee)...)
	in.SetElemType(t)
	in.SetCallInfo(info)
	p.whenGrouped(written, func(set *ir.AttrSet) {
		info.Attrs.Fn = set
		in.SetCallInfo(info)
	})
	if d.op != ir.Call {
		p.expectWord("to")
		in.AddSuccessor(p.label())
	}
	switch d.op {
	case ir.Invoke:
		p.expectWord("unwind")
		in.AddSuccessor(p.label())
	case ir.CallBr:
		p.targets(in)
	}
	return in
}

func (p *parser) inlineAsm() *ir.Const {
	asm := ir.InlineAsm{
		SideEffect: p.acceptWord("sideeffect"), AlignStack: p.acceptWord("alignstack"),
		IntelDialect: p.acceptWord("inteldialect"), Unwinds: p.acceptWord("unwind"), Text: p.str(),
	}
	p.expect(',', "before the constraints")
	asm.Constraints = p.str()
	return p.m.InlineAsm(asm)
}

func (p *parser) arguments(d draft, attrs *ir.Attrs) (args []ir.Value, places []place) {
	forwards := d.flags&ir.MustTail != 0 && p.body.f.Type().Variadic
	p.expect('(', "to open the arguments")
	p.list(')', func() {
		if p.tok.kind == ellipsis && forwards && p.peek().kind == ')' {
			p.next()
			forwards = false
			return
		}
		places = append(places, p.tok.place)
		t := p.valueType()
		attrs.Params = append(attrs.Params, p.valueAttrs(ir.OnParam))
		args = append(args, p.argumentValue(t))
	})
	if forwards {
		p.failAt(d.at, "a musttail call in a variadic function must end its arguments with '...'")
	}
	return args, places
}

// argumentValue takes a value where metadata may stand too.
func (p *parser) argumentValue(t *ir.Type) ir.Value {
	if t.Kind == ir.MetadataKind {
		return p.m.MetadataValue(p.localMetadata())
	}
	return p.value(t)
}

func (p *parser) bundles(info *ir.CallInfo, operands []ir.Value) []ir.Value {
	at := p.tok.place
	if !p.accept('[') {
		return operands
	}
	p.list(']', func() {
		bundle := ir.Bundle{Tag: p.str(), Start: len(operands)}
		p.expect('(', "after the bundle's tag")
		p.list(')', func() { operands = append(operands, p.argumentValue(p.valueType())) })
		bundle.End = len(operands)
		info.Bundles = append(info.Bundles, bundle)
	})
	p.require(len(info.Bundles) > 0, at, "a list of operand bundles cannot be empty")
	return operands
}
