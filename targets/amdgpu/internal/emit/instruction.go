package emit

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/isa"
)

func number(n int64) string {
	if gcn.IsInline(n) {
		return strconv.FormatInt(n, 10)
	}
	return "0x" + strconv.FormatUint(uint64(uint32(n)), 16)
}

func (p *printer) label(b *mir.Block) string {
	return ".LBB" + strconv.Itoa(p.index) + "_" + strconv.Itoa(b.Number)
}

// afterGetPC labels the place that the long branch of a block measures its distance from.
func (p *printer) afterGetPC(b *mir.Block) string { return p.label(b) + "_pc" }

func (p *printer) operand(in *mir.Instr, o mir.Operand) {
	switch {
	case o.Kind == mir.BlockOperand && o.TargetFlags != "":
		half := ")&4294967295"
		if o.TargetFlags == distanceHigh {
			half = ")>>32"
		}
		p.Text("(").Name(p.label(o.Block), o.Block).Text("-", p.afterGetPC(in.Block()), half)
	case o.Kind == mir.BlockOperand:
		p.Name(p.label(o.Block), o.Block)
	case o.Kind == mir.RegOperand:
		p.Text(gcn.Phys(o.Reg).Asm())
	case o.Slot != nil:
		p.Name(number(o.Imm), o.Slot)
	case o.Kind == mir.ImmOperand:
		p.Text(number(o.Imm))
	default:
		p.Text(o.Text)
	}
}

func (p *printer) list(in *mir.Instr, mnemonic string, operands ...mir.Operand) {
	p.Text("\t", mnemonic)
	for i, o := range operands {
		p.Text([]string{" ", ", "}[min(i, 1)])
		p.operand(in, o)
	}
}

func (p *printer) instruction(in *mir.Instr) {
	o, unit := code.Explicit(in), unitOf(in)
	mnemonic := p.speller.Mnemonic(in.Op.Name)
	switch in.Op.Name {
	case mir.ImplicitDef.Name, "KILL":
		p.Text("\t; ", gcn.Phys(o[0].Reg).Asm(), " holds no value")
	case mir.InlineAsm.Name:
		p.inlineAsm(in)
	case "SI_PC_ADD_REL_OFFSET":
		p.addressOf(in, gcn.Phys(o[0].Reg), o[1])
	case "SI_CALL":
		p.list(in, "s_swappc_b64", o[:2]...)
	case "SI_RETURN", "S_SETPC_B64_return":
		p.Text("\ts_setpc_b64 s[30:31]")
	case "S_ENDPGM":
		p.list(in, mnemonic)
	case "S_GETPC_B64":
		p.list(in, mnemonic, o...)
		p.Text("\n", p.afterGetPC(in.Block()), ":")
	case "S_WAITCNT":
		wait := code.DecodeWait(p.Generation, o[0].Imm)
		if p.Text("\t", mnemonic); wait.Vector < code.NoWait {
			p.Text(" vmcnt(").Int(int64(wait.Vector)).Text(")")
		}
		if wait.Local < code.NoWait {
			p.Text(" lgkmcnt(").Int(int64(wait.Local)).Text(")")
		}
	case "S_SETREG_B32":
		p.list(in, mnemonic, mir.Literal("hwreg("+strconv.Itoa(int(o[1].Imm&63))+")"), o[0])
	case "S_BITSET0_B32":
		p.list(in, mnemonic, o[:2]...)
	case "V_WRITELANE_B32", "V_ADD_U32_e64":
		p.list(in, mnemonic, o[:3]...)
	default:
		switch unit {
		case isa.Pseudo:
			p.run.Unsupported(in, "%s in assembly: an earlier pass must have expanded it", in.Op.Name)
		case isa.Scalar, isa.Control, isa.Vector:
			p.list(in, mnemonic, o...)
		default:
			p.access(in, mnemonic, unit, o)
		}
	}
	p.End(in)
}

