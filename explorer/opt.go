package explorer

import (
	"cmp"
	"io"

	"github.com/passlens/passlens/internal/printable"
	"github.com/passlens/passlens/ir"
)

// OptRequest holds the flags of LLVM's opt that passlens has.
type OptRequest struct {
	// Pipeline is -passes. If it is empty, no pass runs.
	Pipeline string `json:"pipeline,omitempty"`
	// File names the module.
	File          string `json:"file,omitempty"`
	DisableOutput bool   `json:"disableOutput,omitempty"`
	// IgnoreOptnone is passlens's own. See RunRequest.
	IgnoreOptnone bool `json:"ignoreOptnone,omitempty"`

	DumpFlags
	PrintChanged bool `json:"printChanged,omitempty"`
	// Quiet keeps PrintChanged from printing the input and from naming what did not change.
	Quiet            bool `json:"quiet,omitempty"`
	PrintModuleScope bool `json:"printModuleScope,omitempty"`
	// FilterFuncs are names with no @.
	FilterFuncs []string `json:"filterFuncs,omitempty"`
}

// OptResult is what opt prints.
type OptResult struct {
	// Output is the module after the last pass. It is empty after a failure.
	Output string `json:"output,omitempty"`
	// Dumps is set in the reply to a message. Engine.Opt writes them out as they come.
	Dumps   string   `json:"dumps,omitempty"`
	Notices []Notice `json:"notices,omitempty"`
	Error   *Failure `json:"error,omitempty"`
}

// Opt runs a pipeline as LLVM's opt does, and records nothing. Errors of dumps are left to its owner.
func (e *Engine) Opt(request OptRequest, source []byte, dumps io.Writer) *OptResult {
	stages, failure := e.parsePipeline(request.Pipeline, request.IgnoreOptnone)
	if failure != nil {
		return &OptResult{Error: failure}
	}
	p, failure := loadIR(source)
	if failure != nil {
		return &OptResult{Error: failure}
	}
	m := p.Module
	if stages, failure = unroll(stages, m); failure != nil {
		return &OptResult{Error: failure}
	}
	m.SourceFilename = cmp.Or(m.SourceFilename, request.File)
	result := &OptResult{Notices: append(notices(m, stages, false), request.idleNotices(stages)...)}
	d := &optDumper{OptRequest: request, out: dumps, module: m}
	d.start()
	for _, stage := range stages {
		before := d.beforePass(stage.Pass)
		if result.Error = apply(stage, p, nil); result.Error != nil {
			d.failedPass(stage.Pass, before)
			return result
		}
		d.afterPass(stage.Pass, before)
	}
	if !request.DisableOutput {
		result.Output = moduleText(m, request.File)
	}
	return result
}

func moduleText(m *ir.Module, file string) string {
	return "; ModuleID = '" + printable.String(file) + "'\n" + m.String()
}
