package explorer

import "github.com/passlens/passlens/passes"

// LinkState is what a permalink holds besides the input.
type LinkState struct {
	// Pipeline is spelled out, so that the link shows the same if the choice for its input changes.
	Pipeline string `json:"pipeline"`
	// Chosen says that the input chose the pipeline, and may choose again after an edit.
	Chosen bool `json:"chosen,omitempty"`
	// Target, Off and IgnoreOptnone are those of the RunRequest.
	Target        *passes.Target `json:"target,omitempty"`
	Off           []int          `json:"off,omitempty"`
	IgnoreOptnone bool           `json:"ignoreOptnone,omitempty"`
	Module        int            `json:"module,omitempty"`
	// Step is nil for the first step that has a picture.
	Step *StepName `json:"step,omitempty"`
	// From is the step that Step is compared with; nil for the one before it.
	From *StepName `json:"from,omitempty"`
	Unit string    `json:"unit,omitempty"`
	// View names a tab, such as "diff", "frame" or "graph"; empty for the picture if the step has one.
	View         string    `json:"view,omitempty"`
	Unified      bool      `json:"unified,omitempty"`
	HideDebug    bool      `json:"hideDebug,omitempty"`
	HideMetadata bool      `json:"hideMetadata,omitempty"`
	Selection    *Selector `json:"selection,omitempty"`
	// Overlay is that of the graph: "dominators", "frontiers", "loops", "live", or empty for none.
	Overlay string `json:"overlay,omitempty"`
	// Invocation is what the run view is filled in with.
	Invocation *Invocation `json:"invocation,omitempty"`
	// Compare is the run that the view "compare" sets beside this one. It stays while another view is open.
	Compare *Side `json:"compare,omitempty"`
	// Source is set if the input is a program for clang.
	Source *Source `json:"source,omitempty"`
	// Lesson is the one that is open beside the explorer.
	Lesson *LessonState `json:"lesson,omitempty"`
}

// OpenedLink is the content of a permalink.
type OpenedLink struct {
	State  LinkState `json:"state"`
	Source string    `json:"source"`
	// Binary is set if the link holds a SPIR-V module. Source is then its words as text.
	Binary []byte `json:"-"`
	// Example is set if the link named an example in place of holding its text.
	Example *ExampleRef `json:"example,omitempty"`
	// LLVM is the version that was modelled when the link was made.
	LLVM string `json:"llvm"`
}

// Side is the second of two runs that are compared. It has no Compare of its own.
type Side struct {
	LinkState
	// Text is its input; nil if that is the same as the first's.
	Text  *string    `json:"text,omitempty"`
	Focus *SideFocus `json:"focus,omitempty"`
}

// SideFocus is what a comparison shows. Each list has the first run's entry, and then the second's.
type SideFocus struct {
	// View is "code" or "layouts"; empty for the layouts if there are any.
	View string `json:"view,omitempty"`
	// Steps are empty for those at which the runs diverge.
	Steps []StepName `json:"steps,omitempty"`
	// Unit is the one whose code is shown.
	Unit string `json:"unit,omitempty"`
	// Layouts are each a kind, a space and a function.
	Layouts []string `json:"layouts,omitempty"`
	// Metadata says that debug info and other metadata count as differences.
	Metadata bool `json:"metadata,omitempty"`
}

// LessonState is a place in a lesson. Only the viewer reads lessons.
type LessonState struct {
	// Name is that of one of the viewer's lessons. Any other has its Markdown in Text.
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
	// Step is made from a step's heading. With none the lesson begins, and the rest of the link is not used.
	Step string `json:"step,omitempty"`
}
