package ptx

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

func TestValuesLightTheirPTX(t *testing.T) {
	const source = `define float @f(ptr %p, i32 %n) {
  %pad = alloca i64
  %slot = alloca [2 x i32]
  %at = getelementptr i32, ptr %p, i32 3
  %x = load i32, ptr %at
  %sum = add i32 %x, %n
  %second = getelementptr i32, ptr %slot, i32 1
  store i32 %sum, ptr %second
  %real = bitcast i32 %sum to float
  ret float %real
}`
	run := explorer.NewEngine().Run(explorer.RunRequest{Target: &recent}, []byte(source))
	output, err := run.Output(explorer.OutputQuery{})
	if err != nil {
		t.Fatal(err, run.Trace.Error)
	}
	for name, want := range map[string][]string{
		"%slot": {"// %slot at 8, size 8, align 4", "st.b32 [%SP+12], %r3;"},
		"%at":   {"ld.b32 %r2, [%rd1+12];", "add.s32 %r3, %r2, %r1;"},
		"%n":    {".param .b32 f_param_1", "ld.param.b32 %r1, [f_param_1];", "add.s32 %r3, %r2, %r1;"},
		"%real": {"add.s32 %r3, %r2, %r1;", "st.b32 [%SP+12], %r3;", "st.param.b32 [func_retval0], %r3;"},
	} {
		story, err := run.Follow(explorer.FollowQuery{Selector: &explorer.Selector{Function: "@f", Name: name}})
		if err != nil || story == nil {
			t.Fatalf("%s has no story: %v", name, err)
		}
		var lit []string
		for _, line := range output.Lines {
			ids := []int{line.ID}
			for ref := range slices.Chunk(line.Refs, 3) {
				ids = append(ids, ref[2])
			}
			if slices.ContainsFunc(story.Steps[len(story.Steps)-1], func(ref passes.Ref) bool { return slices.Contains(ids, ref.ID) }) {
				lit = append(lit, strings.Join(strings.Fields(line.Text), " "))
			}
		}
		if diff := cmp.Diff(want, lit); diff != "" {
			t.Errorf("%s lights (-want +got):\n%s", name, diff)
		}
	}
}
