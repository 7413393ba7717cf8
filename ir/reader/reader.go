// Package reader turns the text of LLVM IR into an ir.Module.
//
// It takes what LLVM 22 takes, and rejects what LLVM's parser rejects on the same line. It also
// takes what older tools print: typed pointers, two-argument lifetime markers, calls of llvm.dbg.*
// and the i1 form of llvm.coro.end. What only LLVM's verifier rejects is left to package verify.
package reader

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/ir"
)

// Read parses a module. An error is an *ir.Error.
func Read(source []byte) (*ir.Module, error) { return ReadFor(source, "") }

// ReadFor is like Read. A triple that is not empty replaces the module's, and brings its own data layout.
func ReadFor(source []byte, triple string) (*ir.Module, error) {
	m, _, err := ReadEmbedded(source, triple)
	return m, err
}

// MetadataReader parses one operand, such as !3 or !DIExpression(), with the numbers of a module's text.
type MetadataReader func(text string) (ir.Metadata, error)

// ReadEmbedded is like ReadFor, for a module in a file that goes on to name its metadata, as MIR does.
func ReadEmbedded(source []byte, triple string) (*ir.Module, MetadataReader, error) {
	text := strings.TrimPrefix(string(source), "\uFEFF")
	if err := notText(text); err != nil {
		return nil, nil, err
	}
	if len(source) > limits.InputBytes {
		return nil, nil, diag.Errorf(diag.Pos{Line: 1, Column: 1}, "the input is larger than the limit of %d MiB", limits.InputBytes>>20)
	}
	p := newParser(text)
	p.m.Triple = triple
	if err := p.run(); err != nil {
		return nil, nil, explainOtherLanguage(text, err)
	}
	return p.m, p.laterMetadata, nil
}

func (p *parser) laterMetadata(text string) (md ir.Metadata, err error) {
	defer diag.Catch(&err)
	known := len(p.nodes)
	p.lexer = lexer{source: text, line: 1}
	p.next()
	if md = p.metadata(p.constant); p.tok.kind != endOfInput {
		p.expected("the end of the metadata")
	}
	if len(p.nodes) > known {
		p.checkNodes()
	}
	return md, nil
}

type parser struct {
	lexer
	tok   token
	m     *ir.Module
	depth int
	// aliasBytes is the length of all that the uses of type aliases stand for.
	aliasBytes int

	opcodes    map[string]ir.Opcode
	structs    map[symbol]*namedType
	typeDepths map[*ir.Type]int
	globals    map[symbol]*globalEntry
	nextGlobal int
	comdats    map[symbol]*comdatEntry
	nodes      map[int]*nodeEntry
	groups     map[int][]ir.Attr
	grouped    []groupedAttrs
	addresses  map[blockName]*addressEntry
	bodies     map[*ir.Func]map[symbol]*localEntry
	body       *body // nil outside a function's body
}

// symbol is the name or the number of a type, global, value or label.
type symbol struct {
	name   string
	number int
}

func (s symbol) spell(sigil byte) string {
	if s.name == "" {
		return string(sigil) + strconv.Itoa(s.number)
	}
	return ir.Spell(sigil, s.name)
}

// before orders names before numbers. Of several undefined symbols, LLVM reports the first in this order.
func (s symbol) before(other symbol) bool {
	if (s.name == "") != (other.name == "") {
		return s.name != ""
	}
	return s.name < other.name || s.name == other.name && s.number < other.number
}

// reference tracks a symbol that may be used before it is defined.
type reference struct {
	firstUse place
	defined  bool
}

func (r *reference) state() *reference { return r }

// firstUndefined finds the symbol that LLVM would complain of.
func firstUndefined[E interface{ state() *reference }](table map[symbol]E) (first symbol, at place, found bool) {
	for name, entry := range table {
		if r := entry.state(); !r.defined && (!found || name.before(first)) {
			first, at, found = name, r.firstUse, true
		}
	}
	return first, at, found
}

func newParser(text string) *parser {
	p := &parser{
		lexer: lexer{source: text, line: 1}, m: ir.NewModule(), opcodes: map[string]ir.Opcode{},
		structs: map[symbol]*namedType{}, typeDepths: map[*ir.Type]int{}, globals: map[symbol]*globalEntry{},
		comdats: map[symbol]*comdatEntry{}, nodes: map[int]*nodeEntry{}, groups: map[int][]ir.Attr{},
		addresses: map[blockName]*addressEntry{}, bodies: map[*ir.Func]map[symbol]*localEntry{},
	}
	for _, op := range ir.Opcodes() {
		p.opcodes[op.String()] = op
	}
	return p
}

