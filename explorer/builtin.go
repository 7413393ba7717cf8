package explorer

import (
	"slices"

	"github.com/passlens/passlens/ir/verify"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro"
	"github.com/passlens/passlens/passes/ipo"
	"github.com/passlens/passlens/passes/scalar"
)

const verifyPass = "verify"

// builtinPasses lists the passes that belong to no back end, in the order in which they are offered.
func builtinPasses() []*passes.Pass {
	return slices.Concat(
		scalar.Passes(),
		ipo.Passes(),
		coro.Passes(),
		[]*passes.Pass{verifier()},
	)
}

func verifier() *passes.Pass {
	return &passes.Pass{
		Name: verifyPass, Class: "VerifierPass", Scope: passes.ModuleScope, Fidelity: passes.SameResult, Required: true,
		Purpose: "Checks that the module is well formed, as passlens also does after every pass.",
		OnModule: func(r *passes.Run) {
			if err := verify.Module(r.Module); err != nil {
				panic(err)
			}
		},
	}
}

// These are spelled as pipeline.Spell does, so that a menu can tell which one ran.
const (
	lowerCoroutines       = "coro-early,cgscc(coro-split),coro-cleanup"
	lowerCoroutinesShared = "coro-early,cgscc(coro-split<reuse-storage>),coro-cleanup"
	scalarCleanUp         = "function(mem2reg,simplifycfg,dce)"
	constructSSA          = "function(mem2reg)"
	inlineAndCleanUp      = "function(sroa,early-cse,simplifycfg),cgscc(inline),function(sroa,sccp,instcombine,simplifycfg,gvn,adce),globaldce"
	optimiseLoops         = "function(sroa,early-cse,simplifycfg,loop-simplify,lcssa,loop-mssa(licm),gvn,simplifycfg)"
	// Once a ramp is inlined, its handle must become the very result of llvm.coro.begin, or coro-elide does not know it.
	elideCoroutines = "coro-early,function(sroa)," +
		"cgscc(inline,function(sroa,instcombine,simplifycfg,coro-elide),coro-split<reuse-storage>),coro-cleanup"
)

func readyPipelines() []ReadyPipeline {
	return []ReadyPipeline{
		{"Lower coroutines, sharing fields as clang -O2 does", lowerCoroutinesShared},
		{"Lower coroutines as clang -O0 does", lowerCoroutines},
		{"Promote variables, then lower coroutines", "function(mem2reg,simplifycfg)," + lowerCoroutinesShared + ",function(simplifycfg,dce)"},
		{"Lower coroutines, and elide their frames", elideCoroutines},
		{"SSA construction", constructSSA},
		{"Scalar clean-up", scalarCleanUp},
		{"Inline, then clean up thoroughly", inlineAndCleanUp},
		{"Loops: move invariant code out", optimiseLoops},
	}
}

func chooseLowering(found coro.Findings) string {
	if found.OptNone == found.Coroutines {
		return lowerCoroutines
	}
	return lowerCoroutinesShared
}
