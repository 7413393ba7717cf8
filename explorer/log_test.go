package explorer_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/passes"
)

// sampleLog has what real logs have between their dumps, and numbers that shift for no reason.
const sampleLog = `a.c:3:1: warning: unused variable 'z'
    3 | int z;
      |     ^
; *** IR Dump Before SROAPass on f ***
; Function Attrs: nounwind
define i32 @f(i32 %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !5
  %3 = icmp eq i32 %0, 0, !dbg !9
  br i1 %3, label %4, label %done

4:                                                ; preds = %1
  %5 = add i32 %0, 1, !dbg !10
  br label %done

done:                                             ; preds = %4, %1
  %r = phi i32 [ 0, %1 ], [ %5, %4 ]
  ret i32 %r
}
; *** IR Dump After SROAPass on f ***
; Function Attrs: nounwind
define i32 @f(i32 %0) #0 {
  %2 = icmp eq i32 %0, 0, !dbg !5
  br i1 %2, label %3, label %done

3:                                                ; preds = %1
  %4 = add i32 %0, 1, !dbg !6
  br label %done

done:                                             ; preds = %3, %1
  %r = phi i32 [ 0, %1 ], [ %4, %3 ]
  ret i32 %r
}
remark: something else
*** IR Dump After EarlyCSEPass on f omitted because no change ***
*** IR Pass PassManager<Function> on f ignored ***
; *** IR Dump After GVNPass on f ***
; Function Attrs: nounwind
define i32 @f(i32 %0) #0 {
  %2 = icmp eq i32 %0, 0, !dbg !15
  br i1 %2, label %3, label %done

3:                                                ; preds = %1
  %4 = add i32 %0, 1, !dbg !16
  br label %done

done:                                             ; preds = %3, %1
  %r = phi i32 [ 0, %1 ], [ %4, %3 ]
  ret i32 %r
}
; *** IR Dump After PostOrderFunctionAttrsPass on (f) ***
; Function Attrs: nounwind
define i32 @f(i32 %0) #1 {
  %2 = icmp eq i32 %0, 0, !dbg !15
  br i1 %2, label %3, label %done

3:                                                ; preds = %1
  %4 = add i32 %0, 1, !dbg !16
  br label %done

done:                                             ; preds = %3, %1
  %r = phi i32 [ 0, %1 ], [ %4, %3 ]
  ret i32 %r
}
`

func importLog(t *testing.T, log string) *explorer.Run {
	t.Helper()
	run := explorer.NewEngine().Run(explorer.RunRequest{}, []byte(log))
	if run.Trace.Error != nil || run.Trace.Log == nil {
		t.Fatalf("not imported: %+v", run.Trace.Error)
	}
	return run
}

func changesOf(run *explorer.Run) (lines []string) {
	for _, step := range run.Trace.Modules[0].Steps[1:] {
		for _, c := range step.Changes {
			lines = append(lines, fmt.Sprintf("%s %s +%d -%d ~%d", step.Pass, c.Unit, c.Added, c.Removed, c.Changed))
		}
	}
	return lines
}

var sampleChanges = []string{"SROAPass @f +0 -2 ~0", "PostOrderFunctionAttrsPass @f +0 -0 ~1"}

func TestALogKeepsOnlyChangesHoweverItIsSaved(t *testing.T) {
	for name, log := range map[string]string{
		"clean": sampleLog, "CRLF": strings.ReplaceAll(sampleLog, "\n", "\r\n"), "CR": strings.ReplaceAll(sampleLog, "\n", "\r"),
		"no last newline": strings.TrimSuffix(sampleLog, "\n"),
		"BOM":             "\uFEFF" + sampleLog[strings.Index(sampleLog, "; ***"):], "LLVM 15": strings.ReplaceAll(sampleLog, "; ***", "***"),
		"tabs":                                strings.ReplaceAll(sampleLog, "\n  ", "\n\t"),
		"non-breaking spaces":                 strings.ReplaceAll(sampleLog, " ", "\u00A0"),
		"one header with non-breaking spaces": strings.Replace(sampleLog, "*** IR Dump Before", "***\u00A0IR\u00A0Dump\u00A0Before", 1),
		"a colour that ends before a header":  strings.Replace(sampleLog, "; ***", "\x1b[0m; ***", 1),
		"colours on every line":               strings.ReplaceAll(sampleLog, "\n", "\x1b[m\x1b[K\n\x1b[1;32m") + "\n",
	} {
		run := importLog(t, log)
		if diff := cmp.Diff(sampleChanges, changesOf(run)); diff != "" || run.Trace.Notices != nil {
			t.Errorf("%s: %v %s", name, run.Trace.Notices, diff)
		}
	}
}

