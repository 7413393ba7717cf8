package explorer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
)

func labelledEdges(g *explorer.Graph) (lines []string) {
	spell := speller(g)
	for _, e := range g.Edges {
		lines = append(lines, fmt.Sprintf("%s %v %s", spell(e.From, e.To), e.Labels, e.Status))
	}
	return lines
}

func TestMachineEdgesSayHowTheyAreTaken(t *testing.T) {
	run := runPipeline(t, explorer.RunRequest{}, `target triple = "nvptx64-nvidia-cuda"
declare void @g()
define void @f(i1 %c) {
  br i1 %c, label %call, label %done
call:
  call void @g()
  br label %done
done:
  ret void
}`)
	for i, step := range run.Trace.Modules[0].Steps {
		if step.Level != explorer.IR {
			expectLines(t, labelledEdges(graphOf(run, "@f", i-1, i)), `
				%bb.0 %bb.1 [taken] same
				%bb.0 %bb.2 [else] same
				%bb.1 %bb.2 [] same`)
			return
		}
	}
	t.Fatal("the run has no machine code")
}

func TestMachineEdgesOfALogSayHowTheyAreTaken(t *testing.T) {
	run := importLog(t, strings.Repeat(`# *** IR Dump After A (a) ***:
# Machine code for function k: IsSSA

bb.0:
  successors: %bb.1, %bb.2
  JCC_1 %bb.2, 4, implicit $eflags

bb.1:
  successors: %bb.2
  JMP_1 %bb.2

bb.2:
  successors: %bb.4, %bb.3
  CALL64pcrel32 @g
  JMP_1 %bb.4

bb.3 (landing-pad):
  RET 0

bb.4:
  successors: %bb.5, %bb.4
  JCC_1 %bb.4, 4, implicit $eflags
  JMP_1 %bb.5

bb.5:
  RET 0

# End machine code for function k.
`, 2))
	last := len(run.Trace.Modules[0].Steps) - 1
	expectLines(t, labelledEdges(graphOf(run, "@k", last, last)), `
		%bb.0 %bb.1 [falls through] same
		%bb.0 %bb.2 [taken] same
		%bb.1 %bb.2 [] same
		%bb.2 %bb.4 [] same
		%bb.2 %bb.3 [] same
		%bb.4 %bb.5 [else] same
		%bb.4 %bb.4 [taken] same`)
}

func TestEdgesOfSPIRVNameTheirCases(t *testing.T) {
	run := runPipeline(t, explorer.RunRequest{}, `target triple = "spirv64"
define spir_func void @f(i64 %v, i1 %c) {
  switch i64 %v, label %done [ i64 -1, label %test  i64 4294967298, label %done  i64 3, label %test ]
test:
  br i1 %c, label %done, label %test
done:
  ret void
}`)
	step := slices.IndexFunc(run.Trace.Modules[0].Steps, func(s explorer.Step) bool { return s.Level != explorer.IR })
	expectLines(t, labelledEdges(graphOf(run, "@f", step, step)), `
		%bb.0 %bb.2 [default 4294967298] same
		%bb.0 %bb.1 [-1 3] same
		%bb.1 %bb.2 [true] same
		%bb.1 %bb.1 [false] same`)
}

func TestEdgesOfSPIRVInALogNameTheirCases(t *testing.T) {
	run := importLog(t, strings.Repeat(`# *** IR Dump After A (a) ***:
# Machine code for function k: IsSSA

bb.0:
  successors: %bb.3, %bb.1
  OpSwitch %0:iid, %bb.3, 4294967295, 4294967295, %bb.1, 2, 1, %bb.3

bb.1:
  successors: %bb.3, %bb.2
  OpSwitch %1:iid, %bb.3, 7, %bb.2

bb.2:
  successors: %bb.3, %bb.2
  OpBranchConditional %2:iid, %bb.3, %bb.2

bb.3:
  OpReturn

# End machine code for function k.
`, 2))
	last := len(run.Trace.Modules[0].Steps) - 1
	expectLines(t, labelledEdges(graphOf(run, "@k", last, last)), `
		%bb.0 %bb.3 [default 4294967298] same
		%bb.0 %bb.1 [-1] same
		%bb.1 %bb.3 [default] same
		%bb.1 %bb.2 [7] same
		%bb.2 %bb.3 [true] same
		%bb.2 %bb.2 [false] same`)
}
