package robust

import (
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/extreme"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
)

// runExtreme checks that an input is read or refused as it should be. If it is read, no trial may break on it.
func runExtreme(t *testing.T, in extreme.Input, trials []trial) {
	run := engine.Run(explorer.RunRequest{Pipeline: in.Pipeline}, []byte(in.Source))
	if expectNone(t, in.Check(&run.Trace), checkRun(run)); in.Refusal != "" || in.Pipeline != "" {
		return
	}
	for _, c := range trials {
		if _, err := c.run(t, in.Source); err != nil {
			t.Errorf("%s: %.300v", c, err)
		}
	}
}

func TestEachLimitFromBothSides(t *testing.T) {
	for _, in := range extreme.AtLimits() {
		t.Run(in.Name, func(t *testing.T) { runExtreme(t, in, trials(rand.New(rand.NewPCG(1, 1)))) })
	}
	own := explorer.NewEngine()
	native := extreme.Engine(func(message []byte) ([]byte, error) { return own.Handle(message), nil })
	t.Run("sizes", func(t *testing.T) { native.Try(t, extreme.AtSizeLimits()) })
	t.Run("links", native.TryLinks)
	t.Run("log", native.TryLog)
}

func TestVastThingsTakeLittleWork(t *testing.T) {
	for _, in := range extreme.Vast() {
		t.Run(in.Name, func(t *testing.T) {
			if spent := allocatedBy(func() { runExtreme(t, in, trials(rand.New(rand.NewPCG(1, 1)))) }); spent > 2*limits.EngineMemoryBytes {
				t.Errorf("all trials together allocate %d MiB", spent>>20)
			}
		})
	}
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestNothingRecursesAlongAChain(t *testing.T) {
	// A call for each link needs more stack than this, which ends the test's process with a trace of the calls.
	defer debug.SetMaxStack(debug.SetMaxStack(64 << 10))
	all := backendTrials(rand.New(rand.NewPCG(1, 1)))[3:]
	for _, pipeline := range extreme.Pipelines {
		all = append(all, trial{pipeline: pipeline})
	}
	for _, in := range extreme.Chains(800) {
		t.Run(in.Name, func(t *testing.T) { runExtreme(t, in, all) })
	}
}

func TestALinkIsRefusedWhileItInflates(t *testing.T) {
	link := extreme.LinkOfGibibytes()
	var err error
	spent := allocatedBy(func() { _, err = explorer.OpenLink(link) })
	if err == nil || !strings.Contains(err.Error(), "the limit is 16 MiB") || spent > 16*limits.InputBytes {
		t.Errorf("it allocates %d MiB, and gives %v", spent>>20, err)
	}
}
