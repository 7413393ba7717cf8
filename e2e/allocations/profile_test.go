package allocations

import (
	"bytes"
	"io"
	"testing"

	"github.com/passlens/passlens/e2e/internal/workload"
	"github.com/passlens/passlens/explorer"
)

func BenchmarkRun(b *testing.B) { eachWorkload(b, run) }

func BenchmarkDumps(b *testing.B) { eachWorkload(b, dump) }

func eachWorkload(b *testing.B, work func(testing.TB, *explorer.Engine, workload.Workload, []byte)) {
	for _, w := range workload.All {
		b.Run(w.Name, func(b *testing.B) {
			engine, source := explorer.NewEngine(), w.IR(b)
			b.ReportAllocs()
			for b.Loop() {
				work(b, engine, w, source)
			}
		})
	}
}

// run is the engine's work after an edit.
func run(t testing.TB, engine *explorer.Engine, _ workload.Workload, source []byte) {
	reply := engine.Handle(append([]byte(`{"method":"run"}`+"\n"), source...))
	if bytes.Contains(reply, []byte(`"error":`)) || !bytes.Contains(reply, []byte(`"pictures":`)) {
		t.Fatalf("the run failed or drew nothing: %.500s", reply)
	}
}

// dump is the command line's work for -print-before-all -print-after-all.
func dump(t testing.TB, engine *explorer.Engine, w workload.Workload, source []byte) {
	var failure *explorer.Failure
	if w.Tool == "opt" {
		failure = engine.Opt(explorer.OptRequest{Pipeline: workload.Lowering, DumpFlags: explorer.DumpFlags{PrintBeforeAll: true, PrintAfterAll: true}}, source, io.Discard).Error
	} else {
		failure = engine.Llc(explorer.LlcRequest{DumpFlags: explorer.DumpFlags{PrintBeforeAll: true, PrintAfterAll: true}}, source, io.Discard).Error
	}
	if failure != nil {
		t.Fatal(failure.Message)
	}
}
