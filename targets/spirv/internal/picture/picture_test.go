package picture

import (
	"slices"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// The faults, sections and labels are tested in package inspect, on whole files.
func TestOriginsSpreadFromUsersToWhatTheyNeed(t *testing.T) {
	source, err := reader.Read([]byte("@g = addrspace(1) global i64 0\ndefine void @f() {\n  %x = fneg double undef\n  ret void\n}\n"))
	if err != nil {
		t.Fatal(err)
	}
	var fneg ir.Entity
	for in := range source.Funcs()[0].Instrs() {
		if fneg == nil {
			fneg = in
		}
	}
	m := &words.Module{Version: grammar.Version(1, 4), Bound: 11}
	var notes []Note
	var want [][]int
	add := func(note Note, lines []int, op grammar.Op, operands ...uint32) {
		m.Instrs, notes, want = append(m.Instrs, words.Instr{Op: op, Words: operands}), append(notes, note), append(want, lines)
	}
	capability := func(name string, lines ...int) {
		add(Note{}, lines, grammar.OpCapability, grammar.Value("Capability", name))
	}
	capability("Float64", 3)
	capability("Int64", 1)
	capability("Kernel")
	capability("Linkage")
	add(Note{}, nil, grammar.OpMemoryModel, 0, grammar.Value("MemoryModel", "OpenCL"))
	add(Note{}, []int{3}, grammar.OpName, words.AppendString([]uint32{10}, "x")...)
	add(Note{}, []int{3}, grammar.OpTypeFloat, 1, 64)
	add(Note{}, []int{1}, grammar.OpTypeInt, 2, 64, 0)
	add(Note{}, []int{1}, grammar.OpTypePointer, 3, 5, 2)
	add(Note{Origin: ir.LineOrigin(1)}, []int{1}, grammar.OpVariable, 3, 4, 5)
	add(Note{}, []int{3}, grammar.OpUndef, 1, 5)
	add(Note{}, []int{2}, grammar.OpTypeVoid, 6)
	add(Note{}, []int{2}, grammar.OpTypeFunction, 7, 6)
	add(Note{Origin: ir.LineOrigin(2)}, []int{2}, grammar.OpFunction, 6, 8, 0, 7)
	add(Note{}, nil, grammar.OpLabel, 9)
	add(Note{From: []ir.Entity{fneg}}, []int{3}, grammar.OpFNegate, 1, 10, 5)
	add(Note{}, nil, grammar.OpReturn)
	add(Note{}, nil, grammar.OpFunctionEnd)

	run := &passes.Run{Module: source, Report: &passes.Report{}}
	layout := Build(run, m, notes)
	for i, in := range layout.SPIRV.Instructions {
		if !slices.Equal(in.Lines, want[i]) || in.Faults != nil {
			t.Errorf("%s is from the lines %v, want %v; its faults are %v", in.Text, in.Lines, want[i], in.Faults)
		}
	}
	var said []string
	for _, remark := range run.Report.Remarks {
		said = append(said, remark.Sentence.String())
	}
	if !slices.Equal(said, []string{
		"`Float64` is needed by `%1 = OpTypeFloat 64`; line 3 brought it in.",
		"`Int64` is needed by `%2 = OpTypeInt 64 0`; line 1 of the input brought it in.",
		"`Kernel` is needed by `OpMemoryModel Logical OpenCL`.",
		"`Linkage` is needed because the module has no entry point.",
	}) {
		t.Errorf("the remarks are %q", said)
	}
	if items := layout.SPIRV.Items(); items[2].Name != "%10 = OpFNegate %1 %5" || *items[2].Value != passes.RefOf(fneg) {
		t.Errorf("the third item is %+v", items[2])
	}
}
