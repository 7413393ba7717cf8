package coro

// How often a block runs is estimated as LLVM does for code with no profile: each edge gets a probability from its
// weights or from a rule of thumb, and each loop turns as often as its way back is likely (Wu and Larus, 1994).
// LLVM has further rules, for cold calls and for comparisons of floats and of library results.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
)

// callFrequencies has, for each call, how often it runs for each run of its function.
func callFrequencies(f *ir.Func) map[*ir.Instr]float64 {
	order, loops := f.ReversePostorder(), analysis.FindLoops(f)
	// A block is cold if it is reached by an exception, or if all ways from it end in unreachable.
	cold := make([]bool, f.BlockLimit())
	for _, b := range slices.Backward(order) {
		succs := b.Succs()
		cold[b.Index()] = b.Last().Op == ir.Unreachable || len(succs) > 0 && !slices.ContainsFunc(succs, func(s *ir.Block) bool { return !cold[s.Index()] })
	}
	frequency, turns := make([]float64, f.BlockLimit()), make([]float64, f.BlockLimit())
	// spread runs the first of some blocks once, and gives what comes back to it.
	spread := func(blocks []*ir.Block) (back float64) {
		for _, b := range blocks {
			frequency[b.Index()] = 0
		}
		frequency[blocks[0].Index()] = 1
		for _, b := range blocks {
			frequency[b.Index()] = float64(frequency[b.Index()] * max(turns[b.Index()], 1))
			weights, total := edgeWeights(b, loops.Of(b), cold), 0.0
			for _, weight := range weights {
				total += weight
			}
			for i, succ := range b.Succs() {
				share := float64(float64(frequency[b.Index()]*weights[i]) / max(total, 1))
				if succ == blocks[0] {
					back += share
				} else if !f.Dominators().Dominates(succ, b) {
					frequency[succ.Index()] += share
				}
			}
		}
		return back
	}
	for _, loop := range slices.Backward(loops.All) {
		turns[loop.Header.Index()] = 1 / max(1-spread(loop.Blocks), 1.0/4096)
	}
	spread(order)
	calls := map[*ir.Instr]float64{}
	for in := range f.Instrs() {
		if in.CalledFunc() != nil {
			calls[in] = frequency[in.Block().Index()]
		}
	}
	return calls
}

func edgeWeights(b *ir.Block, loop *analysis.Loop, cold []bool) []float64 {
	const usual, turnsOfALoop = 1 << 20, 31
	end, succs := b.Last(), b.Succs()
	weights := make([]float64, len(succs))
	if profile := end.Attachments().Get("prof"); profile != nil && len(profile.Elems) > len(succs) {
		for i, given := range profile.Elems[len(profile.Elems)-len(succs):] {
			if value, ok := given.(*ir.ValueMD); ok && ir.IntOf(value.Value()) != nil {
				weights[i] = float64(ir.IntOf(value.Value()).Uint64())
			}
		}
		return weights
	}
	for i, succ := range succs {
		switch {
		case cold[succ.Index()] || end.Op == ir.Invoke && i == 1:
			weights[i] = 1
		case loop != nil && !loop.Contains(succ):
			weights[i] = usual / turnsOfALoop
		default:
			weights[i] = usual
		}
	}
	if len(succs) == 2 && end.Op == ir.Br && weights[0] == usual && weights[1] == usual {
		if isTrue, known := likelyResult(ir.InstrOf(end.Operand(0), ir.ICmp)); known && isTrue {
			return []float64{20, 12}
		} else if known {
			return []float64{12, 20}
		}
	}
	return weights
}

// likelyResult expects two pointers to differ, and an integer to be above 0.
func likelyResult(compare *ir.Instr) (isTrue, known bool) {
	if compare == nil {
		return false, false
	}
	predicate, right := compare.Predicate().String(), compare.Operand(1)
	switch isEquality := predicate == "eq" || predicate == "ne"; {
	case right.Type().IsPtr():
		return predicate == "ne", isEquality
	case ir.IntOf(right) != nil && ir.IsZero(right):
		return predicate == "ne" || predicate == "sgt", isEquality || predicate == "sgt" || predicate == "slt"
	}
	return false, false
}
