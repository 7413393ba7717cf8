package engine

import (
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/extreme"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
)

// askWasm is ask for what the native engine need not do again, or would not survive.
func askWasm(t *testing.T, w *twins, method string, params any, input string, result any) error {
	t.Helper()
	message, err := explorer.Message(method, params, []byte(input))
	if err != nil {
		t.Fatal(err)
	}
	reply, err := w.wasm.Handle(t.Context(), message)
	if err != nil {
		return err
	}
	return explorer.ReadReply(reply, result)
}

func TestEachLimitFromBothSides(t *testing.T) {
	w := newTwins(t)
	for _, in := range slices.Concat(extreme.AtLimits(), extreme.AtSizeLimits(), extreme.Vast()) {
		trace := ask[explorer.Trace](t, w, "run", explorer.RunRequest{Pipeline: in.Pipeline}, in.Source)
		if err := in.Check(trace.Error); err != nil {
			t.Error(err)
		}
	}
	if err := askWasm(t, w, "open-link", nil, extreme.LinkOfGibibytes(), nil); err == nil || !strings.Contains(err.Error(), "the limit is 16 MiB") {
		t.Errorf("a link that inflates hugely gives %v", err)
	}
	if err := askWasm(t, w, "run", nil, extreme.TooMuchForTheEngine(), nil); err == nil || !strings.Contains(err.Error(), "the limit is 1 GiB") {
		t.Errorf("a module that needs more than the memory gives %v", err)
	}
}

func TestTheLargestLogAndOneByteMore(t *testing.T) {
	w, piece, trace := newTwins(t), extreme.LogMebibyte(), &explorer.Trace{}
	for read := 0; read < limits.LogBytes; read += len(piece) {
		if err := askWasm(t, w, "read-log", explorer.LogPiece{First: read == 0, Outline: true}, piece, trace); err != nil || trace.Error != nil {
			t.Fatalf("after %d bytes: %v, %v", read, err, trace.Error)
		}
	}
	if err := askWasm(t, w, "read-log", explorer.LogPiece{Last: true}, "\n", trace); err != nil || trace.Error == nil || !strings.Contains(trace.Error.Message, "limit of 256 MiB") {
		t.Errorf("one byte more gives %v, %v", err, trace.Error)
	}
}
