// Package spirv is the back end for OpenCL's flavour of SPIR-V, with the triples spirv64 and spirv32.
// Its modules have the interface that LLVM's have, but its instructions are its own choice.
package spirv

import (
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets"
	"github.com/passlens/passlens/targets/spirv/internal/assemble"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/isel"
	"github.com/passlens/passlens/targets/spirv/internal/lower"
	"github.com/passlens/passlens/targets/spirv/internal/pointee"
	"github.com/passlens/passlens/targets/spirv/internal/refine"
)

// Backend describes the back end. It runs the same steps at every level of optimisation.
func Backend() *targets.Backend {
	steps := append([]*passes.Pass{codegen.UnreachableBlockElim()}, ownSteps()...)
	var names []string
	for _, step := range steps {
		names = append(names, step.Name)
	}
	return &targets.Backend{
		Info: targets.Info{
			Name: "spirv", Title: "SPIR-V", Triples: []string{"spirv64-unknown-unknown", "spirv32-unknown-unknown"},
			Features: instrinfo.Extensions(),
			Flags:    []targets.Flag{{Name: "spirv-ext", Purpose: "the extensions of SPIR-V that the module may use, as +NAME,+NAME or all", Features: true}},
		},
		Passes:   steps,
		Pipeline: func(targets.Input) string { return strings.Join(names, ",") },
		Check:    check,
	}
}

func check(t passes.Target) error {
	arch, rest, _ := strings.Cut(t.Triple, "-")
	if _, version, given := strings.Cut(arch, "v1."); given && version != "4" {
		return diag.Unsupportedf(diag.Pos{}, "target '%.80s': passlens writes version 1.4 of SPIR-V only", t.Triple)
	}
	if strings.Contains(rest, "vulkan") || strings.Contains(rest, "amdhsa") {
		return diag.Unsupportedf(diag.Pos{}, "target '%.80s': passlens writes OpenCL's flavour of SPIR-V only", t.Triple)
	}
	return nil
}

// deduced is the key under which the pointees wait for selection.
type deduced struct{}

func ownSteps() []*passes.Pass {
	steps := []*passes.Pass{
		{
			Name: lower.BuiltinsPass, Class: "SPIRVBuiltins", OnModule: lower.Builtins,
			Purpose: "Rewrites calls of OpenCL's and the __spirv_ built-ins into the instructions and variables that SPIR-V has for them.",
		},
		{
			Name: lower.IntrinsicsPass, Class: "SPIRVPrepareFunctions", OnModule: lower.Intrinsics,
			Purpose: "Rewrites LLVM's intrinsics into extended instructions, or into plain IR where SPIR-V has none.",
		},
		{
			Name: "spirv-deduce-pointees", Class: "SPIRVEmitIntrinsics",
			Purpose: "Works out what each opaque pointer points to, since every pointer type in SPIR-V says so.",
			OnModule: func(r *passes.Run) {
				pointees := pointee.Deduce(r.Module)
				pointees.ExplainAll(r)
				r.Past.Note(deduced{}, pointees)
			},
		},
		{
			Name: isel.Pass, Class: "InstructionSelect", Phase: passes.Selection,
			Purpose: "Chooses SPIR-V instructions, and declares in each function the types and constants that it needs.",
			OnModule: func(r *passes.Run) {
				pointees, done := r.Past.Noted(deduced{}).(*pointee.Types)
				if !done {
					pointees = pointee.Deduce(r.Module)
				}
				isel.Select(r, pointees)
			},
		},
		{
			Name: refine.FlagsPass, Class: "SPIRVDecorate", Phase: passes.OnMachine, OnModule: refine.Flags,
			Purpose: "Turns nsw, nuw and the fast-math flags into decorations where they may be, and drops the other flags.",
		},
		{
			Name: refine.BranchesPass, Class: "SPIRVCleanupBranches", Phase: passes.OnMachine, OnModule: eachFunction(refine.Branches),
			Purpose: "Removes needless jumps, and puts each block after those that dominate it.",
		},
		{
			Name: refine.PseudosPass, Class: "ExpandPostRA", Phase: passes.OnMachine, OnModule: eachFunction(refine.Pseudos),
			Purpose: "Resolves copies by replacing their uses, and expands the other pseudo-instructions into real ones.",
		},
		{
			Name: assemble.AnalysisPass, Class: "SPIRVModuleAnalysis", Phase: passes.OnMachine, OnModule: assemble.Analyse,
			Purpose: "Moves types, constants and decorations out of the functions, merges them, numbers the ids and gathers the capabilities.",
		},
		{
			Name: "spirv-asm-printer", Class: "SPIRVAsmPrinter", Phase: passes.OnMachine, OnModule: assemble.Print,
			Purpose: "Writes the module, as text and as a binary.",
		},
	}
	for i, step := range steps {
		step.Scope, step.Fidelity, step.Required = passes.ModuleScope, passes.OwnChoices, true
		if step.Phase != passes.OnIR {
			keepInOrder(step, steps[i-1])
		}
	}
	return steps
}

func eachFunction(visit func(*passes.Run, *mir.Func)) func(*passes.Run) {
	return func(r *passes.Run) {
		for _, f := range r.Machine.Funcs {
			r.Enter(f.IR)
			visit(r, f)
		}
	}
}

// lastStep is the key of the name of the last step that worked on machine IR.
type lastStep struct{}

// keepInOrder refuses a pipeline that leaves out, repeats or swaps the steps after selection, since the module would not be valid.
func keepInOrder(step, previous *passes.Pass) {
	run := step.OnModule
	step.OnModule = func(r *passes.Run) {
		if step.Phase == passes.OnMachine && r.Past.Noted(lastStep{}) != previous.Name {
			panic(diag.Unsupportedf(diag.Pos{}, "pipeline: %s must come after %s, and only once", step.Name, previous.Name))
		}
		r.Past.Note(lastStep{}, step.Name)
		run(r)
	}
}
