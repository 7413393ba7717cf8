package interp_test

import (
	"bytes"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir/interp"
)

func compile(t *testing.T, path string, flags ...string) string {
	t.Helper()
	cmd := exec.Command(tooltest.Need(t, "clang"), append(flags, "-S", "-emit-llvm", "-o", "-", path)...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("clang: %v\n%s", err, &complaints)
	}
	return string(output)
}

func TestProgramsPrintWhatLLIPrints(t *testing.T) {
	paths, _ := filepath.Glob("testdata/programs/*")
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	for _, path := range paths {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(filepath.Base(path)+level, func(t *testing.T) {
				flags := []string{level}
				if filepath.Ext(path) == ".cpp" {
					flags = append(flags, "-std=c++20")
				}
				source := compile(t, path, flags...)
				lli := exec.Command(tooltest.Need(t, "lli"), "-O0")
				lli.Stdin = strings.NewReader(source)
				want, err := lli.Output()
				if err != nil && !errors.As(err, new(*exec.ExitError)) {
					t.Fatal(err)
				}
				got := run(t, read(t, source), "main", interp.Options{})
				if diff := cmp.Diff(string(want), got.Output); diff != "" || got.Problem != nil || got.Status != lli.ProcessState.ExitCode() {
					t.Errorf("status %d, problem %v, output (-lli +passlens):\n%s", got.Status, got.Problem, diff)
				}
			})
		}
	}
}

func TestVariableArgumentsOfOtherTargets(t *testing.T) {
	for _, target := range []string{"x86_64-linux-gnu", "aarch64-linux-gnu", "arm64-apple-macos", "wasm32", "riscv64"} {
		source := compile(t, "testdata/programs/varargs.c", "--target="+target)
		if got := run(t, read(t, source), "main", interp.Options{}); got.Output != "10 sum=47.5\n" {
			t.Errorf("%s: got %q, %v", target, got.Output, got.Problem)
		}
	}
}

// Each group reverses its part of the input through shared memory, which goes wrong without the barrier.
func TestKernelsOfEveryTarget(t *testing.T) {
	cuda := []string{"-x", "cuda", "--cuda-device-only", "-nogpuinc", "-nogpulib", "--cuda-gpu-arch=sm_70", "--cuda-feature=+ptx70", "-w"}
	for name, c := range map[string]struct {
		file  string
		flags []string
	}{
		"spir-v":        {"reverse.cl", []string{"--target=spirv64"}},
		"amdgpu-opencl": {"reverse.cl", []string{"--target=amdgcn-amd-amdhsa", "-nogpulib"}},
		"amdgpu":        {"reverse.c", []string{"--target=amdgcn-amd-amdhsa", "-nogpulib"}},
		"nvptx":         {"reverse.cu", cuda},
	} {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(name+level, func(t *testing.T) {
				got := run(t, read(t, compile(t, "testdata/kernels/"+c.file, append(c.flags, level)...)), "reverse", interp.Options{
					Args: []string{"i32[0..8]", "i32[0]"}, Launch: &interp.Launch{Groups: [3]uint32{2}, GroupSize: [3]uint32{4}},
				})
				want := []interp.Buffer{{Param: 0, Contents: "i32[3, 2, 1, 0, 7, 6, 5, 4]"}, {Param: 1, Contents: "i32[28]"}}
				if diff := cmp.Diff(want, got.Buffers); diff != "" || got.Problem != nil {
					t.Errorf("%v (-want +got):\n%s", got.Problem, diff)
				}
			})
		}
	}
}

func TestBarrierThatNotAllReach(t *testing.T) {
	m := read(t, `declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
define spir_kernel void @k() {
  %id = call i64 @_Z12get_local_idj(i32 1)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %wait, label %done
wait:
  call void @_Z7barrierj(i32 1)
  br label %done
done:
  ret void
}`)
	got := run(t, m, "k", interp.Options{Launch: &interp.Launch{GroupSize: [3]uint32{2, 2}}})
	if got.Ending != interp.Undefined || got.Problem.Line != 8 || !strings.Contains(got.Problem.Message, "work-item (0, 1, 0) ends without") {
		t.Errorf("got %s, %v", got.Ending, got.Problem)
	}
}
