package explorer

import (
	"fmt"
	"slices"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/inspect"
)

// RunRequest says what to do with an input.
type RunRequest struct {
	// Pipeline is LLVM's pipeline text. If it is empty, the input chooses.
	Pipeline string `json:"pipeline,omitempty"`
	// Target is what to compile for. The input and the back end fill in what it leaves out.
	Target *passes.Target `json:"target,omitempty"`
	// Off are the passes that are switched off, as indices of Trace.Stages.
	Off []int `json:"off,omitempty"`
	// IgnoreOptnone lets the passes work on functions that are marked optnone, as all are by clang -O0.
	// The inliner then also ignores the noinline that comes with it.
	IgnoreOptnone bool `json:"ignoreOptnone,omitempty"`
	// Source is set if the input is what clang printed for a program. Its headers are not needed.
	Source *Source `json:"source,omitempty"`
}

// Run is a finished run of a pipeline: its outline, and the answers to questions about its steps.
// It is not safe for concurrent use, and what it returns must not be changed.
type Run struct {
	Trace Trace

	engine    *Engine
	histories []*history
	// elisions are those of all modules, if the trace starts AtCoroutines.
	elisions []callElision
}

// Run reads an input and records a pipeline's work on it. What goes wrong is in the trace,
// behind the steps that went well. A compiler's log is imported as it is, and no pass runs.
func (e *Engine) Run(request RunRequest, source []byte) *Run {
	if request.Source == nil && IsLog(source) {
		log := e.NewLogReader()
		for piece := range slices.Chunk(source, 1<<20) {
			if _, err := log.Write(piece); err != nil {
				break // The run has the error.
			}
		}
		return log.Finish()
	}
	r := &Run{Trace: Trace{Version: TraceVersion, LLVM: LLVMVersion, Modules: []Module{}}, engine: e}
	switch {
	case request.Source != nil:
		r.runSource(request, source)
	case inspect.IsModule(source):
		r.inspect(request, source)
	default:
		r.record(request, source, nil)
	}
	for _, h := range r.histories {
		r.Trace.Modules = append(r.Trace.Modules, h.finish())
	}
	return r
}

// record adds a module, unless the source cannot be read, and fills in the rest of the trace.
// The focus is nil unless the source is clang's IR for a program.
func (r *Run) record(request RunRequest, source []byte, focus *focus) *history {
	e := r.engine
	p, failure := e.plan(request, source)
	var stages []pipeline.Stage
	stages, r.Trace.Stages = request.switchOff(p.stages)
	if focus != nil && failure != nil && failure.In == inInput {
		moveToSource(failure, source)
	}
	if r.Trace.Pipeline, r.Trace.Error = p.text, failure; p.program == nil {
		return nil
	}
	m := p.Module
	focus.prepare(p.program)
	if failure != nil {
		stages = nil
	} else if stages, r.Trace.Error = unroll(stages, m); p.backend != nil {
		r.Trace.Target = new(p.Target)
	}
	r.Trace.Notices = append(notices(m, stages, true), p.spillNotices()...)
	h := newHistory(p.program, &passes.Report{})
	h.replay = replay{source: slices.Clone(source), target: p.Target, backend: p.backend, stages: stages, focus: focus}
	focus.begin(h)
	for i, stage := range stages {
		e.progress(i+1, len(stages)+1)
		step := Step{StepName: StepName{Pass: stage.Pass.Name}, Title: stage.String(), Fidelity: stage.Pass.Fidelity, Caveats: stage.Caveats()}
		step.Stage = stage.Index
		report := &passes.Report{}
		m.Journal = &ir.Journal{}
		if r.Trace.Error = apply(stage, p.program, report); r.Trace.Error != nil {
			break
		}
		for _, remark := range report.Remarks {
			if remark.Code == passes.OptnoneRemark {
				step.Optnone++
			}
		}
		if step.Optnone > 0 {
			step.Caveats = append(step.Caveats, fmt.Sprintf("It left %s alone for being marked optnone.", functionCount(step.Optnone)))
		}
		focus.narrow(report)
		h.record(step, report, m.Journal.Links)
	}
	m.Journal = nil
	r.histories = append(r.histories, h)
	e.progress(len(stages)+1, len(stages)+1)
	return h
}

// history finds a module, and checks that it has the steps.
func (r *Run) history(module int, steps ...int) (*history, error) {
	if module < 0 || module >= len(r.histories) {
		return nil, fmt.Errorf("the run has no module %d", module)
	}
	h := r.histories[module]
	for _, step := range steps {
		if step < 0 || step >= len(h.steps) {
			return nil, fmt.Errorf("the run has no step %d", step)
		}
	}
	return h, nil
}

// Remarks lists what a pass said, in the order in which it did.
func (r *Run) Remarks(query RemarksQuery) ([]passes.Remark, error) {
	h, err := r.history(query.Module, query.Step)
	if err != nil {
		return nil, err
	}
	remarks := []passes.Remark{}
	for _, remark := range h.steps[query.Step].remarks {
		if query.Function == "" || remark.Function == query.Function {
			remarks = append(remarks, remark)
		}
	}
	return remarks, nil
}

// Layout is one that a step announced as a Picture.
func (r *Run) Layout(query LayoutQuery) (*passes.Layout, error) {
	h, err := r.history(query.Module, query.Step)
	if err != nil {
		return nil, err
	}
	if layout := h.layout(query.Step, query.Function); layout != nil {
		return layout, nil
	}
	return nil, fmt.Errorf("step %d made no layout for %.80q", query.Step, query.Function)
}

// Elisions says what became of the calls of coroutines.
func (r *Run) Elisions(query ElisionsQuery) ([]StepElision, error) {
	h, err := r.history(query.Module)
	if err != nil {
		return nil, err
	}
	if r.Trace.Start != AtCoroutines {
		return h.elisions(query.Function), nil
	}
	found := []StepElision{}
	for _, call := range r.elisions {
		if call.Module = slices.Index(r.histories, call.in); slices.Contains([]string{"", call.Coroutine, call.Caller}, query.Function) {
			found = append(found, call.StepElision)
		}
	}
	return found, nil
}
