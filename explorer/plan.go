package explorer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro"
	"github.com/passlens/passlens/targets"
)

// plan is what a RunRequest comes to. It has a program unless the input could not be read.
type plan struct {
	*program
	// backend is set if the program is aimed at one.
	backend *targets.Backend
	// text is the pipeline, spelled out if it could be read.
	text   string
	stages []pipeline.Stage
}

// plan reads an input, and settles the target and the passes. The back end is that of the request's
// triple, else that of the pipeline's instruction selection, else, if no pipeline is given, that of the input.
func (e *Engine) plan(request RunRequest, source []byte) (plan, *Failure) {
	var asked passes.Target
	if request.Target != nil {
		asked = *request.Target
	}
	stages, unparsed := e.parsePipeline(request.Pipeline, request.IgnoreOptnone)
	p := plan{backend: e.backendAmong(stages), text: pipeline.Spell(stages), stages: stages}
	if unparsed != nil {
		p.text = request.Pipeline
	}
	if asked.Triple != "" {
		named := e.backendFor(asked.Triple)
		if named == nil {
			return p, e.unknownTarget(asked.Triple)
		}
		if p.backend != nil && p.backend != named {
			unparsed = failureOf(fmt.Errorf("the pipeline selects instructions for %s, and the target is %s", p.backend.Title, named.Title), inPipeline)
		}
		p.backend = named
	}
	var failure *Failure
	if p.program, failure = load(source, asked); failure != nil || unparsed != nil {
		return p, cmp.Or(failure, unparsed)
	}
	chooses := strings.TrimSpace(request.Pipeline) == ""
	found := coro.Survey(p.Module)
	if p.backend == nil && (p.file != nil || request.Target != nil || chooses && found.Coroutines == 0) {
		p.backend = e.backendOf(p.program)
	}
	if p.backend == nil && p.file != nil {
		return p, e.unknownTarget(p.Module.Triple)
	}
	if p.backend != nil {
		if p.program, failure = p.aim(p.backend, source); failure != nil {
			return p, failure
		}
	}
	if chooses {
		p.stages, failure = e.parsePipeline(p.choosePipeline(found), request.IgnoreOptnone)
		p.text = pipeline.Spell(p.stages)
	}
	return p, failure
}

// choosePipeline is what runs when the user names no passes.
func (p plan) choosePipeline(found coro.Findings) string {
	var parts []string
	if found.Coroutines > 0 && p.Machine == nil {
		parts = append(parts, chooseLowering(found))
	}
	if p.backend != nil {
		parts = append(parts, p.backend.Pipeline(p.Input))
	}
	if parts == nil {
		return scalarCleanUp
	}
	return strings.Join(parts, ",")
}
