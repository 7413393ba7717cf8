package isel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// inlineAsm makes an INLINEASM whose text has ${N} for the Nth operand after it, from 0, and $$ for a dollar.
func (s *selector) inlineAsm(in *ir.Instr, asm *ir.InlineAsm) (result []scalar) {
	resultTypes := []*ir.Type{in.Type()}
	if in.Type().Kind == ir.StructKind {
		resultTypes = in.Type().Fields
	}
	operands, args := []mir.Operand{{}}, in.Args()
	var outputs []word
	isAddress := map[int]bool{}
	var text strings.Builder
	for constraint := range strings.FieldsFuncSeq(asm.Constraints, func(r rune) bool { return r == ',' }) {
		tied, notTied := strconv.Atoi(constraint)
		switch {
		case constraint[0] == '~':
		case strings.HasSuffix(constraint, "*m") && len(args) > 0:
			isAddress[len(operands)-1] = true
			operands, args = append(operands, mir.Use(s.inRegister(s.wordOf(args[0])).reg)), args[1:]
		case constraint[0] == '=' && len(outputs) < len(resultTypes):
			outputs = append(outputs, s.newWord(s.constraintWidth(strings.TrimLeft(constraint, "=&"), resultTypes[len(outputs)])))
			operands = append(operands, mir.Def(outputs[len(outputs)-1].reg))
		case len(args) == 0:
			s.run.Fail(in, "the constraints of the inline assembly do not fit its type")
		case notTied == nil && 0 <= tied && tied < len(operands)-1 && operands[tied+1].IsDef():
			// An output and its input are one register in the text, and two in SSA form.
			output := outputs[slices.IndexFunc(outputs, func(w word) bool { return w.reg == operands[tied+1].Reg })]
			text.WriteString(output.typed("mov", "b") + " ${" + constraint + "}, ${" + strconv.Itoa(len(operands)-1) + "};\n\t")
			operands, args = append(operands, s.asmInput(args[0], output.width)), args[1:]
		case constraint == "n" || constraint == "i":
			operands, args = append(operands, s.asmConstant(args[0])), args[1:]
		default:
			operands, args = append(operands, s.asmInput(args[0], s.constraintWidth(constraint, args[0].Type()))), args[1:]
		}
	}
	operands[0] = mir.Symbol(s.asmText(text.String()+asm.Text, len(operands)-1, isAddress))
	s.b.Instr(mir.InlineAsm, operands...)
	for i, w := range outputs {
		result = append(result, s.regroup([]scalar{s.whole(w)}, s.leafTypes(resultTypes[i])...)...)
	}
	return result
}

// constraintWidth is that of the register that a constraint asks for, which must hold a value of type t.
func (s *selector) constraintWidth(constraint string, t *ir.Type) int {
	at := strings.Index("bchrflNd", constraint)
	if len(constraint) != 1 || at < 0 {
		s.unsupported("constraint %.20q of inline assembly for NVPTX", constraint)
	}
	width := [...]int{1, 16, 16, 32, 32, 64, 64, 64}[at]
	if t.IsAggregate() || !t.IsSized() || s.layout.Bits(t) > uint64(width) && !t.IsInt() && !t.IsPtr() {
		s.unsupported("%s for the constraint %q of inline assembly", t, constraint)
	}
	return width
}

func (s *selector) asmInput(v ir.Value, width int) mir.Operand {
	return mir.Use(s.inRegister(s.regroup(s.value(v), s.module.IntType(width))[0].words[0]).reg)
}

func (s *selector) asmConstant(v ir.Value) mir.Operand {
	if g, ok := v.(*ir.Global); ok {
		return mir.Global(g)
	}
	c := ir.IntOf(v)
	switch {
	case c == nil || c.Type().Bits > 64:
		s.unsupported("operand of inline assembly that must be a constant integer and is not")
	case c.Type().IsBool():
		return mir.Imm(int64(c.Uint64()))
	}
	return mir.Imm(c.Int64())
}

// asmText resolves all that LLVM's syntax has after a dollar, but for the operands, which it writes as ${N}.
func (s *selector) asmText(text string, operands int, isAddress map[int]bool) string {
	s.asmStatements++
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "$")
		if out.WriteString(before); !found {
			return out.String()
		}
		text = strings.TrimLeft(rest, "0123456789")
		name := rest[:len(rest)-len(text)]
		if strings.HasPrefix(rest, "{") {
			name, text, _ = strings.Cut(rest[1:], "}")
		}
		switch n, err := strconv.Atoi(strings.TrimSuffix(name, ":r")); {
		case strings.HasPrefix(rest, "$"):
			text = rest[1:]
			out.WriteString("$$")
		case name == ":uid":
			out.WriteString(strconv.Itoa(s.asmStatements))
		case name == ":comment":
			out.WriteString("//")
		case err == nil && isAddress[n]:
			out.WriteString("[${" + strconv.Itoa(n) + "}]")
		case err == nil && 0 <= n && n < operands:
			out.WriteString("${" + strconv.Itoa(n) + "}")
		default:
			s.unsupported("operand $%.12s in inline assembly", rest)
		}
	}
}
