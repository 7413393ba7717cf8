//go:build unix

package scaling

import (
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// growth is the most that ten times the input may cost.
const growth = 13

// job is a whole pipeline on one shape of input.
type job struct {
	name    string
	dialect dialect
	shape   shape
	request explorer.RunRequest
}

// pipelines have every pass that belongs to no back end, and each back end at both levels.
var pipelines = []job{
	{name: "clean-up", dialect: host, request: explorer.RunRequest{Pipeline: "mem2reg,simplifycfg,instsimplify,lower-switch,dce"}},
	{name: "inline", dialect: host, request: explorer.RunRequest{Pipeline: "always-inline,function(sroa,early-cse,simplifycfg),cgscc(inline),function(sroa,sccp,instcombine,simplifycfg,gvn,adce),globaldce"}},
	{name: "loops", dialect: host, request: explorer.RunRequest{Pipeline: "function(sroa,loop-simplify,lcssa,loop-mssa(licm),gvn,simplifycfg)"}},
	{name: "coroutines", dialect: coroutines},
	{name: "elision", dialect: coroutines, request: explorer.RunRequest{Pipeline: "coro-early,function(sroa),cgscc(inline,function(sroa,instcombine,simplifycfg,coro-elide),coro-split<reuse-storage>,coro-annotation-elide),coro-cleanup"}},
	{name: "nvptx-O0", dialect: nvptx, request: unoptimised},
	{name: "nvptx-O2", dialect: nvptx},
	{name: "amdgpu-O0", dialect: amdgpu, request: unoptimised},
	{name: "amdgpu-O2", dialect: amdgpu},
	{name: "spirv-O0", dialect: spirv, request: unoptimised},
	{name: "spirv-O2", dialect: spirv},
}

var unoptimised = explorer.RunRequest{Target: &passes.Target{Level: passes.O0}}

func (j job) onEachShape() (jobs []job) {
	for _, j.shape = range shapes {
		if j.dialect.coroutine || !j.shape.onlyForCoroutines() {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

func (j job) String() string { return j.name + "/" + j.shape.name }

// cost is that of a recorded run, as the page makes it.
type cost struct {
	bytes uint64
	time  time.Duration
	// byPass counts reading as the pass "input".
	byPass map[string]time.Duration
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a wrong argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func (j job) measure(t testing.TB, pieces int) cost {
	input, engine := j.dialect.module(j.shape, pieces), explorer.NewEngine()
	// A small run would otherwise end before the collector first wakes, and a large one would not.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(2 << 30))
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	marks := []time.Duration{processorTime()}
	engine.Progress = func(int, int) { marks = append(marks, processorTime()) }
	trace := engine.Run(j.request, input).Trace
	runtime.ReadMemStats(&after)
	if trace.Error != nil {
		t.Fatalf("%v with %d pieces: %v", j, pieces, &trace.Error.Error)
	}
	c := cost{bytes: after.TotalAlloc - before.TotalAlloc, time: marks[len(marks)-1] - marks[0], byPass: map[string]time.Duration{}}
	for i, step := range trace.Modules[0].Steps {
		c.byPass[step.Pass] += marks[i+1] - marks[i]
	}
	return c
}

func TestTenTimesTheInputTakesAboutTenTimesTheMemory(t *testing.T) {
	const pieces = 40
	var jobs []job
	for _, pipeline := range pipelines {
		jobs = append(jobs, pipeline.onEachShape()...)
	}
	for _, j := range jobs {
		t.Run(j.String(), func(t *testing.T) {
			j.measure(t, 4) // Tables are made on first use.
			if small, large := j.measure(t, pieces).bytes, j.measure(t, 10*pieces).bytes; large > growth*small {
				t.Errorf("%d pieces allocate %d bytes, and ten times as many %.1f times that", pieces, small, float64(large)/float64(small))
			}
		})
	}
}

func TestEveryPassIsMeasured(t *testing.T) {
	measured := map[string]bool{"verify": true}
	for _, j := range pipelines {
		j.shape = shapes[0]
		for pass := range j.measure(t, 4).byPass {
			measured[pass] = true
		}
	}
	var missing []string
	for _, pass := range explorer.NewEngine().Describe().Passes {
		if !measured[pass.Name] {
			missing = append(missing, pass.Name)
		}
	}
	if missing != nil {
		t.Errorf("no pipeline here has %s", strings.Join(missing, ", "))
	}
}
