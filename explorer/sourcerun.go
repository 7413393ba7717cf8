package explorer

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/clang"
	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/passes"
)

// Start says which of clang's IR a trace of a program begins with.
type Start string

// The points of clang's pipeline at which passlens takes over.
const (
	// Unoptimised is before any pass.
	Unoptimised Start = "unoptimised"
	// Optimised is after all passes on IR.
	Optimised Start = "optimised"
	// AtCoroutines is a module for each coroutine just before coro-split, and for each caller just before it is elided.
	AtCoroutines Start = "coroutines"
)

// runSource is Run for what clang printed.
func (r *Run) runSource(request RunRequest, printed []byte) {
	runs := append(clang.Runs(printed), clang.Run{}, clang.Run{})
	log := clang.ReadLog(runs[1].Messages)
	if r.Trace.Start = Unoptimised; request.Source.isForGPU() {
		if r.Trace.Start = Optimised; request.Source.Level == passes.O0 {
			target := *cmp.Or(request.Target, &passes.Target{})
			target.Level = cmp.Or(target.Level, passes.O0)
			request.Target = &target
		}
	}
	clangs := "cgscc(coro-split)"
	if log.Elides || bytes.Contains(runs[0].Code, []byte("isOptimized: true")) {
		clangs = "cgscc(coro-split<reuse-storage>)"
	}
	// Clang's dumps have been through coro-early, so a pipeline that has it is meant for IR that has not.
	stages, _ := r.engine.parsePipeline(cmp.Or(strings.TrimSpace(request.Pipeline), clangs), false)
	stages, _ = request.switchOff(stages)
	isClangs := false
	if len(log.Coroutines) > 0 && request.Target == nil && hasPass(stages, "coro-split") && !hasPass(stages, "coro-early") {
		request.Pipeline = cmp.Or(strings.TrimSpace(request.Pipeline), clangs)
		isClangs = pipeline.Spell(stages[:1]) == clangs
		r.Trace.Start = AtCoroutines
		r.runCoroutines(request, log, !hasPass(stages, "coro-cleanup"))
	} else {
		r.record(request, runs[0].Code, &focus{})
	}
	r.compareFrames(log, isClangs)
	if len(r.histories) > 0 && r.histories[0].Module.Named("llvm.dbg.cu") == nil {
		r.Trace.Notices = append(r.Trace.Notices, Notice{Code: "no-debug-info", Message: "The flags turn debug info off, so nothing has a source line."})
	}
}

// runCoroutines makes a module of each dump that matters. The others of its coroutines are not yet as
// clang will split them, so they are left alone unless the pipeline needs them gone.
func (r *Run) runCoroutines(request RunRequest, log *clang.Log, alone bool) {
	var first Trace
	add := func(request RunRequest, dump clang.Dump, alone bool) *history {
		h := r.record(request, []byte(dump.Module()), &focus{subject: dump.Function, alone: alone})
		if first.Pipeline == "" {
			first = r.Trace
		}
		first.Error = cmp.Or(first.Error, r.Trace.Error)
		return h
	}
	for _, dump := range log.Coroutines {
		add(request, dump, alone)
	}
	for _, dump := range log.Callers {
		if h := add(RunRequest{Pipeline: dump.Eliding}, dump, true); h != nil {
			h.outline.Caller = true
			r.takeElisions(h, dump.HasAllCalls)
			r.histories = slices.DeleteFunc(r.histories, func(h *history) bool {
				return h.outline.Caller && !slices.ContainsFunc(r.elisions, func(call callElision) bool { return call.in == h })
			})
		}
	}
	r.Trace, r.Trace.Notices = first, nil
	r.compareElisions(log)
	slices.SortStableFunc(r.histories, func(a, b *history) int { return cmp.Compare(a.rank(), b.rank()) })
}

// rank puts coroutines before callers, and each kind in the order of the source.
func (h *history) rank() int {
	rank := h.byName[h.outline.Subject].Line
	if h.outline.Caller {
		rank += 1 << 30
	}
	return rank
}
