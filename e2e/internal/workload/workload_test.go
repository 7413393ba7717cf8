package workload

import (
	"io"
	"testing"

	"github.com/passlens/passlens/explorer"
)

// BenchmarkRun is the engine's work after an edit. With -cpuprofile it shows where the time goes.
func BenchmarkRun(b *testing.B) {
	eachWorkload(b, func(engine *explorer.Engine, _ Workload, source []byte) {
		engine.Handle(append([]byte(`{"method":"run"}`+"\n"), source...))
	})
}

// BenchmarkDumps is the command line's work for -print-before-all -print-after-all.
func BenchmarkDumps(b *testing.B) {
	eachWorkload(b, func(engine *explorer.Engine, w Workload, source []byte) {
		if w.Tool == "opt" {
			engine.Opt(explorer.OptRequest{Pipeline: Lowering, PrintBeforeAll: true, PrintAfterAll: true}, source, io.Discard)
		} else {
			engine.Llc(explorer.LlcRequest{PrintBeforeAll: true, PrintAfterAll: true}, source, io.Discard)
		}
	})
}

func eachWorkload(b *testing.B, work func(*explorer.Engine, Workload, []byte)) {
	for _, w := range All {
		b.Run(w.Name, func(b *testing.B) {
			engine, source := explorer.NewEngine(), w.IR(b)
			b.ReportAllocs()
			for b.Loop() {
				work(engine, w, source)
			}
		})
	}
}
