// Package amdgpu is the back end for AMD's GPUs. It spills registers as LLVM does, both in LLVM's own
// machine IR and in the code that it compiles from IR by its own choices.
package amdgpu

import (
	"slices"

	"github.com/passlens/passlens/mir/reader"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/spill"
	"github.com/passlens/passlens/targets/amdgpu/internal/stepper"
)

// Backend describes the back end.
func Backend() *targets.Backend {
	return &targets.Backend{
		Info: targets.Info{
			Name: "amdgpu", Title: "AMDGPU",
			Triples:  []string{"amdgcn-amd-amdhsa"},
			CPUs:     gcn.Processors(),
			Features: []string{"wavefrontsize32", "wavefrontsize64", "enable-flat-scratch", "xnack", "sramecc", "cumode"},
			Flags: []targets.Flag{
				{Name: gcn.FlagLanes, Purpose: "spill SGPRs to the lanes of VGPRs; with 0 they go to scratch memory", Default: 1},
				{Name: gcn.FlagSGPRs, Purpose: "give every function this budget of SGPRs, whatever its attributes say"},
				{Name: gcn.FlagVGPRs, Purpose: "give every function this budget of VGPRs, whatever its attributes say"},
				{Name: gcn.FlagBranchBits, Purpose: "pretend that a branch has so many bits for its distance", Default: 16},
			},
		},
		Passes:    slices.Concat(spill.Passes(), compilerPasses()),
		Pipeline:  pipeline,
		StepSpill: stepper.Step,
		Reader:    func(t passes.Target) reader.Target { return gcn.Reader{Target: t} },
		OtherCPUs: gcn.KnownProcessors(),
	}
}

func pipeline(in targets.Input) string {
	if in.Machine != nil {
		return spill.Pipeline(in.Machine, in.Target)
	}
	return compilerPipeline(in.Target)
}
