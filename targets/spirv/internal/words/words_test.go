package words

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

func through(t *testing.T, input []byte, tool string, args ...string) []byte {
	t.Helper()
	command := exec.Command(tooltest.Need(t, tool), append(args, "-", "-o", "-")...)
	command.Stdin, command.Stderr = bytes.NewReader(input), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v", tool, err)
	}
	return output
}

func assemble(t *testing.T, text []byte) []byte {
	return through(t, text, "spirv-as", "--target-env", "spv1.4", "--preserve-numeric-ids")
}

// textOf is the module as `spirv-dis --raw-id` spells it.
func textOf(m *Module) string {
	text := []byte(m.HeaderText())
	index := m.Parse()
	for i := range index.Instrs {
		text = append(index.Instrs[i].AppendText(text), '\n')
	}
	return string(text)
}

func checkText(t *testing.T, m *Module) {
	t.Helper()
	data, text := m.Encode(), textOf(m)
	if diff := cmp.Diff(string(through(t, data, "spirv-dis", "--raw-id")), text); diff != "" {
		t.Errorf("spirv-dis differs:\n%s", diff)
	}
	if !bytes.Equal(assemble(t, []byte(text))[4*HeaderWords:], data[4*HeaderWords:]) {
		t.Error("the text assembles to another module")
	}
}

func TestOperandsAreSpelledAsByKhronosTools(t *testing.T) {
	source, err := os.ReadFile("testdata/operands.spvasm")
	if err != nil {
		t.Fatal(err)
	}
	m, err := Decode(assemble(t, source))
	if err != nil {
		t.Fatal(err)
	}
	checkText(t, m)

	want := textOf(m)
	m.BigEndian = true
	if swapped, err := Decode(m.Encode()); err != nil || !swapped.BigEndian || textOf(swapped) != want {
		t.Errorf("the other byte order reads differently: %v", err)
	}
}

func TestFloatsAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := &Module{Version: grammar.Version(1, 4), Generator: 7 << 16, Bound: 1}
	define := func(op grammar.Op, before []uint32, after ...uint32) uint32 {
		m.Instrs = append(m.Instrs, Instr{op, append(append(before, m.Bound), after...)})
		m.Bound++
		return m.Bound - 1
	}
	for _, format := range [][2]int{{16, 10}, {32, 23}, {64, 52}} {
		width, fractionBits := format[0], format[1]
		id := define(grammar.OpTypeFloat, nil, uint32(width))
		top := uint64(1)<<(width-1-fractionBits) - 1
		for range 500 {
			exponent := []uint64{0, top, random.Uint64N(top), top/2 + random.Uint64N(top/2)%64}[random.IntN(4)]
			fraction := random.Uint64() >> (64 - fractionBits) >> random.IntN(fractionBits+1) << random.IntN(fractionBits) & (1<<fractionBits - 1)
			value := random.Uint64N(2)<<(width-1) | exponent<<fractionBits | fraction
			define(grammar.OpConstant, []uint32{id}, []uint32{uint32(value), uint32(value >> 32)}[:(width+31)/32]...)
		}
	}
	checkText(t, m)
}

func TestWordsThatDoNotFitTheGrammar(t *testing.T) {
	for _, c := range []struct {
		in    Instr
		fault Fault
		text  string
	}{
		{Instr{9, []uint32{1}}, UnknownOpcode, "!131081 !1"},
		{Instr{grammar.OpCapability, []uint32{99999}}, UnknownEnumerant, "OpCapability !99999"},
		{Instr{grammar.OpStore, []uint32{1, 2, 1 << 30, 4}}, UnknownEnumerant, "OpStore %1 %2 !1073741824 !4"},
		{Instr{grammar.OpIAdd, []uint32{1, 2, 3}}, MissingOperand, "%2 = OpIAdd %1 %3"},
		{Instr{grammar.OpPhi, []uint32{1, 2, 3}}, MissingOperand, "%2 = OpPhi %1 %3"},
		{Instr{grammar.OpReturn, []uint32{1}}, ExtraWords, "OpReturn !1"},
		{Instr{grammar.OpName, []uint32{1, 0x41414141}}, UnendedString, "OpName %1 !1094795585"},
		{Instr{grammar.OpConstant, []uint32{1, 2, 3}}, NoFault, "%2 = OpConstant %1 !3"},
	} {
		p := &(&Module{Instrs: []Instr{c.in}}).Parse().Instrs[0]
		if text := strings.TrimSpace(string(p.AppendText(nil))); p.Fault != c.fault || text != c.text {
			t.Errorf("got %q with fault %d, want %q with %d", text, p.Fault, c.text, c.fault)
		}
	}
}

func TestEveryPrefixIsRefusedOrKeptWhole(t *testing.T) {
	data := (&Module{Instrs: []Instr{{grammar.OpName, AppendString([]uint32{1}, "name")}, {Op: grammar.OpNop}}}).Encode()
	for n := range len(data) + 1 {
		m, err := Decode(data[:n])
		if (err != nil) != (n < 4*HeaderWords) || err == nil && !bytes.Equal(m.Encode(), data[:n]) {
			t.Errorf("%d bytes: %v", n, err)
		}
	}
}
