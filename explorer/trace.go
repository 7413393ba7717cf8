package explorer

import (
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/passes"
)

// TraceVersion is the version of the JSON that the types of this package marshal to.
// Fields and values of enumerations may be added within a version.
const TraceVersion = 1

// LLVMVersion is the LLVM release whose behaviour passlens models.
const LLVMVersion = "22.1"

// Error is a positioned message about the input or the pipeline.
type Error = diag.Error

// Trace is the outline of one run. Code, remarks and layouts are asked for step by step.
type Trace struct {
	Version int    `json:"version"`
	LLVM    string `json:"llvm"`
	// Pipeline is spelled out, also when the input chose it. It has the passes that are switched off too.
	Pipeline string `json:"pipeline"`
	// Target is set, and complete, if the run is for a back end.
	Target *passes.Target `json:"target,omitempty"`
	// Log is set if the input is a compiler's log. There is then no pipeline.
	Log *LogInfo `json:"log,omitempty"`
	// Start is set if the input is a program for clang. All lines of the input are then lines of that program.
	Start Start `json:"start,omitempty"`
	// Stages are the same as a list.
	Stages []Stage `json:"stages,omitempty"`
	// Modules is empty if the input could not be read. One input can give several.
	Modules []Module `json:"modules"`
	// Error is what stopped the run. The steps before it are kept.
	Error *Failure `json:"error,omitempty"`
	// Notices are things that the user should know about input that is valid.
	Notices []Notice `json:"notices,omitempty"`
}

// Stage is one pass of a pipeline. Titles joined with commas, with cgscc(...) around each Group, are pipeline text.
type Stage struct {
	Pass string `json:"pass"`
	// Title is the pass with its options.
	Title string `json:"title"`
	// Group is above 0, and the same, for the passes of a cgscc(...) that runs in rounds because it has coro-split.
	Group int  `json:"group,omitempty"`
	Off   bool `json:"off,omitempty"`
}

// Failure is an Error and the text that its position counts in.
type Failure struct {
	Error
	// In is "input" or "pipeline".
	In string `json:"in"`
	// Pass is the pass that was running, if one was.
	Pass string `json:"pass,omitempty"`
}

// Notice is a fact about the input, such as that its coroutines are split already.
type Notice struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Line is the input line that gave rise to it, if one did.
	Line int `json:"line,omitempty"`
	// Command is a shell command that the message refers to.
	Command string `json:"command,omitempty"`
}

// Module is the history of one module.
type Module struct {
	Name string `json:"name"`
	// Subject is the function that the module is there for, if the trace starts AtCoroutines. It is a coroutine, unless Caller is set.
	Subject string `json:"subject,omitempty"`
	Caller  bool   `json:"caller,omitempty"`
	// Units are all that exist at any step, in the order of the text.
	Units []Unit `json:"units"`
	// Steps begin with the input, whose pass is called "input".
	Steps []Step `json:"steps"`
	// Output is set if the last step printed assembly.
	Output *OutputInfo `json:"output,omitempty"`
}

// The units that are not functions.
const (
	// GlobalsUnit holds the target, types, global variables, declarations and attribute groups.
	GlobalsUnit = "globals"
	// MetadataUnit holds the metadata nodes.
	MetadataUnit = "metadata"
)

// Unit is a piece of a module that is shown by itself: a function with a body, GlobalsUnit or MetadataUnit.
type Unit struct {
	// Name is a function's as the IR spells it, with its @.
	Name string `json:"name"`
	// Label is the name for people: demangled, with no quotes or escapes.
	Label string `json:"label"`
	// First and Last are the steps between which the unit exists.
	First int `json:"first"`
	Last  int `json:"last"`
	// Line is the input line that a function begins on, or that of the function it was split from.
	Line int `json:"line,omitempty"`
	// Included is set for a function from a program's header. Line is then that of a call of it.
	Included bool `json:"included,omitempty"`
}

// Level is the language of a step's code.
type Level string

// The levels that a step can be at.
const (
	IR        Level = "ir"
	MachineIR Level = "mir"
	Assembly  Level = "asm"
)

// StepName names a step in a way that survives changes to the rest of the pipeline.
type StepName struct {
	Pass string `json:"pass"`
	// Occurrence counts the earlier steps of the same pass.
	Occurrence int `json:"occurrence,omitempty"`
}

// Step is the outline of what one pass did.
type Step struct {
	StepName
	// Title is the pass with its options, as a pipeline spells it.
	Title    string          `json:"title"`
	Level    Level           `json:"level"`
	Fidelity passes.Fidelity `json:"fidelity,omitempty"`
	// Stage is the pass's index in Trace.Stages. It means nothing for the input.
	Stage int `json:"stage,omitempty"`
	// Line is that of an imported step's header in its log. Whole says that the log has the whole module at this step.
	Line  int  `json:"line,omitempty"`
	Whole bool `json:"whole,omitempty"`
	// Caveats are sentences to show with the step, such as that an option is not LLVM's.
	Caveats []string `json:"caveats,omitempty"`
	// Optnone is how many functions the pass left alone for being marked so. See RunRequest.IgnoreOptnone.
	Optnone int `json:"optnone,omitempty"`
	// Changes is empty if the pass changed nothing.
	Changes []Change `json:"changes,omitempty"`
	// Remarks is how many remarks the pass made.
	Remarks  int       `json:"remarks,omitempty"`
	Pictures []Picture `json:"pictures,omitempty"`
}

// Status says what became of a unit or a line.
type Status string

// The statuses of units and lines.
const (
	Same    Status = "same"
	Added   Status = "added"
	Removed Status = "removed"
	Changed Status = "changed"
)

// Counts are numbers of lines.
type Counts struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	Changed int `json:"changed"`
}

// Change is what a step did to one unit.
type Change struct {
	Unit   string `json:"unit"`
	Status Status `json:"status"`
	Counts
}

// Picture announces a layout that a step made.
type Picture struct {
	Kind     passes.LayoutKind `json:"kind"`
	Function string            `json:"function"`
	// Parts are further functions that use the same layout.
	Parts []string `json:"parts,omitempty"`
	Size  uint64   `json:"size"`
	Align uint64   `json:"align"`
	// Spilled counts the values in a layout of spills.
	Spilled int `json:"spilled,omitempty"`
}
