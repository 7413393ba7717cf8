package amdgpu

import (
	"slices"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets/amdgpu/internal/emit"
	"github.com/passlens/passlens/targets/amdgpu/internal/flow"
	"github.com/passlens/passlens/targets/amdgpu/internal/isel"
	"github.com/passlens/passlens/targets/amdgpu/internal/prepare"
	"github.com/passlens/passlens/targets/amdgpu/internal/regalloc"
)

// compilerPasses are those that only IR needs.
func compilerPasses() []*passes.Pass {
	return slices.Concat([]*passes.Pass{
		codegen.PreISelIntrinsicLowering(), prepare.Pass(), flow.StructurizePass(), flow.UniformityPass(), isel.Pass(), codegen.PhiElimination(),
	}, regalloc.Passes(), emit.Passes())
}

func compilerPipeline(t passes.Target) string {
	const rest = "pre-isel-intrinsic-lowering<threshold=256>,amdgpu-codegenprepare,lower-switch,structurizecfg,amdgpu-annotate-uniform," +
		"amdgpu-isel,phi-node-elimination,si-lower-control-flow,two-address-instruction,register-coalescer," +
		"sgpr-regalloc,si-lower-sgpr-spills,vgpr-regalloc,prologepilog," +
		"postrapseudos,branch-folder,branch-relaxation,si-insert-waitcnts,post-RA-hazard-rec,amdgpu-asm-printer"
	if t.Optimises() {
		return "sroa," + rest
	}
	return rest
}
