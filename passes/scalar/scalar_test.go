package scalar_test

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/passtest"
	"github.com/passlens/passlens/passes/internal/randomir"
	"github.com/passlens/passlens/passes/scalar"
)

func TestGolden(t *testing.T) { passtest.Golden(t, "testdata", scalar.Passes()) }

func run(t *testing.T, source, pipeline string, report *passes.Report) string {
	t.Helper()
	m := passtest.Read(t, source)
	if err := passtest.Apply(t, m, pipeline, scalar.Passes(), report); err != nil {
		t.Fatal(err)
	}
	return m.String()
}

func TestEveryRemarkHasACase(t *testing.T) {
	report := &passes.Report{}
	for _, c := range passtest.Cases(t, "testdata") {
		run(t, c.Source, c.Pipeline, report)
	}
	for _, code := range passes.RemarkCodes() {
		name, _, _ := strings.Cut(code, ".")
		ours := slices.ContainsFunc(scalar.Passes(), func(pass *passes.Pass) bool { return pass.Name == name })
		if ours && !slices.ContainsFunc(report.Remarks, func(r passes.Remark) bool { return r.Code == code }) {
			t.Errorf("no case gives the remark %s", code)
		}
	}
}

func everyPass() string {
	var names []string
	for _, pass := range scalar.Passes() {
		names = append(names, pass.Name)
	}
	return strings.Join(names, ",")
}

func randomProgram(seed uint64) string { return randomir.Program(rand.New(rand.NewPCG(seed, 1))) }

func TestEveryPassTakesEveryCase(t *testing.T) {
	for _, c := range passtest.Cases(t, "testdata") {
		t.Run(c.Name, func(t *testing.T) {
			for _, pass := range scalar.Passes() {
				run(t, c.Source, pass.Name, &passes.Report{})
			}
			passtest.Opt(t, run(t, c.Source, c.Pipeline, nil), "verify")
		})
	}
}

func TestOutputIsRepeatable(t *testing.T) {
	for seed := range uint64(10) {
		first, second := &passes.Report{}, &passes.Report{}
		want := run(t, randomProgram(seed), everyPass(), first)
		if run(t, randomProgram(seed), everyPass(), second) != want || !cmp.Equal(first.Remarks, second.Remarks) {
			t.Errorf("seed %d: a second run differs", seed)
		}
		if run(t, randomProgram(seed), everyPass(), nil) != want {
			t.Errorf("seed %d: with recording off the output differs", seed)
		}
	}
}

func TestSameResultAsLLVM(t *testing.T) {
	for _, pass := range scalar.Passes() {
		if pass.Fidelity != passes.SameResult {
			continue
		}
		compare := func(name, source string) {
			t.Run(pass.Name+"/"+name, func(t *testing.T) {
				want := passtest.Structure(passtest.Read(t, passtest.Opt(t, source, pass.Name)))
				if diff := cmp.Diff(want, passtest.Structure(passtest.Read(t, run(t, source, pass.Name, nil)))); diff != "" {
					t.Errorf("(-LLVM +ours):\n%s", diff)
				}
			})
		}
		for _, c := range passtest.Cases(t, "testdata") {
			compare(c.Name, c.Source)
		}
		for seed := range uint64(8) {
			source := randomProgram(seed)
			if pass.Name != "mem2reg" {
				source = run(t, source, "mem2reg", nil)
			}
			compare(strconv.FormatUint(seed, 10), source)
		}
	}
}

// A browser gives the engine little stack, so no pass may recurse along the graph or along a chain of values.
func TestDeepFunctionsNeedLittleStack(t *testing.T) {
	const depth = 3000
	var source strings.Builder
	source.WriteString("define i32 @f(i32 %v0, ptr %p) {\nentry:\n%x = alloca i32\nstore i32 0, ptr %x\nbr label %in0\n")
	for i := range depth {
		fmt.Fprintf(&source, "in%[1]d:\n%%v%[2]d = mul i32 %%v%[1]d, %%v0\n%%c%[1]d = icmp sgt i32 %%v%[2]d, %[1]d\n"+
			"br i1 %%c%[1]d, label %%in%[2]d, label %%out%[2]d\nout%[2]d:\nstore i32 %[1]d, ptr %%p\nbr label %%out%[1]d\n", i, i+1)
	}
	fmt.Fprintf(&source, "in%[1]d:\nstore i32 1, ptr %%x\nbr label %%out%[1]d\nout0:\n%%r = load i32, ptr %%x\nret i32 %%r\n}\n", depth)
	defer debug.SetMaxStack(debug.SetMaxStack(128 << 10))
	if output := run(t, source.String(), everyPass(), nil); strings.Contains(output, "alloca") {
		t.Error("the variable is still in memory")
	}
}
