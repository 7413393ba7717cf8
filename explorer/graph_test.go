package explorer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
)

const nestedLoops = `define i32 @f(i32 %n, i1 %odd) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  switch i32 %n, label %latch [ i32 -1, label %inner  i32 2, label %inner ]
latch:
  %next = add i32 %i, 1
  br i1 %odd, label %outer, label %exit
exit:
  ret i32 %next
dead:
  br label %exit
}`

func runPipeline(t *testing.T, request explorer.RunRequest, source string) *explorer.Run {
	t.Helper()
	run := explorer.NewEngine().Run(request, []byte(source))
	if run.Trace.Error != nil {
		t.Fatal(run.Trace.Error.Report("source"))
	}
	return run
}

func graphOf(run *explorer.Run, unit string, from, to int) *explorer.Graph {
	return must(run.Graph(explorer.GraphQuery{DiffQuery: explorer.DiffQuery{Unit: unit, From: from, To: to}}))
}

// speller gives the names of ids.
func speller(g *explorer.Graph) func(ids ...int) string {
	names := map[int]string{0: "-"}
	for _, b := range g.Blocks {
		names[b.ID] = b.Name
	}
	for _, name := range g.Names {
		names[name.ID] = name.Name
	}
	return func(ids ...int) string {
		var spelled []string
		for _, id := range ids {
			spelled = append(spelled, names[id])
		}
		return strings.Join(spelled, " ")
	}
}

func TestGraphHasItsOverlays(t *testing.T) {
	g := graphOf(runPipeline(t, explorer.RunRequest{Pipeline: "verify"}, nestedLoops), "@f", 0, 0)
	spell := speller(g)
	var got []string
	for _, b := range g.Blocks {
		got = append(got, fmt.Sprintf("%s: %d rows, idom %s, frontier [%s], loop %s, in [%s], unreachable %t",
			b.Name, len(b.Rows), spell(b.Idom), spell(b.Frontier...), spell(b.Loop), spell(b.LiveIn...), b.Unreachable))
	}
	for _, e := range g.Edges {
		got = append(got, fmt.Sprintf("%s %v back %t", spell(e.From, e.To), e.Labels, e.Back))
	}
	for _, loop := range g.Loops {
		got = append(got, fmt.Sprintf("loop [%s] in %s from %s", spell(loop.Blocks...), spell(loop.Parent), spell(loop.Preheader)))
	}
	expectLines(t, got, `
		%entry: 1 rows, idom -, frontier [], loop -, in [%n %odd], unreachable false
		%outer: 2 rows, idom %entry, frontier [%outer], loop %outer, in [%n %odd], unreachable false
		%inner: 4 rows, idom %outer, frontier [%outer %inner], loop %inner, in [%n %odd %i], unreachable false
		%latch: 2 rows, idom %inner, frontier [%outer], loop %outer, in [%n %odd %i], unreachable false
		%exit: 1 rows, idom %latch, frontier [], loop -, in [%next], unreachable false
		%dead: 1 rows, idom -, frontier [], loop -, in [%next], unreachable true
		%entry %outer [] back false
		%outer %inner [] back false
		%inner %latch [default] back false
		%inner %inner [-1 2] back true
		%latch %outer [true] back true
		%latch %exit [false] back false
		%dead %exit [] back false
		loop [%outer %inner %latch] in - from %entry
		loop [%inner] in %outer from %outer`)
}

