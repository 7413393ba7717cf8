package passes

// LayoutKind says what a Layout is a picture of.
type LayoutKind string

// CoroutineFrame is the memory in which a coroutine keeps its state while it is suspended.
const CoroutineFrame LayoutKind = "coroutine-frame"

// Layout is a map of a block of memory, made by the pass that decided it.
type Layout struct {
	Kind     LayoutKind `json:"kind"`
	Function string     `json:"function"`
	// Type is the IR type that describes the memory, if there is one.
	Type  string `json:"type,omitempty"`
	Size  uint64 `json:"size"`
	Align uint64 `json:"align"`
	// Padding is the sum of the fields whose role is Padding.
	Padding uint64 `json:"padding"`
	// Fields cover every byte from 0 to Size once, in order.
	Fields []Field `json:"fields"`
	// Outside is what might have needed room here and did not.
	Outside []Item `json:"outside,omitempty"`
	// Notes are facts about the whole.
	Notes []Remark `json:"notes,omitempty"`
	// Advice lists changes to the program that make the layout smaller, the largest saving first.
	Advice    []Advice   `json:"advice,omitempty"`
	Coroutine *Coroutine `json:"coroutine,omitempty"`
	Spills    *Spills    `json:"spills,omitempty"`
	Frame     *Frame     `json:"frame,omitempty"`
	SPIRV     *SPIRV     `json:"spirv,omitempty"`
}

// Role says what a field or an item is for.
type Role string

// The roles of fields and items.
const (
	Padding Role = "padding"
	// Header is bookkeeping of the ABI: a function pointer or the suspend index.
	Header  Role = "header"
	Promise Role = "promise"
	// Variable is the memory of an alloca.
	Variable Role = "variable"
	// Spill is an SSA value that is stored and loaded again.
	Spill Role = "spill"
	// Argument is a parameter, or the memory of a byval one.
	Argument Role = "argument"
	// Stack is an alloca that stays on the stack. It is only found in Layout.Outside.
	Stack Role = "stack"
	// Recomputed is a value that is computed again where it is needed. It is only found in Layout.Outside.
	Recomputed Role = "recomputed"
)

// Field is a run of bytes. Padding has no items; a field with several is shared by them.
type Field struct {
	Offset uint64 `json:"offset"`
	Size   uint64 `json:"size"`
	Align  uint64 `json:"align,omitempty"`
	Role   Role   `json:"role"`
	Type   string `json:"type,omitempty"`
	Items  []Item `json:"items,omitempty"`
	// Why explains padding. Other fields are explained by their items.
	Why []Remark `json:"why,omitempty"`
}

// Item is one thing that is kept in a field, or kept out of the layout.
type Item struct {
	// Key is unique in the layout, and is made from names so that it survives most edits of the input.
	Key string `json:"key"`
	// Name is the source name, else the IR name, else a phrase with the input line.
	Name string `json:"name"`
	// IRName is how the IR spelled the value before the pass, such as %buf or %7.
	IRName string `json:"irName,omitempty"`
	Role   Role   `json:"role"`
	Type   string `json:"type"`
	// SourceType is the type as the source language spells it, if debug info has it.
	SourceType string `json:"sourceType,omitempty"`
	Size       uint64 `json:"size"`
	// Align is the item's own, in a stack frame. A shared field has the largest of its items'.
	Align uint64 `json:"align,omitempty"`
	// Value is the value before the pass. Header fields have none.
	Value *Ref `json:"value,omitempty"`
	// Accesses are the instructions that reach a header field, or take the address of a stack object, after the pass.
	Accesses []Ref `json:"accesses,omitempty"`
	// Lines are the input lines that the item comes from.
	Lines  []int       `json:"lines,omitempty"`
	Source *SourceLine `json:"source,omitempty"`
	// Live indexes Coroutine.Suspends: the points across which the item is kept.
	Live []int `json:"live,omitempty"`
	// Lifetime is where a stack object is in use, if the layout has Frame.Points.
	Lifetime []Stretch `json:"lifetime,omitempty"`
	Why      []Remark  `json:"why"`
}

// Advice is a change to the program, with the saving found by laying the memory out again.
type Advice struct {
	// Item is the Key of the item that the change is about.
	Item   string `json:"item"`
	Saving uint64 `json:"saving"`
	Remark Remark `json:"remark"`
}

// Coroutine is the state machine that a frame belongs to.
type Coroutine struct {
	// ABI is "switch", "retcon", "retcon.once", "async" or the name of a custom one.
	ABI string `json:"abi"`
	// Parts are the functions that were split off. The ramp keeps the coroutine's name.
	Parts    []string  `json:"parts,omitempty"`
	Suspends []Suspend `json:"suspends,omitempty"`
	// Buffer is set for retcon and retcon.once.
	Buffer *Buffer `json:"buffer,omitempty"`
	// Context is set for async.
	Context *AsyncContext `json:"context,omitempty"`
}

// Suspend is one state of a coroutine.
type Suspend struct {
	// Name is S0, S1 and so on. In the switch ABI its number is the value of the suspend index.
	Name  string `json:"name"`
	Final bool   `json:"final,omitempty"`
	// Index is what the frame's index holds in this state. Only the switch ABI has one,
	// and it is not stored for a final suspend that the null resume pointer tells apart.
	Index *uint64 `json:"index,omitempty"`
	// Value is the suspend call before the pass.
	Value  Ref         `json:"value"`
	Lines  []int       `json:"lines,omitempty"`
	Source *SourceLine `json:"source,omitempty"`
	// Entries say where control goes from this state.
	Entries []Entry `json:"entries,omitempty"`
	// Next indexes Coroutine.Suspends: the states that can follow this one when it is resumed.
	Next []int `json:"next,omitempty"`
}

// Entry is a way out of a suspended state.
type Entry struct {
	// Action is "resume", "destroy" or "cleanup".
	Action string `json:"action"`
	// Block is the block that is entered, after the pass, and Label is its name.
	Block Ref    `json:"block"`
	Label string `json:"label"`
}

// Buffer is the storage that the caller of a returned-continuation coroutine provides.
type Buffer struct {
	Size  uint64 `json:"size"`
	Align uint64 `json:"align"`
	// Fits is false when the frame is allocated and the buffer holds only a pointer to it.
	Fits bool `json:"fits"`
}

// AsyncContext is the memory of an async function: a header and then the frame.
type AsyncContext struct {
	Header      uint64 `json:"header"`
	FrameOffset uint64 `json:"frameOffset"`
	Size        uint64 `json:"size"`
	Align       uint64 `json:"align"`
}

// Elision says whether one call of a coroutine keeps the frame off the heap.
type Elision struct {
	Coroutine string `json:"coroutine"`
	Caller    string `json:"caller"`
	Elided    bool   `json:"elided"`
	// Call is the call, or the llvm.coro.id that inlining left of it, before the pass.
	Call  Ref   `json:"call"`
	Lines []int `json:"lines,omitempty"`
	// Blocker is the instruction that keeps the frame on the heap, if one does.
	Blocker *Ref   `json:"blocker,omitempty"`
	Why     Remark `json:"why"`
}
