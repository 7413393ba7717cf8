package reader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

type nodeKind uint8

const (
	scalarNode nodeKind = iota
	mappingNode
	listNode
	literalNode
)

// Node is a value of the file's YAML. A nil Node is one that was left out, and every method but Fail takes it.
// Those that find a mistake panic with an *ir.Error, which File.Machine returns.
type Node struct {
	// Key is what the value stands under in its mapping.
	Key string
	// Text is a scalar's, without quotes.
	Text string
	// items are the entries of a mapping or a list.
	items []*Node

	kind      nodeKind
	bracketed bool
	written   string
	start     cursor
}

// Fail reports a mistake in the value.
func (n *Node) Fail(format string, args ...any) { n.start.fail(format, args...) }

func (n *Node) origin() ir.Origin { return ir.LineOrigin(n.start.line) }

func (n *Node) expect(kind nodeKind, what string) {
	if isEmpty := n.kind == scalarNode && n.written == ""; n.kind != kind && !isEmpty {
		n.Fail("expected %s", what)
	}
}

// Entries are those of a mapping.
func (n *Node) Entries() []*Node {
	if n == nil {
		return nil
	}
	n.expect(mappingNode, "keys with their values")
	return n.items
}

// List is the items of a list.
func (n *Node) List() []*Node {
	if n == nil {
		return nil
	}
	n.expect(listNode, "a list")
	return n.items
}

// Get is the value of a mapping's key.
func (n *Node) Get(key string) *Node {
	for _, item := range n.Entries() {
		if item.Key == key {
			return item
		}
	}
	return nil
}

// Scalar is the text of a single value.
func (n *Node) Scalar() string {
	if n == nil {
		return ""
	}
	n.expect(scalarNode, "a single value")
	return n.Text
}

// Bool is false for a value that was left out.
func (n *Node) Bool() bool {
	text := strings.ToLower(n.Scalar())
	if n != nil && text != "true" && text != "false" {
		n.Fail("expected true or false")
	}
	return text == "true"
}

// Int is a number from least to most, or 0 if it was left out.
func (n *Node) Int(least, most int64) int64 {
	if n == nil {
		return 0
	}
	value, err := strconv.ParseInt(n.Scalar(), 0, 64)
	if err != nil || value < least || value > most {
		n.Fail("expected a number from %d to %d", least, most)
	}
	return value
}

// Properties carries the entries of a mapping, less some keys. They will be printed after indent.
func (n *Node) Properties(indent string, except ...string) (list mir.Properties) {
	for _, item := range n.Entries() {
		if !slices.Contains(except, item.Key) {
			list = append(list, mir.Property{Key: spelled(item.Key), Value: string(item.appendIndented(nil, indent+"  "))})
		}
	}
	return list
}

// spelled quotes a text unless it means the same anywhere, since it may be printed in brackets or out of them.
func spelled(text string) string {
	isSpecial := func(c rune) bool { return c <= ' ' || c > '~' || strings.ContainsRune(`,[]{}#:|'"`, c) }
	if strings.Trim(text, "-.") == "" || strings.ContainsFunc(text, isSpecial) {
		return strconv.Quote(text)
	}
	return text
}

// appendIndented gives an entry of a mapping or a list a line of its own, unless the file had them in brackets.
func (n *Node) appendIndented(b []byte, indent string) []byte {
	if len(n.items) == 0 || n.bracketed && n.kind == mappingNode {
		return n.appendBracketed(b)
	}
	for _, item := range n.items {
		if b = append(append(b, '\n'), indent...); n.kind == listNode {
			b = item.appendBracketed(append(b, "- "...))
		} else if b = append(append(b, spelled(item.Key)...), ':'); len(item.items) == 0 || item.bracketed {
			b = item.appendBracketed(append(b, ' '))
		} else {
			b = item.appendIndented(b, indent+"  ")
		}
	}
	return b
}

func (n *Node) appendBracketed(b []byte) []byte {
	brackets := "[]"
	switch n.kind {
	case scalarNode:
		if n.written == n.Text && n.Text != "" {
			return append(b, spelled(n.Text)...)
		}
		return append(b, n.written...)
	case literalNode:
		return strconv.AppendQuote(b, n.Text)
	case mappingNode:
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i, item := range n.items {
		if b = append(b, ", "[1-min(i, 1):]...); n.kind == mappingNode {
			b = append(append(b, spelled(item.Key)...), ": "...)
		}
		b = item.appendBracketed(b)
	}
	if len(n.items) > 0 {
		b = append(b, ' ')
	}
	return append(b, brackets[1])
}
