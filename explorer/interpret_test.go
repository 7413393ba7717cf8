package explorer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/passes"
)

const quotient = `define i32 @f(i32 %a, i32 %b) {
  %unused = sdiv i32 1, %a
  %r = add nsw i32 %a, %b
  ret i32 %r
}`

func TestVerdicts(t *testing.T) {
	run := mustRunEdits(t, quotient,
		func(_ *passes.Run, f *ir.Func) { at(f, 2).Erase() },
		func(_ *passes.Run, f *ir.Func) { at(f, 3).SetFlags(0) },
		func(_ *passes.Run, f *ir.Func) { at(f, 3).SetOperand(1, f.Params()[0]) })
	var got []string
	for _, c := range []struct {
		from, to int
		args     string
	}{{0, 1, "1 2"}, {0, 1, "0 2"}, {1, 2, "1 2147483647"}, {2, 3, "1 2"}, {3, 3, "1 2"}, {0, 1, "1"}} {
		call := explorer.Invocation{Function: "@f", Args: strings.Fields(c.args)}
		r := must(run.Interpret(explorer.InterpretQuery{From: c.from, To: c.to, Invocation: call}))
		got = append(got, fmt.Sprintf("%s: %s %s in %d, then %s in %d; %v",
			r.Verdict, r.Before.Ending, r.Before.Result, r.Before.Instructions, r.After.Result, r.After.Instructions, r.Before.Problem))
	}
	expectLines(t, got, `
		same: returned 3 in 3, then 3 in 2; <nil>
		undefined: undefined  in 1, then 2 in 2; 2:3: error: undefined behaviour: division by zero
		undefined: returned poison in 2, then -2147483648 in 2; <nil>
		different: returned 3 in 2, then 2 in 2; <nil>
		same: returned 2 in 2, then 2 in 2; <nil>
		unknown: not-started  in 0, then  in 0; 1:1: error: @f takes 2 arguments, not 1`)
}

func TestRunnablesPutEntriesFirst(t *testing.T) {
	run := runPipeline(t, explorer.RunRequest{Pipeline: "verify"}, quotient+`
declare void @elsewhere()
define amdgpu_kernel void @k(ptr %0) { ret void }
define i32 @main(i32 %argc, ptr %argv) { ret i32 0 }`)
	var got []string
	for _, runnable := range must(run.Runnables(explorer.RunnablesQuery{})) {
		got = append(got, fmt.Sprint(runnable))
	}
	expectLines(t, got, `
		{@k k true [{%0 ptr i32[0..64]}]}
		{@main main false []}
		{@f f false [{%a i32 8} {%b i32 8}]}`)
}

func TestExamplesBehaveTheSameAfterEveryReadyPipeline(t *testing.T) {
	engine, compared := explorer.NewEngine(), 0
	for _, example := range explorer.Examples() {
		source := []byte(must(explorer.ExampleSource(example.ExampleRef)))
		before := engine.Execute(explorer.ExecuteRequest{RunRequest: explorer.RunRequest{Pipeline: "verify"}}, source).Execution
		if before.Ending != interp.Returned {
			continue
		}
		compared++
		for _, ready := range engine.Describe().Pipelines {
			after := engine.Execute(explorer.ExecuteRequest{RunRequest: explorer.RunRequest{Pipeline: ready.Pipeline, IgnoreOptnone: true}}, source)
			if after.Error != nil || after.Execution.Result != before.Result || !slices.Equal(after.Execution.Output, before.Output) {
				t.Errorf("%s after %s: %+v, %+v", example.Name, ready.Title, after.Error, after.Execution)
			}
		}
	}
	if compared == 0 {
		t.Error("no example can be run")
	}
}

func TestCoroutinesRunAtEveryStep(t *testing.T) {
	const pipeline = "coro-early,sroa,cgscc(inline,sroa,instcombine,simplifycfg,coro-elide,coro-split),coro-cleanup,dce"
	source := must(explorer.ExampleSource(explorer.ExampleRef{Name: "generator", Revision: 1}))
	run := runPipeline(t, explorer.RunRequest{Pipeline: pipeline}, source)
	last := len(run.Trace.Modules[0].Steps) - 1
	for step := 1; step <= last; step++ {
		// Asking twice shows that the lowering does not get into the module that the step keeps.
		for range 2 {
			r := must(run.Interpret(explorer.InterpretQuery{From: step - 1, To: step}))
			if r.Verdict != explorer.SameBehaviour || len(r.After.Output) == 0 || (r.After.LoweredBy != "") != (step < last-1) {
				t.Errorf("at step %d: %+v", step, r)
			}
			if strings.Contains(r.Before.LoweredBy, "coro-early") != (step == 1) {
				t.Errorf("step %d is lowered by %s", step-1, r.Before.LoweredBy)
			}
		}
	}
}

func TestOptnoneIsCountedAndCanBeIgnored(t *testing.T) {
	source := must(explorer.ExampleSource(explorer.ExampleRef{Name: "optnone", Revision: 1}))
	var got []string
	for _, ignore := range []bool{false, true} {
		trace := runPipeline(t, explorer.RunRequest{Pipeline: "mem2reg,inline", IgnoreOptnone: ignore}, source).Trace
		for _, step := range trace.Modules[0].Steps[1:] {
			got = append(got, fmt.Sprintf("%s: %d stopped, changes %t, %d notices", step.Pass, step.Optnone, step.Changes != nil, len(trace.Notices)))
		}
	}
	expectLines(t, got, `
		mem2reg: 2 stopped, changes false, 1 notices
		inline: 2 stopped, changes false, 1 notices
		mem2reg: 0 stopped, changes true, 0 notices
		inline: 0 stopped, changes true, 0 notices`)
}

func TestPassesCanBeSwitchedOff(t *testing.T) {
	trace := runPipeline(t, explorer.RunRequest{Pipeline: "dce,inline<threshold=3>,dce", Off: []int{0, 7}}, quotient).Trace
	steps := trace.Modules[0].Steps
	expectLines(t, []string{trace.Pipeline, fmt.Sprint(trace.Stages), fmt.Sprint(steps[1].Stage, steps[2].Stage)}, `
		function(dce),cgscc(inline<threshold=3>),function(dce)
		[{dce dce 0 true} {inline inline<threshold=3> 0 false} {dce dce 0 false}]
		1 2`)
}

func TestElisionPipelineOnClangsOutput(t *testing.T) {
	pipelines := explorer.NewEngine().Describe().Pipelines
	ready := pipelines[slices.IndexFunc(pipelines, func(p explorer.ReadyPipeline) bool { return strings.Contains(p.Pipeline, "coro-elide") })]
	for name, want := range map[string]string{"big_frame": "true is now on the stack", "escaping_handle": "false passes the handle to `keep`"} {
		source := tooltest.Run(t, "clang", "", "-std=c++20", "-O2", "-g", "-fno-discard-value-names",
			"-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o", "-", programs+name+".cpp")
		run := runPipeline(t, explorer.RunRequest{Pipeline: ready.Pipeline}, source)
		elisions := must(run.Elisions(explorer.ElisionsQuery{}))
		elided, reason, _ := strings.Cut(want, " ")
		if len(elisions) != 1 || fmt.Sprint(elisions[0].Elided) != elided || !strings.Contains(elisions[0].Why.Sentence.String(), reason) {
			t.Errorf("%s: got %+v", name, elisions)
		}
	}
}