func TestALogMayComeInPiecesOfAnySize(t *testing.T) {
	for _, size := range []int{1, 7, 100} {
		reader, seen := explorer.NewEngine().NewLogReader(), map[int]bool{}
		for piece := range slices.Chunk([]byte(strings.ReplaceAll(sampleLog, "\n", "\r\n")), size) {
			if _, err := reader.Write(piece); err != nil {
				t.Fatal(err)
			}
			for _, module := range reader.Run().Trace.Modules {
				seen[len(module.Steps)] = true
			}
		}
		if diff := cmp.Diff(sampleChanges, changesOf(reader.Finish())); diff != "" || !seen[2] {
			t.Errorf("in pieces of %d, with the numbers of steps %v: %s", size, seen, diff)
		}
	}
}

func TestALogHasGraphsAndStories(t *testing.T) {
	run := importLog(t, sampleLog)
	graph, err := run.Graph(explorer.GraphQuery{DiffQuery: explorer.DiffQuery{Unit: "@f", To: 1}})
	if err != nil {
		t.Fatal(err)
	}
	names := map[int]string{}
	for _, name := range graph.Names {
		names[name.ID] = name.Name
	}
	var got []string
	for _, b := range graph.Blocks {
		names[b.ID] = b.Name
		for _, id := range b.LiveOut {
			got = append(got, names[id]+" leaves "+b.Name)
		}
	}
	for _, e := range graph.Edges {
		got = append(got, fmt.Sprint(names[e.From], ">", names[e.To], e.Labels))
	}
	if diff := cmp.Diff([]string{"%4 leaves %3", "%1>%3[true]", "%1>%done[false]", "%3>%done[]"}, slices.DeleteFunc(got, func(s string) bool { return s == "%0 leaves %1" })); diff != "" {
		t.Error(diff)
	}
	story, err := run.Follow(explorer.FollowQuery{Selector: &explorer.Selector{Function: "@f", Name: "%2"}})
	if err != nil || story.Events[len(story.Events)-1].Sentence.String() != "`SROAPass` erased `%2` from `f`." || story.Lines[0] != 7 {
		t.Errorf("%v: %+v", err, story)
	}
}

func TestALabelThatALogCannotNameHasAStory(t *testing.T) {
	for _, label := range []string{"done:", `"fertig ü":`} {
		run := importLog(t, "*** IR Dump At Start ***\ndefine void @f() {\n  br label %done\n\ndone:\n  ret void\n\n"+label+"  ; No predecessors!\n  ret void\n}\n"+
			"*** IR Dump After DCEPass on f omitted because no change ***\n")
		story, err := run.Follow(explorer.FollowQuery{Selector: &explorer.Selector{Line: 8}})
		if want := "`" + label + "` is on line 8 of the log."; err != nil || story == nil || story.Events[0].Sentence.String() != want {
			t.Errorf("got %+v and %v, want %s", story, err, want)
		}
	}
}