func TestGraphMarksWhatAStepDid(t *testing.T) {
	g := graphOf(runPipeline(t, explorer.RunRequest{Pipeline: "simplifycfg"}, `declare void @g(i32)
define void @f(i1 %c) {
entry:
  br label %middle
middle:
  call void @g(i32 1)
  br i1 %c, label %again, label %exit
again:
  call void @g(i32 2)
  ret void
exit:
  call void @g(i32 3)
  unreachable
}`), "@f", 0, 1)
	spell := speller(g)
	var got []string
	for _, b := range g.Blocks {
		line := fmt.Sprint(b.Name, " ", b.Status, ":")
		for _, row := range b.Rows {
			if line += " " + string(row.Status); row.Moved {
				line += "(moved)"
			}
		}
		got = append(got, line)
	}
	for _, e := range g.Edges {
		got = append(got, fmt.Sprint(spell(e.From, e.To), " ", e.Status))
	}
	expectLines(t, got, `
		%entry changed: removed added(moved) added(moved)
		%middle removed: removed(moved) removed(moved)
		%again same: same same
		%exit same: same same
		%entry %again added
		%entry %exit added
		%entry %middle removed
		%middle %again removed
		%middle %exit removed`)
}

func TestLargeGraphIsCutToANeighbourhood(t *testing.T) {
	source := "define void @f() {\n"
	for i := range 1000 {
		source += fmt.Sprintf("b%d:\n  br label %%b%d\n", i, i+1)
	}
	run := runPipeline(t, explorer.RunRequest{Pipeline: "verify"}, source+"b1000:\n  ret void\n}")
	first := graphOf(run, "@f", 0, 0)
	if len(first.Blocks) != explorer.DefaultMaxBlocks || first.Omitted != 1001-explorer.DefaultMaxBlocks || !first.Blocks[0].Entry {
		t.Fatalf("got %d blocks and %d omitted", len(first.Blocks), first.Omitted)
	}
	branch := first.Blocks[100].Rows[0].After.ID
	g := must(run.Graph(explorer.GraphQuery{DiffQuery: explorer.DiffQuery{Unit: "@f"}, Around: branch, MaxBlocks: 3}))
	var got []string
	for _, b := range g.Blocks {
		got = append(got, fmt.Sprint(b.Name, " ", speller(g)(b.Idom), " ", b.OmittedIn, b.OmittedOut))
	}
	expectLines(t, got, "%b99 %b98 1 0\n%b100 %b99 0 0\n%b101 %b100 0 1")
}

// The graph comes from running the passes again, and the rows from the run itself, so their ids must agree.
func TestGraphsHoldEveryInstructionOfEveryExample(t *testing.T) {
	forEachExample(t, func(t *testing.T, _ []byte, run *explorer.Run) {
		for step, outline := range slices.Backward(run.Trace.Modules[0].Steps) {
			for _, change := range outline.Changes {
				if !strings.HasPrefix(change.Unit, "@") {
					continue
				}
				var got, want []string
				isBlock := map[int]bool{}
				for _, b := range graphOf(run, change.Unit, step-1, step).Blocks {
					got, isBlock[b.ID] = append(got, codeOf(b.Rows)...), true
				}
				rows := must(run.Diff(explorer.DiffQuery{Unit: change.Unit, From: step - 1, To: step})).Rows
				if outline.Level != explorer.IR {
					// Machine code has its frame in front of the first block, and more than a label at the top of each.
					rows = slices.DeleteFunc(rows, func(row explorer.Row) bool { return row.After == nil || row.After.ID == 0 })
					isLabel := func(row explorer.Row) bool { return isBlock[row.After.ID] }
					// SPIR-V's entry block begins in front of its label.
					isStart := func(row explorer.Row) bool { return isLabel(row) || strings.Contains(row.After.Text, "= OpFunction ") }
					rows = slices.DeleteFunc(rows[slices.IndexFunc(rows, isStart):], isLabel)
				}
				want = codeOf(rows)
				if !slices.Equal(got, want) {
					t.Errorf("%s after %s: the graph has\n%s\nand the text\n%s", change.Unit, outline.Title, strings.Join(got, "\n"), strings.Join(want, "\n"))
				}
			}
		}
	})
}

// codeOf leaves out frame objects, which a graph shows only beside the allocas that they replace.
func codeOf(rows []explorer.Row) (code []string) {
	for _, row := range rows {
		if row.After != nil && strings.HasPrefix(row.After.Text, " ") && !strings.HasPrefix(row.After.Text, "  - {") {
			code = append(code, row.After.Text)
		}
	}
	return code
}
