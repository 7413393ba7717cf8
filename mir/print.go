package mir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

// Text is a MIR file: the IR, and then a YAML document for each machine function.
func (m *Module) Text() string {
	var text strings.Builder
	lister := ir.NewLister(m.IR)
	globals, metadata := lister.Rest()
	embedded := []*ir.Listing{globals}
	for _, f := range m.IR.Funcs() {
		if f.HasBody() {
			embedded = append(embedded, lister.Func(f))
		}
	}
	text.WriteString("--- |\n  ; The IR that the machine functions were selected from.\n")
	for _, listing := range append(embedded, metadata) {
		for _, line := range listing.Lines {
			text.WriteString("  " + line.Text + "\n")
		}
	}
	text.WriteString("...\n")
	if top := m.ListTopLevel(lister); top != nil {
		for _, line := range top.Lines {
			text.WriteString("# " + line.Text + "\n")
		}
	}
	for _, f := range m.Funcs {
		text.WriteString("---\n" + f.List(lister).Text + "...\n")
	}
	return text.String()
}

type printer struct {
	*Writer
	// lister numbers the metadata.
	lister *ir.Lister
}

// ListTopLevel lists the instructions that belong to no function, or is nil if there are none.
func (m *Module) ListTopLevel(lister *ir.Lister) *ir.Listing {
	if m.topLevel == nil || m.TopLevel().first == nil {
		return nil
	}
	p := printer{NewWriter(m.topLevel), lister}
	for in := range m.topLevel.Instrs() {
		p.instr(in)
	}
	return p.Listing()
}

// List is the function's YAML document. Metadata has the numbers that lister gives it.
func (f *Func) List(lister *ir.Lister) *ir.Listing {
	p := printer{NewWriter(f), lister}
	const headLines, linesPerBlock = 16, 4
	lines := headLines + len(f.Frame.Objects) + linesPerBlock*len(f.Blocks)
	for _, b := range f.Blocks {
		for in := b.first; in != nil; in = in.next {
			lines++
		}
	}
	p.expect(lines)
	p.property("", "name", yamlString(f.IR.Name()))
	for _, property := range f.Properties {
		p.property("", property.Key, property.Value)
	}
	p.Line("frameInfo:")
	p.property("  ", "stackSize", strconv.FormatUint(f.Frame.Size, 10))
	p.property("  ", "maxAlignment", strconv.FormatUint(f.Frame.Align, 10))
	for _, property := range f.Frame.Properties {
		p.property("  ", property.Key, property.Value)
	}
	p.objects("fixedStack", f, true)
	p.objects("stack", f, false)
	p.property("", "body", "|")
	for i, b := range f.Blocks {
		if i > 0 {
			p.end(ir.Line{Kind: ir.GapLine, ID: int32(b.id)})
		}
		p.block(b)
	}
	return p.Listing()
}

// property aligns values as LLVM does. A line is known by its key, so that a new value is a change of it.
func (p printer) property(indent, key, value string) {
	p.Text(indent, key, ":")
	if !strings.HasPrefix(value, "\n") {
		p.Text(strings.Repeat(" ", max(16-len(key), 1)))
	}
	hash := int32(0)
	for _, c := range indent + key {
		hash = hash*31 + c
	}
	p.Text(value).end(ir.Line{Kind: ir.DefinitionLine, ID: hash})
}

func yamlString(s string) string {
	switch quoted := strconv.QuoteToASCII(s); {
	case nameSuffix(s) != "" && s[0] > '9':
		return s
	case quoted[1:len(quoted)-1] == s:
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	default:
		return quoted
	}
}

func (p printer) objects(key string, f *Func, fixed bool) {
	if !slices.ContainsFunc(f.Frame.Objects, func(o *FrameObject) bool { return o.Fixed == fixed }) {
		if !fixed {
			p.property("", key, "[]")
		}
		return
	}
	p.Line(key, ":")
	for _, o := range f.Frame.Objects {
		if o.Fixed != fixed {
			continue
		}
		p.Text("  - { id: ").Int(int64(o.Number))
		if o.Name != "" {
			p.Text(", name: ").Name(yamlString(o.Name), o)
		}
		p.Text(", type: ", string(o.Kind), ", offset: ").Int(o.Offset)
		if o.Kind != VariableSized {
			p.Text(", size: ", strconv.FormatUint(o.Size, 10))
		}
		p.Text(", alignment: ", strconv.FormatUint(o.Align, 10))
		if o.StackID != "" {
			p.Text(", stack-id: ", o.StackID)
		}
		for _, property := range o.Properties {
			p.Text(", ", property.Key, ": ", property.Value)
		}
		p.Text(" }").End(o)
	}
}

