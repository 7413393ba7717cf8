package reader

import (
	"slices"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
)

type paramList struct {
	types    []*ir.Type
	attrs    []*ir.AttrSet
	names    []token // of kind endOfInput, at the type, where there is none
	variadic bool
}

// params takes a bracketed list of parameters. Those of a type have neither names nor attributes.
func (p *parser) params(inHeader bool) (list paramList) {
	p.nest()
	defer p.unnest()
	p.expect('(', "to open the parameters")
	p.list(')', func() {
		if list.variadic {
			p.fail("nothing can follow '...'")
		}
		if list.variadic = p.accept(ellipsis); list.variadic {
			return
		}
		name := token{place: p.tok.place}
		t := p.valueType()
		p.require(t.Kind != ir.FuncKind && t.Kind != ir.LabelKind, name.place, "a parameter cannot have type %s", t)
		list.types = append(list.types, t)
		if inHeader {
			list.attrs = append(list.attrs, p.valueAttrs(ir.OnParam))
			if p.tok.kind == localToken {
				name = p.next()
			}
			list.names = append(list.names, name)
		}
	})
	return list
}

// body is the state of reading one function. Values and labels share one set of names.
type body struct {
	f          *ir.Func
	symbols    map[symbol]*localEntry
	nextNumber int
}

type localEntry struct {
	reference
	value ir.Local
	block *ir.Block
	line  int32
}

func (e *localEntry) typeName() string {
	if e.block != nil {
		return "label"
	}
	return e.value.Type().String()
}

func (p *parser) functionHeader(start place, isDefinition bool) *body {
	l := p.linkage()
	switch {
	case l.kind == ir.Common, l.kind == ir.Appending, isDefinition && l.kind == ir.ExternWeak:
		p.failAt(l.at, "this function cannot have %s linkage", l.kind)
	case !isDefinition && l.kind != ir.External && l.kind != ir.ExternWeak:
		p.failAt(l.at, "a function with %s linkage needs a body", l.kind)
	}
	conv := p.callConv()
	attrs := ir.Attrs{Ret: p.valueAttrs(ir.OnResult)}
	resultAt := p.tok.place
	result := p.typ()
	p.require(isResultType(result), resultAt, "a function cannot return %s", result)
	if p.tok.kind != globalToken {
		p.expected("the function's name, such as @f")
	}
	name := p.next()
	params := p.params(true)
	attrs.Params = params.attrs
	p.require(result.IsVoid() || !attrs.Param(0).Has("sret"), resultAt, "a function with an sret parameter must return void")
	unnamedAddr := p.unnamedAddr()
	g := p.claimGlobal(name, p.m.PtrType(p.addrSpace(p.m.DataLayout.ProgramAddrSpace)), start)
	f := g.DefineFunc(p.m.FuncType(result, params.types, params.variadic))
	l.applyTo(g)
	g.UnnamedAddr, f.CallConv = unnamedAddr, conv
	f.SetAttrs(attrs)
	p.functionProperties(f)

	b := &body{f: f, symbols: map[symbol]*localEntry{}}
	for i, param := range f.Params() {
		p.define(b, params.names[i], param)
	}
	return b
}

func (p *parser) functionProperties(f *ir.Func) {
	at := p.tok.place
	written := p.funcAttrs(false)
	p.require(!slices.ContainsFunc(written.attrs, func(a ir.Attr) bool { return a.Name == "builtin" && !a.Quoted }), at, "only a call can be marked builtin")
	p.whenGrouped(written, func(set *ir.AttrSet) {
		if align, ok := set.Get("align"); ok {
			f.Global().Align, set = align.Int, p.m.RemoveAttrs(set, "align")
		}
		attrs := f.Attrs()
		attrs.Fn = set
		f.SetAttrs(attrs)
	})
	for p.placement(f.Global()) {
		continue
	}
	if p.acceptWord("gc") {
		f.GC = p.str()
	}
	for i, slot := range []*ir.Value{&f.Prefix, &f.Prologue, &f.Personality} {
		if p.acceptWord([]string{"prefix", "prologue", "personality"}[i]) {
			*slot = p.typedConstant()
		}
	}
}

func (p *parser) functionDefinition(start place) {
	b := p.functionHeader(start, true)
	b.f.Global().Attachments = p.globalAttachments()
	p.expect('{', "to open the function's body")
	if p.tok.kind == '}' {
		p.fail("a function's body needs at least one block")
	}
	p.body = b
	for p.tok.kind != '}' && !p.isWord("uselistorder") {
		p.block()
	}
	for p.isWord("uselistorder") {
		p.skipDirective()
	}
	p.expect('}', "to close the function's body")
	p.body = nil

	var known []string
	if name, at, found := firstUndefined(b.symbols); found {
		for other, entry := range b.symbols {
			if entry.defined && other.name != "" {
				known = append(known, other.name)
			}
		}
		slices.Sort(known)
		if nearest := diag.Nearest(name.name, known); len(name.name) > 2 && nearest != "" {
			p.failAt(at, "%s is not defined in this function; did you mean %s?", name.spell('%'), ir.Spell('%', nearest))
		}
		p.failAt(at, "%s is not defined in this function", name.spell('%'))
	}
	p.bodies[b.f] = b.symbols
}

