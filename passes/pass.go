// Package passes says what a pass is and what it can report: remarks and layouts.
// The passes themselves are in its subpackages.
package passes

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// Fidelity says how true to LLVM a step is.
type Fidelity string

// The degrees of fidelity.
const (
	SameResult Fidelity = "same-result"
	// OwnChoices keeps the program's meaning, by heuristics that are not LLVM's.
	OwnChoices Fidelity = "own-choices"
	// Imported is a step that a real compiler took.
	Imported Fidelity = "imported"
)

// Scope is the kind of pass manager that LLVM runs a pass under.
type Scope string

// The scopes, by the names that pipeline text gives them.
const (
	ModuleScope   Scope = "module"
	CGSCCScope    Scope = "cgscc"
	FunctionScope Scope = "function"
	LoopScope     Scope = "loop"
)

// Phase says what kind of code a pass takes and leaves.
type Phase uint8

// The phases, in the order in which a pipeline must have them.
const (
	OnIR Phase = iota
	// Selection takes IR, and sets Run.Machine.
	Selection
	// OnMachine takes machine IR. The pass that prints assembly sets its Output, and is the last.
	OnMachine
)

// Option is a word that may stand between < and > after a pass's name.
type Option struct {
	Name    string `json:"name"`
	Purpose string `json:"purpose"`
	// Number says that the option is written name=N.
	Number bool `json:"number,omitempty"`
	// Caveat is shown on a step that uses the option, if LLVM has no such option.
	Caveat string `json:"caveat,omitempty"`
}

// Pass is one transformation. It has one of OnModule, OnFunc and OnMachineFunc.
type Pass struct {
	// Name is LLVM's name for the pass in pipeline text.
	Name string
	// Class is LLVM's name for the pass in the headers of dumps.
	Class string
	// Purpose is one sentence.
	Purpose  string
	Scope    Scope
	Phase    Phase
	Fidelity Fidelity
	Options  []Option
	// Required passes also run on optnone functions.
	Required bool
	OnModule func(*Run)
	// OnFunc is called for each function that has a body.
	OnFunc func(*Run, *ir.Func)
	// OnMachineFunc is called for each machine function.
	OnMachineFunc func(*Run, *mir.Func)
}
