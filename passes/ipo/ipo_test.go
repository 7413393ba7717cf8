package ipo_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/passtest"
	"github.com/passlens/passlens/passes/ipo"
)

func TestGolden(t *testing.T) { passtest.Golden(t, "testdata", ipo.Passes()) }

func run(t *testing.T, source, pipeline string, report *passes.Report) *ir.Module {
	t.Helper()
	m := passtest.Read(t, source)
	if err := passtest.Apply(t, m, pipeline, ipo.Passes(), report); err != nil {
		t.Fatal(err)
	}
	return m
}

func globalNames(m *ir.Module) (names []string) {
	for _, g := range m.Globals() {
		names = append(names, g.String()+" "+g.ValueType.String())
	}
	return names
}

func TestLLVMAcceptsEveryOutputAndDeletesTheSameGlobals(t *testing.T) {
	for _, c := range passtest.Cases(t, "testdata") {
		t.Run(c.Name, func(t *testing.T) {
			m := run(t, c.Source, c.Pipeline, nil)
			if again := passtest.Opt(t, m.String(), "verify"); strings.Contains(m.String(), "!dbg") != strings.Contains(again, "!dbg") {
				t.Error("LLVM drops the debug info as broken")
			}
			if c.Pipeline != "globaldce" {
				return
			}
			if diff := cmp.Diff(globalNames(passtest.Read(t, passtest.Opt(t, c.Source, c.Pipeline))), globalNames(m)); diff != "" {
				t.Errorf("(-LLVM +passlens):\n%s", diff)
			}
		})
	}
}

func TestGrowthIsBounded(t *testing.T) {
	source := "declare void @leaf()\ndefine void @f0() alwaysinline {\n  call void @leaf()\n  ret void\n}\n"
	for i := 1; i <= 40; i++ {
		source += fmt.Sprintf("define void @f%d() alwaysinline {\n  call void @f%d()\n  call void @f%[2]d()\n  ret void\n}\n", i, i-1)
	}
	report := &passes.Report{}
	m := run(t, source, "always-inline", report)
	if size := len(m.String()); size > 4<<20 {
		t.Errorf("the module has grown to %d bytes", size)
	}
	if !slices.ContainsFunc(report.Remarks, func(r passes.Remark) bool { return r.Code == "inline.budget" }) {
		t.Error("no remark says that inlining stopped")
	}
}

func TestLongChainOfCalls(t *testing.T) {
	const depth = 5000
	var source strings.Builder
	source.WriteString("define i32 @main() {\n  %r = call i32 @f0(i32 7)\n  ret i32 %r\n}\n")
	for i := range depth {
		fmt.Fprintf(&source, "define internal i32 @f%d(i32 %%x) {\n  %%r = call i32 @f%d(i32 %%x)\n  ret i32 %%r\n}\n", i, i+1)
	}
	fmt.Fprintf(&source, "define internal i32 @f%d(i32 %%x) {\n  ret i32 %%x\n}\n", depth)
	if m := run(t, source.String(), "inline", nil); len(m.Funcs()) != 1 || !strings.Contains(m.String(), "ret i32 7") {
		t.Errorf("%d functions are left:\n%.500s", len(m.Funcs()), m)
	}
}
