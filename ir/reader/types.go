package reader

import (
	"maps"
	"slices"
	"strconv"

	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/ir"
)

type namedType struct {
	reference
	t          *ir.Type
	definition place
}

var typeKeywords = []string{
	"ptr", "void", "float", "double", "half", "bfloat", "fp128", "x86_fp80", "label", "metadata", "token", "i1", "i8", "i16", "i32", "i64",
}

// valueType takes any type but void.
func (p *parser) valueType() *ir.Type {
	at := p.tok.place
	t := p.typ()
	p.require(!t.IsVoid(), at, "only a function's result can be void")
	return t
}

func (p *parser) typ() *ir.Type {
	at, opaque := p.tok.place, p.isWord("ptr")
	t := p.baseType()
	for suffixes := 0; ; suffixes++ {
		switch {
		case p.tok.kind == '*' && opaque && suffixes == 0:
			p.fail("there is no ptr*: write ptr")
		case p.tok.kind == '*', p.isWord("addrspace") && (!opaque || suffixes > 0):
			p.require(t.Kind != ir.LabelKind && !t.IsVoid() && t.Kind != ir.MetadataKind && t.Kind != ir.TokenKind,
				p.tok.place, "there is no pointer to %s: write ptr", t)
			t = p.m.PtrType(p.addrSpace(0))
			p.expect('*', "after the address space")
		case p.tok.kind == '(':
			p.require(isResultType(t), at, "a function cannot return %s", t)
			params := p.params(false)
			t = p.m.FuncType(t, params.types, params.variadic)
		default:
			return t
		}
	}
}

func isResultType(t *ir.Type) bool {
	return t.Kind != ir.FuncKind && t.Kind != ir.LabelKind && t.Kind != ir.MetadataKind
}

func (p *parser) baseType() *ir.Type {
	switch p.tok.kind {
	case wordToken:
		return p.keywordType()
	case localToken:
		return p.useNamedType(p.next())
	case '{':
		return p.m.StructType(p.structBody(), false)
	case '[':
		return p.sequenceType()
	case '<':
		if p.peek().kind != '{' {
			return p.sequenceType()
		}
		p.next()
		fields := p.structBody()
		p.expect('>', "to close the packed struct")
		return p.m.StructType(fields, true)
	}
	p.expected("a type")
	return nil
}

func (p *parser) keywordType() *ir.Type {
	word := p.tok.text
	switch {
	case word[0] == 'i' && allDigits(word[1:]):
		bits, err := strconv.Atoi(word[1:])
		if err != nil || bits < 1 || bits > ir.MaxIntBits {
			p.fail("an integer type has from 1 to %d bits", ir.MaxIntBits)
		}
		p.next()
		return p.m.IntType(bits)
	case p.acceptWord("ptr"):
		return p.m.PtrType(p.addrSpace(0))
	case p.acceptWord("target"):
		return p.targetType()
	case p.acceptWord("x86_mmx"):
		return p.m.VectorType(1, p.m.IntType(64), false)
	}
	t := p.m.PrimitiveNamed(word)
	if t == nil {
		p.expectedOneOf("a type", typeKeywords)
	}
	p.next()
	return t
}

// addrSpace takes an optional addrspace(N).
func (p *parser) addrSpace(otherwise uint32) uint32 {
	if !p.acceptWord("addrspace") {
		return otherwise
	}
	if p.peek().kind != stringToken {
		return uint32(p.parenthesised(24))
	}
	p.expect('(', "")
	d := p.m.DataLayout
	space, ok := map[string]uint32{"A": d.AllocaAddrSpace, "G": d.GlobalAddrSpace, "P": d.ProgramAddrSpace}[p.tok.text]
	if !ok {
		p.fail(`a named address space is "A", "G" or "P"`)
	}
	p.next()
	p.expect(')', "")
	return space
}

func (p *parser) memberType(of string) *ir.Type {
	p.nest()
	defer p.unnest()
	at := p.tok.place
	t := p.valueType()
	p.require(isResultType(t) && t.Kind != ir.TokenKind, at, "%s cannot hold %s", of, t)
	return t
}

func (p *parser) structBody() (fields []*ir.Type) {
	p.expect('{', "")
	p.list('}', func() { fields = append(fields, p.memberType("a struct")) })
	return fields
}

func (p *parser) sequenceType() *ir.Type {
	isVector := p.next().kind == '<'
	scalable := isVector && p.acceptWord("vscale")
	if scalable {
		p.expectWord("x")
	}
	lengthAt := p.tok.place
	length := p.unsigned(64)
	p.expectWord("x")
	elemAt := p.tok.place
	elem := p.memberType("an array or a vector")
	if !isVector {
		p.expect(']', "to close the array type")
		p.require(elem.Kind != ir.X86AMXKind, elemAt, "an array cannot hold %s", elem)
		return p.m.ArrayType(length, elem)
	}
	p.expect('>', "to close the vector type")
	p.require(length > 0 && length < 1<<32, lengthAt, "a vector has at least 1 element, and fewer than 2^32")
	p.require(elem.IsInt() || elem.IsFloat() || elem.IsPtr() || elem.Kind == ir.TargetKind, elemAt, "a vector cannot hold %s", elem)
	return p.m.VectorType(length, elem, scalable)
}