// claim is the entry that a definition fills in. A token with no text takes the next number.
func (p *parser) claim(b *body, t token) (symbol, *localEntry) {
	name := p.symbolOf(t)
	if name.name == "" {
		if !t.numbered {
			name.number = b.nextNumber
		}
		if name.number < b.nextNumber {
			p.failAt(t.place, "numbers must rise: expected %%%d or above, since unnamed parameters, blocks and results each take one", b.nextNumber)
		}
		b.nextNumber = name.number + 1
	}
	entry := b.symbols[name]
	if entry == nil {
		entry = &localEntry{}
		b.symbols[name] = entry
	}
	if entry.defined {
		p.failAt(t.place, "%s is defined twice; the first is on line %d", name.spell('%'), entry.line)
	}
	entry.defined, entry.line = true, t.line
	return name, entry
}

func (p *parser) define(b *body, t token, v ir.Local) {
	name, entry := p.claim(b, t)
	if entry.block != nil || entry.value != nil && entry.value.Type() != v.Type() {
		p.failAt(t.place, "%s has type %s, but line %d uses it as %s", name.spell('%'), v.Type(), entry.firstUse.line, entry.typeName())
	}
	if entry.value != nil {
		entry.value.ReplaceUses(v)
	}
	entry.value = v
	v.SetName(name.name)
}

func (p *parser) local(t token, want *ir.Type) ir.Value {
	name := p.symbolOf(t)
	entry := p.body.symbols[name]
	if want.Kind == ir.LabelKind {
		p.failAt(t.place, "unsupported label as a value")
	}
	if entry == nil {
		p.require(want.IsFirstClass(), t.place, "a value cannot have type %s", want)
		entry = &localEntry{reference: reference{firstUse: t.place}, value: p.body.f.NewPlaceholder(want)}
		p.body.symbols[name] = entry
	}
	if entry.value == nil || entry.value.Type() != want {
		p.failAt(t.place, "%s has type %s, but %s is expected", name.spell('%'), entry.typeName(), want)
	}
	return entry.value
}

// label takes "label %name".
func (p *parser) label() *ir.Block {
	p.expectWord("label")
	return p.blockName()
}

func (p *parser) blockName() *ir.Block {
	if p.tok.kind != localToken {
		p.expected("the name of a block")
	}
	t := p.next()
	name := p.symbolOf(t)
	entry := p.body.symbols[name]
	if entry == nil {
		entry = &localEntry{reference: reference{firstUse: t.place}, block: p.body.f.NewBlock("", 0)}
		p.body.symbols[name] = entry
	}
	if entry.block == nil {
		p.failAt(t.place, "%s has type %s, but a label is expected", name.spell('%'), entry.typeName())
	}
	return entry.block
}

func (p *parser) block() {
	head := token{place: p.tok.place}
	if p.tok.kind == labelToken {
		head = p.next()
	}
	name, entry := p.claim(p.body, head)
	if entry.value != nil {
		p.failAt(head.place, "%s is a label, but line %d uses it as %s", name.spell('%'), entry.firstUse.line, entry.typeName())
	}
	if entry.block == nil {
		entry.block = p.body.f.NewBlock("", 0)
	}
	block := entry.block
	block.SetName(name.name)
	block.SetOrigin(head.origin())
	block.MoveBefore(nil)
	for block.Terminator() == nil {
		p.statement(block)
	}
}

// statement takes an instruction with its debug records, name and attachments.
func (p *parser) statement(block *ir.Block) {
	var records []*ir.DebugRecord
	for p.tok.kind == recordToken {
		records = append(records, p.debugRecord())
	}
	name := token{place: p.tok.place}
	switch p.tok.kind {
	case localToken:
		name = p.next()
		p.expect('=', "after the name of the result")
	case labelToken, '}', endOfInput:
		p.fail("expected an instruction, found %s: the block before it has no terminator, such as br or ret", p.describe(p.tok))
	}
	in := p.instruction(name.origin())
	in.SetColumn(int(name.start-name.lineStart) + 1)
	for p.accept(',') {
		if p.tok.kind != metadataToken {
			p.expected("metadata such as !dbg after the comma")
		}
		in.Attach(p.next().text, p.nodeOperand())
	}
	in.InsertAtEnd(block)
	for _, record := range records {
		record.InsertBefore(in)
	}
	if !in.Type().IsVoid() {
		p.define(p.body, name, in)
	} else if name.kind == localToken {
		p.failAt(name.place, "this %s has no result, so it cannot have a name", in.Op)
	}
}