func (p *parser) run() (err error) {
	defer diag.Catch(&err)
	p.next()
	p.targetLines()
	for p.tok.kind != endOfInput {
		p.topLevel()
	}
	p.applyGroups()
	p.resolveBlockAddresses()
	p.checkTypes()
	p.checkComdats()
	p.upgradeIntrinsics()
	p.checkGlobals()
	p.checkNodes()
	p.m.NumberGlobals()
	return nil
}

// next moves on, and returns the token that was current.
func (p *parser) next() token {
	t := p.tok
	p.scan(&p.tok)
	return t
}

func (p *parser) peek() (t token) {
	ahead := p.lexer
	ahead.scan(&t)
	return t
}

func (p *parser) fail(format string, args ...any) { p.failAt(p.tok.place, format, args...) }

func (p *parser) expected(what string) { p.fail("expected %s, found %s", what, p.describe(p.tok)) }

// expectedOneOf is like expected, and suggests the keyword that the token may be a typo of.
func (p *parser) expectedOneOf(what string, keywords []string) {
	if nearest := diag.Nearest(p.tok.text, keywords); p.tok.kind == wordToken && nearest != "" {
		p.fail("expected %s, found %s; did you mean '%s'?", what, p.describe(p.tok), nearest)
	}
	p.expected(what)
}

func (p *parser) require(ok bool, at place, format string, args ...any) {
	if !ok {
		p.failAt(at, format, args...)
	}
}

func (p *parser) accept(kind tokenKind) bool {
	if p.tok.kind != kind {
		return false
	}
	p.scan(&p.tok)
	return true
}

// expect takes a punctuation character. context follows it in the message.
func (p *parser) expect(kind tokenKind, context string) {
	if !p.accept(kind) {
		p.expected(strings.TrimSpace("'" + string(rune(kind)) + "' " + context))
	}
}

func (p *parser) isWord(word string) bool { return p.tok.kind == wordToken && p.tok.text == word }

func (p *parser) acceptWord(word string) bool { return p.tok.text == word && p.accept(wordToken) }

func (p *parser) expectWord(word string) {
	if !p.acceptWord(word) {
		p.expected("'" + word + "'")
	}
}

// acceptAny takes one of the words and returns it, or returns "".
func (p *parser) acceptAny(words ...string) string {
	for _, word := range words {
		if p.acceptWord(word) {
			return word
		}
	}
	return ""
}

func (p *parser) expectAny(what string, words ...string) string {
	word := p.acceptAny(words...)
	if word == "" {
		p.expectedOneOf(what, words)
	}
	return word
}

func (p *parser) str() string {
	if p.tok.kind != stringToken {
		p.expected("a string")
	}
	return p.next().text
}

// unsigned takes a number that fits in so many bits.
func (p *parser) unsigned(bits int) uint64 {
	if p.tok.kind != intToken || p.tok.text[0] == '-' {
		p.expected("a number that is not negative")
	}
	if small, err := strconv.ParseUint(p.tok.text, 10, bits); err == nil {
		p.scan(&p.tok)
		return small
	}
	n := p.bigInt(p.tok)
	if n.BitLen() > bits {
		p.fail("this number must fit in %d bits", bits)
	}
	p.next()
	return n.Uint64()
}

// parenthesised takes (N).
func (p *parser) parenthesised(bits int) uint64 {
	p.expect('(', "")
	n := p.unsigned(bits)
	p.expect(')', "")
	return n
}

// list takes items between commas, and the closing bracket. It may be empty.
func (p *parser) list(closing tokenKind, item func()) {
	if p.accept(closing) {
		return
	}
	for item(); p.accept(','); {
		item()
	}
	if !p.accept(closing) {
		p.expected("',' or '" + string(rune(closing)) + "'")
	}
}

// nest guards a recursion; unnest is deferred after it.
func (p *parser) nest() {
	if p.depth++; p.depth > limits.Nesting {
		p.fail("this is nested deeper than the limit of %d levels", limits.Nesting)
	}
}

func (p *parser) unnest() { p.depth-- }

func (p *parser) symbolOf(t token) symbol {
	if !t.numbered && t.kind != groupToken {
		return symbol{name: t.text}
	}
	n, err := strconv.ParseUint(t.text, 10, 31)
	p.require(err == nil, t.place, "this number is too large for a name")
	return symbol{number: int(n)}
}

func (at place) origin() ir.Origin { return ir.LineOrigin(int(at.line)) }
