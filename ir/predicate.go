package ir

import "slices"

// Predicate is what an icmp or fcmp asks.
type Predicate uint8

// The predicates. In those of fcmp, the bits 1, 2, 4 and 8 accept equal, greater, less and unordered.
const (
	FloatFalse Predicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUNO
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatTrue
	EQ
	NE
	UGT
	UGE
	ULT
	ULE
	SGT
	SGE
	SLT
	SLE
)

var predicateNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

// String is the keyword.
func (p Predicate) String() string { return predicateNames[p] }

// PredicateNamed is the predicate that a keyword stands for after op, which is ICmp or FCmp.
func PredicateNamed(op Opcode, keyword string) (Predicate, bool) {
	first, end := FloatFalse, EQ
	if op == ICmp {
		first, end = EQ, SLE+1
	}
	i := slices.Index(predicateNames[first:end], keyword)
	return first + Predicate(i), i >= 0
}

// IsSigned reports whether p orders integers as signed.
func (p Predicate) IsSigned() bool { return p >= SGT }

// Inverse holds exactly when p does not.
func (p Predicate) Inverse() Predicate {
	if p <= FloatTrue {
		return p ^ FloatTrue
	}
	return [...]Predicate{NE, EQ, ULE, ULT, UGE, UGT, SLE, SLT, SGE, SGT}[p-EQ]
}

// Swapped gives p's answer for the operands in the other order.
func (p Predicate) Swapped() Predicate {
	if p <= FloatTrue {
		return p&FloatUEQ | p&FloatOGT<<1 | p&FloatOLT>>1
	}
	return [...]Predicate{EQ, NE, ULT, ULE, UGT, UGE, SLT, SLE, SGT, SGE}[p-EQ]
}
