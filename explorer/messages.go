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
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/inspect"
)

// callHead is the first line of a message. The raw bytes of the input follow it, for the methods that take one.
type callHead struct {
	Method string          `json:"method"`
	Params json.RawMessage `json:"params,omitempty"`
}

// reply is an Engine's answer. Error is for a call that could not be made, such as
// a damaged link; a mistake in the input or the pipeline is part of a result.
type reply struct {
	Result json.RawMessage `json:"result,omitempty"`
	Error  string          `json:"error,omitempty"`
}

// CompareRequest holds two layouts, usually from before and after an edit.
type CompareRequest struct {
	Before passes.Layout `json:"before"`
	After  passes.Layout `json:"after"`
}

// matchRequest holds two lists to line up, such as the lines of two runs, which share no ids.
type matchRequest struct {
	Before []align.Key `json:"before"`
	After  []align.Key `json:"after"`
}

// LogPiece describes the input of one message of the method read-log.
type LogPiece struct {
	// First begins a new run, and Last ends it.
	First bool `json:"first,omitempty"`
	Last  bool `json:"last,omitempty"`
	// Outline asks for the trace so far. The last piece always gets it.
	Outline bool `json:"outline,omitempty"`
}

// Message makes what Handle takes, here or in the WebAssembly engine. Params and input may be nil.
func Message(method string, params any, input []byte) ([]byte, error) {
	encoded, err := json.Marshal(params)
	if err != nil {
		return nil, err
	}
	head, err := json.Marshal(callHead{Method: method, Params: encoded})
	return slices.Concat(head, []byte("\n"), input), err
}

// ReadReply unmarshals the result of what Handle returned, or returns its error.
func ReadReply(text []byte, result any) error {
	var r reply
	if err := json.Unmarshal(text, &r); err != nil {
		return fmt.Errorf("the engine's reply: %w", err)
	}
	if r.Error != "" {
		return errors.New(r.Error)
	}
	return json.Unmarshal(r.Result, result)
}

// Handle answers a message with JSON. docs/formats.md lists the methods.
func (e *Engine) Handle(message []byte) []byte {
	// This is a reply, written without scanning the result a second time as a RawMessage would.
	const head = `{"result":`
	result, err := e.dispatch(message)
	if diff, ok := result.(*Diff); ok && err == nil {
		return append(diff.appendJSON(append(make([]byte, 0, diff.jsonBytes()), head...)), '}')
	}
	text := bytes.NewBufferString(head)
	if err == nil {
		err = json.NewEncoder(text).Encode(result)
	}
	if err != nil {
		refusal, _ := json.Marshal(reply{Error: err.Error()}) // A string always marshals.
		return refusal
	}
	return append(bytes.TrimSuffix(text.Bytes(), []byte("\n")), '}')
}

func (e *Engine) dispatch(message []byte) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	var call callHead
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

func answer[Params, Result any](call callHead, method func(Params) (Result, error)) (any, error) {
	var params Params
	if call.Params != nil {
		if err := json.Unmarshal(call.Params, &params); err != nil {
			return nil, fmt.Errorf("the params of %s: %w", call.Method, err)
		}
	}
	return method(params)
}

func answerFrom[Query, Result any](run *Run, call callHead, method func(*Run, Query) (Result, error)) (any, error) {
	if run == nil {
		return nil, fmt.Errorf("%s needs a run first", call.Method)
	}
	return answer(call, func(query Query) (Result, error) { return method(run, query) })
}

// readLog answers a piece with the trace so far, or with nil.
func (e *Engine) readLog(piece LogPiece, input []byte) (*Trace, error) {
	if piece.First {
		e.log = e.NewLogReader()
		e.kept = e.log.run
	}
	if e.log == nil || e.kept != e.log.run || !e.log.info.Unfinished {
		return nil, errors.New("no log is being read")
	}
	if _, err := e.log.Write(input); err != nil || piece.Last {
		trace := &e.log.Finish().Trace
		e.log = nil
		return trace, nil
	}
	if piece.Outline {
		return &e.log.Run().Trace, nil
	}
	return nil, nil
}
