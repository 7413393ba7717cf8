package passes

// SPIRVModule is a SPIR-V binary. Its Function is "globals", and its Fields are the header and the sections that are not empty.
const SPIRVModule LayoutKind = "spirv-module"

// The roles in a SPIRVModule.
const (
	ModuleSection     Role = "section"
	ModuleInstruction Role = "instruction"
)

// SPIRV is a module's instructions, and the reasons for them.
type SPIRV struct {
	// Version is such as "1.4". Generator is the tool that the header names, and Bound is above every id.
	Version   string `json:"version"`
	Generator string `json:"generator"`
	Bound     uint32 `json:"bound"`
	BigEndian bool   `json:"bigEndian,omitempty"`
	// Binary is the file.
	Binary []byte `json:"binary"`
	// Sections are all those of the specification, in its order, the empty ones too. They cover Instructions.
	Sections     []SPIRVSection     `json:"sections"`
	Instructions []SPIRVInstruction `json:"instructions"`
	// Faults are those of the whole module. Only one from another compiler can have any.
	Faults []Remark `json:"faults,omitempty"`
}

// SPIRVSection is a run of instructions. A misplaced instruction is counted where it stands.
type SPIRVSection struct {
	// Key is unique in the module.
	Key   string `json:"key"`
	Title string `json:"title"`
	First int    `json:"first"`
	Count int    `json:"count"`
	// Parts cover the section, if it has any: the three kinds of debug instruction, or the functions.
	Parts []SPIRVSection `json:"parts,omitempty"`
}

// SPIRVInstruction is one instruction of a module.
type SPIRVInstruction struct {
	// Key is unique in the module, and has no id in it, so that it survives most edits of the input.
	Key string `json:"key"`
	// Text is as `spirv-dis --raw-id` spells it. A word that does not fit the grammar is "!" and its value.
	Text string `json:"text"`
	// Kind is such as "header", "type", "constant", "spec-constant", "decoration", "inline-asm" or "memory".
	Kind string `json:"kind"`
	// Offset is in bytes from the start of the file.
	Offset int `json:"offset"`
	// Widths are the number of words in each operand, in the order of the words. They are left out if all are 1.
	Widths []int `json:"widths,omitempty"`
	// Label is what the result is: its name, or the type or value spelled out.
	Label string `json:"label,omitempty"`
	// From are the values that the instruction was made for, and Lines their input lines.
	From   []Ref       `json:"from,omitempty"`
	Lines  []int       `json:"lines,omitempty"`
	Source *SourceLine `json:"source,omitempty"`
	// NeededBy indexes Instructions: those that need this capability or extension.
	NeededBy []int    `json:"neededBy,omitempty"`
	Why      []Remark `json:"why,omitempty"`
	// Faults say how the instruction breaks the rules of a module's layout.
	Faults []Remark `json:"faults,omitempty"`
}

// Items are the instructions as things to select: those of functions, and then those that the functions share.
func (m *SPIRV) Items() []Item {
	items := make([]Item, len(m.Instructions))
	definitions := m.Sections[len(m.Sections)-1]
	for i, in := range m.Instructions {
		item := Item{Key: in.Key, Name: in.Text, Role: ModuleInstruction, Lines: in.Lines, Source: in.Source, Why: in.Why}
		if len(in.From) > 0 {
			item.Value, item.Accesses = &in.From[0], in.From[1:]
		}
		items[(i+definitions.Count)%len(items)] = item
	}
	return items
}