// access prints an instruction that reaches memory.
func (p *printer) access(in *mir.Instr, mnemonic string, unit isa.Unit, o []mir.Operand) {
	off, name := mir.Literal("off"), in.Op.Name
	if unit == isa.Buffer {
		o = o[:len(o)-1]
	} else if name == "DS_BPERMUTE_B32" {
		o = append(o[:4:4], mir.Imm(0))
	}
	n := len(o) - 2
	offset, policy, regs := o[n], o[n+1].Imm, append([]mir.Operand{}, o[:n]...)
	switch {
	case unit == isa.ScalarMemory:
		p.list(in, mnemonic, o[:n+1]...)
		return
	case strings.HasPrefix(name, "GLOBAL_"):
		regs = append(regs, off)
	case strings.HasPrefix(name, "DS_CMPST") && p.Generation >= 11:
		regs[2], regs[3] = regs[3], regs[2]
	case strings.HasSuffix(name, "_OFFSET"):
		regs = []mir.Operand{o[0], off, o[1], o[2]}
	case unit == isa.Scratch:
		regs = []mir.Operand{o[0], off, off}
		for _, address := range o[1:n] {
			if gcn.Phys(address.Reg).IsVector() {
				regs[1] = address
			} else {
				regs[2] = address
			}
		}
		if !o[0].IsDef() {
			regs[0], regs[1] = regs[1], regs[0]
		}
	}
	if p.list(in, mnemonic, regs...); strings.HasSuffix(name, "_OFFEN") {
		p.Text(" offen")
	}
	if text := "offset:" + strconv.FormatInt(offset.Imm, 10); offset.Slot != nil {
		p.Text(" ").Name(text, offset.Slot)
	} else if offset.Imm != 0 {
		p.Text(" ", text)
	}
	for bit, word := range []string{" glc", " slc", " dlc"} {
		if policy>>bit&1 != 0 {
			p.Text(word)
		}
	}
}

// addressOf adds the distance of a global, or of its entry in the table of addresses, to the program counter.
func (p *printer) addressOf(in *mir.Instr, pair gcn.Reg, global mir.Operand) {
	symbol, low, high := p.symbol(global.Global)+"@rel32", pair.Part(0).Asm(), pair.Part(1).Asm()
	if global.TargetFlags == code.ThroughGOT {
		symbol = p.symbol(global.Global) + "@gotpcrel32"
	}
	p.Text("\ts_getpc_b64 ", pair.Asm(), "\n\ts_add_u32 ", low, ", ", low, ", ", symbol, "@lo+4\n\ts_addc_u32 ", high, ", ", high, ", ", symbol, "@hi+12")
	if global.TargetFlags == code.ThroughGOT {
		p.Text("\n")
		p.list(in, p.speller.Mnemonic("S_LOAD_DWORDX2_IMM"), in.Operands[0], in.Operands[0], mir.Imm(0))
		p.Text("\n\ts_waitcnt lgkmcnt(0)")
	}
}

// inlineAsm fills in $N, ${N}, ${N:modifier}, ${:uid} and $$.
func (p *printer) inlineAsm(in *mir.Instr) {
	p.Text("\t;;#ASMSTART\n\t")
	text := in.Operands[0].Text
	for {
		plain, rest, found := strings.Cut(text, "$")
		if p.Text(plain); !found {
			break
		}
		var reference string
		if braced, ok := strings.CutPrefix(rest, "{"); ok {
			reference, text, _ = strings.Cut(braced, "}")
		} else if text, ok = strings.CutPrefix(rest, "$"); ok {
			p.Text("$")
			continue
		} else {
			text = strings.TrimLeft(rest, "0123456789")
			reference = rest[:len(rest)-len(text)]
		}
		digits, modifier, _ := strings.Cut(reference, ":")
		n, err := strconv.ParseUint(digits, 10, 16)
		switch at := 3 + 2*int(n); {
		case reference == ":uid":
			p.Int(int64(p.index)).Text("_").Int(int64(in.ID()))
		case err != nil || at >= len(in.Operands) || in.Operands[at-1].Imm&7 == code.AsmClobber:
			p.run.Fail(in, "'$%.20s' in this inline assembly names none of its operands", reference)
		case modifier != "" && modifier != "r" && modifier != "c":
			p.run.Unsupported(in, "modifier '%.20s' in inline assembly", modifier)
		case in.Operands[at].Kind == mir.ImmOperand:
			p.Int(in.Operands[at].Imm)
		default:
			p.operand(in, in.Operands[at])
		}
	}
	p.Text("\n\t;;#ASMEND")
}
