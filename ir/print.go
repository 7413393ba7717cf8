package ir

import "strconv"

// printer appends IR text. With a Lister it also records lines, and numbers metadata and attribute
// groups for good; without, it numbers them as LLVM does.
type printer struct {
	m    *Module
	text []byte

	// fn is the function whose values slots has numbered.
	fn    *Func
	slots []int32 // by id

	nodeNumber  func(*MDNode) int
	groupNumber func(*AttrSet) int
	// lines is nil unless a listing is being made.
	lines *lineRecorder
}

func (p *printer) word(s string) { p.text = append(p.text, s...) }

func (p *printer) number(n int) { p.text = strconv.AppendInt(p.text, int64(n), 10) }

func (p *printer) quoted(s string) { p.text = appendQuoted(p.text, s) }

// optional writes s, and then a space, unless s is empty.
func (p *printer) optional(s string) {
	if s != "" {
		p.text = append(append(p.text, s...), ' ')
	}
}

// spaced writes a space, and then s, unless s is empty.
func (p *printer) spaced(s string) {
	if s != "" {
		p.text = append(append(p.text, ' '), s...)
	}
}

// comma goes in front of every item of a list but the first.
func (p *printer) comma(i int) {
	if i > 0 {
		p.text = append(p.text, ',', ' ')
	}
}

func (p *printer) align(prefix string, bytes uint64) {
	if bytes != 0 {
		p.text = strconv.AppendUint(append(p.text, prefix...), bytes, 10)
	}
}

// endLine finishes a line that shows nothing in particular.
func (p *printer) endLine() { p.endLineOf(OtherLine, 0, 0) }

func (p *printer) endLineOf(kind LineKind, id int, origin Origin) {
	if p.lines != nil {
		p.lines.end(len(p.text), kind, id, origin)
	}
	p.text = append(p.text, '\n')
	if cap(p.text)-len(p.text) < usualLine {
		p.text = roomFor(p.text, usualLine)
	}
}

// usualLine is a length in bytes that few lines pass.
const usualLine = 256

// numberLocals gives the unnamed parameters, blocks and values of f their numbers.
func numberLocals(f *Func, slots []int32) []int32 {
	slots = append(slots[:0], make([]int32, f.IDLimit())...)
	next := int32(0)
	give := func(n *named) {
		if n.name == "" {
			slots[n.id] = next
			next++
		}
	}
	for _, param := range f.params {
		give(&param.named)
	}
	for b := f.first; b != nil; b = b.next {
		give(&b.named)
		for in := b.first; in != nil; in = in.next {
			if in.name == "" && in.typ.Kind != VoidKind {
				give(&in.named)
			}
		}
	}
	return slots
}

func (p *printer) enter(f *Func) { p.fn, p.slots = f, numberLocals(f, p.slots) }

// local writes a value's or a label's name after a sigil, which may be empty.
func (p *printer) local(sigil string, n *named) {
	start := len(p.text)
	p.word(sigil)
	switch {
	case n.name != "":
		p.text = appendName(p.text, n.name)
	case n.fn == p.fn && int(n.id) < len(p.slots):
		p.number(int(p.slots[n.id]))
	default:
		p.number(int(numberLocals(n.fn, nil)[n.id]))
	}
	if p.lines != nil && n.fn == p.fn {
		p.lines.ref(start, len(p.text), n.id)
	}
}

func (p *printer) label(b *Block) {
	p.word("label ")
	p.local("%", &b.named)
}

func (p *printer) value(v Value) {
	switch v := v.(type) {
	case *Global:
		p.word(v.text)
	case *Const:
		p.constant(v)
	default:
		p.local("%", &v.tracked().named)
	}
}

func (p *printer) typed(v Value) {
	p.optional(v.Type().text)
	p.value(v)
}

func (p *printer) typedList(values []Value) {
	for i, v := range values {
		p.comma(i)
		p.typed(v)
	}
}

func (p *printer) enclosed(open string, values []Value, closing string) {
	p.word(open)
	p.typedList(values)
	p.word(closing)
}

func (p *printer) constant(c *Const) {
	switch c.Kind {
	case IntConst:
		switch {
		case c.typ.Bits == 1:
			p.text = strconv.AppendBool(p.text, c.lo != 0)
		case c.wide != nil:
			p.text = c.Signed().Append(p.text, 10)
		default:
			p.text = strconv.AppendInt(p.text, c.Int64(), 10)
		}
	case FloatConst:
		p.text = appendFloat(p.text, c)
	case ZeroConst:
		switch c.typ.Kind {
		case PtrKind:
			p.word("null")
		case TokenKind:
			p.word("none")
		default:
			p.word("zeroinitializer")
		}
	case UndefConst:
		p.word("undef")
	case PoisonConst:
		p.word("poison")
	case BytesConst:
		p.word("c")
		p.quoted(c.Text)
	case SplatConst:
		p.splat(c)
	case AggregateConst:
		p.aggregate(c)
	case ExprConst:
		p.expression(c)
	case BlockAddressConst:
		p.blockAddress(c)
	case DSOLocalEquivalentConst:
		p.word("dso_local_equivalent ")
		p.value(c.Elems[0])
	case NoCFIConst:
		p.word("no_cfi ")
		p.value(c.Elems[0])
	case PtrAuthConst:
		p.enclosed("ptrauth (", c.Elems, ")")
	case AsmConst:
		p.asm(c.Asm)
	case MetadataConst:
		p.metadata(c.Metadata)
	}
}

