package reader

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

type nodeEntry struct {
	reference
	node *ir.MDNode
}

// numberedNode takes the number after a '!'.
func (p *parser) numberedNode() *nodeEntry {
	at := p.tok.place
	number := int(p.unsigned(31))
	entry := p.nodes[number]
	if entry == nil {
		entry = &nodeEntry{reference{firstUse: at}, p.m.NewNode("")}
		p.m.NumberNode(entry.node, number)
		p.nodes[number] = entry
	}
	return entry
}

func (p *parser) checkNodes() {
	undefined := map[symbol]*nodeEntry{}
	for number, entry := range p.nodes {
		if !entry.defined {
			undefined[symbol{number: number}] = entry
		}
	}
	if name, at, found := firstUndefined(undefined); found {
		p.failAt(at, "the metadata %s is not defined", name.spell('!'))
	}
}

func (p *parser) nodeDefinition() {
	p.next()
	name := p.tok
	entry := p.numberedNode()
	if entry.defined {
		p.failAt(name.place, "the metadata !%s is defined twice", name.text)
	}
	entry.defined = true
	p.expect('=', "after the metadata's number")
	entry.node.Distinct = p.acceptWord("distinct")
	p.nodeBody(entry.node)
}

func (p *parser) namedMetadata() {
	name := p.next().text
	p.expect('=', "after the metadata's name")
	p.expect('!', "")
	p.expect('{', "")
	named := p.m.Named(name)
	if named == nil {
		named = &ir.NamedMetadata{Name: name}
		p.m.NamedMetadata = append(p.m.NamedMetadata, named)
	}
	p.list('}', func() {
		if p.tok.text != ir.DIExpression && (p.tok.kind != '!' || p.peek().kind != intToken) {
			p.expected("a numbered node, such as !0")
		}
		named.Nodes = append(named.Nodes, p.nodeOperand())
	})
}

// nodeOperand takes !0, !{...} or a specialised node.
func (p *parser) nodeOperand() *ir.MDNode {
	if p.tok.kind == '!' && p.peek().kind == intToken {
		p.next()
		return p.numberedNode().node
	}
	node := p.m.NewNode("")
	p.nodeBody(node)
	return node
}

func (p *parser) nodeBody(node *ir.MDNode) {
	p.nest()
	defer p.unnest()
	node.Origin = p.tok.origin()
	if p.tok.kind == metadataToken {
		p.specialisedNode(node)
		return
	}
	if !p.accept('!') {
		p.expected("a metadata node")
	}
	node.Elems = p.nodeElems()
}

func (p *parser) nodeElems() (elems []ir.Metadata) {
	p.expect('{', "to open the metadata node")
	p.list('}', func() { elems = append(elems, p.metadataOrNull()) })
	return elems
}

func (p *parser) metadataOrNull() ir.Metadata {
	if p.acceptWord("null") {
		return nil
	}
	return p.metadata(p.constant)
}

// metadata takes a node, a string, or a type and then a value by calling value.
func (p *parser) metadata(value func(*ir.Type) ir.Value) ir.Metadata {
	switch {
	case p.tok.kind == '!' && !p.follows(0, digit) && p.peek().kind == stringToken:
		p.next()
		return ir.MDString(p.str())
	case p.tok.kind == '!', p.tok.kind == metadataToken:
		return p.nodeOperand()
	}
	at := p.tok.place
	t := p.valueType()
	p.require(t.Kind != ir.MetadataKind, at, "metadata inside metadata needs no type")
	return ir.ValueAsMetadata(value(t))
}

// localMetadata takes metadata that may name a function's own values.
func (p *parser) localMetadata() ir.Metadata {
	if p.tok.kind != metadataToken || p.tok.text != ir.DIArgList {
		return p.metadata(p.value)
	}
	p.next()
	list := p.m.NewNode(ir.DIArgList)
	p.expect('(', "")
	p.list(')', func() { list.Elems = append(list.Elems, ir.ValueAsMetadata(p.typedValue())) })
	return list
}

func (p *parser) debugRecord() *ir.DebugRecord {
	start := p.next()
	data := ir.RecordData{Kind: ir.RecordKind(start.text)}
	node := func() *ir.MDNode {
		p.expect(',', "between the operands of the debug record")
		return p.nodeOperand()
	}
	p.expect('(', "")
	switch data.Kind {
	case ir.DbgLabel:
		data.Variable = p.nodeOperand()
	case ir.DbgValue, ir.DbgDeclare, ir.DbgDeclareValue, ir.DbgAssign:
		data.Location, data.Variable, data.Expression = p.localMetadata(), node(), node()
	default:
		p.failAt(start.place, "expected #dbg_value, #dbg_declare, #dbg_assign or #dbg_label")
	}
	if data.Kind == ir.DbgAssign {
		data.AssignID = node()
		p.expect(',', "between the operands of the debug record")
		data.Address, data.AddressExpression = p.localMetadata(), node()
	}
	data.DebugLoc = node()
	p.expect(')', "to close the debug record")
	return p.body.f.NewRecord(data, start.origin())
}

