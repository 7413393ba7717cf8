package interp

import (
	"cmp"
	"fmt"
)

// Budget bounds a run. A field that is 0 has its default.
type Budget struct {
	// Steps counts instructions. One that works on much data, such as a memcpy, counts as several.
	Steps uint64 `json:"steps,omitempty"`
	// Memory is in bytes, for globals, the heap and the stack together.
	Memory uint64 `json:"memory,omitempty"`
	// Output is in bytes.
	Output uint64 `json:"output,omitempty"`
}

// The default budget.
const (
	DefaultSteps  = 100_000_000
	DefaultMemory = 128 << 20
	DefaultOutput = 1 << 20
)

// WithDefaults fills in the fields that are 0.
func (b Budget) WithDefaults() Budget {
	return Budget{cmp.Or(b.Steps, DefaultSteps), cmp.Or(b.Memory, DefaultMemory), cmp.Or(b.Output, DefaultOutput)}
}

func (m *machine) spend(steps uint64) {
	if steps > m.fuel {
		m.outOfSteps()
	}
	m.fuel -= steps
}

func (m *machine) outOfSteps() {
	m.stop(OverBudget, fmt.Sprintf("the run was stopped at its budget of %d steps", m.budget.Steps), "")
}

// spendOnBytes pays for work that grows with a size.
func (m *machine) spendOnBytes(size uint64) { m.spend(size / 256) }

func (m *machine) write(text []byte) {
	room := m.budget.Output - uint64(len(m.output))
	m.output = append(m.output, text[:min(uint64(len(text)), room)]...)
	if uint64(len(text)) > room {
		m.outOfOutput()
	}
}

func (m *machine) outOfOutput() {
	m.stop(OverBudget, fmt.Sprintf("the run was stopped at its budget of %d bytes of output", m.budget.Output), "")
}
