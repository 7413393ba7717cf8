package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/callgraph"
)

// coroutinesToSplit lists the coroutines that LLVM's walk of the call graph comes to, callees first.
func coroutinesToSplit(r *passes.Run) (coroutines []*ir.Func) {
	known := callgraph.References{}
	used := usedFuncs(r.Module, known)
	order := callgraph.CalleesFirst(r.Module, known)
	var depths map[*ir.Func]int
	if r.Has(CalleesOnly) {
		depths = coroutineDepths(order, known)
	}
	for _, f := range order {
		if !isUnsplit(f) || isLeftOut(r, f) {
			continue
		}
		switch r.Enter(f); {
		case !f.HasAttr(presplit):
			r.Remark(passes.Missed, "coro-split.unmarked")
		case !used[f]:
			r.Remark(passes.Missed, "coro-split.unused")
		case depths[f] > 1:
			r.Remark(passes.Missed, "coro-split.later")
		default:
			coroutines = append(coroutines, f)
		}
	}
	return coroutines
}

func isLeftOut(r *passes.Run, f *ir.Func) bool { return r.Only != nil && r.Only != f }

// usedFuncs finds the functions that another module or a global's initializer can lead to.
func usedFuncs(m *ir.Module, known callgraph.References) map[*ir.Func]bool {
	pending := slices.DeleteFunc(m.Globals(), func(g *ir.Global) bool { return g.Linkage.IsLocal() && g.Kind != ir.VarGlobal })
	seen, used := map[*ir.Global]bool{}, map[*ir.Func]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if g := pending[0]; !seen[g] {
			seen[g], used[g.Func()] = true, true
			pending = append(pending, known.InDefinition(g)...)
		}
	}
	return used
}

// coroutineDepths counts, for each function, the unsplit coroutines on the longest chain of
// references that begins with it. order has callees first; references that close a ring do not count.
func coroutineDepths(order []*ir.Func, known callgraph.References) map[*ir.Func]int {
	depths := map[*ir.Func]int{}
	for _, f := range order {
		depth := 0
		for _, g := range known.InDefinition(f.Global()) {
			depth = max(depth, depths[g.Func()])
		}
		if depths[f] = depth; isUnsplit(f) {
			depths[f]++
		}
	}
	return depths
}

// Depth is how many runs of coro-split with the option CalleesOnly it takes to split every coroutine of a module.
func Depth(m *ir.Module) (depth int) {
	known := callgraph.References{}
	for _, d := range coroutineDepths(callgraph.CalleesFirst(m, known), known) {
		depth = max(depth, d)
	}
	return depth
}

// directCalls lists the calls of each coroutine that is not split yet.
func directCalls(m *ir.Module) map[*ir.Func][]call {
	calls := map[*ir.Func][]call{}
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			if callee := in.CalledFunc(); callee != nil && callee.HasAttr(presplit) {
				calls[callee] = append(calls[callee], call{in, f.HasAttr(presplit) && in.HasFnAttr(elideSafe)})
			}
		}
	}
	return calls
}

// call is a direct call of a coroutine, as it was before the pass.
type call struct {
	*ir.Instr
	// elidable says that it lies in a coroutine, and promises that the callee does not outlive that.
	elidable bool
}
