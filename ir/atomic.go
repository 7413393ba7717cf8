package ir

import "slices"

// Ordering is how an atomic access is ordered against others.
type Ordering uint8

// The orderings.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcqRel
	SeqCst
)

var orderingNames = [...]string{"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// String is the keyword.
func (o Ordering) String() string { return orderingNames[o] }

// OrderingNamed is the ordering that a keyword stands for, or NotAtomic.
func OrderingNamed(keyword string) Ordering {
	return Ordering(max(slices.Index(orderingNames[:], keyword), 0))
}

// Atomic describes an atomic instruction.
type Atomic struct {
	Ordering Ordering
	// Failure is a cmpxchg's second ordering.
	Failure Ordering
	// Scope is the syncscope; it is empty for the whole system.
	Scope string
	// Operation is an atomicrmw's, as it is written.
	Operation string
}
