// Package ptx checks what the NVPTX back end's output means. Each test runs the IR in the interpreter and the PTX on a
// device, and compares. The device is internal/ptxrun or, in `make test-gpu`, a GPU.
package ptx

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/passlens/passlens/e2e/internal/ptxrun"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/passes"
)

const triple = "nvptx64-nvidia-cuda"

// The processors that have the most rules between them: one with all that is selected, and one with the least.
var (
	recent = passes.Target{Triple: triple, CPU: "sm_90", Level: passes.O0}
	oldest = passes.Target{Triple: triple, CPU: "sm_30", Level: passes.O0}
)

// launcher runs a kernel of one module, on a grid of one dimension.
type launcher func(kernel string, blocks, threads int, args []ptxrun.Arg) error

// device loads a module for as long as a test runs.
type device func(t *testing.T, ptx string) launcher

func executor(t *testing.T, ptx string) launcher {
	t.Helper()
	m, err := ptxrun.Parse(ptx)
	if err != nil {
		t.Fatal(err)
	}
	return m.Launch
}

func tryCompile(source string, target passes.Target) (string, error) {
	result := explorer.NewEngine().Llc(explorer.LlcRequest{Target: target}, []byte(source), io.Discard)
	if result.Error != nil {
		return "", &result.Error.Error
	}
	return result.Output, nil
}

func compile(t *testing.T, source string, target passes.Target) string {
	t.Helper()
	ptx, err := tryCompile(source, target)
	if err != nil {
		t.Fatalf("%s: %v", target.CPU, err)
	}
	return ptx
}

func read(t *testing.T, source, triple string) *ir.Module {
	t.Helper()
	m, err := reader.ReadFor([]byte(source), triple)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return m
}

// runTool gives a program some text as a file, and returns what it prints.
func runTool(t *testing.T, name, input string, flags ...string) string {
	t.Helper()
	tool, file := tooltest.Need(t, name), filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(file, []byte(input), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command(tool, append(flags, file)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%.3000s", name, err, output)
	}
	return string(output)
}

// assemble demands that ptxas accept a module. It holds the instructions to the module's own .target and .version.
func assemble(t *testing.T, ptx string) {
	t.Helper()
	runTool(t, "ptxas", ptx, "-arch=sm_90", "-O0", "--compile-only", "-o", os.DevNull)
}

func compileWithLLVM(t *testing.T, source string, target passes.Target) string {
	t.Helper()
	return runTool(t, "llc", source, "-"+target.Level, "-mtriple="+target.Triple, "-mcpu="+target.CPU, "-mattr="+target.Features, "-o", "-")
}

func describe(target passes.Target) string {
	return fmt.Sprintf("%s-%s-%s", target.Arch(), target.CPU, target.Level)
}
