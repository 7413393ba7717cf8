package explorer_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

func TestAFailingPassKeepsTheStepsBeforeIt(t *testing.T) {
	for want, failing := range map[string]edit{
		"1:1: error: internal error in p2 on @f: broken invariant": func(*passes.Run, *ir.Func) { panic("broken invariant") },
		"4:3: error: internal error in p2 on @f: its output is not valid": func(_ *passes.Run, f *ir.Func) {
			at(f, 3).InsertBefore(at(f, 5))
		},
		"5:3: error: unsupported store": func(r *passes.Run, f *ir.Func) { r.Unsupported(at(f, 5), "store") },
	} {
		run := runEdits(toFollow, func(_ *passes.Run, f *ir.Func) { at(f, 3).SetName("renamed") }, failing, split)
		failure, steps := run.Trace.Error, run.Trace.Modules[0].Steps
		if failure == nil || !strings.HasPrefix(failure.Error.Error(), want) || failure.Pass != "p2" || len(steps) != 2 {
			t.Fatalf("got %+v after %d steps, want %s", failure, len(steps), want)
		}
		if counts := diffOf(run, "@f").Counts; counts != (explorer.Counts{Changed: 2}) {
			t.Errorf("the step before has %+v", counts)
		}
	}
}

func TestABadPipelineStillShowsTheInput(t *testing.T) {
	trace := explorer.NewEngine().Run(explorer.RunRequest{Pipeline: "dce,mem2rg"}, []byte(toFollow)).Trace
	if trace.Error.In != "pipeline" || trace.Error.Column != 5 || trace.Pipeline != "dce,mem2rg" || len(trace.Modules[0].Steps) != 1 {
		t.Errorf("got %+v with %+v", trace, trace.Error)
	}
}

func TestInputPastTheLimitIsRefusedByName(t *testing.T) {
	source := bytes.Repeat([]byte(" "), limits.InputBytes+1)
	if failure := explorer.NewEngine().Run(explorer.RunRequest{}, source[1:]).Trace.Error; failure != nil {
		t.Errorf("at the limit: %+v", failure)
	}
	if failure := explorer.NewEngine().Run(explorer.RunRequest{}, source).Trace.Error; failure == nil || !strings.Contains(failure.Message, "16 MiB") {
		t.Errorf("past the limit: %+v", failure)
	}
}

func TestUnitsComeAndGoInTheOrderOfTheText(t *testing.T) {
	run := mustRunEdits(t, toFollow+"\ndefine void @_Z4gonev() { ret void }\ndefine void @last() { ret void }",
		func(r *passes.Run, f *ir.Func) {
			copyOf(f, "_Z1fv.resume")
			r.Module.MoveFuncsAfter(1, f)
		},
		func(r *passes.Run, _ *ir.Func) { r.Module.EraseGlobals(r.Module.Lookup("_Z4gonev")) })
	want := []explorer.Unit{
		{Name: "@f", Label: "f", Last: 2, Line: 1},
		{Name: "@_Z1fv.resume", Label: "f() (.resume)", First: 1, Last: 2, Line: 1},
		{Name: "@_Z4gonev", Label: "gone()", Last: 1, Line: 8},
		{Name: "@last", Label: "last", Last: 2, Line: 9},
	}
	module := run.Trace.Modules[0]
	if diff := cmp.Diff(want, module.Units); diff != "" {
		t.Error(diff)
	}
	if added, removed := module.Steps[1].Changes, module.Steps[2].Changes; added[0].Status != explorer.Added || removed[0].Status != explorer.Removed {
		t.Errorf("the changes are %v and %v", added, removed)
	}
}

