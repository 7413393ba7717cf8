package passes

// StackFrame is the memory that a function has for its own variables: on NVPTX, its local depot.
// Its fields have the roles Variable, Copy and Padding. One of no size may still have a Layout, for its loops.
const StackFrame LayoutKind = "stack-frame"

// The roles that only a stack frame has.
const (
	// Copy is memory that the program did not ask for: the compiler made it to hold a copy of something.
	Copy Role = "copy"
	// Promoted is a variable that a pass took out of memory. It is only found in Layout.Outside.
	Promoted Role = "promoted"
	// Dynamic is a variable whose size is known only at run time. It is only found in Layout.Outside.
	Dynamic Role = "dynamic"
)

// Frame is what a StackFrame has besides its fields.
type Frame struct {
	// Symbol is what the assembly calls the memory, such as __local_depot0.
	Symbol string `json:"symbol,omitempty"`
	// Placements replay the layout, in the order in which it was made.
	Placements []Placement `json:"placements,omitempty"`
	// Points are the axis of Item.Lifetime, in the order of the code. The first is the function's entry
	// and the last its end. There are none unless stack-coloring worked out a lifetime.
	Points []Point `json:"points,omitempty"`
	// Loops are the copies and fills that became loops.
	Loops []CopyLoop `json:"loops,omitempty"`
}

// Placement is one step of laying out a frame: Before + Padding = Offset, and Offset + Size = After.
// All are distances from the start of the frame.
type Placement struct {
	// Item is the Key of what is placed; for a shared slot, of its first item.
	// It is empty in the last step, which rounds the frame up to its alignment.
	Item string `json:"item,omitempty"`
	// Before and After are the running offset.
	Before  uint64 `json:"before"`
	Align   uint64 `json:"align"`
	Padding uint64 `json:"padding"`
	Offset  uint64 `json:"offset"`
	Size    uint64 `json:"size"`
	After   uint64 `json:"after"`
	// MaxAlign is the largest alignment so far, this step's included.
	MaxAlign uint64 `json:"maxAlign"`
	// Why is the arithmetic in words.
	Why Remark `json:"why"`
}

// Point is a place in a function at which a lifetime starts or ends.
type Point struct {
	// Value is the instruction or block there.
	Value Ref `json:"value"`
	// Block is the label of the block that it is in.
	Block  string      `json:"block"`
	Lines  []int       `json:"lines,omitempty"`
	Source *SourceLine `json:"source,omitempty"`
}

// Stretch is a part of a lifetime. From and To index Frame.Points, and From is less than To.
type Stretch struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// CopyLoop is a copy or a fill of memory that became a loop.
type CopyLoop struct {
	// Operation is "memcpy", "memmove", "memset" or "load and store".
	Operation string `json:"operation"`
	// Pass is the name of the pass that made the loop.
	Pass string `json:"pass"`
	// Step is how many bytes one turn moves.
	Step uint64 `json:"step"`
	// Trips is the number of turns. It is absent if that is known only at run time.
	Trips *uint64 `json:"trips,omitempty"`
	// To and From are the Keys of the items that are written and read, where those are in the frame.
	To   string `json:"to,omitempty"`
	From string `json:"from,omitempty"`
	// Value is the copy before that pass, and Block the body of the loop.
	Value  Ref         `json:"value"`
	Block  Ref         `json:"block"`
	Lines  []int       `json:"lines,omitempty"`
	Source *SourceLine `json:"source,omitempty"`
	// Why gives the cause.
	Why Remark `json:"why"`
}
