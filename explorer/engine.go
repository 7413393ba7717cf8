// Package explorer is the one door to the compiler: text and a pipeline go in, and steps, diffs,
// layouts and reasons come out. The browser, the command line and Go programs all use an Engine.
// docs/formats.md describes the JSON of its types.
package explorer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/align"
	"github.com/passlens/passlens/internal/collector"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
	"github.com/passlens/passlens/targets/spirv/inspect"
)

// Engine runs pipelines. Handle must not be called concurrently; its other methods may be.
type Engine struct {
	// Progress, if set, is told how many steps of a run are done.
	Progress func(done, total int)

	passes   []*passes.Pass
	backends []*targets.Backend
	// kept is the last run that Handle made.
	kept *Run
	// log is reading that run, if it is not finished.
	log *LogReader
}

// NewEngine has passlens's passes and those given. One with the name of another takes its place,
// which is how a program brings a coro-split that knows its own ABI.
func NewEngine(own ...*passes.Pass) *Engine {
	e := &Engine{passes: builtinPasses(), backends: builtinBackends()}
	for _, backend := range e.backends {
		for _, pass := range backend.Passes {
			if e.indexOf(pass.Name) < 0 {
				e.passes = append(e.passes, pass)
			}
		}
	}
	for _, pass := range own {
		if i := e.indexOf(pass.Name); i >= 0 {
			e.passes[i] = pass
		} else {
			e.passes = append(e.passes, pass)
		}
	}
	return e
}

func (e *Engine) indexOf(pass string) int {
	return slices.IndexFunc(e.passes, func(known *passes.Pass) bool { return known.Name == pass })
}

func (e *Engine) progress(done, total int) {
	if e.Progress != nil {
		e.Progress(done, total)
	}
}

// Describe lists what the engine offers.
func (e *Engine) Describe() Description {
	d := Description{LLVM: LLVMVersion, Pipelines: readyPipelines(), Examples: Examples(), InputBytes: limits.InputBytes, LogBytes: limits.LogBytes}
	owners := map[string][]string{}
	for _, backend := range e.backends {
		d.Targets = append(d.Targets, backend.Info)
		for _, pass := range backend.Passes {
			owners[pass.Name] = append(owners[pass.Name], backend.Name)
		}
	}
	for _, pass := range e.passes {
		d.Passes = append(d.Passes, PassInfo{Name: pass.Name, Purpose: pass.Purpose, Fidelity: pass.Fidelity, Scope: pass.Scope, Options: pass.Options, Targets: owners[pass.Name]})
	}
	return d
}

// Handle answers a message, as Call describes it, with the JSON of a Reply.
func (e *Engine) Handle(message []byte) []byte {
	// This is a Reply, written without scanning the result a second time as a RawMessage would.
	const head = `{"result":`
	result, err := e.dispatch(message)
	if diff, ok := result.(*Diff); ok && err == nil {
		return append(diff.appendJSON(append(make([]byte, 0, diff.jsonBytes()), head...)), '}')
	}
	reply := bytes.NewBufferString(head)
	if err == nil {
		err = json.NewEncoder(reply).Encode(result)
	}
	if err != nil {
		refusal, _ := json.Marshal(Reply{Error: err.Error()}) // A string always marshals.
		return refusal
	}
	return append(bytes.TrimSuffix(reply.Bytes(), []byte("\n")), '}')
}