func TestOptnoneIsNeverSkippedInSilence(t *testing.T) {
	const skipped = "define void @f() noinline optnone {\n %x = alloca i8\n ret void\n}\n"
	for source, code := range map[string]string{skipped: "all-optnone", skipped + "define void @g() { ret void }": "optnone"} {
		run := explorer.NewEngine().Run(explorer.RunRequest{Pipeline: "mem2reg"}, []byte(source))
		step, remarks := run.Trace.Modules[0].Steps[1], must(run.Remarks(explorer.RemarksQuery{Step: 1, Function: "@f"}))
		if notices := run.Trace.Notices; len(notices) != 1 || notices[0].Code != code || notices[0].Line != 1 {
			t.Errorf("got the notices %+v, want %s", notices, code)
		}
		if step.Changes != nil || len(step.Caveats) != 1 || len(remarks) != 1 || remarks[0].Code != "optnone" {
			t.Errorf("got the step %+v with %+v", step, remarks)
		}
	}
}

func TestAProgramsOwnPassTakesThePlaceOfOurs(t *testing.T) {
	var seen []passes.Options
	engine := explorer.NewEngine(&passes.Pass{
		Name: "dce", Scope: passes.FunctionScope, Options: []passes.Option{{Name: "rounds", Number: true}, {Name: "gently"}},
		OnFunc: func(r *passes.Run, _ *ir.Func) { seen = append(seen, r.Options) },
	})
	var progress [][2]int
	engine.Progress = func(done, total int) { progress = append(progress, [2]int{done, total}) }
	steps := engine.Run(explorer.RunRequest{Pipeline: "dce<rounds=3;gently>,dce"}, []byte(toFollow)).Trace.Modules[0].Steps
	if !cmp.Equal(seen, []passes.Options{{"rounds": 3, "gently": 0}, {}}) || steps[2].Occurrence != 1 || steps[1].Title != "dce<rounds=3;gently>" {
		t.Errorf("the pass saw %v, in the steps %+v", seen, steps)
	}
	if !cmp.Equal(progress, [][2]int{{1, 3}, {2, 3}, {3, 3}}) {
		t.Errorf("the progress was %v", progress)
	}
	if explorer.NewEngine().Run(explorer.RunRequest{Pipeline: "dce<gently>"}, nil).Trace.Error == nil {
		t.Error("another engine has the pass too")
	}
}

func TestReadyPipelinesAreSpelledOut(t *testing.T) {
	engine := explorer.NewEngine()
	for _, ready := range engine.Describe().Pipelines {
		if trace := engine.Run(explorer.RunRequest{Pipeline: ready.Pipeline}, []byte(toFollow)).Trace; trace.Error != nil || trace.Pipeline != ready.Pipeline {
			t.Errorf("%s runs as %s: %+v", ready.Pipeline, trace.Pipeline, trace.Error)
		}
	}
}

// observed runs the IR passes of a pipeline with a pass after each of its own, which is shown the module.
func observed(run *explorer.Run, observe func(*ir.Module)) (*explorer.Engine, string) {
	var pipeline string
	for _, step := range run.Trace.Modules[0].Steps[1:] {
		if step.Level == explorer.IR {
			pipeline += step.Title + ",observe,"
		}
	}
	observer := &passes.Pass{Name: "observe", Scope: passes.ModuleScope, OnModule: func(r *passes.Run) { observe(r.Module) }}
	return explorer.NewEngine(observer), "observe," + pipeline
}

func TestRecordingChangesNoOutput(t *testing.T) {
	forEachExample(t, func(t *testing.T, source []byte, run *explorer.Run) {
		var texts []string
		engine, pipeline := observed(run, func(m *ir.Module) { texts = append(texts, m.String()) })
		engine.Run(explorer.RunRequest{Pipeline: pipeline}, source)
		recorded := texts
		texts = nil
		engine.Opt(explorer.OptRequest{Pipeline: pipeline}, source, io.Discard)
		if diff := cmp.Diff(recorded, texts); diff != "" || len(texts) != strings.Count(pipeline, "observe,") {
			t.Errorf("%d texts (-recorded +not):\n%s", len(texts), diff)
		}
	})
}

