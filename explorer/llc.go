package explorer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
)

// LlcRequest holds the flags of LLVM's llc that passlens has.
type LlcRequest struct {
	Target passes.Target `json:"target"`
	// File names the module.
	File string `json:"file,omitempty"`
	// RunPass is pipeline text to run in place of the back end's.
	RunPass string `json:"runPass,omitempty"`
	// These four name a pass of the back end's pipeline. After a comma may come how many runs of it to pass over.
	StartBefore string `json:"startBefore,omitempty"`
	StartAfter  string `json:"startAfter,omitempty"`
	StopBefore  string `json:"stopBefore,omitempty"`
	StopAfter   string `json:"stopAfter,omitempty"`
	// Object asks for Binary in place of Output.
	Object bool `json:"object,omitempty"`
	// IgnoreOptnone is passlens's own. See RunRequest.
	IgnoreOptnone bool `json:"ignoreOptnone,omitempty"`

	DumpFlags
}

// LlcResult is what llc prints.
type LlcResult struct {
	// Pipeline is the passes that were to run.
	Pipeline string `json:"pipeline,omitempty"`
	// Output is assembly, or MIR if the passes stopped before that. It is empty after a failure.
	Output string `json:"output,omitempty"`
	Binary []byte `json:"binary,omitempty"`
	// Extension is that of a file for the result, with its dot.
	Extension string `json:"extension,omitempty"`
	// Dumps is set in the reply to a message. Engine.Llc writes them out as they come.
	Dumps   string   `json:"dumps,omitempty"`
	Notices []Notice `json:"notices,omitempty"`
	Error   *Failure `json:"error,omitempty"`
}

// Llc runs a back end as LLVM's llc does, and records nothing. Errors of dumps are left to its owner.
func (e *Engine) Llc(request LlcRequest, source []byte, dumps io.Writer) *LlcResult {
	p, failure := e.plan(RunRequest{Pipeline: request.RunPass, Target: &request.Target, IgnoreOptnone: request.IgnoreOptnone}, source)
	if failure == nil && p.backend == nil {
		failure = e.unknownTarget(p.Module.Triple)
	}
	if failure == nil {
		p.stages, failure = request.narrow(p.stages)
	}
	if failure != nil {
		return &LlcResult{Error: failure}
	}
	result := &LlcResult{Pipeline: pipeline.Spell(p.stages), Notices: request.idleNotices(p.stages)}
	if p.stages, result.Error = unroll(p.stages, p.Module); result.Error != nil {
		return result
	}
	p.Module.SourceFilename = cmp.Or(p.Module.SourceFilename, request.File)
	lister := ir.NewLister(p.Module)
	for _, stage := range p.stages {
		if request.printsBefore(stage.Pass) {
			p.dumpAsLlc(dumps, lister, "Before", stage.Pass)
		}
		if result.Error = apply(stage, p.program, nil); result.Error != nil {
			return result
		}
		if request.printsAfter(stage.Pass) {
			p.dumpAsLlc(dumps, lister, "After", stage.Pass)
		}
	}
	switch machine := cmp.Or(p.Machine, mir.NewModule(p.Module)); {
	case machine.Output == nil:
		result.Output, result.Extension = machine.Text(), ".mir"
	case !request.Object:
		result.Output, result.Extension = machine.Output.Text(), machine.Output.Extension
	case machine.Output.Binary == nil:
		result.Error = failureOf(diag.Unsupportedf(diag.Pos{}, "file type: the %s back end writes only assembly", p.backend.Title), inInput)
	default:
		result.Binary, result.Extension = machine.Output.Binary, machine.Output.BinaryExtension
	}
	return result
}

// narrow keeps the stages between the start and the stop.
func (request LlcRequest) narrow(stages []pipeline.Stage) ([]pipeline.Stage, *Failure) {
	start, stop := 0, len(stages)
	for _, flag := range []struct {
		name  string
		bound *int
		past  int
	}{{request.StartBefore, &start, 0}, {request.StartAfter, &start, 1}, {request.StopBefore, &stop, 0}, {request.StopAfter, &stop, 1}} {
		if flag.name == "" {
			continue
		}
		name, skip, _ := strings.Cut(flag.name, ",")
		var names []string
		found, runs := -1, 0
		for i, stage := range stages {
			if names = append(names, stage.Pass.Name); stage.Pass.Name == name {
				if fmt.Sprint(runs) == cmp.Or(skip, "0") {
					found = i
				}
				runs++
			}
		}
		if found < 0 {
			err := diag.Unsupportedf(diag.Pos{}, "place to start or stop: the pipeline has no '%.60s'", flag.name)
			err.Hint = "It has: " + strings.Join(names, ", ") + "."
			return nil, failureOf(err, inInput)
		}
		*flag.bound = found + flag.past
	}
	if start > stop {
		return nil, failureOf(errors.New("the pass to stop at comes before the one to start at"), inInput)
	}
	return stages[start:stop], nil
}
