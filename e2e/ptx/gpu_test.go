//go:build gpu

package ptx

import (
	"errors"
	"fmt"
	"testing"

	"github.com/passlens/passlens/e2e/internal/cuda"
	"github.com/passlens/passlens/passes"
)

func TestOnGPU(t *testing.T) {
	gpu, err := cuda.Open(cuda.Driver)
	if errors.Is(err, cuda.ErrNoGPU) {
		t.Skipf("nothing was run on hardware: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Logf("%s, sm_%d", gpu.Name, gpu.SM)
	load := func(t *testing.T, ptx string) launcher {
		t.Helper()
		m, err := gpu.Load(ptx)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			if err := m.Unload(); err != nil {
				t.Error(err)
			}
		})
		return m.Launch
	}
	// The driver compiles PTX for any older processor too.
	own := passes.Target{Triple: triple, CPU: fmt.Sprintf("sm_%d", min(gpu.SM, 90)), Features: "+ptx78", Level: passes.O0}
	t.Run("kernels", func(t *testing.T) { checkKernels(t, load, own, optimised(own)) })
	t.Run("rules", func(t *testing.T) { checkRules(t, load, own, oldest) })
}