func (e *Engine) dispatch(message []byte) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	var call Call
	head, input, _ := bytes.Cut(message, []byte("\n"))
	if err := json.Unmarshal(head, &call); err != nil {
		return nil, fmt.Errorf("the message does not begin with a call: %w", err)
	}
	switch call.Method {
	case "describe":
		return e.Describe(), nil
	case "example":
		return answer(call, ExampleSource)
	case "run":
		return answer(call, func(request RunRequest) (Trace, error) {
			e.kept, e.log = nil, nil // The old run's memory is free for the new one.
			collector.BetweenRuns()
			e.kept = e.Run(request, input)
			return e.kept.Trace, nil
		})
	case "clang-flags":
		return answer(call, func(source Source) ([]string, error) { return ClangFlags(source, input), nil })
	case "read-log":
		return answer(call, func(piece LogPiece) (*Trace, error) { return e.readLog(piece, input) })
	case "excerpt":
		return answerFrom(e.kept, call, (*Run).Excerpt)
	case "diff":
		return answerFrom(e.kept, call, (*Run).Diff)
	case "remarks":
		return answerFrom(e.kept, call, (*Run).Remarks)
	case "layout":
		return answerFrom(e.kept, call, (*Run).Layout)
	case "elisions":
		return answerFrom(e.kept, call, (*Run).Elisions)
	case "follow":
		return answerFrom(e.kept, call, (*Run).Follow)
	case "graph":
		return answerFrom(e.kept, call, (*Run).Graph)
	case "output":
		return answerFrom(e.kept, call, (*Run).Output)
	case "wave":
		return answerFrom(e.kept, call, (*Run).Wave)
	case "runnables":
		return answerFrom(e.kept, call, (*Run).Runnables)
	case "interpret":
		return answerFrom(e.kept, call, (*Run).Interpret)
	case "execute":
		return answer(call, func(request ExecuteRequest) (*ExecuteResult, error) { return e.Execute(request, input), nil })
	case "compare":
		return answer(call, func(request CompareRequest) (LayoutChange, error) {
			return CompareLayouts(&request.Before, &request.After), nil
		})
	case "match":
		return answer(call, func(request matchRequest) ([]int, error) { return align.Keys(request.Before, request.After), nil })
	case "sentences":
		sentences := map[string]string{}
		for _, code := range passes.RemarkCodes() {
			sentences[code], _ = passes.Template(code)
		}
		return sentences, nil
	case "link":
		return answer(call, func(state LinkState) (string, error) { return Link(state, input) })
	case "open-link":
		return OpenLink(string(input))
	case "spirv-text":
		return inspect.Listing(input)
	case "opt":
		return answer(call, func(request OptRequest) (*OptResult, error) {
			var dumps strings.Builder
			result := e.Opt(request, input, &dumps)
			result.Dumps = dumps.String()
			return result, nil
		})
	case "llc":
		return answer(call, func(request LlcRequest) (*LlcResult, error) {
			var dumps strings.Builder
			result := e.Llc(request, input, &dumps)
			result.Dumps = dumps.String()
			return result, nil
		})
	case "explain":
		return answer(call, func(request RunRequest) (*Explanation, error) { return e.Explain(request, input), nil })
	}
	return nil, fmt.Errorf("there is no method %.40q", call.Method)
}

func answer[Params, Result any](call Call, method func(Params) (Result, error)) (any, error) {
	var params Params
	if call.Params != nil {
		if err := json.Unmarshal(call.Params, &params); err != nil {
			return nil, fmt.Errorf("the params of %s: %w", call.Method, err)
		}
	}
	return method(params)
}

func answerFrom[Query, Result any](run *Run, call Call, method func(*Run, Query) (Result, error)) (any, error) {
	if run == nil {
		return nil, fmt.Errorf("%s needs a run first", call.Method)
	}
	return answer(call, func(query Query) (Result, error) { return method(run, query) })
}

// Message makes what Handle takes, here or in the WebAssembly engine. Params and input may be nil.
func Message(method string, params any, input []byte) ([]byte, error) {
	encoded, err := json.Marshal(params)
	if err != nil {
		return nil, err
	}
	head, err := json.Marshal(Call{Method: method, Params: encoded})
	return slices.Concat(head, []byte("\n"), input), err
}

// ReadReply unmarshals the result of what Handle returned, or returns its error.
func ReadReply(reply []byte, result any) error {
	var r Reply
	if err := json.Unmarshal(reply, &r); err != nil {
		return fmt.Errorf("the engine's reply: %w", err)
	}
	if r.Error != "" {
		return errors.New(r.Error)
	}
	return json.Unmarshal(r.Result, result)
}
