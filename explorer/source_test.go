package explorer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// allLayouts has every layout of a run, module by module.
func allLayouts(run *explorer.Run) (layouts []*passes.Layout) {
	for module, m := range run.Trace.Modules {
		for step, s := range m.Steps {
			for _, picture := range s.Pictures {
				layouts = append(layouts, must(run.Layout(explorer.LayoutQuery{Module: module, Step: step, Function: picture.Function})))
			}
		}
	}
	return layouts
}

func framesOf(run *explorer.Run) (frames []string) {
	for _, layout := range allLayouts(run) {
		frames = append(frames, fmt.Sprintf("%s %d: %s", layout.Function, layout.Size, layout.Notes[0].Sentence))
	}
	return frames
}

func verdictsOf(run *explorer.Run, function string) (verdicts []string) {
	for _, e := range must(run.Elisions(explorer.ElisionsQuery{Function: function})) {
		verdicts = append(verdicts, fmt.Sprintf("%s %v (%s) %s", run.Trace.Modules[e.Module].Subject, e.Lines, e.Clang, e.Why.Sentence))
	}
	return verdicts
}

func followIn(run *explorer.Run, module int, selector explorer.Selector) *explorer.Story {
	return must(run.Follow(explorer.FollowQuery{Module: module, Selector: &selector}))
}

func keysOf(story *explorer.Story) (keys []string) {
	for _, item := range story.Items {
		keys = append(keys, item.Key)
	}
	return keys
}

func TestAProgramsFrameIsClangs(t *testing.T) {
	printed := printedByClang(t, *cxx(""), programs+"escaping_handle.cpp")
	runWith := func(pipeline string, printed []byte) *explorer.Run {
		return explorer.NewEngine().Run(explorer.RunRequest{Source: cxx(""), Pipeline: pipeline}, printed)
	}
	run := runWith("", printed)
	expectLines(t, framesOf(run), "@_Z7handleri3Req 5440: Clang's own remark agrees: 5,440 bytes, align 64.")
	expectLines(t, verdictsOf(run, "@_Z7handleri3Req"),
		"@_Z6callerv [20] (agrees) The frame of `handler` stays on the heap: `caller` passes the handle to `keep` on line 20, and does not itself destroy it.")
	expectLines(t, []string{allLayouts(run)[0].Advice[0].Remark.Sentence.String()},
		"`scratch` is last used on line 11, before `S1`, but its address escapes to `fill` and its scope runs on; if `fill` does not keep the pointer, "+
			"ending the scope there, as a pair of braces would, saves 4,096 bytes. The same must hold for `sum`.")

	t.Run("lines and names select", func(t *testing.T) {
		for _, selector := range []explorer.Selector{{Line: 9}, {Name: "scratch"}} {
			story := followIn(run, 0, selector)
			expectLines(t, []string{fmt.Sprint(story.Title, story.Lines, keysOf(story), story.Home)}, "scratch[9] [scratch] <nil>")
			if home := followIn(run, 1, selector).Home; home == nil || *home != 0 {
				t.Errorf("%+v does not lead from the caller to the coroutine", selector)
			}
		}
		if home := followIn(run, 0, explorer.Selector{Line: 20}).Home; home == nil || *home != 1 {
			t.Error("the caller's line does not lead to its module")
		}
		item := followIn(run, 0, explorer.Selector{Function: "@_Z7handleri3Req", Step: &explorer.StepName{Pass: "coro-split"}, Item: "b"})
		expectLines(t, []string{fmt.Sprint(item.Lines), item.Events[0].Sentence.String()}, "[14]\nClang made `%b` for line 14.")
		if story := followIn(run, 0, explorer.Selector{Line: 7}); story != nil {
			t.Errorf("a line of declarations selects %s", story.Title)
		}
	})

	t.Run("every line of the coroutine is a source line", func(t *testing.T) {
		for _, row := range must(run.Diff(explorer.DiffQuery{Unit: "@_Z7handleri3Req.resume", From: 1, To: 1})).Rows {
			story := must(run.Follow(explorer.FollowQuery{Value: &passes.Ref{Function: "@_Z7handleri3Req.resume", ID: row.After.ID}, Step: 1}))
			if story != nil && (len(story.Lines) == 0 || slices.Max(story.Lines) > 19) {
				t.Fatalf("%s is from %v", row.After.Text, story.Lines)
			}
		}
	})

	t.Run("another pipeline makes no claim", func(t *testing.T) {
		const other = ": This pipeline is not clang's. Clang's own frame has 5,440 bytes, align 64."
		expectLines(t, framesOf(runWith(run.Trace.Pipeline+",coro-cleanup", printed)), framesOf(run)[0])
		expectLines(t, framesOf(runWith("coro-split", printed)), "@_Z7handleri3Req 5952"+other)
		whole := runWith("coro-early,cgscc(coro-split),coro-cleanup", printed)
		if expectLines(t, framesOf(whole), "@_Z7handleri3Req 5952"+other); whole.Trace.Start != explorer.Unoptimised {
			t.Errorf("a pipeline with coro-early starts at %s", whole.Trace.Start)
		}
	})

	t.Run("a difference is told", func(t *testing.T) {
		differing := runWith("", []byte(strings.NewReplacer("frame_size=5440", "frame_size=5504", "' not elided in", "' elided in").Replace(string(printed))))
		expectLines(t, framesOf(differing), "@_Z7handleri3Req 5440: Clang's own frame differs from this one: it has 5,504 bytes, align 64.")
		var notices []string
		for _, notice := range differing.Trace.Notices {
			notices = append(notices, fmt.Sprint(notice.Line, " ", notice.Message))
		}
		expectLines(t, notices, `
			20 passlens and clang differ on the elisions in caller(). Please report this.
			8 passlens and clang differ on the frame of handler(int, Req). Please report this.`)
	})
}

