package reader

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

// targetLines takes the lines that must come first, since the data layout bears on the rest.
func (p *parser) targetLines() {
	var layout, triple token
	for {
		switch p.acceptAny("source_filename", "target") {
		case "source_filename":
			p.expect('=', "after source_filename")
			p.m.SourceFilename = p.str()
		case "target":
			setting := &layout
			if p.expectAny("triple or datalayout", "triple", "datalayout") == "triple" {
				setting = &triple
			}
			p.expect('=', "")
			*setting = p.tok
			p.str()
		default:
			p.setTarget(layout, triple)
			return
		}
	}
}

func (p *parser) setTarget(layout, triple token) {
	if p.m.Triple != "" {
		triple.text, layout.text = p.m.Triple, ""
	}
	p.m.Triple = triple.text
	if layout.text == "" {
		var known bool
		layout.text, known = LayoutOf(triple.text)
		p.require(known, triple.place, "unsupported target with no data layout: add the 'target datalayout' line for %q", triple.text)
	}
	d, err := ir.ParseDataLayout(layout.text)
	p.require(err == nil, layout.place, "bad data layout: %v", err)
	p.m.DataLayout = d
}

func (p *parser) topLevel() {
	switch start := p.tok; {
	case start.kind == localToken:
		p.typeDefinition()
	case start.kind == globalToken:
		p.globalDefinition()
	case start.kind == comdatToken:
		p.comdatDefinition()
	case start.kind == metadataToken:
		p.namedMetadata()
	case start.kind == '!':
		p.nodeDefinition()
	case p.acceptWord("define"):
		p.functionDefinition(start.place)
	case p.acceptWord("declare"):
		attachments := p.globalAttachments()
		p.functionHeader(start.place, false).f.Global().Attachments = attachments
	case p.acceptWord("attributes"):
		p.groupDefinition()
	case p.acceptWord("module"):
		p.expectWord("asm")
		p.m.Asm = append(p.m.Asm, strings.Split(strings.TrimSuffix(p.str(), "\n"), "\n")...)
	case p.isWord("target"), p.isWord("source_filename"):
		p.fail("'%s' must come before all definitions", start.text)
	case p.isWord("uselistorder"), p.isWord("uselistorder_bb"), start.kind == '^':
		p.skipDirective()
	default:
		p.expectedOneOf("a function, a global, a type or metadata", []string{"define", "declare", "attributes", "target"})
	}
}

// skipDirective passes over a summary entry or a use-list order. Neither bears on what a module means.
func (p *parser) skipDirective() {
	open, closing := tokenKind('{'), tokenKind('}')
	if p.tok.kind == '^' {
		open, closing = '(', ')'
	}
	for line, depth := p.tok.line, 0; p.tok.kind != endOfInput && (p.tok.line == line || depth > 0); p.next() {
		switch p.tok.kind {
		case open:
			depth++
		case closing:
			depth--
		}
	}
}

type globalEntry struct {
	reference
	g *ir.Global
}

func (p *parser) globalUse(t token, want *ir.Type) *ir.Global {
	if !want.IsPtr() {
		p.failAt(t.place, "a global is an address, so it cannot have type %s", want)
	}
	name := p.symbolOf(t)
	entry := p.globals[name]
	if entry == nil {
		entry = &globalEntry{reference{firstUse: t.place}, p.m.NewGlobal(name.name, want)}
		p.globals[name] = entry
	}
	if entry.g.Type() != want {
		p.failAt(t.place, "%s has type %s, but %s is expected", name.spell('@'), entry.g.Type(), want)
	}
	return entry.g
}

