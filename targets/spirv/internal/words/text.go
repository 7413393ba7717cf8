package words

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

// HeaderText is the lines of comment with which Text begins.
func (m *Module) HeaderText() string {
	return "; SPIR-V\n; Version: " + VersionText(m.Version) + "\n; Generator: " + m.GeneratorName() + "; " + decimal(m.Generator&0xffff) +
		"\n; Bound: " + decimal(m.Bound) + "\n; Schema: " + decimal(m.Schema) + "\n"
}

// VersionText spells a version's word, as in "1.4".
func VersionText(version uint32) string {
	return decimal(version>>16&0xff) + "." + decimal(version>>8&0xff)
}

// GeneratorName is the tool that the header names, by Khronos's registry.
func (m *Module) GeneratorName() string {
	if e := grammar.Find("Generator").ByValue(m.Generator >> 16); e != nil {
		return e.Name
	}
	return "Unknown(" + decimal(m.Generator>>16) + ")"
}

func decimal(word uint32) string { return strconv.FormatUint(uint64(word), 10) }

// opcodeColumn is where the opcodes line up.
const opcodeColumn = 15

// Indent is the spaces that line up the opcode of an instruction's text.
func Indent(text string) string {
	lead := 0
	if strings.HasPrefix(text, "%") {
		lead = strings.IndexByte(text, '=') + 2
	}
	return strings.Repeat(" ", max(opcodeColumn-lead, 0))
}

// AppendText appends the instruction's line, with no line end. The assembly language has no escape for
// a line end in a string, so such a string makes several lines.
func (p *Parsed) AppendText(text []byte) []byte {
	var lead string
	if id, ok := p.Result(); ok {
		lead = "%" + decimal(id) + " = "
	}
	text = append(append(text, Indent(lead)...), lead...)
	if p.Fault == UnknownOpcode {
		text = append(text, Operand{Words: []uint32{p.First()}}.String()...)
	} else {
		text = append(text, p.Op.String()...)
	}
	for _, operand := range p.Operands {
		if !operand.IsResult() {
			text = append(append(text, ' '), operand.String()...)
		}
	}
	return text
}

// String spells the operand. A word of unknown meaning is "!" and its value, which spirv-as takes as it stands.
func (o Operand) String() string {
	word := o.Words[0]
	switch {
	case o.Kind == nil:
		return "!" + decimal(word)
	case o.Kind.Category == grammar.ID:
		return "%" + decimal(word)
	case o.Kind.Name == "LiteralSpecConstantOpInteger":
		return strings.TrimPrefix(o.Entries[0].Name, "Op")
	case len(o.Entries) > 0:
		text := o.Entries[0].Name
		for _, e := range o.Entries[1:] {
			text += "|" + e.Name
		}
		return text
	case o.Kind.Name == "LiteralString":
		s, _ := String(o.Words)
		return `"` + strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `"`, `\"`) + `"`
	case o.Kind.Name == "LiteralFloat":
		return floatText(uint64(word), 32)
	}
	return o.numberText()
}

func (o Operand) numberText() string {
	if len(o.Words) > 2 {
		var bytes []byte
		for _, word := range slices.Backward(o.Words) {
			bytes = append(bytes, byte(word>>24), byte(word>>16), byte(word>>8), byte(word))
		}
		return "0x" + new(big.Int).SetBytes(bytes).Text(16)
	}
	value, signed := uint64(o.Words[0]), int64(int32(o.Words[0]))
	if len(o.Words) == 2 {
		value |= uint64(o.Words[1]) << 32
		signed = int64(value)
	}
	switch t := o.number; {
	case t.float && (t.bits == 16 || t.bits == 32 || t.bits == 64):
		return floatText(value, int(t.bits))
	case t.signed:
		return strconv.FormatInt(signed, 10)
	}
	return strconv.FormatUint(value, 10)
}

// floatText is exact. Halves, subnormals, infinities and NaNs are in hexadecimal, the last two with the exponent above the largest.
func floatText(value uint64, width int) string {
	fractionBits := 10
	switch width {
	case 32:
		fractionBits = 23
	case 64:
		fractionBits = 52
	}
	top := 1<<(width-1-fractionBits) - 1
	exponent, fraction := int(value>>fractionBits)&top, value<<(64-fractionBits)
	if ordinary := exponent != top && (exponent != 0 || fraction == 0); ordinary && width == 32 {
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(value))), 'g', 9, 64)
	} else if ordinary && width == 64 {
		return strconv.FormatFloat(math.Float64frombits(value), 'g', 17, 64)
	}
	text := "0x"
	if value>>(width-1)&1 != 0 {
		text = "-0x"
	}
	if exponent == 0 {
		if fraction == 0 {
			return text + "0p+0"
		}
		zeros := bits.LeadingZeros64(fraction)
		exponent, fraction = -zeros, fraction<<(zeros+1)
	}
	text += "1"
	if fraction != 0 {
		text += "."
	}
	for ; fraction != 0; fraction <<= 4 {
		text += strconv.FormatUint(fraction>>60, 16)
	}
	if exponent -= top / 2; exponent >= 0 {
		return text + "p+" + strconv.Itoa(exponent)
	}
	return text + "p" + strconv.Itoa(exponent)
}
