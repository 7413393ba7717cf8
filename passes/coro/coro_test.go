package coro_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro"
	"github.com/passlens/passlens/passes/internal/passtest"
	"github.com/passlens/passlens/passes/internal/transform"
)

func TestCases(t *testing.T) { passtest.Golden(t, "testdata/cases", coro.Passes()) }

// forLLVM puts each call-graph pass in a manager, or all of them in one where their order among the functions matters.
func forLLVM(pipeline string) string {
	pipeline = strings.Replace(pipeline, "coro-split<callees-only>,coro-annotation-elide,coro-split", "cgscc(coro-split,coro-annotation-elide)", 1)
	return regexp.MustCompile(`,(coro-split(<.*>)?)`).ReplaceAllString(pipeline, ",cgscc($1)")
}

func lower(t *testing.T, source, pipeline string) (*ir.Module, *passes.Report) {
	t.Helper()
	m, report := passtest.Read(t, source), &passes.Report{}
	if err := passtest.Apply(t, m, pipeline, coro.Passes(), report); err != nil {
		t.Fatal(err)
	}
	for _, layout := range report.Layouts {
		checkPicture(t, m, layout)
	}
	return m, report
}

func TestTheCasesGiveLLVMsCode(t *testing.T) {
	for _, c := range passtest.Cases(t, "testdata/cases") {
		if c.Fails || strings.Contains(c.Pipeline, "no-remat") {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			ours, _ := lower(t, c.Source, c.Pipeline)
			passtest.Opt(t, ours.String(), "verify")
			theirs := passtest.Read(t, passtest.Opt(t, c.Source, forLLVM(c.Pipeline)))
			if diff := cmp.Diff(reachableCode(theirs), reachableCode(ours)); diff != "" {
				t.Errorf("-LLVM +ours:\n%s", diff)
			}
		})
	}
}

// reachableCode leaves out the blocks that nothing reaches, which are in no particular order.
func reachableCode(m *ir.Module) []string {
	for _, f := range m.Funcs() {
		if f.HasBody() {
			tree := f.Dominators()
			transform.DeleteDeadBlocks(slices.DeleteFunc(slices.Collect(f.Blocks()), tree.Reachable)...)
		}
	}
	return passtest.Structure(m)
}

// frameFacts lists what decides the bytes of a module's frames: their types, the parts' signatures, and which value is where.
func frameFacts(m *ir.Module) (facts []string) {
	spill := regexp.MustCompile(`^(\D.*)\.(spill|reload)\.addr\d*$`)
	for _, f := range m.Funcs() {
		if f.HasBody() {
			facts = append(facts, fmt.Sprint(f, f.Type(), f.CallConv, f.Attrs().Param(0)))
		}
		for in := range f.Instrs() {
			if in.Op != ir.GetElementPtr || !strings.HasSuffix(in.ElemType().Name, ".Frame") {
				continue
			}
			facts = append(facts, in.ElemType().String()+in.ElemType().Body())
			if name := spill.FindStringSubmatch(in.Name()); name != nil {
				facts = append(facts, fmt.Sprint(in.ElemType(), name[1], " is field ", in.Operand(2)))
			}
		}
	}
	slices.Sort(facts)
	return slices.Compact(facts)
}

// expectLLVMsFrames splits both ways, and returns the module that we lowered to the end, and LLVM's.
func expectLLVMsFrames(t *testing.T, source, split string) (ours, theirs string) {
	t.Helper()
	m, report := lower(t, source, "coro-early,"+split)
	theirs = passtest.Opt(t, source, forLLVM("coro-early,"+split))
	if diff := cmp.Diff(frameFacts(passtest.Read(t, theirs)), frameFacts(m)); diff != "" || len(report.Layouts) == 0 {
		t.Errorf("%d frames; -LLVM +ours:\n%s", len(report.Layouts), diff)
	}
	if err := passtest.Apply(t, m, "coro-cleanup", coro.Passes(), nil); err != nil {
		t.Fatal(err)
	}
	return m.String(), theirs
}

func expectSameRun(t *testing.T, ours, split string) {
	t.Helper()
	want := passtest.Tool(t, "lli", passtest.Opt(t, split, "coro-cleanup"), "-O0")
	if got := passtest.Tool(t, "lli", ours, "-O0"); got != want || want == "" {
		t.Errorf("the program prints\n%s\nand as LLVM lowers it\n%s", got, want)
	}
}

func TestClangsCoroutines(t *testing.T) {
	const optimised = "cgscc(inline,function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>))"
	for _, c := range []struct{ flags, before, split string }{
		{"-O0 -g", "verify", "coro-split"},
		{"-O2", "verify", "coro-split<reuse-storage>"},
		{"-O2 -g", optimised, "coro-split<reuse-storage>"},
		{"-O2 --target=i686-linux-gnu", "sroa", "coro-split"},
		{"-O2 --target=x86_64-pc-windows-msvc", optimised, "coro-split<reuse-storage>"},
	} {
		t.Run(c.flags, func(t *testing.T) {
			t.Parallel()
			args := strings.Fields(c.flags + " -std=c++20 -nostdinc -fno-discard-value-names -Xclang -disable-llvm-passes -S -emit-llvm -o- testdata/programs/tour.cpp")
			ours, theirs := expectLLVMsFrames(t, passtest.Opt(t, passtest.Tool(t, "clang++", "", args...), c.before), c.split)
			if !strings.Contains(c.flags, "--target") {
				expectSameRun(t, ours, theirs)
			}
		})
	}
}

// checkPicture holds for every layout: it covers each byte once, agrees with the frame's type, and explains all that it shows.
func checkPicture(t *testing.T, m *ir.Module, layout passes.Layout) {
	t.Helper()
	var offsets []uint64
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			if in.ElemType() != nil && in.ElemType().String() == layout.Type {
				offsets = m.DataLayout.Struct(in.ElemType()).Offsets
			}
		}
	}
	var end, padding uint64
	items := slices.Clone(layout.Outside)
	for _, field := range layout.Fields {
		if field.Offset != end || field.Role != passes.Padding && offsets != nil && !slices.Contains(offsets, field.Offset) {
			t.Errorf("%s: a field at %d follows %d, in a type with offsets %v", layout.Function, field.Offset, end, offsets)
		}
		if end, items = field.Offset+field.Size, append(items, field.Items...); field.Role == passes.Padding {
			padding += field.Size
		}
	}
	if end != layout.Size || padding != layout.Padding {
		t.Errorf("%s: the fields end at %d with %d of padding, not %d and %d", layout.Function, end, padding, layout.Size, layout.Padding)
	}
	keys := map[string]bool{}
	for _, item := range items {
		if keys[item.Key] || len(item.Why) == 0 || len(item.Lines) == 0 || item.Role == passes.Spill && len(item.Live) == 0 {
			t.Errorf("%s: %+v is there twice, or lacks its reason, line or suspend", layout.Function, item)
		}
		keys[item.Key] = true
	}
}

func TestSurvey(t *testing.T) {
	for _, c := range passtest.Cases(t, "testdata/cases/abis") {
		before := coro.Survey(passtest.Read(t, c.Source))
		m, _ := lower(t, c.Source, c.Pipeline)
		if after := coro.Survey(m); before != (coro.Findings{Coroutines: 1}) || after.Coroutines != 0 {
			t.Errorf("%s: found %+v, and after the split %+v", c.Name, before, after)
		}
	}
}
