//go:build gpu

package cuda

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/ptxrun"
	"github.com/passlens/passlens/internal/tooltest"
)

func mockDriver(t *testing.T, flags ...string) string {
	t.Helper()
	library := filepath.Join(t.TempDir(), "mock.so")
	build := exec.Command(tooltest.Need(t, "cc"), append(flags, "-shared", "-fPIC", "-o", library, filepath.Join("testdata", "mock.c"))...)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return library
}

func TestNoGPU(t *testing.T) {
	for _, driver := range []string{filepath.Join(t.TempDir(), "absent.so"), mockDriver(t, "-DEMPTY")} {
		if _, err := Open(driver); !errors.Is(err, ErrNoGPU) {
			t.Errorf("%s: the error is %v", driver, err)
		}
	}
}

func TestMockDriver(t *testing.T) {
	gpu, err := Open(mockDriver(t))
	if err != nil || gpu.Name != "Mock 7" || gpu.SM != 86 {
		t.Fatalf("got %+v, %v", gpu, err)
	}
	if _, err := gpu.Load("nonsense"); err == nil || !strings.Contains(err.Error(), "Missing .version") {
		t.Errorf("the error for bad PTX is %v", err)
	}
	m, err := gpu.Load(".version 7.8")
	if err != nil {
		t.Fatal(err)
	}
	numbers := []byte{1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0}
	launch := func(kernel string, amount byte) error {
		return m.Launch(kernel, 2, 1, []ptxrun.Arg{{Bytes: numbers, Buffer: true}, {Bytes: []byte{amount, 0}}})
	}
	if err := launch("add", 10); err != nil || !slices.Equal(numbers, []byte{11, 0, 0, 0, 22, 0, 0, 0, 3, 0, 0, 0}) {
		t.Errorf("got %v, %v", numbers, err)
	}
	if err := launch("other", 1); err == nil || !strings.Contains(err.Error(), "cuModuleGetFunction") {
		t.Errorf("the error for an unknown kernel is %v", err)
	}
	if err := launch("add", 0); err == nil || !strings.Contains(err.Error(), "cuCtxSynchronize: CUDA error 719") {
		t.Errorf("the error for a fault is %v", err)
	}
	if err := m.Unload(); err != nil {
		t.Error(err)
	}
}