func (p *parser) specialisedNode(node *ir.MDNode) {
	kind := p.next()
	node.Kind = kind.text
	schema, known := nodeSchemas()[node.Kind]
	if !known {
		p.failAt(kind.place, "expected a kind of metadata node, found %s", p.describe(kind))
	}
	p.expect('(', "")
	if node.Kind == ir.DIExpression {
		p.list(')', func() { node.Words = append(node.Words, p.expressionWord()) })
		return
	}
	// Most nodes fill their line, whose commas then say how much room the fields need.
	line, _, _ := strings.Cut(p.source[p.at:min(p.at+512, len(p.source))], "\n")
	node.Fields = make([]ir.MDField, 0, min(strings.Count(line, ",")+1, len(schema.fields)))
	closing := p.tok.place
	p.list(')', func() {
		p.field(node, schema)
		closing = p.tok.place
	})
	for _, name := range schema.required {
		if _, ok := node.Field(name); !ok {
			p.failAt(closing, "a %s needs the field '%s'", node.Kind, name)
		}
	}
	if !node.Distinct && (node.Is("DICompileUnit", "DIAssignID") || node.Is("DISubprogram") && isDefinition(node)) {
		p.failAt(kind.place, "this %s must be distinct", node.Kind)
	}
	// opt keeps one node for each type that has an identifier.
	node.Distinct = node.Distinct || node.Is("DICompositeType") && node.Text("identifier") != ""
}

func isDefinition(subprogram *ir.MDNode) bool {
	const definitionFlag = 8
	if flags := subprogram.Text("spFlags"); flags != "" {
		return strings.Contains(flags, "DISPFlagDefinition") || subprogram.Int("spFlags")&definitionFlag != 0
	}
	return subprogram.Text("isDefinition") != "false"
}

func (p *parser) expressionWord() string {
	if p.tok.kind == wordToken && (strings.HasPrefix(p.tok.text, "DW_OP_") || strings.HasPrefix(p.tok.text, "DW_ATE_")) {
		return p.next().text
	}
	text := p.tok.text
	p.unsigned(64)
	return text
}

func (p *parser) field(node *ir.MDNode, schema nodeSchema) {
	if p.tok.kind != labelToken {
		p.expected("a field such as 'line:'")
	}
	kind, known := schema.fields[p.tok.text]
	if _, twice := node.Field(p.tok.text); twice {
		p.fail("the field '%s' is given twice", p.tok.text)
	} else if !known {
		p.fail("a %s has no field '%s'", node.Kind, p.tok.text)
	}
	field := ir.MDField{Name: p.next().text}
	switch {
	case kind == "list":
		node.Elems = p.nodeElems()
		return
	case kind == "string":
		field.Value = ir.MDString(p.str())
	case kind == "bool":
		field.Text = p.expectAny("true or false", "true", "false")
	case kind == "node!" && p.isWord("null"):
		p.fail("the field '%s' cannot be null", field.Name)
	case kind == "node", kind == "node!", kind == "either" && p.tok.kind != intToken:
		field.Value = p.metadataOrNull()
	case kind == "either", kind == "int":
		if p.tok.kind != intToken {
			p.expected("an integer")
		}
		field.Text = p.next().text
	case kind[0] == 'u':
		field.Text = p.tok.text
		bits, _ := strconv.Atoi(kind[1:])
		p.unsigned(bits)
	default:
		field.Text = p.enumeration(kind)
	}
	node.Fields = append(node.Fields, field)
}

// enumeration takes numbers, or keywords with a prefix; several, with bars between them, if they are flags.
func (p *parser) enumeration(prefix string) string {
	parts := make([]string, 0, 4)
	for more := true; more; more = strings.HasSuffix(prefix, "Flag") && p.accept('|') {
		parts = append(parts, p.tok.text)
		if p.tok.kind == intToken {
			p.unsigned(32)
		} else if !strings.HasPrefix(p.tok.text, strings.TrimPrefix(prefix, "*")) || !p.accept(wordToken) {
			p.expected("a number or a keyword such as " + prefix + "…")
		}
	}
	return strings.Join(parts, " | ")
}
