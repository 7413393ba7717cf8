// Package nvptx is the back end for NVIDIA's GPUs. It compiles LLVM IR to PTX, and lays out each function's
// local memory as LLVM 22 does. docs/nvptx.md describes its steps.
package nvptx

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets"
	"github.com/passlens/passlens/targets/nvptx/internal/asm"
	"github.com/passlens/passlens/targets/nvptx/internal/frame"
	"github.com/passlens/passlens/targets/nvptx/internal/isel"
	"github.com/passlens/passlens/targets/nvptx/internal/prepare"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// Backend describes the back end to an engine.
func Backend() *targets.Backend {
	others := slices.DeleteFunc(ptx.CPUs(), func(cpu string) bool { return cpu == prepare.DefaultCPU })
	return &targets.Backend{
		Info: targets.Info{
			Name: "nvptx", Title: "NVPTX", CPUs: append([]string{prepare.DefaultCPU}, others...), Features: ptx.Features(),
			Triples: []string{"nvptx64-nvidia-cuda", "nvptx64-nvidia-nvcl", "nvptx-nvidia-cuda"},
		},
		Passes:   append(prepare.Passes(), isel.Pass(), codegen.StackColoring(), codegen.PhiElimination(), frame.Pass(), asm.Pass()),
		Pipeline: pipeline,
		Check: func(t passes.Target) error {
			_, err := ptx.NewSubtarget(t.Triple, t.CPU, t.Features)
			return err
		},
	}
}

// pipeline has, in LLVM's order, those of its passes that decide what is in local memory.
// Those that few inputs need are left out unless this one does.
func pipeline(in targets.Input) string {
	var names []string
	add := func(when bool, passes ...string) {
		if when {
			names = append(names, passes...)
		}
	}
	optimises := in.Target.Optimises()
	add(true, "pre-isel-intrinsic-lowering")
	add(slices.ContainsFunc(in.Module.Funcs(), prepare.IsReflect), "nvvm-reflect")
	add(true, "nvptx-lower-args")
	add(optimises, "sroa", "nvptx-lower-alloca", "infer-address-spaces", "early-cse")
	add(slices.ContainsFunc(in.Module.Funcs(), func(f *ir.Func) bool { return f.Personality != nil }), "lowerinvoke")
	add(true, "expand-variadics", "unreachableblockelim")
	add(optimises, "early-cse", "sroa")
	add(true, "nvptx-lower-aggr-copies", "alloca-hoisting", "nvptx-isel")
	add(optimises, "stack-coloring")
	add(true, "phi-node-elimination", "nvptx-prolog-epilog", "nvptx-asm-printer")
	return strings.Join(names, ",")
}
