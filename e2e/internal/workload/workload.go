// Package workload makes the inputs on which speed is measured, by compiling small sources with clang.
package workload

import (
	"bytes"
	"embed"
	"os/exec"
	"strings"
	"testing"

	"github.com/passlens/passlens/internal/tooltest"
)

//go:embed testdata
var sources embed.FS

// Workload is an input and what is done to it.
type Workload struct {
	Name string
	// Tool is "opt" or "llc", and Flags are what it takes besides those for dumps.
	Tool  string
	Flags []string

	source, clangFlags string
}

// Lowering is the pipeline that a module with coroutines chooses.
const Lowering = "coro-early,cgscc(coro-split<reuse-storage>),coro-cleanup"

// The coroutine modules have about 200, 5,000 and 50,000 lines.
var (
	Small  = coroutines("coroutines-200", "counter.cpp", "-fno-exceptions")
	Medium = coroutines("coroutines-5000", "handlers.cpp", "-g -DHANDLERS=3")
	Large  = coroutines("coroutines-50000", "handlers.cpp", "-g -DHANDLERS=31")

	NVPTX  = kernel("nvptx", "--target=nvptx64-nvidia-cuda -march=sm_80 -Xclang -target-feature -Xclang +ptx70 --cuda-path-ignore-env", "-mcpu=sm_80")
	AMDGPU = kernel("amdgpu", "--target=amdgcn-amd-amdhsa -mcpu=gfx90a", "-mcpu=gfx90a")
	SPIRV  = kernel("spirv", "--target=spirv64")

	All = []Workload{Small, Medium, Large, NVPTX, AMDGPU, SPIRV}
)

func coroutines(name, source, flags string) Workload {
	return Workload{name, "opt", []string{"-passes=" + Lowering, "-S"}, source, "-x c++ -std=c++20 -Xclang -disable-llvm-passes " + flags}
}

func kernel(name, target string, flags ...string) Workload {
	return Workload{name, "llc", flags, "multiply.cl", "-x cl -cl-std=CL2.0 -nogpulib " + target}
}

// IR is the input. The test is skipped if there is no clang.
func (w Workload) IR(t testing.TB) []byte {
	t.Helper()
	source, err := sources.ReadFile("testdata/" + w.source)
	if err != nil {
		t.Fatal(err)
	}
	flags := strings.Fields(w.clangFlags + " -w -O2 -fno-discard-value-names -S -emit-llvm -o - -")
	clang := exec.CommandContext(t.Context(), tooltest.Need(t, "clang"), flags...)
	clang.Stdin, clang.Stderr = bytes.NewReader(source), t.Output()
	module, err := clang.Output()
	if err != nil {
		t.Fatal(err)
	}
	return module
}