func TestASharedSnapshotEqualsAReprint(t *testing.T) {
	forEachExample(t, func(t *testing.T, source []byte, run *explorer.Run) {
		var lister *ir.Lister
		step := 0
		engine, pipeline := observed(run, func(m *ir.Module) {
			if lister == nil {
				lister = ir.NewLister(m)
			}
			for _, f := range m.Funcs() {
				if kept := lister.Func(f); kept != lister.Reprint(f) {
					t.Errorf("step %d changed %s and did not raise its version:\n%s", step, f, cmp.Diff(kept.Text, lister.Reprint(f).Text))
				}
			}
			step++
		})
		if failure := engine.Run(explorer.RunRequest{Pipeline: pipeline}, source).Trace.Error; failure != nil {
			t.Error(failure.Message)
		}
	})
}

func TestCompareLayouts(t *testing.T) {
	field := func(offset, size uint64, keys ...string) (f passes.Field) {
		for _, key := range keys {
			f.Offset, f.Items = offset, append(f.Items, passes.Item{Key: key, Name: key, Size: size})
		}
		return f
	}
	before := &passes.Layout{Size: 120, Fields: []passes.Field{field(0, 8, "resume"), field(8, 100, "scratch"), field(108, 4), field(112, 8, "a", "b")}}
	after := &passes.Layout{Size: 20, Fields: []passes.Field{field(0, 8, "resume"), field(8, 8, "a"), field(16, 4, "c")}}
	want := explorer.LayoutChange{SizeBefore: 120, SizeAfter: 20, Items: []explorer.ItemChange{
		{Key: "scratch", Name: "scratch", Status: explorer.Removed, Before: &explorer.Extent{Offset: 8, Size: 100}},
		{Key: "b", Name: "b", Status: explorer.Removed, Before: &explorer.Extent{Offset: 112, Size: 8}},
		{Key: "a", Name: "a", Status: explorer.Changed, Before: &explorer.Extent{Offset: 112, Size: 8}, After: &explorer.Extent{Offset: 8, Size: 8}},
		{Key: "c", Name: "c", Status: explorer.Added, After: &explorer.Extent{Offset: 16, Size: 4}},
	}}
	if diff := cmp.Diff(want, explorer.CompareLayouts(before, after)); diff != "" {
		t.Error(diff)
	}
}

func TestBadMessagesAreRefusedAndTheEngineGoesOn(t *testing.T) {
	engine := explorer.NewEngine()
	for _, exchange := range [][2]string{
		{``, `{"error":"the message does not begin with a call`},
		{`{"method":"compile"}`, `{"error":"there is no method`},
		{`{"method":"diff"}`, `{"error":"diff needs a run first"}`},
		{`{"method":"run","params":[]}`, `{"error":"the params of run`},
		{`{"method":"run"}` + "\n" + toFollow, `{"result":{"version":1,`},
		{`{"method":"diff","params":{"unit":"@f","to":99}}`, `{"error":"the run has no step 99"}`},
		{`{"method":"diff","params":{"unit":"@g"}}`, `{"error":"the module has no unit`},
		{`{"method":"remarks","params":{"module":-1}}`, `{"error":"the run has no module -1"}`},
		{`{"method":"layout","params":{"function":"@f"}}`, `{"error":"step 0 made no layout`},
		{`{"method":"example","params":{"name":"sum-loop"}}`, `{"error":"there is no example`},
		{`{"method":"remarks"}`, `{"result":[]}`},
		{`{"method":"follow","params":{"value":{"function":"@f","id":999}}}`, `{"result":null}`},
		{`{"method":"follow","params":{"selector":{"line":3}}}`, `{"result":{"selector":{"function":"@f","name":"%a"}`},
	} {
		if reply := engine.Handle([]byte(exchange[0])); !bytes.HasPrefix(reply, []byte(exchange[1])) {
			t.Errorf("%s\ngets %s\nwant %s", exchange[0], reply, exchange[1])
		}
	}
}
