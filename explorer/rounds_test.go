package explorer_test

import (
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
)

func TestPassesBesideTheSplitSeeCalleesFirst(t *testing.T) {
	source := readFile(t, "examples/nested-frames.1.ll")
	for _, c := range []struct {
		pipeline, steps string
		outerSize       uint64
	}{
		{"cgscc(coro-split,coro-annotation-elide)", "coro-split<callees-only> coro-annotation-elide coro-split coro-annotation-elide", 56},
		{"cgscc(coro-split),cgscc(coro-annotation-elide)", "coro-split coro-annotation-elide", 32},
		{"cgscc(function(dce),coro-split)", "dce coro-split<callees-only> dce coro-split<callees-only> dce coro-split", 32},
	} {
		trace := explorer.NewEngine().Run(explorer.RunRequest{Pipeline: "coro-early," + c.pipeline}, source).Trace
		if trace.Error != nil || trace.Pipeline != "coro-early,"+c.pipeline {
			t.Fatalf("%s is spelled %s, with the error %v", c.pipeline, trace.Pipeline, trace.Error)
		}
		var titles []string
		sizes := map[string]uint64{}
		for _, step := range trace.Modules[0].Steps[2:] {
			titles = append(titles, step.Title)
			for _, picture := range step.Pictures {
				sizes[picture.Function] = picture.Size
			}
		}
		if got := strings.Join(titles, " "); got != c.steps || sizes["@outer"] != c.outerSize {
			t.Errorf("%s has the steps %s and the frames %v", c.pipeline, got, sizes)
		}
	}
}
