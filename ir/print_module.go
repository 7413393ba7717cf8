package ir

import "slices"

// String is the module's text as LLVM prints it, less the comment that names the module.
func (m *Module) String() string {
	s := surveyModule(m)
	nodeNumbers, groupNumbers := make([]int, m.numNodes), make(map[*AttrSet]int, len(s.groups))
	for i, n := range s.nodes {
		nodeNumbers[n.index] = i
	}
	for i, set := range s.groups {
		groupNumbers[set] = i
	}
	p := &printer{
		m:           m,
		nodeNumber:  func(n *MDNode) int { return nodeNumbers[n.index] },
		groupNumber: func(set *AttrSet) int { return groupNumbers[set] },
	}
	p.globals(s, true)
	p.namedMetadata()
	p.paragraph(len(s.nodes))
	for _, n := range s.nodes {
		p.node(n)
	}
	return string(p.text)
}

// paragraph leaves an empty line in front of a group of lines, if there are any.
func (p *printer) paragraph(lines int) {
	if lines > 0 && len(p.text) > 0 {
		p.endLine()
	}
}

// endDefinition ends a line that defines something which is not a global.
func (p *printer) endDefinition(what any) {
	key := 0
	if p.lines != nil {
		key = p.lines.lister.key(what)
	}
	p.endLineOf(DefinitionLine, key, 0)
}

func (p *printer) setting(keyword, value string) {
	if value != "" {
		p.word(keyword + " = ")
		p.quoted(value)
		p.endDefinition(keyword)
	}
}

// globals writes all but the metadata.
func (p *printer) globals(s *survey, withBodies bool) {
	m := p.m
	p.setting("source_filename", m.SourceFilename)
	p.setting("target datalayout", m.DataLayout.text)
	p.setting("target triple", m.Triple)
	p.paragraph(len(m.Asm))
	for _, line := range m.Asm {
		p.word("module asm ")
		p.quoted(line)
		p.endLine()
	}
	p.paragraph(len(s.structs))
	structs := slices.Clone(s.structs)
	slices.SortStableFunc(structs, func(a, b *Type) int { return min(len(a.Name), 1) - min(len(b.Name), 1) })
	for _, t := range structs {
		p.word(t.text + " = type " + t.Body())
		p.endDefinition(t)
	}
	for _, c := range s.comdats {
		p.paragraph(1)
		p.word(Spell('$', c.Name) + " = comdat " + c.Selection)
		p.endDefinition(c)
	}
	previous := UndefinedGlobal
	for _, g := range m.Globals() {
		switch {
		case g.fn == nil:
			p.paragraph(int(g.Kind - previous))
			p.data(g)
		case withBodies || !g.fn.HasBody():
			if len(p.text) > 0 {
				p.endLineOf(GapLine, g.serial, 0)
			}
			p.function(g.fn)
		}
		previous = g.Kind
	}
	p.paragraph(len(s.groups))
	groups := slices.Clone(s.groups)
	slices.SortFunc(groups, func(a, b *AttrSet) int { return p.groupNumber(a) - p.groupNumber(b) })
	for _, set := range groups {
		p.word("attributes")
		p.group(set)
		p.text = append(appendAttrs(append(p.text, " = { "...), set.attrs, true), " }"...)
		p.endDefinition(set)
	}
}

func (p *printer) linkage(g *Global) {
	p.optional(string(g.Linkage))
	if implied := g.Linkage.IsLocal() || g.Visibility != "" && g.Linkage != ExternWeak; g.DSOLocal && !implied {
		p.word("dso_local ")
	}
	p.optional(g.Visibility)
	p.optional(g.DLLStorage)
}

// data writes a variable, alias or ifunc.
func (p *printer) data(g *Global) {
	p.word(g.text + " = ")
	if g.Init == nil && g.Linkage == External {
		p.word("external ")
	}
	p.linkage(g)
	p.optional(g.ThreadLocal)
	p.optional(g.UnnamedAddr)
	if g.Kind == VarGlobal {
		p.variable(g)
	} else {
		p.word(map[GlobalKind]string{AliasGlobal: "alias ", IFuncGlobal: "ifunc "}[g.Kind] + g.ValueType.text + ", ")
		if ConstOf(g.Init, ExprConst) != nil {
			p.value(g.Init)
		} else {
			p.typed(g.Init)
		}
	}
	p.placement(", ", g)
	p.attachments(", ", g.Attachments)
	p.group(g.VarAttrs)
	p.endLineOf(DefinitionLine, g.serial, g.Origin)
}

func (p *printer) variable(g *Global) {
	if g.typ.AddrSpace != 0 {
		p.text = append(appendAddrSpace(p.text[:len(p.text)-1], g.typ.AddrSpace), ' ')
	}
	if g.ExternallyInitialized {
		p.word("externally_initialized ")
	}
	if g.Constant {
		p.word("constant ")
	} else {
		p.word("global ")
	}
	p.word(g.ValueType.text)
	if g.Init != nil {
		p.word(" ")
		p.value(g.Init)
	}
}

// placement writes what tells the linker where a global goes.
func (p *printer) placement(separator string, g *Global) {
	for i, value := range [...]string{g.Section, g.Partition, g.CodeModel} {
		if value != "" {
			p.word(separator + [...]string{"section ", "partition ", "code_model "}[i])
			p.quoted(value)
		}
	}
	for _, keyword := range g.Sanitizers {
		p.word(separator + keyword)
	}
	if g.Comdat != nil {
		p.word(separator + "comdat")
		if g.Comdat.Name != g.name {
			p.word("(" + Spell('$', g.Comdat.Name) + ")")
		}
	}
	p.align(separator+"align ", g.Align)
}

func (p *printer) namedMetadata() {
	p.paragraph(len(p.m.NamedMetadata))
	for _, named := range p.m.NamedMetadata {
		p.text = append(appendMetadataName(p.text, named.Name), " = !{"...)
		for i, n := range named.Nodes {
			p.comma(i)
			p.metadata(n)
		}
		p.word("}")
		p.endDefinition(named)
	}
}

func (p *printer) node(n *MDNode) {
	p.metadata(n)
	p.word(" = ")
	p.nodeBody(n)
	p.endLineOf(DefinitionLine, n.index+1, n.Origin)
}
