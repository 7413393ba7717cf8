package reader

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
)

// maxLiteralDigits keeps the conversion of a decimal literal, which is quadratic, quick.
const maxLiteralDigits = 1 << 16

func (p *parser) bigInt(t token) *big.Int {
	if small, err := strconv.ParseInt(t.text, 10, 64); err == nil {
		return big.NewInt(small)
	}
	p.require(len(t.text) <= maxLiteralDigits, t.place, "unsupported integer of more than %d digits", maxLiteralDigits)
	if t.text[0] != 'u' && t.text[0] != 's' {
		n, _ := new(big.Int).SetString(t.text, 10)
		return n
	}
	n, _ := new(big.Int).SetString(t.text[3:], 16)
	if t.text[0] == 's' && n.Sign() != 0 {
		// LLVM takes the highest bit that is set as the sign.
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
	}
	return n
}

// typedValue takes a type and a value of it.
func (p *parser) typedValue() ir.Value { return p.value(p.valueType()) }

// typedConstant takes a type and a constant or global of it.
func (p *parser) typedConstant() ir.Value { return p.constant(p.valueType()) }

func (p *parser) value(t *ir.Type) ir.Value {
	if p.tok.kind == localToken && p.body != nil {
		return p.local(p.next(), t)
	}
	return p.constant(t)
}

func (p *parser) constant(t *ir.Type) ir.Value {
	at := p.tok.place
	if t.Kind == ir.FuncKind {
		p.fail("a value cannot have a function type: refer to a function as ptr")
	}
	v := p.constantLike(t)
	if v.Type() != t {
		p.failAt(at, "this constant has type %s, but %s is expected", v.Type(), t)
	}
	return v
}

// constantLike takes a constant, which need not turn out to have type t.
func (p *parser) constantLike(t *ir.Type) ir.Value {
	switch p.tok.kind {
	case globalToken:
		return p.globalUse(p.next(), t)
	case intToken:
		if !t.IsInt() {
			p.fail("an integer cannot have type %s", t)
		}
		if small, err := strconv.ParseInt(p.tok.text, 10, 64); err == nil {
			p.next()
			return p.m.Int(t, small)
		}
		return p.m.BigInt(t, p.bigInt(p.next()))
	case floatToken:
		return p.float(p.next(), t)
	case '{', '[', '<':
		return p.aggregate(t)
	case wordToken:
		return p.keywordConstant(t)
	case localToken:
		p.fail("expected a constant, found the local value %s", p.describe(p.tok))
	}
	p.expected("a value")
	return nil
}

func (p *parser) float(literal token, t *ir.Type) ir.Value {
	p.require(t.IsFloat(), literal.place, "a floating-point number cannot have type %s", t)
	hex := func(digits string) uint64 {
		n, err := strconv.ParseUint("0"+digits, 16, 64)
		p.require(err == nil, literal.place, "this number has too many digits")
		return n
	}
	digits, isHex := strings.CutPrefix(literal.text, "0x")
	if kind, special := map[byte]ir.TypeKind{
		'H': ir.HalfKind, 'R': ir.BFloatKind, 'K': ir.X86FP80Kind, 'L': ir.FP128Kind, 'M': ir.PPCFP128Kind,
	}[digits[0]]; special {
		p.require(kind == t.Kind, literal.place, "this number has type %s, but %s is expected", p.m.Primitive(kind), t)
		switch digits = digits[1:]; {
		case t.Bits == 16:
			return p.m.FloatFromBits(t, hex(digits)&0xFFFF, 0)
		case t.Bits == 80:
			split := min(len(digits), 4)
			return p.m.FloatFromBits(t, hex(digits[split:]), hex(digits[:split]))
		case len(digits) < 16:
			return p.m.FloatFromBits(t, 0, hex(digits))
		}
		return p.m.FloatFromBits(t, hex(digits[:16]), hex(digits[16:]))
	}
	x, _ := strconv.ParseFloat(literal.text, 64) // out of range gives an infinity, as in LLVM
	if isHex {
		x = math.Float64frombits(hex(digits))
	}
	c, exact := p.m.Float(t, x)
	p.require(c != nil, literal.place, "a constant of type %s must be written in its own hexadecimal form", t)
	if !exact {
		p.failAt(literal.place, "%s is not exactly a %s; the nearest is %s", literal.text, t, c)
	}
	return c
}

