package inspect

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

func testdata(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func open(source []byte) (*passes.Layout, error) {
	run := &passes.Run{Module: ir.NewModule(), Report: &passes.Report{}}
	if _, err := Module(run, source); err != nil {
		return nil, err
	}
	return &run.Report.Layouts[0], nil
}

func mustOpen(t *testing.T, source []byte) *passes.SPIRV {
	t.Helper()
	layout, err := open(source)
	if err != nil {
		t.Fatal(err)
	}
	return layout.SPIRV
}

func tool(t *testing.T, input []byte, name string, args ...string) ([]byte, error) {
	command := exec.Command(tooltest.Need(t, name), args...)
	command.Stdin = bytes.NewReader(input)
	return command.Output()
}

func assemble(t *testing.T, text string) []byte {
	t.Helper()
	binary, err := tool(t, []byte(text), "spirv-as", "--target-env", "spv1.2", "--preserve-numeric-ids", "-", "-o", "-")
	if err != nil {
		t.Fatalf("spirv-as: %v", err)
	}
	return binary
}

// faultsOf lists each fault's code, and the opcode that it is marked on.
func faultsOf(m *passes.SPIRV) string {
	var faults []string
	for _, fault := range m.Faults {
		faults = append(faults, fault.Code)
	}
	for _, in := range m.Instructions {
		for _, fault := range in.Faults {
			faults = append(faults, fault.Code+" "+fault.Args["op"])
		}
	}
	return strings.ReplaceAll(strings.Join(faults, ", "), "spirv-module.", "")
}

func TestAValidModule(t *testing.T) {
	m := mustOpen(t, testdata(t, "kernel.spv"))
	if faults := faultsOf(m); faults != "" {
		t.Errorf("it has faults: %s", faults)
	}
	var outline, reasons []string
	for _, section := range m.Sections {
		for _, each := range append([]passes.SPIRVSection{section}, section.Parts...) {
			outline = append(outline, fmt.Sprint(each.Key, " ", each.Count))
		}
	}
	if diff := cmp.Diff([]string{
		"capabilities 7", "extensions 1", "imports 1", "memory-model 1", "entry-points 1", "execution-modes 1",
		"debug 4", "debug-sources 2", "debug-names 1", "debug-processes 1", "annotations 2", "globals 13",
		"declarations 2", "function helper 2", "definitions 16", "function scale 16",
	}, outline); diff != "" {
		t.Errorf("sections:\n%s", diff)
	}
	for _, in := range m.Instructions[:8] {
		reasons = append(reasons, in.Why[0].Sentence.String())
	}
	if diff := cmp.Diff([]string{
		"`Addresses` is needed by `OpMemoryModel Physical64 OpenCL`.",
		"`Kernel` is needed by `OpMemoryModel Physical64 OpenCL` and 2 other instructions.",
		"`Linkage` is needed by `OpDecorate %20 LinkageAttributes \"helper\" Import`.",
		"`Float64` is needed by `%4 = OpTypeFloat 64`; that is first used by `%30 = OpFunction %3 None %10`.",
		"`Int64` is needed by `%6 = OpTypeInt 64 0`; that is first used by `%30 = OpFunction %3 None %10`.",
		"`Int64Atomics` is needed by `%38 = OpAtomicIIncrement %6 %32 %13 %15`.",
		"By the grammar and the widths of types, no instruction needs `Groups`. To declare it is harmless if the device has it.",
		"`SPV_KHR_no_integer_wrap_decoration` is needed by `OpDecorate %37 NoSignedWrap`.",
	}, reasons); diff != "" {
		t.Errorf("reasons:\n%s", diff)
	}
	for start, want := range map[string]string{
		"OpCapability": "header  <nil>", "OpName": "debug  <nil>", "OpDecorate": "decoration  <nil>",
		"%10 ": "type void (double CrossWorkgroup*, i64 CrossWorkgroup*) <nil>", "%12 ": "constant double 2.5 <nil>",
		"%14 ": "spec-constant i32 <nil>", "%31 ": "function double CrossWorkgroup* out <nil>",
		"%35 ": "memory double &{scale.cl 3}", "%36 ": "extended double <nil>",
	} {
		in := m.Instructions[slices.IndexFunc(m.Instructions, func(in passes.SPIRVInstruction) bool { return strings.HasPrefix(in.Text, start) })]
		if got := fmt.Sprint(in.Kind, " ", in.Label, " ", in.Source); got != want {
			t.Errorf("%s is %q, want %q", in.Text, got, want)
		}
	}
}

func TestFaultsAreThoseOfInvalidModules(t *testing.T) {
	valid := string(testdata(t, "kernel.spvasm"))
	if !bytes.Equal(assemble(t, valid)[12:], testdata(t, "kernel.spv")[12:]) {
		t.Error("kernel.spv is not what kernel.spvasm assembles to")
	}
	// Each case takes a line out, and puts one in before another. Either may be empty, and "=" is the one taken out.
	for _, c := range []struct{ out, in, before, want string }{
		{"OpCapability Float64", "=", "%4 =", "misplaced OpCapability"},
		{"%3 = OpTypeVoid", "=", "OpCapability Addresses", "misplaced OpTypeVoid"},
		{"OpSource OpenCL_C 102000", "=", "OpModuleProcessed", "misplaced OpSource"},
		{"%13 = OpConstant %5 1", "=", "%37 =", "misplaced OpConstant"},
		{"%20 = OpFunction %3 None %11\nOpFunctionEnd", "=", "%30 =", ""},
		{"", "%50 = OpFunction %3 None %11\n%51 = OpLabel\nOpReturn\nOpFunctionEnd\n%52 = OpConstantNull %4", "%30 =", "misplaced OpConstantNull"},
		{"%37 = OpIAdd %5 %13 %14", "=", "%20 =", "outside-function OpIAdd"},
		{"%37 = OpIAdd %5 %13 %14", "=", "%40 =", "outside-block OpIAdd"},
		{"%32 = OpFunctionParameter %8", "=", "%34 =", "late-parameter OpFunctionParameter"},
		{"%37 = OpIAdd %5 %13 %14", "=", "%41 =", "late-phi OpPhi"},
		{"%34 = OpVariable %9 Function", "=", "OpBranch", "late-variable OpVariable"},
		{"OpReturn", "", "", "open-block OpFunctionEnd"},
		{"OpFunctionEnd", "", "", "open-function OpFunction"},
		{"", "%15 = OpConstantNull %6", "%20 =", "redefined-id OpConstantNull, duplicate-id OpConstantNull"},
		{"%15 = OpConstantNull %5", "", "", "undefined-id OpAtomicIIncrement"},
		{"%12 = OpConstant %4 2.5", "%12 = OpConstantNull %4", "%4 =", "early-use OpConstantNull"},
		{"OpCapability Float64", "", "", "undeclared OpTypeFloat"},
		{"OpCapability Int64", "", "", ""},
		{"OpCapability Int64Atomics", "", "", "undeclared OpAtomicIIncrement"},
		{`OpExtension "SPV_KHR_no_integer_wrap_decoration"`, "", "", "undeclared OpDecorate"},
		{"", "!0x00040190 %4 %50 %12", "OpStore", "too-new OpCopyLogical"},
		{"", "OpMemoryModel Physical64 OpenCL", "OpEntryPoint", "second-model OpMemoryModel"},
		{"OpMemoryModel Physical64 OpenCL", "", "", "no-model"},
		{"", "!0x00010009", "%40 =", "unknown-opcode OpUnknown9"},
		{"", "OpCapability !99999", "OpExtension", "unknown-enumerant OpCapability"},
		{"OpStore %31 %36", "!0x0002003e %31", "OpReturn", "missing-operand OpStore"},
		{"OpBranch %40", "!0x000300f9 %40 %40", "%40 =", "extra-words OpBranch"},
		{`OpModuleProcessed "by hand"`, "!0x0002014a !0x41414141", "OpDecorate", "unended-string OpModuleProcessed"},
	} {
		text := valid
		if c.out != "" {
			text = strings.Replace(text, "\n"+c.out+"\n", "\n", 1)
		}
		if c.in == "=" {
			c.in = c.out
		}
		if c.in != "" {
			text = strings.Replace(text, "\n"+c.before, "\n"+c.in+"\n"+c.before, 1)
		}
		binary := assemble(t, text)
		if got := faultsOf(mustOpen(t, binary)); got != c.want {
			t.Errorf("%+v has the faults %q", c, got)
		}
		if _, err := tool(t, binary, "spirv-val", "-"); (err == nil) != (c.want == "") {
			t.Errorf("%+v: spirv-val disagrees: %v", c, err)
		}
	}
}

func TestDamagedFiles(t *testing.T) {
	valid := testdata(t, "kernel.spv")
	patched := func(at int, with ...byte) []byte { return slices.Concat(valid[:at], with, valid[at+len(with):]) }
	for want, source := range map[string][]byte{
		"odd-bytes":                           append(slices.Clone(valid), '\n'),
		"zero-length":                         append(slices.Clone(valid), 0, 0, 0, 0),
		"cut-short, open-function OpFunction": valid[:len(valid)-12],
		"unknown-version":                     patched(4, 0, 9, 1),
		"id-out-of-bounds OpPhi":              patched(12, 41),
		"no-model, no-entry-point":            valid[:20],
	} {
		if got := faultsOf(mustOpen(t, source)); got != want {
			t.Errorf("got the faults %q, want %q", got, want)
		}
		checkWhole(t, source)
	}

	noise := &words.Module{Version: grammar.Version(1, 0), Instrs: slices.Repeat([]words.Instr{{Op: 9}}, 6000)}
	if faults := faultsOf(mustOpen(t, noise.Encode())); !strings.HasPrefix(faults, "too-many") || strings.Count(faults, "unknown-opcode") != 5000 {
		t.Errorf("noise has the faults %.200q", faults)
	}
}

func TestListingsAsPeopleSaveThem(t *testing.T) {
	valid := testdata(t, "kernel.spv")
	listing, err := Listing(valid)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"as written":    listing,
		"Windows":       "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(listing), "\n", "\r\n"),
		"tabs and case": strings.ToUpper(strings.ReplaceAll(listing, " ", "\t")),
		"as in C":       strings.NewReplacer("\n0", "\n0x0", " 0", ", 0x0", ";", "//").Replace(listing),
	} {
		m := mustOpen(t, []byte(text))
		if !IsModule([]byte(text)) || !bytes.Equal(m.Binary, valid) || !slices.Equal(m.Instructions[2].Lines, []int{6}) {
			t.Errorf("%s: it reads differently", name)
		}
		if (Binary([]byte(text)) != nil) != (text == listing) {
			t.Errorf("%s: only the listing as written stands for the binary", name)
		}
	}
	for text, want := range map[string]string{
		"07230203 00010000\n; é\n 1234": "3:2: error: expected a word of 8 hexadecimal digits, and found '1234'",
		"07230203 ab 00010000":          "1:13: error: single bytes may stand only after the last word, and at most 3 of them",
		"07230203":                      "error: this SPIR-V module ends after 4 bytes, inside its header of 20",
		string(valid) + strings.Repeat("\x00\x00\x01\x00", limits.SPIRVInstructions): "error: the SPIR-V module has more instructions than the limit of 400000",
		string(valid) + strings.Repeat("\x00", limits.SPIRVBytes):                    "error: the SPIR-V module is larger than the limit of 4 MiB",
	} {
		if _, err := open([]byte(text)); err == nil || err.Error() != want {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

// checkWhole checks what holds of any module that opens, however damaged.
func checkWhole(t *testing.T, source []byte) {
	t.Helper()
	layout, err := open(source)
	if err != nil {
		return
	}
	m := layout.SPIRV
	if words.HasMagic(source) && !bytes.Equal(m.Binary, source) {
		t.Error("the file is not kept as it was")
	}
	if listing, err := Listing(m.Binary); err != nil || !bytes.Equal(Binary([]byte(listing)), m.Binary) {
		t.Errorf("the listing does not give the file back: %v", err)
	}
	end, size, keys := 0, uint64(0), map[string]bool{}
	for _, section := range m.Sections {
		if section.First != end {
			t.Errorf("%s begins at %d, and not at %d", section.Key, section.First, end)
		}
		end += section.Count
		if n := len(section.Parts); n > 0 && (section.Parts[0].First < section.First || section.Parts[n-1].First+section.Parts[n-1].Count != end) {
			t.Errorf("the parts of %s do not end with it", section.Key)
		}
	}
	for _, field := range layout.Fields {
		size += field.Size
	}
	for _, item := range m.Items() {
		keys[strings.ToValidUTF8(item.Key, "?")] = true
	}
	if end != len(m.Instructions) || len(keys) != end || size != layout.Size {
		t.Errorf("%d instructions have %d keys, and sections cover %d of them and %d of %d bytes", len(m.Instructions), len(keys), end, size, layout.Size)
	}
}

func TestRandomDamage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	opcodes := grammar.Find("Op").Entries
	for range 400 {
		m, err := words.Decode(testdata(t, "kernel.spv"))
		if err != nil {
			t.Fatal(err)
		}
		m.BigEndian = random.IntN(2) == 0
		for range 1 + random.IntN(12) {
			in, other := &m.Instrs[random.IntN(len(m.Instrs))], &m.Instrs[random.IntN(len(m.Instrs))]
			switch way := random.IntN(5); {
			case way == 0:
				*in, *other = *other, *in
			case way == 1:
				in.Op = other.Op
			case way == 2 || len(in.Words) == 0:
				in.Op = grammar.Op(opcodes[random.IntN(len(opcodes))].Value)
			case way == 3:
				in.Words = in.Words[:random.IntN(len(in.Words))]
			default:
				in.Words[random.IntN(len(in.Words))] = random.Uint32() >> random.IntN(33)
			}
		}
		checkWhole(t, m.Encode())
	}
}

func FuzzModule(f *testing.F) {
	valid := testdata(f, "kernel.spv")
	listing, _ := Listing(valid)
	f.Add(valid)
	f.Add([]byte(listing))
	f.Fuzz(func(t *testing.T, source []byte) {
		if IsModule(source) {
			checkWhole(t, source)
		}
	})
}