func TestAnExcerptOfALogShowsTheSameStep(t *testing.T) {
	excerpt, err := importLog(t, sampleLog).Excerpt(explorer.ExcerptQuery{Unit: "@f", To: 1})
	if diff := cmp.Diff(sampleChanges[:1], changesOf(importLog(t, excerpt))); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestALogThatIsCutShortSaysSoAndKeepsItsSteps(t *testing.T) {
	const crash = "PLEASE submit a bug report\nStack dump:\n0.\tProgram arguments: opt\n1.\tRunning pass \"gvn\" on function \"f\"\n"
	cut := sampleLog[:strings.LastIndex(sampleLog, "  br label")]
	for log, want := range map[string]string{cut: "cut short", cut + "  br lab": "cut short", cut + crash: `running pass "gvn" on function "f"`} {
		run := importLog(t, log)
		if diff := cmp.Diff(sampleChanges[:1], changesOf(run)); diff != "" || !strings.Contains(fmt.Sprint(run.Trace.Notices), want) {
			t.Error(run.Trace.Notices, diff)
		}
	}
}

func TestALogPastTheLimitIsRefusedByName(t *testing.T) {
	reader, filler := explorer.NewEngine().NewLogReader(), bytes.Repeat([]byte(strings.Repeat("x", 1<<16-40)+"\n*** IR Pass P on f ignored ***\n"), 16)
	var err error
	for read := 0; err == nil && read <= limits.LogBytes; read += len(filler) {
		_, err = reader.Write(filler)
	}
	if failure := reader.Finish().Trace.Error; err == nil || !strings.Contains(failure.Message, "limit of 256 MiB") {
		t.Error(err, failure)
	}
}

func FuzzLog(f *testing.F) {
	f.Add(sampleLog)
	f.Add("# *** IR Dump After A (a) ***:\n# Machine code for function k: IsSSA\nFrame Objects:\n  fi#0: size=4, align=4\n\nbb.0:\n  %1:b = LEA %stack.0.x\n# End machine code\n" +
		"# *** IR Dump After B (prologepilog) ***:\n# Machine code for function k: X\n  fi#0: size=4, align=4, at location [SP-8]\n0B\tbb.0:\n  successors: %bb.0\n# End machine code\n")
	f.Fuzz(func(t *testing.T, log string) {
		reader := explorer.NewEngine().NewLogReader()
		_, _ = reader.Write([]byte(log)) // The run has any error.
		run := reader.Finish()
		if failure := run.Trace.Error; failure != nil && strings.Contains(failure.Message, "internal") {
			t.Fatal(failure.Message)
		}
		walkLog(t, run)
	})
}

func walkLog(t *testing.T, run *explorer.Run) {
	t.Helper()
	for m, module := range run.Trace.Modules {
		for i, step := range module.Steps {
			for _, change := range step.Changes {
				query := explorer.DiffQuery{Module: m, Unit: change.Unit, From: i - 1, To: i, HideDebug: true}
				diff, err := run.Diff(query)
				if err != nil || diff.Counts == (explorer.Counts{}) && diff.Hidden == 0 {
					t.Fatalf("step %d has no diff of %s: %v", i, change.Unit, err)
				}
				if _, err := run.Graph(explorer.GraphQuery{DiffQuery: query}); err != nil && change.Unit != explorer.GlobalsUnit {
					t.Fatal(err)
				}
			}
		}
	}
}

// logOf runs one of LLVM's tools on an example.
func logOf(t *testing.T, tool, example string, flags ...string) *explorer.Run {
	t.Helper()
	run := importLog(t, tooltest.Messages(t, tool, "", append(flags, "-o", os.DevNull, filepath.Join("examples", example))...))
	walkLog(t, run)
	return run
}

func layoutsOf(t *testing.T, run *explorer.Run) (all []string) {
	t.Helper()
	for i, step := range run.Trace.Modules[0].Steps {
		for _, picture := range step.Pictures {
			layout, err := run.Layout(explorer.LayoutQuery{Step: i, Function: picture.Function})
			if err != nil {
				t.Fatal(err)
			}
			text := fmt.Sprint(layout.Kind, " ", layout.Size, ":")
			for _, field := range layout.Fields {
				if field.Role != passes.Padding {
					text += fmt.Sprint(" ", field.Items[0].Name, "@", field.Offset)
				}
			}
			all = append(all, text)
		}
	}
	return all
}

func TestLLVMsLogsGiveItsFrames(t *testing.T) {
	const pipeline = "function(sroa),coro-early,cgscc(coro-split<reuse-storage>),coro-cleanup"
	source, err := os.ReadFile("examples/shared-fields.1.ll")
	if err != nil {
		t.Fatal(err)
	}
	want := layoutsOf(t, explorer.NewEngine().Run(explorer.RunRequest{Pipeline: pipeline}, source))
	for _, flags := range []string{"-print-after-all", "-print-before-all", "-print-changed", "-print-after-all -print-module-scope", "-print-changed -print-module-scope"} {
		run := logOf(t, "opt", "shared-fields.1.ll", append(strings.Fields(flags), "-passes="+strings.Replace(pipeline, "coro-early,", "coro-early,function(instnamer),", 1))...)
		if diff := cmp.Diff(want, layoutsOf(t, run)); diff != "" || len(want) == 0 {
			t.Errorf("%s: %s", flags, diff)
		}
	}
}

func TestLlcsLogGivesTheDepot(t *testing.T) {
	got := layoutsOf(t, logOf(t, "llc", "depot.1.ll", "-print-after-all"))
	if diff := cmp.Diff([]string{"stack-frame 464: params1@0 flag@160 vec@176 tag@192 d@200 tmpA@208"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLoopPassesAndWholeModulesInLLVMsLog(t *testing.T) {
	run := logOf(t, "opt", "invariant.1.ll", "-print-after-all", "-passes=globaldce,function(mem2reg,loop-mssa(licm)),globaldce")
	if !slices.ContainsFunc(changesOf(run), func(s string) bool { return strings.HasPrefix(s, "LICMPass ") && strings.Contains(s, " loop ") }) {
		t.Errorf("LICM changes no loop: %q", changesOf(run))
	}
	steps := run.Trace.Modules[0].Steps
	text, err := run.Excerpt(explorer.ExcerptQuery{To: len(steps) - 1})
	if again := explorer.NewEngine().Run(explorer.RunRequest{}, []byte(text)).Trace; err != nil || again.Error != nil || again.Log != nil || strings.Contains(text, "alloca") {
		t.Errorf("%v, %+v:\n%s", err, again.Error, text)
	}
	if _, err := run.Excerpt(explorer.ExcerptQuery{To: 1}); err == nil || steps[1].Whole {
		t.Error("the dump of one function is taken for a module")
	}
}
