package explorer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// edit is a module pass written by a test, which is given the function @f.
type edit func(r *passes.Run, f *ir.Func)

// runEdits runs each edit as a pass, named p1, p2 and so on.
func runEdits(source string, edits ...edit) *explorer.Run {
	var own []*passes.Pass
	var pipeline string
	for i, edit := range edits {
		pass := &passes.Pass{Name: fmt.Sprint("p", i+1), Scope: passes.ModuleScope, OnModule: func(r *passes.Run) {
			r.Enter(r.Module.Lookup("f").Func())
			edit(r, r.Current())
		}}
		own, pipeline = append(own, pass), pipeline+pass.Name+","
	}
	return explorer.NewEngine(own...).Run(explorer.RunRequest{Pipeline: pipeline}, []byte(source))
}

func mustRunEdits(t *testing.T, source string, edits ...edit) *explorer.Run {
	t.Helper()
	run := runEdits(source, edits...)
	if run.Trace.Error != nil {
		t.Fatal(run.Trace.Error.Report("source"))
	}
	return run
}

// at is the instruction that was read from a line, or the first that comes of it.
func at(f *ir.Func, line int) *ir.Instr {
	for in := range f.Instrs() {
		if ir.PosOf(in).Line == line {
			return in
		}
	}
	panic(fmt.Sprint("no instruction on line ", line))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expectLines(t *testing.T, got []string, want string) {
	t.Helper()
	var wanted []string
	for line := range strings.Lines(strings.TrimSpace(want)) {
		wanted = append(wanted, strings.TrimSpace(line))
	}
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// forEachExample runs a subtest on every example, with the pipeline that the menu gives it.
func forEachExample(t *testing.T, test func(t *testing.T, source []byte, run *explorer.Run)) {
	for _, example := range explorer.Examples() {
		t.Run(example.Name, func(t *testing.T) {
			source := []byte(must(explorer.ExampleSource(example.ExampleRef)))
			run := explorer.NewEngine().Run(explorer.RunRequest{Pipeline: example.Pipeline, Target: example.Target}, source)
			if run.Trace.Error != nil {
				t.Fatal(run.Trace.Error.Report(example.Name))
			}
			test(t, source, run)
		})
	}
}
