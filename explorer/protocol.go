package explorer

import (
	"encoding/json"

	"github.com/passlens/passlens/explorer/internal/align"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
)

// Call is the head of a message to an Engine. A message is this as one line of JSON,
// then a newline and the input's raw bytes for the methods that take an input.
//
//	method     params           input  result
//	describe                           Description
//	example    ExampleRef              string, the example's source
//	run        RunRequest       yes    Trace; the engine keeps the run for the methods down to interpret
//	clang-flags Source          yes    []string or null, as ClangFlags; the input is what clang has printed so far
//	read-log   LogPiece         yes    Trace or null; like run, for a log that comes in pieces
//	excerpt    ExcerptQuery            string, a part of such a log
//	diff       DiffQuery               Diff
//	remarks    RemarksQuery            []passes.Remark
//	layout     LayoutQuery             passes.Layout
//	elisions   ElisionsQuery           []StepElision
//	follow     FollowQuery             Story, or null if nothing there can be followed
//	graph      GraphQuery              Graph
//	wave       WaveQuery               targets.Stepping
//	output     OutputQuery             Output
//	runnables  RunnablesQuery          []Runnable
//	interpret  InterpretQuery          Interpretation
//	compare    CompareRequest          LayoutChange
//	match      two lists of keys       []int, for each of "after" the index of its match in "before", or -1
//	sentences                          map[string]string, the sentence of each remark's code, with its blanks
//	link       LinkState        yes    string, a URL fragment without its #
//	open-link                   yes    OpenedLink; the input is the fragment
//	spirv-text                  yes    string, the words of a SPIR-V binary as a text that run also takes
//	opt        OptRequest       yes    OptResult
//	llc        LlcRequest       yes    LlcResult
//	explain    RunRequest       yes    Explanation
//	execute    ExecuteRequest   yes    ExecuteResult
type Call struct {
	Method string          `json:"method"`
	Params json.RawMessage `json:"params,omitempty"`
}

// Reply is an Engine's answer, as JSON. Error is for a call that could not be made, such as
// a damaged link; a mistake in the input or the pipeline is part of a result.
type Reply struct {
	Result json.RawMessage `json:"result,omitempty"`
	Error  string          `json:"error,omitempty"`
}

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

// ElisionsQuery asks what became of the calls of a coroutine, at any step.
type ElisionsQuery struct {
	Module int `json:"module"`
	// Function, if set, keeps only the calls of it and the calls in it.
	Function string `json:"function,omitempty"`
}

// StepElision is the last word that a pass had on one call of a coroutine.
type StepElision struct {
	// Module has the call. It is another than the query's only in a trace that starts AtCoroutines.
	Module int       `json:"module,omitempty"`
	Step   int       `json:"step"`
	Clang  Agreement `json:"clang,omitempty"`
	passes.Elision
}

// CompareRequest holds two layouts, usually from before and after an edit.
type CompareRequest struct {
	Before passes.Layout `json:"before"`
	After  passes.Layout `json:"after"`
}

// Description lists what an engine offers.
type Description struct {
	LLVM      string          `json:"llvm"`
	Passes    []PassInfo      `json:"passes"`
	Pipelines []ReadyPipeline `json:"pipelines"`
	Targets   []targets.Info  `json:"targets"`
	// Examples begin with the one for a first visit.
	Examples []Example `json:"examples"`
	// InputBytes is the size of the largest input, and LogBytes that of the largest log.
	InputBytes int `json:"inputBytes"`
	LogBytes   int `json:"logBytes"`
}

// PassInfo describes a pass.
type PassInfo struct {
	Name     string          `json:"name"`
	Purpose  string          `json:"purpose"`
	Fidelity passes.Fidelity `json:"fidelity"`
	// Scope is the kind of pass manager that opt needs around it.
	Scope   passes.Scope    `json:"scope"`
	Options []passes.Option `json:"options,omitempty"`
	// Targets name the back ends that the pass belongs to.
	Targets []string `json:"targets,omitempty"`
}

// ReadyPipeline is a pipeline to offer in a menu.
type ReadyPipeline struct {
	Title    string `json:"title"`
	Pipeline string `json:"pipeline"`
}

// ExampleRef names one text for ever: a changed example gets a new revision.
type ExampleRef struct {
	Name     string `json:"name"`
	Revision int    `json:"revision"`
}

// Example is an entry of the examples menu.
type Example struct {
	ExampleRef
	Group   string `json:"group"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Pipeline and Target are empty if the input chooses well.
	Pipeline string         `json:"pipeline,omitempty"`
	Target   *passes.Target `json:"target,omitempty"`
}

// matchRequest holds two lists to line up, such as the lines of two runs, which share no ids.
type matchRequest struct {
	Before []align.Key `json:"before"`
	After  []align.Key `json:"after"`
}