func (p *parser) aggregate(t *ir.Type) ir.Value {
	p.nest()
	defer p.unnest()
	open := p.next()
	packed := open.kind == '<' && p.accept('{')
	kind, closing := ir.StructKind, tokenKind('}')
	switch {
	case open.kind == '[':
		kind, closing = ir.ArrayKind, ']'
	case open.kind == '<' && !packed:
		kind, closing = ir.VectorKind, '>'
	}
	var elems []ir.Value
	p.list(closing, func() { elems = append(elems, p.typedConstant()) })
	if packed {
		p.expect('>', "to close the packed struct")
	}
	p.require(t.Kind == kind && t.Packed == packed && !t.Scalable && !t.Opaque, open.place, "these brackets do not suit the type %s", t)
	p.require(uint64(len(elems)) == t.NumMembers(), open.place, "%s has %d members, but this constant has %d", t, t.NumMembers(), len(elems))
	if kind == ir.ArrayKind && len(elems) == 0 {
		return p.m.Poison(t) // as LLVM reads []
	}
	for i, elem := range elems {
		if want := t.Member(uint64(i)); elem.Type() != want {
			p.failAt(open.place, "member %d of this constant has type %s, but %s is expected", i, elem.Type(), want)
		}
	}
	return p.m.Aggregate(t, elems)
}

var constantKeywords = []string{"true", "false", "null", "none", "undef", "poison", "zeroinitializer"}

func (p *parser) keywordConstant(t *ir.Type) ir.Value {
	keyword := p.tok
	if op := p.opcodes[keyword.text]; op != ir.Invalid {
		return p.expression(op)
	}
	switch p.acceptAny("c", "splat", "blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth") {
	case "c":
		return p.m.Bytes(p.str())
	case "splat":
		operands := p.constantOperands()
		p.require(t.IsVector() && len(operands) == 1 && operands[0].Type() == t.Elem, keyword.place, "this splat does not suit the type %s", t)
		return p.m.Splat(t, operands[0])
	case "blockaddress":
		return p.blockAddress(t)
	case "dso_local_equivalent":
		return p.m.Wrapper(ir.DSOLocalEquivalentConst, p.globalOperand(t))
	case "no_cfi":
		return p.m.Wrapper(ir.NoCFIConst, p.globalOperand(t))
	case "ptrauth":
		operands := p.constantOperands()
		p.require(len(operands) >= 2 && len(operands) <= 5 && operands[0].Type().IsPtr() && ir.IntOf(operands[1]) != nil &&
			operands[1].Type().Bits == 32, keyword.place, "ptrauth takes a pointer, an i32 key and optional discriminators")
		return p.m.Wrapper(ir.PtrAuthConst, operands...)
	}
	fits := t.IsFirstClass() && t.Kind != ir.LabelKind && t.Kind != ir.MetadataKind
	var c *ir.Const
	switch p.expectAny("a value", constantKeywords...) {
	case "true", "false":
		return p.m.Bool(keyword.text == "true")
	case "null":
		fits, c = t.IsPtr(), p.m.Zero(t)
	case "none":
		fits, c = t.Kind == ir.TokenKind, p.m.Zero(t)
	case "zeroinitializer":
		c = p.m.Zero(t)
	case "undef":
		c = p.m.Undef(t)
	case "poison":
		c = p.m.Poison(t)
	}
	if !fits {
		p.failAt(keyword.place, "%s cannot have type %s", keyword.text, t)
	}
	return c
}