func TestEachCoroutineOfAProgramHasAModule(t *testing.T) {
	const path = "testdata/source/tasks.cpp"
	for level, want := range map[string]string{
		"O0": "@_Z4leafi 48, @_Z3sumi 40",
		"O2": "@_Z4leafi 48, @_Z3sumi 40, @_Z3sumi caller, @main caller",
	} {
		run := runProgram(t, explorer.RunRequest{Source: cxx(level)}, path)
		var modules []string
		for _, m := range run.Trace.Modules {
			if m.Caller {
				modules = append(modules, m.Subject+" caller")
			} else {
				modules = append(modules, fmt.Sprint(m.Subject, " ", m.Steps[1].Pictures[0].Size))
			}
		}
		expectLines(t, []string{strings.Join(modules, ", ")}, want)
		for _, frame := range framesOf(run) {
			if !strings.Contains(frame, "agrees") {
				t.Errorf("%s: %s", level, frame)
			}
		}
		if notices := run.Trace.Notices; notices != nil {
			t.Errorf("%s: %v", level, notices)
		}
		// The other coroutines are lowered for the run.
		interpreted := must(run.Interpret(explorer.InterpretQuery{From: 0, To: 1}))
		expectLines(t, []string{fmt.Sprint(interpreted.Verdict, " ", interpreted.After.Result)}, "same 7")
	}
}

func TestCodeFromAHeaderHasTheLineOfItsCall(t *testing.T) {
	source := &explorer.Source{Language: "opencl", Flags: "--target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -cl-std=CL2.0"}
	run := runProgram(t, explorer.RunRequest{Source: source}, "testdata/source/kernel.cl")
	var found []string
	for _, row := range must(run.Diff(explorer.DiffQuery{Unit: "@k", HideDebug: true})).Rows {
		if words := strings.Fields(row.After.Text); len(words) > 2 && slices.Contains([]string{"mul", "xor"}, words[2]) {
			story := must(run.Follow(explorer.FollowQuery{Value: &passes.Ref{Function: "@k", ID: row.After.ID}}))
			found = append(found, fmt.Sprint(words[2], story.Lines))
		}
	}
	expectLines(t, found, "mul[7]\nxor[3 8]")
	if story := followIn(run, 0, explorer.Selector{Line: 3}); len(story.Steps[len(story.Steps)-1]) == 0 {
		t.Error("the line of an inlined function selects no assembly")
	}
}

func TestALaneHasItsSourceNameAndLine(t *testing.T) {
	source := &explorer.Source{Language: "opencl", Flags: "--target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -cl-std=CL2.0"}
	run := runProgram(t, explorer.RunRequest{Source: source}, "../e2e/browser/testdata/coefficients.cl")
	layouts := allLayouts(run)
	values := layouts[slices.IndexFunc(layouts, func(l *passes.Layout) bool { return l.Spills != nil })].Spills.Values
	if len(values) < 10 {
		t.Fatalf("%d values are spilled", len(values))
	}
	for _, value := range values {
		var n int
		if _, err := fmt.Sscanf(value.Name, "coef%d", &n); err != nil {
			continue // The kernel's own arguments may be spilled too.
		}
		if !slices.Equal(value.Lines, []int{n + 2}) || !slices.Contains(keysOf(followIn(run, 0, explorer.Selector{Line: n + 2})), value.Key) {
			t.Errorf("%s, from %v, and line %d do not select each other", value.Name, value.Lines, n+2)
		}
		if why := value.Why[0].Sentence.String(); strings.Contains(why, "input line") || strings.Contains(why, "line 1)") {
			t.Errorf("%s: %s", value.Name, why)
		}
	}
}

func TestErrorsInClangsIRPointAtTheSource(t *testing.T) {
	source := &explorer.Source{Language: "c", Flags: "--target=nvptx64"}
	printed := printedByClang(t, *source, writeProgram(t, "k.c", "void k(__int128 *p, void **q) {\n  *p = 1;\n  *q = __builtin_return_address(0);\n}\n"))
	failure := explorer.NewEngine().Run(explorer.RunRequest{Source: source}, printed).Trace.Error
	expectLines(t, []string{failure.Report("k.c")[:49]}, "k.c:3:8: error: unsupported intrinsic llvm.return")
	// What the reader refuses has no origin yet.
	damaged := strings.Replace(string(printed), "store i128 1", "stash i128 1", 1)
	failure = explorer.NewEngine().Run(explorer.RunRequest{Source: source}, []byte(damaged)).Trace.Error
	if failure == nil || failure.Line != 2 || failure.Column != 6 || !strings.Contains(failure.Hint, "stash i128 1") {
		t.Errorf("the failure is %+v", failure)
	}
}

func TestAwaitedCallsAreElidedAsClangElidesThem(t *testing.T) {
	run := runProgram(t, explorer.RunRequest{Source: cxx("")}, "testdata/source/awaited.cpp")
	if notices := run.Trace.Notices; notices != nil {
		t.Error(notices)
	}
	expectLines(t, verdictsOf(run, `@"_Z7gr\C3\B6\C3\9Fei"`),
		"@_Z5twicev [22] (agrees) The frame of `größe`, 24 bytes, becomes part of that of `twice`: the call on line 22 is marked `coro_elide_safe`.\n"+
			"@_Z5twicev [23] (agrees) The frame of `größe` stays on the heap: the call on line 23 is marked `coro_elide_safe`, "+
			"but is estimated to run in 44% of the runs of `twice`, and LLVM asks for 55%.")
}
