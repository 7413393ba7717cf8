package explorer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro"
)

const mainFunction = "@main"

// Runnables lists the functions that Interpret can be asked to run at a step.
func (r *Run) Runnables(query RunnablesQuery) ([]Runnable, error) {
	h, err := r.history(query.Module, query.Step)
	if err != nil {
		return nil, err
	}
	if h.log != nil {
		return []Runnable{}, nil
	}
	p, err := h.replay.programAt(query.Step)
	if err != nil {
		return nil, err
	}
	entries, others := []Runnable{}, []Runnable{}
	for _, f := range p.Module.Funcs() {
		if !f.HasBody() {
			continue
		}
		runnable := Runnable{Function: f.String(), Label: h.label(f.String()), Kernel: interp.IsKernel(f)}
		namer := ir.NewNamer(f)
		for i, suggestion := range interp.SuggestArgs(f) {
			param := f.Params()[i]
			runnable.Params = append(runnable.Params, Parameter{namer.Value(param), param.Type().String(), suggestion})
		}
		if runnable.Kernel || runnable.Function == mainFunction {
			entries = append(entries, runnable)
		} else {
			others = append(others, runnable)
		}
	}
	return append(entries, others...), nil
}

// Interpret runs a function at two steps, and compares what it does. At a step of machine code
// it runs the IR that the code was selected from.
func (r *Run) Interpret(query InterpretQuery) (*Interpretation, error) {
	h, err := r.history(query.Module, query.From, query.To)
	if err != nil {
		return nil, err
	}
	if r.Trace.Log != nil {
		return nil, errors.New("a step of a log can be run only once it is made the input")
	}
	var executions []Execution
	for _, step := range slices.Compact([]int{query.From, query.To}) {
		p, err := h.replay.programAt(step)
		if err != nil {
			return nil, err
		}
		execution := query.execute(p.Module)
		if p.Machine == nil && awaitsLowering(execution, p.Module) {
			h.replay.forget(step)
			execution = r.engine.executeLowered(query.Invocation, p, h.replay.stages[:step])
		}
		executions = append(executions, execution)
	}
	before, after := executions[0], executions[len(executions)-1]
	return &Interpretation{before, after, verdictOf(before, after), query.Budget.WithDefaults()}, nil
}

func verdictOf(before, after Execution) Verdict {
	unfinished := []interp.Ending{NotStarted, interp.Unsupported, interp.OverBudget}
	switch {
	case before.Ending == interp.Undefined:
		return AnyBehaviour
	case slices.Contains(unfinished, before.Ending), slices.Contains(unfinished, after.Ending):
		return UnknownBehaviour
	case before.Ending == after.Ending && before.Result == after.Result && before.Status == after.Status &&
		bytes.Equal(before.Output, after.Output) && slices.Equal(before.Buffers, after.Buffers):
		return SameBehaviour
	case strings.Contains(before.Result, "poison"),
		slices.ContainsFunc(before.Buffers, func(b interp.Buffer) bool { return strings.Contains(b.Contents, "poison") }):
		return AnyBehaviour
	}
	return DifferentBehaviour
}

// Execute reads an input, runs a pipeline on it, and interprets one function of the result.
func (e *Engine) Execute(request ExecuteRequest, source []byte) *ExecuteResult {
	p, failure := loadIR(source)
	if failure != nil {
		return &ExecuteResult{Error: failure}
	}
	m := p.Module
	listed, failure := e.parsePipeline(request.Pipeline, request.IgnoreOptnone)
	stages, _ := request.switchOff(listed)
	if failure == nil {
		stages, failure = unroll(stages, m)
	}
	result := &ExecuteResult{Notices: notices(m, stages, false)}
	if failure == nil {
		failure = applyAll(stages, p)
	}
	if result.Error = failure; failure == nil {
		execution := request.execute(m)
		if awaitsLowering(execution, m) {
			execution = e.executeLowered(request.Invocation, p, stages)
		}
		result.Execution = &execution
	}
	return result
}

// awaitsLowering reports whether a run may have stopped at an intrinsic that only lowering gives a meaning.
func awaitsLowering(execution Execution, m *ir.Module) bool {
	return execution.Ending == interp.Unsupported && slices.ContainsFunc(m.Funcs(), func(f *ir.Func) bool {
		for in := range f.Instrs() {
			if strings.HasPrefix(in.Intrinsic(), "llvm.coro.") {
				return true
			}
		}
		return false
	})
}

// executeLowered changes p, which has been through the stages of done, by lowering its coroutines. Then it runs it.
func (e *Engine) executeLowered(call Invocation, p *program, done []pipeline.Stage) Execution {
	const early = "coro-early"
	m := p.Module
	p.only = nil
	text := chooseLowering(coro.Survey(m))
	// A second coro-early can add a field to a frame.
	if hasPass(done, early) {
		text = strings.TrimPrefix(text, early+",")
	}
	stages, failure := e.parsePipeline(text, false)
	if failure == nil {
		stages, failure = unroll(stages, m)
	}
	if failure == nil {
		failure = applyAll(stages, p)
	}
	if failure != nil {
		return Execution{Ending: NotStarted, Problem: &failure.Error, LoweredBy: text}
	}
	execution := call.execute(m)
	execution.LoweredBy = text
	return execution
}

func (call Invocation) execute(m *ir.Module) Execution {
	name := cmp.Or(call.Function, mainFunction)
	f := definedFunc(m, name)
	if f == nil {
		return Execution{Ending: NotStarted, Problem: missingFunction(m, name)}
	}
	outcome, err := interp.Run(f, interp.Options{Args: call.Args, Launch: call.Launch, Budget: call.Budget})
	if err != nil {
		pos := diag.Pos{Line: m.OriginLine(f.Global().Origin), Column: 1}
		problem := &Error{Pos: pos, Message: err.Error()}
		if suggested := interp.SuggestArgs(f); len(suggested) > 0 {
			problem.Hint = "These arguments would fit: " + strings.Join(suggested, "  ")
		}
		return Execution{Ending: NotStarted, Problem: problem}
	}
	execution := Execution{
		Ending: outcome.Ending, Output: []byte(outcome.Output), Result: outcome.Result, Status: outcome.Status, Buffers: outcome.Buffers,
		Problem: outcome.Problem, Instructions: outcome.Instructions, Executed: outcome.Executed, Allocations: outcome.Allocations,
	}
	for _, in := range outcome.Stack {
		execution.Stack = append(execution.Stack, *placeOf(in))
	}
	if outcome.Uninitialised != nil {
		execution.Uninitialised = placeOf(outcome.Uninitialised)
	}
	return execution
}

func placeOf(in *ir.Instr) *Place {
	return &Place{Ref: passes.RefOf(in), Line: ir.PosOf(in).Line, Source: passes.SourceOf(in.DebugLoc())}
}

func missingFunction(m *ir.Module, name string) *Error {
	const mostNamed = 8
	problem := &Error{Message: fmt.Sprintf("the module does not define the function %.80s", name)}
	var defined []string
	for _, f := range m.Funcs() {
		if f.HasBody() {
			defined = append(defined, f.String())
		}
	}
	if len(defined) > mostNamed {
		defined = append(defined[:mostNamed], "others")
	}
	if len(defined) > 0 {
		problem.Hint = "It defines " + strings.Join(defined, ", ") + "."
	}
	return problem
}
