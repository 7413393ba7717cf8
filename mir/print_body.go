package mir

import (
	"strconv"

	"github.com/passlens/passlens/ir"
)

func (p printer) block(b *Block) {
	p.put("  ")
	p.blockName("bb.", b, nameSuffix(b.Name))
	if b.Attributes != "" {
		p.Text(" (", b.Attributes, ")")
	}
	p.put(":")
	p.End(b)
	about := ir.Line{Kind: ir.CommentLine, ID: int32(b.id)}
	for i, succ := range b.succs {
		p.put(separator(i, "    successors: "))
		p.blockName("%bb.", succ, "")
	}
	if len(b.succs) > 0 {
		p.end(about)
	}
	for i, r := range b.LiveIns {
		p.put(separator(i, "    liveins: "))
		p.reg(r)
	}
	if len(b.LiveIns) > 0 {
		p.end(about)
	}
	for in := b.first; in != nil; in = in.next {
		if p.text = append(p.text, "    "...); in.Bundled {
			p.put("  ")
		}
		p.instr(in)
		if in.Bundled && (in.next == nil || !in.next.Bundled) {
			p.Line("    }")
		}
	}
}

func (p printer) blockName(prefix string, b *Block, suffix string) {
	start := p.column()
	p.text = append(strconv.AppendInt(append(p.text, prefix...), int64(b.Number), 10), suffix...)
	p.nameFrom(start, b.id)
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
		if defs > 0 {
			p.put(", ")
		}
		p.operand(&in.Operands[defs], true)
	}
	if defs > 0 {
		p.put(" = ")
	}
	if in.Flags != "" {
		p.text = append(append(p.text, in.Flags...), ' ')
	}
	p.put(in.Op.Name)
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
		p.blockName("%bb.", o.Block, "")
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

var (
	roleWords = [...]string{Defines: "def ", Implicit: "implicit ", Defines | Implicit: "implicit-def "}
	flagWords = [...]string{"internal ", "dead ", "killed ", "undef ", "early-clobber ", "renamable "}
)

func (p printer) register(o *Operand, isResult bool) {
	if role := o.Flags & (Defines | Implicit); !isResult && role != 0 {
		p.put(roleWords[role])
	}
	for i := 0; o.Flags/Internal>>i != 0; i++ {
		if o.Flags&(Internal<<i) != 0 {
			p.put(flagWords[i])
		}
	}
	if p.reg(o.Reg); o.SubReg != "" {
		p.text = append(append(p.text, '.'), o.SubReg...)
	}
	if o.Reg != nil && o.Reg.Class != "" && (o.Flags&Defines != 0 || o.Flags&Undef != 0 && p.definers.Of(o.Reg) == nil) {
		p.text = append(append(p.text, ':'), o.Reg.Class...)
	}
	if o.Text != "" {
		p.Text(o.Text)
	}
}

// reg is Writer.Reg with the register's own spelling, and makes no string of that.
func (p printer) reg(r *Reg) {
	switch {
	case r == nil:
		p.put(r.String())
	case r.Name != "":
		p.text = append(append(p.text, '$'), r.Name...)
	default:
		start := p.column()
		p.text = strconv.AppendInt(append(p.text, '%'), int64(r.Number), 10)
		if def := p.definers.Of(r); def != nil {
			p.nameFrom(start, def.id)
		}
	}
}
