package explorer

import (
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
)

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
