package engine

import (
	"testing"

	"github.com/passlens/passlens/e2e/internal/extreme"
	"github.com/passlens/passlens/explorer"
)

func TestEachLimitFromBothSides(t *testing.T) {
	w := newTwins(t)
	// These go to both engines, which must agree on every byte.
	for _, inputs := range [][]extreme.Input{extreme.AtLimits(), extreme.AtSizeLimits(), extreme.Vast()} {
		for _, in := range inputs {
			t.Run(in.Name, func(t *testing.T) {
				trace := ask[explorer.Trace](t, w, "run", explorer.RunRequest{Pipeline: in.Pipeline}, in.Source)
				if err := in.Check(&trace); err != nil {
					t.Error(err)
				}
			})
		}
	}
	engine := extreme.Engine(func(message []byte) ([]byte, error) { return w.wasm.Handle(t.Context(), message) })
	t.Run("chains", func(t *testing.T) { engine.Try(t, extreme.Chains(500)) })
	t.Run("links", engine.TryLinks)
	t.Run("log", engine.TryLog)
	t.Run("memory", engine.TryMemory)
}
