package explorer

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
	"github.com/passlens/passlens/targets/amdgpu"
	"github.com/passlens/passlens/targets/nvptx"
	"github.com/passlens/passlens/targets/spirv"
)

// builtinBackends is the one list of back ends, in the order in which they are offered.
func builtinBackends() []*targets.Backend {
	return []*targets.Backend{nvptx.Backend(), amdgpu.Backend(), spirv.Backend()}
}

// backendOf is the back end that an input names. MIR with no triple goes to the first that reads MIR.
func (e *Engine) backendOf(p *program) *targets.Backend {
	if i := slices.IndexFunc(e.backends, func(b *targets.Backend) bool { return b.Reader != nil }); i >= 0 && p.file != nil && p.Module.Triple == "" {
		return e.backends[i]
	}
	return e.backendFor(p.Module.Triple)
}

func (e *Engine) backendFor(triple string) *targets.Backend {
	if i := slices.IndexFunc(e.backends, func(b *targets.Backend) bool { return b.Owns(triple) }); i >= 0 {
		return e.backends[i]
	}
	return nil
}

// backendAmong is the back end whose instruction selection is among the stages, or nil.
func (e *Engine) backendAmong(stages []pipeline.Stage) *targets.Backend {
	for _, stage := range stages {
		for _, b := range e.backends {
			if stage.Pass.Phase == passes.Selection && slices.Contains(b.Passes, stage.Pass) {
				return b
			}
		}
	}
	return nil
}

func (e *Engine) unknownTarget(triple string) *Failure {
	var known []string
	for _, b := range e.backends {
		known = append(known, b.Triples...)
	}
	err := diag.Unsupportedf(diag.Pos{}, "target '%.80s'", triple)
	if triple == "" {
		err.Message = "the input names no target"
	}
	err.Hint = "Choose one of these, as with -mtriple: " + strings.Join(known, ", ") + "."
	return failureOf(err, inInput)
}