func (p *parser) targetType() *ir.Type {
	p.nest()
	defer p.unnest()
	p.expect('(', "")
	name := p.str()
	var types []*ir.Type
	var ints []uint32
	for p.accept(',') {
		if p.tok.kind == intToken || len(ints) > 0 {
			ints = append(ints, uint32(p.unsigned(32)))
		} else {
			types = append(types, p.typ())
		}
	}
	p.expect(')', "to close the target type")
	return p.m.TargetType(name, types, ints)
}

func (p *parser) namedType(t token) *namedType {
	name := p.symbolOf(t)
	entry := p.structs[name]
	if entry == nil {
		entry = &namedType{reference: reference{firstUse: t.place}}
		if name.name == "" {
			entry.t = p.m.NumberedStruct(name.number)
		} else {
			entry.t = p.m.NewStruct(name.name)
		}
		p.structs[name] = entry
	}
	return entry
}

// useNamedType holds an alias, which is spelled out wherever it is used, to the limits of the text that it stands for.
func (p *parser) useNamedType(name token) *ir.Type {
	t := p.namedType(name).t
	if !t.IsNamed() {
		p.aliasBytes += len(t.String())
		p.require(p.aliasBytes <= limits.InputBytes, name.place, "spelled out, the aliases of types are larger than the limit of %d MiB", limits.InputBytes>>20)
		p.require(p.depth+spelledDepth(t) <= limits.Nesting, name.place, "this type is nested deeper than the limit of %d levels", limits.Nesting)
	}
	return t
}

func spelledDepth(t *ir.Type) (depth int) {
	if !t.IsNamed() {
		for _, part := range partsOf(t) {
			depth = max(depth, spelledDepth(part)+1)
		}
	}
	return depth
}

// partsOf lists the types that t is made of.
func partsOf(t *ir.Type) []*ir.Type {
	if t.Elem == nil {
		return t.Fields
	}
	return append(slices.Clip(t.Fields), t.Elem)
}

func (p *parser) typeDefinition() {
	name := p.next()
	p.expect('=', "after the type's name")
	p.expectWord("type")
	entry := p.namedType(name)
	p.require(!entry.defined, name.place, "the type %s is defined twice", entry.t)
	entry.defined, entry.definition = true, name.place
	switch {
	case p.acceptWord("opaque"):
	case p.tok.kind == '{':
		entry.t.SetBody(p.structBody(), false)
	case p.tok.kind == '<' && p.peek().kind == '{':
		p.next()
		entry.t.SetBody(p.structBody(), true)
		p.expect('>', "to close the packed struct")
	default:
		p.require(entry.firstUse == name.place, name.place, "only a struct can be used before its definition")
		entry.t = p.valueType()
	}
}

// checkDepth makes it safe to recurse over a type, which names can make deep or endless.
// The depth of a type that has an opaque part may still grow, so this is not for such types until the end.
func (p *parser) checkDepth(t *ir.Type, at place) {
	var depthOf func(t *ir.Type, above int) int
	depthOf = func(t *ir.Type, above int) int {
		if !t.IsAggregate() && t.Elem == nil && len(t.Fields) == 0 {
			return 0
		}
		depth, known := p.typeDepths[t]
		p.require(depth >= 0, at, "the type %s contains itself", t)
		p.require(above+depth <= limits.Nesting, at, "this type is nested deeper than the limit of %d levels", limits.Nesting)
		if !known {
			p.typeDepths[t], depth = -1, 1
			for _, part := range partsOf(t) {
				depth = max(depth, depthOf(part, above+1)+1)
			}
			p.typeDepths[t] = depth
		}
		return depth
	}
	depthOf(t, 0)
}

// sized checks that t has a size, so that the data layout may be asked about it.
func (p *parser) sized(t *ir.Type, at place) *ir.Type {
	p.require(t.IsSized(), at, "the type %s has no size", t)
	p.checkDepth(t, at)
	return t
}

func (p *parser) checkTypes() {
	if name, at, found := firstUndefined(p.structs); found {
		p.failAt(at, "the type %s is not defined", name.spell('%'))
	}
	clear(p.typeDepths) // A target type has a size while its parameters are still opaque.
	inOrder := func(a, b *namedType) int { return int(a.definition.start - b.definition.start) }
	for _, entry := range slices.SortedFunc(maps.Values(p.structs), inOrder) {
		p.checkDepth(entry.t, entry.definition)
	}
}