// claimGlobal is the global that a definition fills in.
func (p *parser) claimGlobal(t token, pointer *ir.Type, start place) *ir.Global {
	name := p.symbolOf(t)
	if name.name == "" {
		if !t.numbered {
			name.number = p.nextGlobal
		}
		p.require(name.number >= p.nextGlobal, t.place, "numbers must rise: expected @%d or above", p.nextGlobal)
		p.nextGlobal = name.number + 1
	}
	entry := p.globals[name]
	if entry == nil {
		entry = &globalEntry{g: p.m.NewGlobal(name.name, pointer)}
		p.globals[name] = entry
	}
	if entry.defined {
		p.failAt(t.place, "%s is defined twice; the first is on line %d", name.spell('@'), p.m.OriginLine(entry.g.Origin))
	}
	if entry.g.Type() != pointer {
		p.failAt(t.place, "%s has type %s, but line %d uses it as %s", name.spell('@'), pointer, entry.firstUse.line, entry.g.Type())
	}
	entry.defined, entry.g.Origin = true, start.origin()
	return entry.g
}

func (p *parser) checkGlobals() {
	if name, at, found := firstUndefined(p.globals); found {
		p.failAt(at, "%s is not defined or declared", name.spell('@'))
	}
}

// linkage is what comes in front of any kind of global.
type linkage struct {
	kind                   ir.Linkage
	written                bool
	dsoLocal               bool
	visibility, dllStorage string
	at                     place
}

func (p *parser) linkage() linkage {
	l := linkage{at: p.tok.place}
	word := p.acceptAny("external", "private", "internal", "available_externally", "linkonce", "linkonce_odr",
		"weak", "weak_odr", "common", "appending", "extern_weak")
	if l.written = word != ""; word != "external" {
		l.kind = ir.Linkage(word)
	}
	l.dsoLocal = p.acceptAny("dso_local", "dso_preemptable") == "dso_local"
	l.visibility = strings.TrimPrefix(p.acceptAny("default", "hidden", "protected"), "default")
	l.dllStorage = p.acceptAny("dllimport", "dllexport")
	p.require(!l.dsoLocal || l.dllStorage != "dllimport", l.at, "a dllimport symbol cannot be dso_local")
	p.require(!l.kind.IsLocal() || l.visibility+l.dllStorage == "", l.at, "%s linkage rules out %s", l.kind, l.visibility+l.dllStorage)
	return l
}

func (l linkage) applyTo(g *ir.Global) {
	g.Linkage, g.Visibility, g.DLLStorage = l.kind, l.visibility, l.dllStorage
	g.DSOLocal = l.dsoLocal || l.kind.IsLocal() || l.visibility != "" && l.kind != ir.ExternWeak
}

func (p *parser) unnamedAddr() string { return p.acceptAny("unnamed_addr", "local_unnamed_addr") }

func (p *parser) globalDefinition() {
	name := p.next()
	p.expect('=', "after the global's name")
	l := p.linkage()
	threadLocal := p.acceptAny("thread_local")
	if threadLocal != "" && p.accept('(') {
		threadLocal += "(" + p.expectAny("a TLS model", "localdynamic", "initialexec", "localexec") + ")"
		p.expect(')', "")
	}
	unnamedAddr := p.unnamedAddr()
	var g *ir.Global
	if p.isWord("alias") || p.isWord("ifunc") {
		g = p.aliasDefinition(name, l)
	} else {
		g = p.variableDefinition(name, l)
	}
	l.applyTo(g)
	g.ThreadLocal, g.UnnamedAddr = threadLocal, unnamedAddr
	for p.accept(',') {
		if !p.placement(g) && !p.variableProperty(g) {
			p.expected("a property of the global, such as align or section")
		}
	}
	if g.Kind == ir.VarGlobal {
		p.whenGrouped(p.funcAttrs(false), func(set *ir.AttrSet) { g.VarAttrs = set })
	}
}

