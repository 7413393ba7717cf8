package ir

import "slices"

// survey lists what a module's text must define besides its globals, in the order in which LLVM finds it.
type survey struct {
	structs []*Type
	groups  []*AttrSet
	nodes   []*MDNode
	comdats []*Comdat

	seen     map[any]bool
	seenNode []bool
	// pending is an empty stack, kept for its room.
	pending []Metadata
	// lastType spares the map most look-ups, since neighbours tend to have one type.
	lastType *Type
}

func surveyModule(m *Module) *survey {
	s := &survey{seen: map[any]bool{}, seenNode: make([]bool, m.numNodes), nodes: make([]*MDNode, 0, m.numNodes)}
	globals := m.Globals()
	data := globals[:len(globals)-len(m.funcs)]
	for _, g := range data {
		s.global(g)
		s.group(g.VarAttrs)
		s.attachments(g.Attachments)
	}
	for _, named := range m.NamedMetadata {
		for _, n := range named.Nodes {
			s.metadata(n)
		}
	}
	for _, f := range m.funcs {
		s.group(f.attrs.Fn)
	}
	for _, f := range m.funcs {
		s.global(f.global)
		s.function(f)
	}
	for _, g := range slices.Concat(globals[len(data):], data) {
		if g.Comdat != nil && s.first(g.Comdat) {
			s.comdats = append(s.comdats, g.Comdat)
		}
	}
	return s
}

func (s *survey) first(key any) bool {
	if s.seen[key] {
		return false
	}
	s.seen[key] = true
	return true
}

func (s *survey) global(g *Global) {
	s.typ(g.ValueType)
	s.value(g.Init)
}

func (s *survey) function(f *Func) {
	s.attrs(f.attrs)
	s.attachments(f.global.Attachments)
	for _, v := range [...]Value{f.Personality, f.Prefix, f.Prologue} {
		s.value(v)
	}
	for b := f.first; b != nil; b = b.next {
		for in := b.first; in != nil; in = in.next {
			for r := in.FirstRecord(); r != nil; r = r.next {
				for _, md := range r.operands(new([7]Metadata)) {
					s.metadata(md)
				}
			}
			if in.typ.Kind >= FuncKind {
				s.typ(in.typ)
			}
			for i := range in.operands {
				if c, ok := in.operands[i].value.(*Const); ok && c.Kind != IntConst {
					s.value(c)
				}
			}
			if in.rare != nil && in.Op.IsCall() {
				s.group(in.rare.call.Attrs.Fn)
				s.attrs(in.rare.call.Attrs)
			}
			if in.elemType != nil {
				s.typ(in.elemType)
			}
			s.attachments(in.attached)
		}
	}
}

func (s *survey) group(set *AttrSet) {
	if set != nil && s.first(set) {
		s.groups = append(s.groups, set)
	}
}

func (s *survey) attrs(attrs Attrs) {
	s.attrTypes(attrs.Fn)
	for _, set := range attrs.Params {
		s.attrTypes(set)
	}
}

func (s *survey) attrTypes(set *AttrSet) {
	for i := range set.All() {
		if t := set.attrs[i].Type; t != nil {
			s.typ(t)
		}
	}
}

func (s *survey) attachments(list Attachments) {
	for i := range list {
		if node := list[i].Node; !s.seenNode[node.index] {
			s.metadata(node)
		}
	}
}

func (s *survey) typ(t *Type) {
	if t.Kind < FuncKind || t == s.lastType {
		return
	}
	if s.lastType = t; !s.first(t) {
		return
	}
	for pending := []*Type{t}; len(pending) > 0; {
		t, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if t.named {
			s.structs = append(s.structs, t)
		}
		for i := len(t.Fields) - 1; i >= 0; i-- {
			if field := t.Fields[i]; field.Kind >= FuncKind && s.first(field) {
				pending = append(pending, field)
			}
		}
		if t.Elem != nil && s.first(t.Elem) {
			pending = append(pending, t.Elem)
		}
	}
}

func (s *survey) value(v Value) {
	c, ok := v.(*Const)
	if !ok {
		return
	}
	s.typ(c.typ)
	s.metadata(c.Metadata)
	if len(c.Elems) == 0 || !s.first(c) {
		return
	}
	if c.Expr != nil && c.Expr.ElemType != nil {
		s.typ(c.Expr.ElemType)
	}
	for _, elem := range c.Elems {
		s.value(elem)
	}
}

func (s *survey) metadata(md Metadata) {
	if md == nil {
		return
	}
	pending := append(s.pending, md)
	s.pending = nil // A value may lead to metadata again.
	for len(pending) > 0 {
		md, pending = pending[len(pending)-1], pending[:len(pending)-1]
		switch md := md.(type) {
		case *ValueMD:
			s.value(md.value)
		case *MDNode:
			if s.seenNode[md.index] {
				continue
			}
			s.seenNode[md.index] = true
			if !md.IsInline() {
				s.nodes = append(s.nodes, md)
			}
			pending = s.pushOperands(pending, md)
		}
	}
	s.pending = pending
}

// storedOrder lists the fields that LLVM keeps in another order than it prints them.
// Nodes are numbered in the order in which they are kept.
var storedOrder = func() map[string][]string {
	types := []string{"file", "scope", "size", "offset", "baseType", "elements", "vtableHolder", "templateParams"}
	variables := []string{"scope", "file", "type"}
	blocks := []string{"file", "scope"}
	return map[string][]string{
		"DIDerivedType": types, "DICompositeType": types, "DISubrangeType": types,
		"DISubprogram":   {"file", "scope", "type", "unit", "declaration", "retainedNodes", "containingType", "templateParams"},
		"DILexicalBlock": blocks, "DILexicalBlockFile": blocks, "DIModule": blocks,
		"DIGlobalVariable": variables, "DILocalVariable": variables,
	}
}()

// pushOperands pushes n's operands so that they are popped in LLVM's order.
func (s *survey) pushOperands(stack []Metadata, n *MDNode) []Metadata {
	start := len(stack)
	for i := len(n.Fields) - 1; i >= 0; i-- {
		if md := n.Fields[i].Value; md != nil && s.leadsOn(md) {
			stack = append(stack, md)
		}
	}
	for i := len(n.Elems) - 1; i >= 0; i-- {
		if md := n.Elems[i]; s.leadsOn(md) {
			stack = append(stack, md)
		}
	}
	if len(stack)-start < 2 {
		return stack
	}
	// These are popped first; when their second turn comes they have been seen.
	order := storedOrder[n.Kind]
	for i := len(order) - 1; i >= 0; i-- {
		if child := n.Node(order[i]); child != nil {
			stack = append(stack, child)
		}
	}
	return stack
}

// leadsOn reports whether there may be something new behind md.
func (s *survey) leadsOn(md Metadata) bool {
	if n, ok := md.(*MDNode); ok {
		return !s.seenNode[n.index]
	}
	_, isValue := md.(*ValueMD)
	return isValue
}

// Nodes lists the metadata nodes that the module's text would number.
func (m *Module) Nodes() []*MDNode { return surveyModule(m).nodes }
