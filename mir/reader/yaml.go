package reader

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/internal/limits"
)

// MIR files use a small part of YAML: mappings and lists, by indentation or in brackets, scalars,
// and text after a bar. A whole YAML library would be a twelfth of the engine.

// cursor is a place in the file, whose lines all end in LF.
type cursor struct {
	text                string
	at, line, lineStart int
}

func (c *cursor) peek() byte {
	if c.at < len(c.text) {
		return c.text[c.at]
	}
	return 0
}

func (c *cursor) atEnd() bool { return c.at >= len(c.text) }

func (c *cursor) rest() string { return c.text[c.at:] }

// restOfLine has no line end.
func (c *cursor) restOfLine() string {
	line, _, _ := strings.Cut(c.rest(), "\n")
	return line
}

func (c *cursor) advance(n int) {
	for end := c.at + n; c.at < end; {
		if c.at++; c.text[c.at-1] == '\n' {
			c.line, c.lineStart = c.line+1, c.at
		}
	}
}

func (c *cursor) accept(prefix string) bool {
	found := strings.HasPrefix(c.rest(), prefix)
	if found {
		c.advance(len(prefix))
	}
	return found
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func (c *cursor) skipBlanks() {
	for isBlank(c.peek()) {
		c.at++
	}
}

func (c *cursor) pos() diag.Pos {
	return diag.Pos{Line: c.line, Column: utf8.RuneCountInString(c.text[c.lineStart:c.at]) + 1}
}

func (c cursor) fail(format string, args ...any) { panic(diag.Errorf(c.pos(), format, args...)) }

// indent is the cursor's column from 0, with a tab stop at every eighth.
func (c *cursor) indent() (column int) {
	for _, b := range []byte(c.text[c.lineStart:c.at]) {
		if column++; b == '\t' {
			column = (column + 7) &^ 7
		}
	}
	return column
}

// startsWord reports whether word comes next, and then white space.
func (c *cursor) startsWord(word string) bool {
	rest, found := strings.CutPrefix(c.rest(), word)
	return found && (rest == "" || isBlank(rest[0]) || rest[0] == '\n')
}

type yamlParser struct {
	cursor
	depth int
}

// skipSpace moves over white space, line ends and comments.
func (p *yamlParser) skipSpace() {
	for {
		if p.skipBlanks(); p.peek() == '#' {
			p.at += len(p.restOfLine())
		}
		if !p.accept("\n") {
			return
		}
	}
}

func (p *yamlParser) atDocumentEdge() bool {
	return p.atEnd() || p.at == p.lineStart && (p.startsWord("---") || p.startsWord("..."))
}

func parseDocuments(text string) (documents []*Node) {
	p := &yamlParser{cursor: cursor{text: text, line: 1}}
	for p.skipSpace(); !p.atEnd(); p.skipSpace() {
		if p.atDocumentEdge() {
			p.advance(len("---"))
			continue
		}
		documents = append(documents, p.value(-1))
		if p.skipSpace(); !p.atDocumentEdge() {
			p.failIndent()
		}
	}
	return documents
}

func (p *yamlParser) failIndent() {
	switch before := p.text[p.lineStart:p.at]; {
	case strings.TrimSpace(before) != "":
		p.fail("expected the end of the line")
	case strings.Contains(before, "\t"):
		p.fail("this line is indented with a tab, and YAML needs spaces")
	}
	p.fail("this line is not indented like those before it")
}

func (p *yamlParser) nest() *Node {
	if p.depth++; p.depth > limits.Nesting {
		p.fail("the nesting is deeper than the limit of %d levels", limits.Nesting)
	}
	return &Node{start: p.cursor}
}

// value reads what belongs to a key or a dash in the column parent.
func (p *yamlParser) value(parent int) *Node {
	switch {
	case p.peek() == '|':
		return p.literal(parent)
	case p.startsWord("-"):
		return p.collection(listNode)
	case p.atKey():
		return p.collection(mappingNode)
	}
	return p.inline(false)
}

func (p *yamlParser) atKey() bool {
	ahead := *p
	if c := p.peek(); c == '{' || c == '[' {
		return false
	}
	ahead.scalar(&Node{}, false)
	ahead.skipBlanks()
	return ahead.startsWord(":")
}

// collection reads the entries that start in the cursor's column.
func (p *yamlParser) collection(kind nodeKind) *Node {
	n, column := p.nest(), p.indent()
	for n.kind = kind; !p.atDocumentEdge() && p.indent() == column && p.startsWord("-") == (kind == listNode); p.skipSpace() {
		key := &Node{}
		if kind == mappingNode {
			if !p.atKey() {
				p.fail("expected a key and a colon")
			}
			p.scalar(key, false)
			p.skipBlanks()
		}
		p.advance(1)
		item := &Node{start: p.cursor}
		p.skipSpace()
		sameLine := p.line == item.start.line
		switch {
		case p.atDocumentEdge():
		case sameLine && kind == mappingNode && p.peek() != '|':
			item = p.inline(false)
		case sameLine, p.indent() > column, p.indent() == column && kind == mappingNode && p.startsWord("-"):
			item = p.value(column)
		}
		item.Key = key.Text
		n.items = append(n.items, item)
		if p.skipSpace(); !p.atDocumentEdge() && p.indent() > column {
			p.failIndent()
		}
	}
	p.depth--
	return n
}

// literal reads a bar and the indented lines after it, which it leaves in the file for start to find.
func (p *yamlParser) literal(parent int) *Node {
	p.at += len(p.restOfLine())
	p.accept("\n")
	n := &Node{kind: literalNode, start: p.cursor}
	for !p.atDocumentEdge() {
		start := p.cursor
		if p.skipBlanks(); p.peek() != '\n' && (p.indent() <= parent || p.at == p.lineStart && p.peek() == '#') {
			p.cursor = start
			break
		}
		p.at += len(p.restOfLine())
		p.accept("\n")
	}
	n.Text, n.start.text = p.text[n.start.at:p.at], p.text[:p.at]
	return n
}

// inline reads a scalar or something in brackets.
func (p *yamlParser) inline(inBrackets bool) *Node {
	n, closing := p.nest(), "]"
	defer func() { p.depth-- }()
	switch {
	case p.accept("{"):
		n.kind, closing = mappingNode, "}"
	case p.accept("["):
		n.kind = listNode
	default:
		p.scalar(n, inBrackets)
		return n
	}
	n.bracketed = true
	for p.skipSpace(); !p.accept(closing); p.skipSpace() {
		if p.atDocumentEdge() {
			n.start.fail("this bracket is never closed")
		}
		key := &Node{}
		if n.kind == mappingNode {
			p.scalar(key, true)
			if p.skipBlanks(); !p.accept(":") {
				p.fail("expected a colon after the key")
			}
			p.skipSpace()
		}
		item := p.inline(true)
		item.Key = key.Text
		n.items = append(n.items, item)
		if p.skipSpace(); !p.accept(",") && p.peek() != closing[0] {
			p.fail("expected ',' or '%s'", closing)
		}
	}
	return n
}

func (p *yamlParser) scalar(n *Node, inBrackets bool) {
	start := p.cursor
	if quote := p.peek(); quote == '\'' || quote == '"' {
		n.Text = p.quoted(quote)
		n.written = p.text[start.at:p.at]
		return
	}
	for c := p.peek(); !p.atEnd() && c != '\n' && !p.startsWord(":"); c = p.peek() {
		if inBrackets && strings.IndexByte(",[]{}", c) >= 0 || c == '#' && p.at > 0 && isBlank(p.text[p.at-1]) {
			break
		}
		p.at++
	}
	n.Text = strings.TrimRight(p.text[start.at:p.at], " \t")
	n.written = n.Text
}

func (p *yamlParser) quoted(quote byte) string {
	start := p.cursor
	var text []byte
	for p.advance(1); ; {
		switch c := p.peek(); {
		case p.atEnd() || c == '\n':
			start.fail("this quote is not closed on its line")
		case quote == '\'' && p.accept("''"):
			text = append(text, c)
		case c == quote:
			p.advance(1)
			return string(text)
		case quote == '"' && c == '\\':
			r, isRune, rest, err := strconv.UnquoteChar(p.rest(), quote)
			if err != nil {
				p.fail("unknown escape")
			}
			if isRune {
				text = utf8.AppendRune(text, r)
			} else {
				text = append(text, byte(r)) // The printer spells a name that is not UTF-8 so.
			}
			p.advance(len(p.rest()) - len(rest))
		default:
			text = append(text, c)
			p.at++
		}
	}
}
