package ir

import (
	"slices"
	"strconv"
	"strings"
)

// Metadata is an *MDNode, an MDString or a *ValueMD. A nil Metadata is written null.
type Metadata interface{ isMetadata() }

// MDString is !"text".
type MDString string

// ValueMD is a value as metadata. One that names a local follows it when it is replaced.
type ValueMD struct {
	value  Value
	record *DebugRecord
}

// The kinds of node that are always written in place.
const (
	// DIExpression keeps its operations in Words.
	DIExpression = "DIExpression"
	// DIArgList keeps its values in Elems.
	DIArgList = "DIArgList"
)

// MDNode is a tuple or a specialised node. Nodes that the input spells alike are not merged.
// A node that a listing has shown is changed only through Set and SetElem.
type MDNode struct {
	// Kind is empty for a tuple, and otherwise a name such as "DILocation".
	Kind     string
	Distinct bool
	// Elems are a tuple's operands.
	Elems []Metadata
	// Fields are a specialised node's, in the order in which they were written.
	Fields []MDField
	// Words are the operations and operands of a DIExpression.
	Words []string
	// Origin is where the node was read; it is empty for one that a pass made.
	Origin Origin

	index   int // dense in the module
	number  int // the input's number plus 1, or 0
	version int
}

// MDField is one field of a specialised node. It has either Text or, perhaps null, Value.
type MDField struct {
	Name string
	// Text is a number, keyword or list of flags, as it is written.
	Text  string
	Value Metadata
}

func (*MDNode) isMetadata()  {}
func (MDString) isMetadata() {}
func (*ValueMD) isMetadata() {}

// NamedMetadata is a line such as !llvm.ident = !{!0}.
type NamedMetadata struct {
	Name  string
	Nodes []*MDNode
}

// ValueAsMetadata wraps a value.
func ValueAsMetadata(v Value) *ValueMD {
	md := &ValueMD{}
	md.point(v)
	return md
}

// Value is what is wrapped.
func (md *ValueMD) Value() Value { return md.value }

func (md *ValueMD) point(v Value) {
	md.value = v
	if l := v.tracked(); l != nil {
		l.metadata = append(l.metadata, md)
	}
}

// NewNode is a specialised node, or an empty tuple if kind is empty.
func (m *Module) NewNode(kind string, fields ...MDField) *MDNode {
	m.numNodes++
	return &MDNode{Kind: kind, Fields: fields, index: m.numNodes - 1}
}

// NewTuple is !{elems...}.
func (m *Module) NewTuple(elems ...Metadata) *MDNode {
	node := m.NewNode("")
	node.Elems = elems
	return node
}

// NewExpression is !DIExpression(words...).
func (m *Module) NewExpression(words ...string) *MDNode {
	node := m.NewNode(DIExpression)
	node.Words = words
	return node
}

// CopyNode is a new node that refers to the same others.
func (m *Module) CopyNode(n *MDNode) *MDNode {
	node := m.NewNode(n.Kind, slices.Clone(n.Fields)...)
	node.Distinct, node.Elems, node.Words = n.Distinct, slices.Clone(n.Elems), n.Words
	return node
}

// NumberNode asks that listings write the node as !number, as the input did.
func (m *Module) NumberNode(n *MDNode, number int) {
	n.number = number + 1
	m.nodeNumberLimit = max(m.nodeNumberLimit, n.number)
}

// IsInline reports whether the node is written where it is used, with no number.
func (n *MDNode) IsInline() bool { return n.Kind == DIExpression || n.Kind == DIArgList }

// Is reports whether n is a node of one of the kinds. n may be nil.
func (n *MDNode) Is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Field finds a field by name. n may be nil, so that look-ups can be chained.
func (n *MDNode) Field(name string) (MDField, bool) {
	if field := n.field(name); field != nil {
		return *field, true
	}
	return MDField{}, false
}

func (n *MDNode) field(name string) *MDField {
	for i := 0; n != nil && i < len(n.Fields); i++ {
		if n.Fields[i].Name == name {
			return &n.Fields[i]
		}
	}
	return nil
}

// Node is the node in a field, or nil.
func (n *MDNode) Node(name string) *MDNode {
	field := n.field(name)
	if field == nil {
		return nil
	}
	node, _ := field.Value.(*MDNode)
	return node
}

// Text is the string, number or keyword in a field, or "".
func (n *MDNode) Text(name string) string {
	field, _ := n.Field(name)
	if s, ok := field.Value.(MDString); ok {
		return string(s)
	}
	return field.Text
}

// Int is the number in a field, or 0.
func (n *MDNode) Int(name string) int {
	number, _ := strconv.Atoi(n.Text(name))
	return number
}

// Set replaces a field, or adds it at the end.
func (n *MDNode) Set(field MDField) {
	n.version++
	if i := slices.IndexFunc(n.Fields, func(f MDField) bool { return f.Name == field.Name }); i >= 0 {
		n.Fields[i] = field
	} else {
		n.Fields = append(n.Fields, field)
	}
}

// SetElem replaces an operand of a tuple.
func (n *MDNode) SetElem(i int, md Metadata) {
	n.version++
	n.Elems[i] = md
}

// NumOperands counts Elems and Fields together.
func (n *MDNode) NumOperands() int { return len(n.Elems) + len(n.Fields) }

// Operand is one of Elems, or the Value of one of Fields.
func (n *MDNode) Operand(i int) Metadata {
	if i < len(n.Elems) {
		return n.Elems[i]
	}
	return n.Fields[i-len(n.Elems)].Value
}

func (n *MDNode) setOperand(i int, md Metadata) {
	if i < len(n.Elems) {
		n.Elems[i] = md
	} else {
		n.Fields[i-len(n.Elems)].Value = md
	}
}

// Subprogram is the DISubprogram that a DILocation, local scope, variable or label lies in, or nil.
func (n *MDNode) Subprogram() *MDNode {
	// Broken input may have a ring of scopes; the slow walker finds it.
	slow := n
	for step := 0; n != nil && n.Kind != "DISubprogram"; step++ {
		n = n.Node("scope")
		if step%2 == 1 {
			slow = slow.Node("scope")
		}
		if n == slow {
			return nil
		}
	}
	return n
}

// maxInlining ends a walk of calls, of which broken input may have a ring.
const maxInlining = 1 << 12

// Outermost is, for a DILocation in inlined code, the call in the function that the user wrote. n may be nil.
func (n *MDNode) Outermost() *MDNode {
	for depth := 0; depth < maxInlining && n.Node("inlinedAt") != nil; depth++ {
		// Clang moves the body of an OpenCL kernel into a function of its own, which the kernel calls.
		if n.Node("inlinedAt").Node("inlinedAt") == nil && strings.HasPrefix(n.Subprogram().Text("linkageName"), "__clang_ocl_kern_imp_") {
			break
		}
		n = n.Node("inlinedAt")
	}
	return n
}
