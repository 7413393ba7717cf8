package explorer

// GraphQuery asks for the control-flow graph of a function at step To, with what has changed since step From.
type GraphQuery struct {
	DiffQuery
	// Around is the id of a block, or of anything in one. If the function has more than MaxBlocks
	// blocks, those nearest to it are given; with no id, those nearest to the first change or to the entry.
	Around int `json:"around,omitempty"`
	// MaxBlocks is DefaultMaxBlocks if it is 0.
	MaxBlocks int `json:"maxBlocks,omitempty"`
}

// DefaultMaxBlocks is about as many blocks as can be laid out without a wait.
const DefaultMaxBlocks = 150

// Graph has the blocks and edges of both steps. Those that only From has are Removed.
// Dominators, frontiers, loops and live values are those of To, and may name blocks that are omitted.
type Graph struct {
	// Blocks are in the order of the text, a removed one where it stood. Their ids are the same at every step.
	Blocks []GraphBlock `json:"blocks"`
	Edges  []GraphEdge  `json:"edges"`
	// Loops have each before those inside it.
	Loops []GraphLoop `json:"loops,omitempty"`
	// Names spell each block and value that is given by its id alone.
	Names []GraphName `json:"names,omitempty"`
	// Omitted counts the blocks that are left out for the function's size.
	Omitted int `json:"omitted,omitempty"`
}

// GraphBlock is a basic block.
type GraphBlock struct {
	ID int `json:"id"`
	// Name is the label as an operand spells it.
	Name string `json:"name"`
	// Status is Changed if any of its rows is not Same.
	Status Status `json:"status"`
	// Rows are its code without the label. A line that went to another block is Moved in both.
	Rows        []Row `json:"rows"`
	Entry       bool  `json:"entry,omitempty"`
	Unreachable bool  `json:"unreachable,omitempty"`
	// Idom is its immediate dominator, and Frontier its dominance frontier.
	Idom     int   `json:"idom,omitempty"`
	Frontier []int `json:"frontier,omitempty"`
	// Loop is the header of the innermost loop that it is in.
	Loop int `json:"loop,omitempty"`
	// LiveIn and LiveOut are ids of values. A phi's operand is live out of its predecessor only.
	LiveIn  []int `json:"liveIn,omitempty"`
	LiveOut []int `json:"liveOut,omitempty"`
	// OmittedIn and OmittedOut count its edges from and to omitted blocks.
	OmittedIn  int `json:"omittedIn,omitempty"`
	OmittedOut int `json:"omittedOut,omitempty"`
}

// GraphEdge stands for all ways from one block to another.
type GraphEdge struct {
	From int `json:"from"`
	To   int `json:"to"`
	// Labels say when it is taken: "true", "false", "default", a case's value, "normal" or "unwind". A jump has none.
	Labels []string `json:"labels,omitempty"`
	// Status is Changed if the labels have changed.
	Status Status `json:"status"`
	// Back marks an edge to the header of a loop from within it.
	Back bool `json:"back,omitempty"`
}

// GraphLoop is a natural loop, known by its header.
type GraphLoop struct {
	Header int `json:"header"`
	// Parent is the header of the loop around it.
	Parent int `json:"parent,omitempty"`
	// Depth is 1 for an outermost loop.
	Depth int `json:"depth"`
	// Blocks are those of the Graph that are in it or in a loop inside it.
	Blocks    []int `json:"blocks"`
	Preheader int   `json:"preheader,omitempty"`
}

// GraphName is how step To spells a block or a value.
type GraphName struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}