func (p printer) block(b *Block) {
	p.Text("  ").Name(b.String()[1:]+nameSuffix(b.Name), b)
	if b.Attributes != "" {
		p.Text(" (", b.Attributes, ")")
	}
	p.Text(":").End(b)
	about := ir.Line{Kind: ir.CommentLine, ID: int32(b.id)}
	for i, succ := range b.succs {
		p.Text(separator(i, "    successors: ")).Name(succ.String(), succ)
	}
	if len(b.succs) > 0 {
		p.end(about)
	}
	for i, r := range b.LiveIns {
		p.Text(separator(i, "    liveins: "), r.String())
	}
	if len(b.LiveIns) > 0 {
		p.end(about)
	}
	for in := b.first; in != nil; in = in.next {
		if p.Text("    "); in.Bundled {
			p.Text("  ")
		}
		p.instr(in)
		if in.Bundled && (in.next == nil || !in.next.Bundled) {
			p.Line("    }")
		}
	}
}

func separator(i int, first string) string {
	if i == 0 {
		return first
	}
	return ", "
}

func (p printer) instr(in *Instr) {
	defs := 0
	for ; defs < len(in.Operands) && in.Operands[defs].isExplicitDef(); defs++ {
		p.Text(separator(defs, ""))
		p.operand(&in.Operands[defs], true)
	}
	if defs > 0 {
		p.Text(" = ")
	}
	if in.Flags != "" {
		p.Text(in.Flags, " ")
	}
	p.Text(in.Op.Name)
	for i := defs; i < len(in.Operands); i++ {
		if i > defs {
			p.text = append(p.text, ',')
		}
		p.text = append(p.text, ' ')
		p.operand(&in.Operands[i], false)
	}
	if in.DebugLoc != nil {
		start := p.column()
		p.Text(separator(len(in.Operands)-defs, " "), "debug-location ", p.lister.Metadata(in.DebugLoc))
		p.debug = ir.Span{Start: start, End: p.column()}
	}
	if in.Memory != "" {
		p.Text(" :: ", in.Memory)
	}
	if !in.Bundled && in.next != nil && in.next.Bundled {
		p.Text(" {")
	}
	p.End(in)
}

func (p printer) operand(o *Operand, isResult bool) {
	if o.TargetFlags != "" {
		p.Text("target-flags(", o.TargetFlags, ") ")
	}
	switch o.Kind {
	case RegOperand:
		p.register(o, isResult)
	case ImmOperand:
		if o.Slot != nil {
			p.Name(strconv.FormatInt(o.Imm, 10), o.Slot)
		} else {
			p.Int(o.Imm)
		}
	case BlockOperand:
		p.Name(o.Block.String(), o.Block)
	case FrameOperand:
		p.Name(o.Slot.String(), o.Slot)
		p.offset(o.Imm)
	case GlobalOperand:
		p.Text(o.Global.String())
		p.offset(o.Imm)
	case SymbolOperand:
		if o.Text == "" {
			p.Text(`&""`)
		} else {
			p.Text(ir.Spell('&', o.Text))
		}
		p.offset(o.Imm)
	case MetadataOperand:
		p.Text(p.lister.Metadata(o.Metadata))
	case LiteralOperand:
		p.Text(o.Text)
	}
}

func (p printer) offset(n int64) {
	if n > 0 {
		p.Text(" + ").Int(n)
	} else if n < 0 {
		p.Text(" - ", strconv.FormatUint(-uint64(n), 10))
	}
}

func (p printer) register(o *Operand, isResult bool) {
	if !isResult && o.Flags&(Defines|Implicit) != 0 {
		p.Text([...]string{"", "def ", "implicit ", "implicit-def "}[o.Flags&(Defines|Implicit)])
	}
	for i := 0; o.Flags/Internal>>i != 0; i++ {
		if o.Flags&(Internal<<i) != 0 {
			p.Text([...]string{"internal ", "dead ", "killed ", "undef ", "early-clobber ", "renamable "}[i])
		}
	}
	if p.reg(o.Reg); o.SubReg != "" {
		p.Text(".", o.SubReg)
	}
	if o.Reg.IsVirtual() && o.Reg.Class != "" && (o.Flags&Defines != 0 || o.Flags&Undef != 0 && p.definers[o.Reg] == nil) {
		p.Text(":", o.Reg.Class)
	}
	p.text = append(p.text, o.Text...)
}