func (p *parser) globalOperand(t *ir.Type) *ir.Global {
	if p.tok.kind != globalToken {
		p.expected("the name of a function")
	}
	return p.globalUse(p.next(), t)
}

func (p *parser) constantOperands() (operands []ir.Value) {
	p.nest()
	defer p.unnest()
	p.expect('(', "")
	p.list(')', func() { operands = append(operands, p.typedConstant()) })
	return operands
}

func (p *parser) expression(op ir.Opcode) ir.Value {
	at := p.next().place
	p.require(op.InConstants(), at, "expected a value; LLVM 22 has no %s constant expression", op)
	p.nest()
	defer p.unnest()
	expr := ir.Expr{Op: op}
	if !op.IsCast() {
		expr.Flags = p.flags(op.LeadingFlags())
	}
	if op == ir.GetElementPtr && p.acceptWord("inrange") {
		p.expect('(', "")
		start, end := p.signedPair()
		p.require(start.Cmp(end) < 0, at, "the end of an inrange must be above its start")
		expr.InRange = start.String() + ", " + end.String()
	}
	p.expect('(', "in a constant expression")
	if op.IsCast() {
		v := p.typedConstant()
		to := p.castTarget(op, v, at)
		p.expect(')', "to close the constant expression")
		return fold.Expr(p.m, to, expr, v)
	}
	if op == ir.GetElementPtr {
		expr.ElemType = p.valueType()
		p.expect(',', "after getelementptr's type")
	}
	var operands []ir.Value
	p.list(')', func() {
		// Older versions marked an index with a bare inrange, which is only a hint.
		p.acceptWord("inrange")
		operands = append(operands, p.typedConstant())
	})
	return fold.Expr(p.m, p.expressionType(expr, operands, at), expr, operands...)
}

func (p *parser) expressionType(expr ir.Expr, operands []ir.Value, at place) *ir.Type {
	switch {
	case expr.Op == ir.GetElementPtr && len(operands) > 0:
		p.require(!expr.ElemType.IsScalable(), at, "a constant getelementptr cannot step over %s, whose size is not fixed", expr.ElemType)
		return p.gepType(expr.ElemType, operands, at)
	case expr.Op.IsBinary() && len(operands) == 2:
		t := operands[0].Type()
		p.require(t == operands[1].Type() && t.Scalar().IsInt(), at, "%s takes two integers of one type", expr.Op)
		return t
	}
	return p.vectorResult(expr.Op, operands, at)
}

// signedPair takes "A, B)".
func (p *parser) signedPair() (a, b *big.Int) {
	number := func() *big.Int {
		if p.tok.kind != intToken {
			p.expected("an integer")
		}
		return p.bigInt(p.next())
	}
	a = number()
	p.expect(',', "")
	b = number()
	p.expect(')', "")
	return a, b
}

type blockName struct{ function, label symbol }

type addressEntry struct {
	address *ir.Const
	at      place
}

func (p *parser) blockAddress(t *ir.Type) ir.Value {
	p.expect('(', "")
	function := p.tok
	p.globalOperand(t)
	p.expect(',', "")
	if p.tok.kind != localToken {
		p.expected("a label")
	}
	label := p.next()
	p.expect(')', "")
	name := blockName{p.symbolOf(function), p.symbolOf(label)}
	if p.addresses[name] == nil {
		p.addresses[name] = &addressEntry{p.m.NewBlockAddress(t), label.place}
	}
	return p.addresses[name].address
}

func (p *parser) resolveBlockAddresses() {
	var names []blockName
	for name := range p.addresses {
		names = append(names, name)
	}
	slices.SortFunc(names, func(a, b blockName) int { return int(p.addresses[a].at.start - p.addresses[b].at.start) })
	for _, name := range names {
		label := p.bodies[p.globals[name.function].g.Func()][name.label]
		p.require(label != nil && label.block != nil, p.addresses[name].at, "%s has no block %s", name.function.spell('@'), name.label.spell('%'))
		label.block.TakeAddress(p.addresses[name].address)
	}
}