func (p *parser) variableDefinition(name token, l linkage) *ir.Global {
	pointer := p.m.PtrType(p.addrSpace(0))
	external := p.acceptWord("externally_initialized")
	isConstant := p.expectAny("'global' or 'constant'", "global", "constant") == "constant"
	typeAt := p.tok.place
	t := p.valueType()
	p.require(isResultType(t) && t.Kind != ir.TokenKind && t.Kind != ir.X86AMXKind, typeAt, "a variable cannot have type %s", t)
	g := p.claimGlobal(name, pointer, name.place)
	g.Define(ir.VarGlobal, t)
	g.Constant, g.ExternallyInitialized = isConstant, external
	if !l.written || l.kind != ir.External && l.kind != ir.ExternWeak {
		g.Init = p.constant(t)
	}
	return g
}

func (p *parser) aliasDefinition(name token, l linkage) *ir.Global {
	kind := ir.IFuncGlobal
	if p.next().text == "alias" {
		kind = ir.AliasGlobal
		p.require(!slices.Contains([]ir.Linkage{ir.Common, ir.Appending, ir.ExternWeak}, l.kind), name.place, "an alias cannot have %s linkage", l.kind)
	}
	t := p.valueType()
	p.expect(',', "after the type")
	var target ir.Value
	targetAt := p.tok.place
	if op := p.opcodes[p.tok.text]; p.tok.kind == wordToken && op != ir.Invalid {
		target = p.expression(op)
	} else {
		target = p.typedConstant()
	}
	p.require(target.Type().IsPtr(), targetAt, "an alias or ifunc needs a pointer")
	g := p.claimGlobal(name, target.Type(), name.place)
	g.Define(kind, t)
	g.Init = target
	return g
}

// placement takes one of the properties that variables and functions share.
func (p *parser) placement(g *ir.Global) bool {
	switch at := p.tok.place; p.acceptAny("section", "partition", "comdat", "align") {
	case "section":
		g.Section = p.str()
	case "partition":
		g.Partition = p.str()
	case "align":
		g.Align = p.alignment()
	case "comdat":
		name := g.Name()
		if p.accept('(') {
			if at = p.tok.place; p.tok.kind != comdatToken {
				p.expected("a comdat's name, such as $f")
			}
			name = p.next().text
			p.expect(')', "")
		}
		p.require(name != "", at, "a global with no name must name its comdat")
		g.Comdat = &p.comdat(name, at).Comdat
	default:
		return false
	}
	return true
}

func (p *parser) variableProperty(g *ir.Global) bool {
	if p.tok.kind == metadataToken {
		g.Attachments = g.Attachments.Adding(p.next().text, p.nodeOperand())
	} else if p.acceptWord("code_model") {
		if at := p.tok.place; !slices.Contains([]string{"tiny", "small", "kernel", "medium", "large"}, p.tok.text) {
			p.failAt(at, "expected a code model: tiny, small, kernel, medium or large")
		}
		g.CodeModel = p.str()
	} else if word := p.acceptAny("no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit"); word != "" {
		g.Sanitizers = append(g.Sanitizers, word)
	} else {
		return false
	}
	return true
}

func (p *parser) globalAttachments() (list ir.Attachments) {
	for p.tok.kind == metadataToken {
		list = list.Adding(p.next().text, p.nodeOperand())
	}
	return list
}

type comdatEntry struct {
	reference
	ir.Comdat
}

func (p *parser) comdat(name string, at place) *comdatEntry {
	key := symbol{name: name}
	if p.comdats[key] == nil {
		p.comdats[key] = &comdatEntry{reference{firstUse: at}, ir.Comdat{Name: name}}
	}
	return p.comdats[key]
}

func (p *parser) comdatDefinition() {
	name := p.next()
	p.expect('=', "")
	p.expectWord("comdat")
	entry := p.comdat(name.text, name.place)
	entry.Selection = p.expectAny("a selection kind", "any", "exactmatch", "largest", "nodeduplicate", "samesize")
	p.require(!entry.defined, name.place, "the comdat %s is defined twice", p.describe(name))
	entry.defined = true
}

func (p *parser) checkComdats() {
	if name, at, found := firstUndefined(p.comdats); found {
		p.failAt(at, "the comdat %s is not defined", name.spell('$'))
	}
}
