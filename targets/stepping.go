package targets

import "github.com/passlens/passlens/passes"

// Stepping is one store or reload of a spilled value, run on a wave an instruction at a time.
type Stepping struct {
	// Contents are the things that a register or a word of memory can hold. The first is nothing that matters.
	Contents []Content `json:"contents"`
	// Scalars name the SGPRs that take part.
	Scalars []string `json:"scalars"`
	Vectors []Vector `json:"vectors"`
	// States begin with the one before the first instruction.
	States []WaveState `json:"states"`
}

// Content is what 32 bits mean.
type Content struct {
	// Kind is "unused", "value" for a word of the spilled value, "neighbour" for another spilled value,
	// "kept" for what a temporary VGPR held, "exec" for a copy of EXEC, or "number".
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Word counts the words of the value, from the lowest.
	Word int `json:"word,omitempty"`
}

// Vector is a VGPR, or 4 bytes of each lane's scratch memory.
type Vector struct {
	Name   string `json:"name"`
	Note   string `json:"note"`
	Memory bool   `json:"memory,omitempty"`
	// Protected has a 1 for each lane that must end as it began and a 0 for the others, lane 0 first.
	Protected string `json:"protected,omitempty"`
}

// WaveState is a wave after an instruction.
type WaveState struct {
	ID   int             `json:"id,omitempty"`
	Text string          `json:"text,omitempty"`
	Says passes.Sentence `json:"says"`
	// Exec has a 1 for each active lane and a 0 for the others, lane 0 first.
	Exec    string `json:"exec"`
	SCCKept bool   `json:"sccKept"`
	// Scalars and Vectors index Stepping.Contents, for each of those of the Stepping and each lane.
	Scalars []int   `json:"scalars"`
	Vectors [][]int `json:"vectors"`
}
