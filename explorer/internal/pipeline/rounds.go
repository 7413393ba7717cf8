package pipeline

import (
	"slices"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/coro"
)

func isSplit(s Stage) bool { return s.Pass.Name == "coro-split" }

// groups cuts stages into those that share a Group, and single ones.
func groups(stages []Stage) (all [][]Stage) {
	for len(stages) > 0 {
		n := 1
		for n < len(stages) && stages[0].Group != 0 && stages[n].Group == stages[0].Group {
			n++
		}
		all, stages = append(all, stages[:n]), stages[n:]
	}
	return all
}

// Unroll gives the stages to run on a module, each over the whole of it.
//
// LLVM runs all passes of a cgscc(...) on a callee before any on its caller. That matters when one of
// them is coro-split: a ramp can be inlined, and its frame elided, only after it is split and only
// before its caller is. So such a group is repeated, and each round splits one more level of coroutines.
func Unroll(stages []Stage, m *ir.Module) (unrolled []Stage, err error) {
	for _, group := range groups(stages) {
		rounds := 1
		if group[0].Group != 0 && slices.ContainsFunc(group, isSplit) {
			// What comes before the split has yet to see the ramps that the last level leaves.
			rounds = coro.Depth(m) + min(slices.IndexFunc(group, isSplit), 1)
		}
		for range rounds - 1 {
			for _, stage := range group {
				if isSplit(stage) && !slices.Contains(stage.Options, coro.CalleesOnly) {
					stage.Options = append(slices.Clone(stage.Options), coro.CalleesOnly)
				}
				unrolled = append(unrolled, stage)
			}
		}
		if unrolled = append(unrolled, group...); len(unrolled) > limits.Passes {
			return nil, diag.Errorf(diag.Pos{Line: 1, Column: 1},
				"with a round for each level of coroutines, the pipeline is longer than the limit of %d passes", limits.Passes)
		}
	}
	return unrolled, nil
}