// splat uses the short form where LLVM does: for numbers, and where there is no other.
func (p *printer) splat(c *Const) {
	if elem, _ := c.Elems[0].(*Const); c.typ.Scalable || c.typ.Len > 64 || elem != nil && elem.Kind <= FloatConst {
		p.enclosed("splat (", c.Elems, ")")
		return
	}
	p.word("<")
	for i := range int(c.typ.Len) {
		p.comma(i)
		p.typed(c.Elems[0])
	}
	p.word(">")
}

func (p *printer) aggregate(c *Const) {
	switch {
	case c.typ.Kind == ArrayKind:
		p.enclosed("[", c.Elems, "]")
	case c.typ.Kind == VectorKind:
		p.enclosed("<", c.Elems, ">")
	case c.typ.Packed:
		p.enclosed("<{ ", c.Elems, " }>")
	default:
		p.enclosed("{ ", c.Elems, " }")
	}
}

func (p *printer) expression(c *Const) {
	p.word(c.Expr.Op.String())
	p.text = appendFlags(p.text, c.Expr.Flags)
	if c.Expr.InRange != "" {
		p.word(" inrange(" + c.Expr.InRange + ")")
	}
	p.word(" (")
	if c.Expr.ElemType != nil {
		p.word(c.Expr.ElemType.text + ", ")
	}
	p.typedList(c.Elems)
	if c.Expr.Op.IsCast() {
		p.word(" to " + c.typ.text)
	}
	p.word(")")
}

func (p *printer) blockAddress(c *Const) {
	if !c.Block.placed {
		// What LLVM leaves of the address of a block that it deletes.
		p.word("inttoptr (i32 1 to " + c.typ.text + ")")
		return
	}
	p.word("blockaddress(" + c.Block.fn.global.text + ", ")
	p.local("%", &c.Block.named)
	p.word(")")
}

func (p *printer) asm(asm *InlineAsm) {
	p.word("asm ")
	for i, set := range [...]bool{asm.SideEffect, asm.AlignStack, asm.IntelDialect, asm.Unwinds} {
		if set {
			p.word([...]string{"sideeffect ", "alignstack ", "inteldialect ", "unwind "}[i])
		}
	}
	p.quoted(asm.Text)
	p.word(", ")
	p.quoted(asm.Constraints)
}

func (p *printer) metadata(md Metadata) {
	switch md := md.(type) {
	case nil:
		p.word("null")
	case MDString:
		p.word("!")
		p.quoted(string(md))
	case *ValueMD:
		p.typed(md.value)
	case *MDNode:
		if md.IsInline() {
			p.nodeBody(md)
		} else {
			p.text = strconv.AppendInt(append(p.text, '!'), int64(p.nodeNumber(md)), 10)
		}
	}
}

func (p *printer) metadataList(open string, list []Metadata, closing string) {
	p.word(open)
	for i, md := range list {
		p.comma(i)
		p.metadata(md)
	}
	p.word(closing)
}

func (p *printer) nodeBody(n *MDNode) {
	if n.Distinct && !n.IsInline() {
		p.word("distinct ")
	}
	if n.Kind == "" {
		p.metadataList("!{", n.Elems, "}")
		return
	}
	p.text = append(append(append(p.text, '!'), n.Kind...), '(')
	for i, word := range n.Words {
		p.comma(i)
		p.word(word)
	}
	for i := range n.Fields {
		field := &n.Fields[i]
		p.comma(i)
		p.text = append(append(p.text, field.Name...), ':', ' ')
		if s, ok := field.Value.(MDString); ok && field.Name != "extraData" && (field.Name != "value" || n.Kind == "DIMacro") {
			p.quoted(string(s))
		} else if field.Text != "" {
			p.word(field.Text)
		} else {
			p.metadata(field.Value)
		}
	}
	switch {
	case n.Kind == DIArgList:
		p.metadataList("", n.Elems, "")
	case len(n.Elems) > 0:
		p.metadataList(", operands: {", n.Elems, "}")
	}
	p.word(")")
}

func (p *printer) attachments(separator string, list Attachments) {
	for _, a := range list {
		start := len(p.text)
		p.word(separator)
		p.text = append(appendMetadataName(p.text, a.Kind), ' ')
		p.metadata(a.Node)
		if p.lines != nil {
			p.lines.attachment(start, len(p.text), a)
		}
	}
}

func (p *printer) group(set *AttrSet) {
	if set != nil {
		p.word(" #")
		p.number(p.groupNumber(set))
	}
}

// String is the constant as the text has it, without its type.
func (c *Const) String() string {
	p := &printer{nodeNumber: inputNumber}
	p.constant(c)
	return string(p.text)
}

func inputNumber(n *MDNode) int { return max(n.number-1, 0) }
