package passes

// SpillArea is where an AMDGPU function keeps what does not fit its registers: in the lanes of VGPRs, which
// Layout.Spills has, and in scratch memory, of which Layout.Fields has one lane's share.
const SpillArea LayoutKind = "spills"

// The roles that only a SpillArea has.
const (
	// CalleeSaved is a register that holds the caller's value.
	CalleeSaved Role = "callee-saved"
	// Emergency is the slot that keeps a temporary VGPR while a spill sequence uses it.
	Emergency Role = "emergency"
)

// Spills is what a function spills, where to, and under what pressure.
type Spills struct {
	CPU      string `json:"cpu"`
	WaveSize int    `json:"waveSize"`
	// Registers are the VGPRs whose lanes hold SGPRs. One that is not allocated yet has a name such as %12.
	Registers []string  `json:"registers,omitempty"`
	Values    []Spilled `json:"values,omitempty"`
	SGPRs     Pressure  `json:"sgprs"`
	VGPRs     Pressure  `json:"vgprs"`
	// Instructions are the ids of the function's instructions after the pass, in order.
	Instructions []int `json:"instructions,omitempty"`
}

// Spilled is the content of one spill slot. A slot in memory is also an item of a field, with the same key.
type Spilled struct {
	Item
	// Slot is as MIR spells it, such as %stack.3.
	Slot string `json:"slot"`
	// Vector says that the value is one of VGPRs, not SGPRs.
	Vector bool `json:"vector,omitempty"`
	// Lanes has a place for each 32 bits, the lowest first. It is empty for a slot in memory.
	Lanes []Lane `json:"lanes,omitempty"`
	Moves []Move `json:"moves,omitempty"`
}

// Lane is 32 bits of a VGPR.
type Lane struct {
	// Register indexes Spills.Registers.
	Register int `json:"register"`
	Lane     int `json:"lane"`
	// Name says what the lane holds, such as "coef3" or, in a slot that has several values, one of them.
	Name string `json:"name"`
}

// SpillPath is the way by which a value leaves its registers or comes back.
type SpillPath string

// The paths of a spill.
const (
	// ToLanes is a v_writelane or v_readlane for each 32 bits.
	ToLanes SpillPath = "lanes"
	// SavedExec goes to memory through a temporary VGPR, while SGPRs keep EXEC.
	SavedExec SpillPath = "saved-exec"
	// InvertedExec does each access to memory twice, with EXEC inverted in between.
	InvertedExec SpillPath = "inverted-exec"
	// Borrowed keeps SGPRs in a temporary VGPR for the length of a long branch.
	Borrowed SpillPath = "long-branch"
	// Direct stores or loads a VGPR.
	Direct SpillPath = "direct"
	// Pending is still a pseudo-instruction, for a later pass to lower.
	Pending SpillPath = "pending"
)

// Move is one store or reload of a spilled value.
type Move struct {
	Store bool      `json:"store"`
	Path  SpillPath `json:"path"`
	// Register is the one that is stored or loaded, as assembly spells it.
	Register  string `json:"register"`
	Block     string `json:"block"`
	LoopDepth int    `json:"loopDepth"`
	// Temporary is the VGPR that SGPRs pass through, and TemporaryLive says that its active lanes are in use.
	Temporary     string `json:"temporary,omitempty"`
	TemporaryLive bool   `json:"temporaryLive,omitempty"`
	// Code has the ids of the instructions that do it, in the order in which they run.
	Code  []int    `json:"code"`
	Lines []int    `json:"lines,omitempty"`
	Why   []Remark `json:"why,omitempty"`
}

// Pressure is the demand for one kind of register, counted in 32-bit registers.
type Pressure struct {
	// Budget includes the Reserved registers, which hold no values.
	Budget   int `json:"budget"`
	Reserved int `json:"reserved"`
	// Most is the largest budget that the processor allows.
	Most int `json:"most"`
	// Held and Spilled have, for each of Spills.Instructions, how much is live there in registers and in spill slots.
	Held    []int `json:"held,omitempty"`
	Spilled []int `json:"spilled,omitempty"`
	// Peak indexes Spills.Instructions: the first at which the sum of the two is greatest.
	Peak   int         `json:"peak"`
	AtPeak []LiveValue `json:"atPeak,omitempty"`
}

// LiveValue is a value that is still needed at some instruction.
type LiveValue struct {
	Name string `json:"name"`
	// Place is its registers or its spill slot.
	Place string `json:"place"`
	Words int    `json:"words"`
	// Item is the Key of the Spilled, for a value in a slot.
	Item  string `json:"item,omitempty"`
	Value *Ref   `json:"value,omitempty"`
}
