package picture

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/passlens/passlens/internal/label"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// longestLabel keeps the labels of nested types from growing without end.
const longestLabel = 64

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + "…"
}

// stringAt is the start of the string at a word of an instruction. Many instructions may ask for one long string.
func stringAt(in words.Instr, at int) string {
	const mostWords = 256
	s, _ := words.String(in.Words[min(at, len(in.Words)):min(at+mostWords, len(in.Words))])
	return strings.ToValidUTF8(s, "\uFFFD")
}

// label says what each result is. Types and constants are spelled much as the IR spells them.
func (b *builder) label() {
	names := map[uint32]string{}
	for _, in := range b.module.Instrs {
		switch {
		case in.Op == grammar.OpName:
			names[in.Word(0)] = stringAt(in, 1)
		case in.Op == grammar.OpEntryPoint:
			names[in.Word(1)] = stringAt(in, 2)
		case in.Op == grammar.OpDecorate && in.Word(1) == grammar.Value("Decoration", "LinkageAttributes") && names[in.Word(0)] == "":
			names[in.Word(0)] = stringAt(in, 2)
		}
	}
	for i := range b.Instrs {
		in := &b.Instrs[i]
		id, ok := in.Result()
		if !ok || in.Fault != words.NoFault {
			continue
		}
		text := names[id]
		switch {
		case in.Op == grammar.OpFunction && text != "":
			text = label.Of(text)
		case instrinfo.IsTypeDeclaration(in.Op):
			if text == "" {
				text = b.typeLabel(in)
			}
		case in.Op == grammar.OpExtInstImport:
			text = stringAt(in.Instr, 1)
		case in.Type() != 0 && in.Op != grammar.OpFunction:
			text = cmp.Or(text, b.valueLabel(in), b.nameInIR(i))
			text = strings.TrimSpace(b.labelOf(in.Type()) + " " + text)
		}
		b.out.Instructions[i].Label = clip(text, longestLabel)
	}
}

// nameInIR is that of the value whose result an instruction in a function is: the last that was made for it.
func (b *builder) nameInIR(i int) string {
	from := b.notes[i].From
	if len(from) == 0 || b.homeOf(b.Instrs[i].Instr).last <= globals || i+1 < len(b.notes) && slices.Equal(from, b.notes[i+1].From) {
		return ""
	}
	if value, ok := from[0].(*ir.Instr); ok {
		return strings.ToValidUTF8(value.Name(), "\uFFFD")
	}
	return ""
}

func (b *builder) labelOf(id uint32) string {
	if i, ok := b.Definition(id); ok && b.out.Instructions[i].Label != "" {
		return b.out.Instructions[i].Label
	}
	return "%" + strconv.FormatUint(uint64(id), 10)
}

func (b *builder) labelsOf(ids []uint32) string {
	var text string
	for i := 0; i < len(ids) && len(text) <= longestLabel; i++ {
		if i > 0 {
			text += ", "
		}
		text += b.labelOf(ids[i])
	}
	return text
}

func (b *builder) typeLabel(in *words.Parsed) string {
	switch in.Op {
	case grammar.OpTypeInt:
		return "i" + in.Operands[1].String()
	case grammar.OpTypeFloat:
		switch {
		case len(in.Words) > 2:
			return in.Operands[2].String()
		case in.Words[1] == 16:
			return "half"
		case in.Words[1] == 64:
			return "double"
		}
	case grammar.OpTypeVector, grammar.OpTypeMatrix:
		return "<" + in.Operands[2].String() + " x " + b.labelOf(in.Words[1]) + ">"
	case grammar.OpTypeArray:
		length := b.labelOf(in.Words[2])
		return "[" + length[strings.LastIndexByte(length, ' ')+1:] + " x " + b.labelOf(in.Words[1]) + "]"
	case grammar.OpTypeRuntimeArray:
		return "[" + b.labelOf(in.Words[1]) + "]"
	case grammar.OpTypeStruct:
		return "{" + b.labelsOf(in.Words[1:]) + "}"
	case grammar.OpTypePointer:
		return b.labelOf(in.Words[2]) + " " + in.Operands[1].String() + "*"
	case grammar.OpTypeFunction:
		return b.labelOf(in.Words[1]) + " (" + b.labelsOf(in.Words[2:]) + ")"
	}
	return strings.ToLower(strings.TrimPrefix(in.Op.String(), "OpType"))
}

func (b *builder) valueLabel(in *words.Parsed) string {
	switch in.Op {
	case grammar.OpConstant:
		return in.Operands[2].String()
	case grammar.OpConstantTrue, grammar.OpConstantFalse, grammar.OpConstantNull:
		return strings.ToLower(strings.TrimPrefix(in.Op.String(), "OpConstant"))
	}
	return ""
}

func (b *builder) functionName(i int) string {
	if name := b.out.Instructions[i].Label; name != "" {
		return name
	}
	return "%" + strconv.FormatUint(uint64(b.Instrs[i].Word(1)), 10)
}

// name gives each instruction its key: its function, its opcode, and what tells it from others with no id.
func (b *builder) name() {
	seen := map[string]int{}
	function := ""
	for i := range b.Instrs {
		in, out := &b.Instrs[i], &b.out.Instructions[i]
		if in.Op == grammar.OpFunction {
			function = out.Label + ": "
		}
		key := function + in.Op.String()
		switch {
		case function != "":
		case out.Label != "":
			key += " " + out.Label
		default:
			for _, operand := range in.Operands[:min(len(in.Operands), 2)] {
				if !operand.IsUse() && !operand.IsResult() {
					key += " " + clip(strings.ToValidUTF8(operand.String(), "\uFFFD"), longestLabel)
				}
			}
		}
		out.Key = unique(seen, key)
	}
}
