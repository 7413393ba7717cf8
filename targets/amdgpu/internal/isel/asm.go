package isel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// asmPlace is what a constraint asks for: a bank, or a register of the machine.
type asmPlace struct {
	bank  gcn.Bank
	fixed gcn.Reg
}

// asmOutput is one result of an inline assembly.
type asmOutput struct {
	asmPlace
	t   *ir.Type
	reg *mir.Reg
	// index is that of its operand.
	index int
}

// namedRegister reads a name between braces, such as s4, v[0:3] or vcc.
func namedRegister(name string) (gcn.Reg, bool) {
	first, last, isRange := strings.Cut(strings.Trim(name[min(1, len(name)):], "[]"), ":")
	if !isRange {
		last = first
	}
	from, err1 := strconv.ParseUint(first, 10, 8)
	to, err2 := strconv.ParseUint(last, 10, 8)
	switch width := int(to) - int(from) + 1; {
	case err1 != nil || err2 != nil:
		r, ok := gcn.ParseReg(name)
		return r, ok && r.Bank() == gcn.Special
	case !gcn.IsTupleWidth(width):
	case name[0] == 's' && to < gcn.SGPRs:
		return gcn.Tuple(gcn.Scalar, int(from), width), true
	case name[0] == 'v':
		return gcn.Tuple(gcn.Vector, int(from), width), true
	}
	return gcn.NoReg, false
}

func (s *selector) asmPlace(constraint string, words int) asmPlace {
	if !gcn.IsTupleWidth(words) {
		s.unsupported("operand of inline assembly that has %d words", words)
	}
	switch constraint {
	case "s", "r":
		return asmPlace{bank: gcn.Scalar}
	case "v":
		return asmPlace{bank: gcn.Vector}
	}
	r, ok := namedRegister(strings.Trim(constraint, "{}"))
	if !ok || r.Width() != words || r == gcn.SCC || r.Overlaps(gcn.Exec) || !strings.HasPrefix(constraint, "{") {
		s.unsupported("constraint '%.40s' for an operand of %d bits in inline assembly", constraint, 32*words)
	}
	return asmPlace{fixed: r}
}

// asmWords is the registers that an operand takes. An i1 is a lane mask.
func (s *selector) asmWords(t *ir.Type) int {
	if s.count(t); t.IsBool() {
		return s.MaskWidth()
	}
	return int(s.layout.StoreSize(t)+3) / 4
}

func (s *selector) inlineAsm(in *ir.Instr, asm *ir.InlineAsm) (result value) {
	operands := []mir.Operand{mir.Symbol(asm.Text), mir.Imm(int64(truth(asm.SideEffect).bits))}
	add := func(kind int64, o mir.Operand) { operands = append(operands, mir.Imm(kind|1<<3), o) }
	var outputs []asmOutput
	args := in.Args()
	for constraint := range strings.FieldsFuncSeq(asm.Constraints, func(r rune) bool { return r == ',' }) {
		switch constraint[0] {
		case '=':
			out := asmOutput{t: in.Type(), index: len(operands) + 1}
			if strings.Contains(constraint, "*") {
				s.unsupported("constraint '%.40s' in inline assembly", constraint)
			} else if out.t.Kind == ir.StructKind {
				out.t = out.t.Fields[len(outputs)]
			}
			if out.asmPlace = s.asmPlace(strings.TrimLeft(constraint, "=&"), s.asmWords(out.t)); out.fixed != gcn.NoReg {
				out.reg = s.physical(out.fixed)
				s.remarkOnReserved(out.fixed)
			} else {
				out.reg = s.newReg(out.bank, s.asmWords(out.t))
			}
			if outputs = append(outputs, out); strings.Contains(constraint, "&") {
				add(code.AsmEarlyClobber, mir.Def(out.reg).With(mir.EarlyClobber))
			} else {
				add(code.AsmDef, mir.Def(out.reg))
			}
		case '~':
			// As in LLVM, a name that is no register's, such as "memory", means nothing here.
			if r, ok := namedRegister(strings.Trim(constraint, "~{}")); ok {
				s.remarkOnReserved(r)
				add(code.AsmClobber, mir.Def(s.physical(r)).With(mir.Implicit|mir.EarlyClobber))
			} else if strings.Contains(constraint, "[") {
				s.unsupported("clobber '%.40s' in inline assembly", constraint)
			}
		default:
			add(s.asmInput(constraint, args[0], outputs))
			args = args[1:]
		}
	}
	s.build.Instr(mir.InlineAsm, operands...)
	for _, out := range outputs {
		words := wordsOf(out.reg)
		if out.fixed != gcn.NoReg {
			words = s.copyOf(out.fixed)
		}
		if out.t.IsBool() {
			if words.bank() != gcn.Scalar {
				s.unsupported("i1 in a VGPR in inline assembly")
			}
			result = append(result, word{reg: words[0].reg, mask: true})
		} else {
			result = append(result, s.unpack(out.t, words, 0)...)
		}
	}
	return result
}

func (s *selector) asmInput(constraint string, arg ir.Value, outputs []asmOutput) (kind int64, operand mir.Operand) {
	if c := ir.IntOf(arg); c != nil && slices.Contains([]string{"i", "n", "I", "J", "A", "B", "C"}, constraint) {
		return code.AsmImmediate, mir.Imm(c.Int64())
	}
	var words value
	if arg.Type().IsBool() {
		words = s.laneMask(s.get(arg)[0])
	} else {
		words = s.pack(arg.Type(), s.get(arg))
	}
	var place asmPlace
	var tie string
	if n, err := strconv.Atoi(constraint); err == nil && n >= 0 && n < len(outputs) && s.asmWords(outputs[n].t) == len(words) {
		place, tie = outputs[n].asmPlace, "(tied-def "+strconv.Itoa(outputs[n].index)+")"
	} else {
		place = s.asmPlace(constraint, len(words))
	}
	if place.fixed != gcn.NoReg {
		return code.AsmUse, mir.Use(s.put(place.fixed, words).Reg)
	}
	operand = s.tuple(words, place.bank)
	operand.Text = tie
	return code.AsmUse, operand
}
