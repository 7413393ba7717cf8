package allocations

import (
	"bytes"
	"runtime"
	"testing"

	"github.com/passlens/passlens/e2e/internal/workload"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
)

// budget is the most that may be allocated for each line of an input. Each is about a tenth above what was measured.
type budget struct{ objects, bytes float64 }

func (b budget) check(t *testing.T, what string, source []byte, work func()) {
	t.Helper()
	work() // Tables are made on first use.
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	lines := float64(bytes.Count(source, []byte("\n")))
	used := budget{float64(after.Mallocs-before.Mallocs) / lines, float64(after.TotalAlloc-before.TotalAlloc) / lines}
	t.Logf("%s: %.2f objects and %.0f bytes a line", what, used.objects, used.bytes)
	if used.objects > b.objects || used.bytes > b.bytes {
		t.Errorf("%s is over its budget of %g objects and %g bytes a line", what, b.objects, b.bytes)
	}
}

func TestWhatEveryPipelineDoes(t *testing.T) {
	source := workload.Medium.IR(t)
	var m *ir.Module
	budget{4.9, 645}.check(t, "reading", source, func() {
		var err error
		if m, err = reader.Read(source); err != nil {
			t.Fatal(err)
		}
	})
	budget{0.1, 10}.check(t, "verifying", source, func() {
		if err := verify.Module(m); err != nil {
			t.Fatal(err)
		}
	})
	budget{0.1, 305}.check(t, "printing", source, func() { _ = m.String() })
	budget{0.2, 335}.check(t, "listing", source, func() {
		lister := ir.NewLister(m)
		lister.Rest()
		for _, f := range m.Funcs() {
			lister.Func(f)
		}
	})
}

func TestWholePipelines(t *testing.T) {
	for _, test := range []struct {
		workload.Workload
		run, dumps budget
	}{
		{workload.Small, budget{19, 4900}, budget{16.5, 5750}},
		{workload.Medium, budget{12.7, 4750}, budget{10.5, 6900}},
		{workload.NVPTX, budget{37, 7750}, budget{31, 6400}},
		{workload.AMDGPU, budget{172, 47000}, budget{155, 43000}},
		{workload.SPIRV, budget{89, 16000}, budget{53, 11000}},
	} {
		t.Run(test.Name, func(t *testing.T) {
			engine, source := explorer.NewEngine(), test.IR(t)
			test.run.check(t, "a run", source, func() { run(t, engine, test.Workload, source) })
			test.dumps.check(t, "dumping", source, func() { dump(t, engine, test.Workload, source) })
		})
	}
}

func TestTheReplyWithADiff(t *testing.T) {
	engine, source := explorer.NewEngine(), workload.Medium.IR(t)
	run(t, engine, workload.Medium, source)
	message, err := explorer.Message("diff", explorer.DiffQuery{Unit: explorer.MetadataUnit, To: 2}, nil)
	if err != nil {
		t.Fatal(err)
	}
	budget{0.1, 265}.check(t, "the diff of the metadata", source, func() {
		if reply := engine.Handle(message); !bytes.Contains(reply, []byte(`"status":"added"`)) {
			t.Fatalf("the reply is %.200s", reply)
		}
	})
}
