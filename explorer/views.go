package explorer

import "github.com/passlens/passlens/passes"

// DiffQuery asks for one unit at two steps. With From equal to To, it gives the unit's text.
type DiffQuery struct {
	Module int    `json:"module"`
	Unit   string `json:"unit"`
	From   int    `json:"from"`
	To     int    `json:"to"`
	// HideDebug leaves out debug records and !dbg; HideMetadata leaves out the other attachments.
	HideDebug    bool `json:"hideDebug,omitempty"`
	HideMetadata bool `json:"hideMetadata,omitempty"`
}

// Diff pairs the lines of a unit at two steps by identity, so renumbering is no change.
type Diff struct {
	Rows []Row `json:"rows"`
	Counts
	// Hidden counts the added, removed and changed lines that the filters hide.
	Hidden int `json:"hidden,omitempty"`
}

// Row is one line at both steps. An added row has no Before and a removed one no After.
type Row struct {
	Status Status `json:"status"`
	// Moved marks the two rows, one removed and one added, of a line that changed places.
	Moved  bool  `json:"moved,omitempty"`
	Before *Line `json:"before,omitempty"`
	After  *Line `json:"after,omitempty"`
}

// Line is a line of code. Its text is ASCII, so offsets count bytes and characters alike.
type Line struct {
	// Number counts the lines of the unit from 1, hidden ones too.
	Number int    `json:"number"`
	Text   string `json:"text"`
	// ID is that of the instruction, block or debug record that the line shows; 0 for other lines.
	ID int `json:"id,omitempty"`
	// Refs holds start, end and id for each local value or label that the line names.
	Refs []int `json:"refs,omitempty"`
	// Marks holds start and end for each run of changed words.
	Marks []int `json:"marks,omitempty"`
}

// RemarksQuery asks for the remarks of one step.
type RemarksQuery struct {
	Module int `json:"module"`
	Step   int `json:"step"`
	// Function, if set, keeps only the remarks on it.
	Function string `json:"function,omitempty"`
}

// LayoutQuery asks for the layout that a step announced as a Picture.
type LayoutQuery struct {
	Module   int    `json:"module"`
	Step     int    `json:"step"`
	Function string `json:"function"`
}

// ElisionsQuery asks what became of the calls of a coroutine, at any step.
type ElisionsQuery struct {
	Module int `json:"module"`
	// Function, if set, keeps only the calls of it and the calls in it.
	Function string `json:"function,omitempty"`
}

// StepElision is the last word that a pass had on one call of a coroutine.
type StepElision struct {
	// Module has the call. It is another than the query's only in a trace that starts AtCoroutines.
	Module int       `json:"module,omitempty"`
	Step   int       `json:"step"`
	Clang  Agreement `json:"clang,omitempty"`
	passes.Elision
}

// LayoutChange is how a layout differs from an earlier one of the same function.
type LayoutChange struct {
	SizeBefore uint64 `json:"sizeBefore"`
	SizeAfter  uint64 `json:"sizeAfter"`
	// Items are those that came, went, moved or changed size, matched by Key.
	Items []ItemChange `json:"items,omitempty"`
}

// ItemChange is one item in two layouts. An added item has no Before and a removed one no After.
type ItemChange struct {
	Key    string  `json:"key"`
	Name   string  `json:"name"`
	Status Status  `json:"status"`
	Before *Extent `json:"before,omitempty"`
	After  *Extent `json:"after,omitempty"`
}

// Extent is a run of bytes.
type Extent struct {
	Offset uint64 `json:"offset"`
	Size   uint64 `json:"size"`
}

// Selector names what is selected without ids, so that it can be kept in a link and
// mostly survives edits. Exactly one of Item, Name, Text and Line says what is meant.
type Selector struct {
	Function string `json:"function,omitempty"`
	// Step is where to look: the first step that has the value. Nil is the input.
	Step *StepName `json:"step,omitempty"`
	// Item is the Key of an item in the layout that Step made for Function.
	Item string `json:"item,omitempty"`
	// Name is a value or label as Step spells it, with its %. With none it is a variable of a program
	// for clang, and needs no Function.
	Name string `json:"name,omitempty"`
	// Text is an instruction that a pass made and that has no name, after Skip equal ones.
	Text string `json:"text,omitempty"`
	Skip int    `json:"skip,omitempty"`
	// Line is an input line, and stands for all values on it if the input is a program. It needs no Function.
	Line int `json:"line,omitempty"`
}

// FollowQuery asks for the story of what Selector names, or else of Value as it is at Step.
type FollowQuery struct {
	Module   int         `json:"module"`
	Selector *Selector   `json:"selector,omitempty"`
	Value    *passes.Ref `json:"value,omitempty"`
	Step     int         `json:"step,omitempty"`
}

// Story follows one value from where it first appears through every step.
// A clone is followed from its original.
type Story struct {
	// Selector finds this story again.
	Selector Selector `json:"selector"`
	// Home is set if a program's line or variable belongs to the subject of another module than the query's.
	Home *int `json:"home,omitempty"`
	// Title is the value's name, or its instruction if it has none.
	Title string `json:"title"`
	// Lines are the input lines that it comes from.
	Lines  []int              `json:"lines,omitempty"`
	Source *passes.SourceLine `json:"source,omitempty"`
	// Steps has, for each step, the value, its clones, what replaced it and what was made for it.
	Steps  [][]passes.Ref `json:"steps"`
	Events []Event        `json:"events"`
	// Items are its places in layouts, or outside them.
	Items []ItemRef `json:"items,omitempty"`
}

// ItemRef names an item of a layout.
type ItemRef struct {
	Step     int    `json:"step"`
	Function string `json:"function"`
	Key      string `json:"key"`
}

// EventKind is what a pass did to a value.
type EventKind string

// The kinds of event.
const (
	EventRead     EventKind = "read"
	EventMade     EventKind = "made"
	EventChanged  EventKind = "changed"
	EventCloned   EventKind = "cloned"
	EventReplaced EventKind = "replaced"
	EventErased   EventKind = "erased"
	// EventRemark is a remark of the pass that is about the value.
	EventRemark EventKind = "remark"
)

// Event is one thing that happened to a followed value.
type Event struct {
	Step     int             `json:"step"`
	Kind     EventKind       `json:"kind"`
	Function string          `json:"function"`
	Sentence passes.Sentence `json:"sentence"`
	// Code is the instruction after the event, or before it if it is gone.
	Code string `json:"code,omitempty"`
}
