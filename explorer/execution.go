package explorer

import (
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/passes"
)

// RunnablesQuery asks which functions can be run at a step.
type RunnablesQuery struct {
	Module int `json:"module"`
	Step   int `json:"step"`
}

// Runnable is a function with a body. In a list, main and the kernels come first.
type Runnable struct {
	// Function is spelled as a Unit's name is.
	Function string `json:"function"`
	Label    string `json:"label"`
	// Kernel says that it takes a Launch.
	Kernel bool `json:"kernel,omitempty"`
	// Params is empty for a main that takes a command line, which is made for it.
	Params []Parameter `json:"params,omitempty"`
}

// Parameter is something that a Runnable needs an argument for.
type Parameter struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// Suggestion is an argument that fits, to fill a field with.
	Suggestion string `json:"suggestion"`
}

// Invocation says what to run, and with what. docs/interpreter.md has the syntax of arguments.
type Invocation struct {
	// Function is @main if it is empty.
	Function string         `json:"function,omitempty"`
	Args     []string       `json:"args,omitempty"`
	Launch   *interp.Launch `json:"launch,omitempty"`
	Budget   interp.Budget  `json:"budget,omitzero"`
}

// InterpretQuery asks to run a function at two steps. With From equal to To, it runs once.
type InterpretQuery struct {
	Module int `json:"module"`
	From   int `json:"from"`
	To     int `json:"to"`
	Invocation
}

// Interpretation is a function's behaviour at two steps.
type Interpretation struct {
	Before  Execution `json:"before"`
	After   Execution `json:"after"`
	Verdict Verdict   `json:"verdict"`
	// Budget is what each of the two runs was allowed.
	Budget interp.Budget `json:"budget"`
}

// Verdict says whether the passes between two steps kept what a run does.
type Verdict string

// The verdicts.
const (
	// SameBehaviour is the same ending, output, result and buffers.
	SameBehaviour Verdict = "same"
	// DifferentBehaviour is a fault of a pass, unless a run read uninitialised memory or looked at addresses or allocations.
	DifferentBehaviour Verdict = "different"
	// AnyBehaviour is undefined behaviour or a poison result before the passes, which allows anything after them.
	AnyBehaviour Verdict = "undefined"
	// UnknownBehaviour is for when a run did not start, met something unsupported or used up its budget.
	UnknownBehaviour Verdict = "unknown"
)

// NotStarted is the ending when a step lacks the function, or the arguments do not fit it.
const NotStarted interp.Ending = "not-started"

// Execution is what one run of the interpreter did.
type Execution struct {
	// Ending is "returned", "exited", "aborted", "undefined", "unsupported", "budget" or "not-started".
	Ending interp.Ending `json:"ending"`
	// Output is bytes, and so is base64 in JSON.
	Output []byte `json:"output,omitempty"`
	// Result is the returned value, written as an argument is. It is empty for void.
	Result string `json:"result,omitempty"`
	// Status is the argument of exit, or else an integer result.
	Status int `json:"status,omitempty"`
	// Buffers are the arguments that point to memory, as they are at the end. Param counts from 0.
	Buffers []interp.Buffer `json:"buffers,omitempty"`
	// Problem says why the run neither returned nor exited, at a line of the input.
	Problem *Error `json:"problem,omitempty"`
	// Stack has the instruction of the Problem, and then the innermost calls that led to it.
	Stack []Place `json:"stack,omitempty"`
	// Uninitialised is the first load of memory that was never written, which reads as 0.
	Uninitialised *Place `json:"uninitialised,omitempty"`
	// Instructions is how many were executed, and Executed the same by opcode, the most frequent first.
	Instructions uint64               `json:"instructions"`
	Executed     []interp.OpcodeCount `json:"executed,omitempty"`
	// Allocations counts the blocks that were taken from the heap.
	Allocations uint64 `json:"allocations"`
	// LoweredBy is the pipeline that had to run first, if the module had coroutines that were not yet lowered.
	LoweredBy string `json:"loweredBy,omitempty"`
}

// Place is an instruction at the step that was run.
type Place struct {
	passes.Ref
	// Line is the input line that it comes from.
	Line   int                `json:"line"`
	Source *passes.SourceLine `json:"source,omitempty"`
}

// ExecuteRequest asks to run a function once, after a pipeline, with no trace kept.
// With no pipeline the input runs as it is, except that coroutines are lowered first.
type ExecuteRequest struct {
	RunRequest
	Invocation
}

// ExecuteResult has an Error if the input or the pipeline failed, and otherwise an Execution.
type ExecuteResult struct {
	Error     *Failure   `json:"error,omitempty"`
	Notices   []Notice   `json:"notices,omitempty"`
	Execution *Execution `json:"execution,omitempty"`
}
