package explorer

import "github.com/passlens/passlens/passes"

// Explanation is all that a run laid out, with the reasons. `passlens explain --json` prints it.
type Explanation struct {
	Version  int            `json:"version"`
	LLVM     string         `json:"llvm"`
	Pipeline string         `json:"pipeline"`
	Target   *passes.Target `json:"target,omitempty"`
	Log      *LogInfo       `json:"log,omitempty"`
	// Steps are the passes that ran to their end.
	Steps    []Step             `json:"steps"`
	Layouts  []ExplainedLayout  `json:"layouts"`
	Elisions []ExplainedElision `json:"elisions"`
	// Gone is set by CompareWith.
	Gone    []GoneLayout `json:"gone,omitempty"`
	Notices []Notice     `json:"notices,omitempty"`
	Error   *Failure     `json:"error,omitempty"`
}

// ExplainedLayout is a layout and the step that made it.
type ExplainedLayout struct {
	// Label is the function's name for people.
	Label string   `json:"label"`
	Step  StepName `json:"step"`
	// Title and Caveats are the step's.
	Title   string   `json:"title"`
	Caveats []string `json:"caveats,omitempty"`
	passes.Layout
	// Change is set by CompareWith, unless the layout is new.
	Change *LayoutChange `json:"change,omitempty"`
}

// ExplainedElision is the last word that a pass had on one call of a coroutine.
type ExplainedElision struct {
	CoroutineLabel string    `json:"coroutineLabel"`
	CallerLabel    string    `json:"callerLabel"`
	Step           StepName  `json:"step"`
	Clang          Agreement `json:"clang,omitempty"`
	passes.Elision
}

// GoneLayout is a layout that only an older run made.
type GoneLayout struct {
	Label string `json:"label"`
	Picture
}

// Explain runs a pipeline, and gathers its layouts and elisions. It keeps those of the steps before a failure.
func (e *Engine) Explain(request RunRequest, source []byte) *Explanation {
	run := e.Run(request, source)
	trace := run.Trace
	x := &Explanation{
		Version: trace.Version, LLVM: trace.LLVM, Pipeline: trace.Pipeline, Target: trace.Target, Log: trace.Log, Notices: trace.Notices, Error: trace.Error,
		Steps: []Step{}, Layouts: []ExplainedLayout{}, Elisions: []ExplainedElision{},
	}
	for _, h := range run.histories {
		x.Steps = append(x.Steps, h.outline.Steps[1:]...)
		for i, step := range h.outline.Steps {
			for _, layout := range h.steps[i].layouts {
				x.Layouts = append(x.Layouts, ExplainedLayout{
					Label: h.label(layout.Function), Step: step.StepName, Title: step.Title, Caveats: step.Caveats, Layout: layout,
				})
			}
		}
	}
	elisions, _ := run.Elisions(ElisionsQuery{}) // With no module there are none.
	for _, last := range elisions {
		h := run.histories[last.Module]
		x.Elisions = append(x.Elisions, ExplainedElision{
			CoroutineLabel: h.label(last.Coroutine), CallerLabel: h.label(last.Caller),
			Step: h.outline.Steps[last.Step].StepName, Clang: last.Clang, Elision: last.Elision,
		})
	}
	return x
}

// CompareWith notes how the layouts differ from those of an older run, matched by kind and function.
func (x *Explanation) CompareWith(old *Explanation) {
	type key struct {
		kind     passes.LayoutKind
		function string
	}
	current := map[key]*ExplainedLayout{}
	for i, layout := range x.Layouts {
		current[key{layout.Kind, layout.Function}] = &x.Layouts[i]
	}
	for _, before := range old.Layouts {
		if after := current[key{before.Kind, before.Function}]; after != nil {
			after.Change = new(CompareLayouts(&before.Layout, &after.Layout))
		} else {
			x.Gone = append(x.Gone, GoneLayout{before.Label, pictureOf(before.Layout)})
		}
	}
}
