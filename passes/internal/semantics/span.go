package semantics

import (
	"math"

	"github.com/passlens/passlens/ir"
)

// Span is a Location in a form that is quick to compare. A search from a load passes hundreds of accesses, and the next one the same again.
type Span struct {
	base ir.Value
	// size is 0 unless it and the offset from base are constant.
	offset, size int64
	// version is that of the function for which it holds.
	version int
}

// SpanOf holds until the function is edited.
func (a *Aliases) SpanOf(location Location) Span {
	sum := a.decompose(location.Pointer)
	span := Span{base: sum.base, offset: sum.offset, version: a.f.Version()}
	if len(sum.terms) == 0 && location.Size <= math.MaxInt32 {
		span.size = int64(location.Size)
	}
	return span
}

// IsBeside reports whether in is a plain load or store that plainly neither tells nor changes what a span holds.
func (a *Aliases) IsBeside(in *ir.Instr, span *Span) bool {
	if in.Op != ir.Load && in.Op != ir.Store || !in.IsSimple() {
		return false
	}
	if in.ID() >= len(a.spans) {
		a.spans = append(a.spans, make([]Span, a.f.IDLimit()-len(a.spans))...)
	}
	own := &a.spans[in.ID()]
	if own.version != span.version {
		*own = a.SpanOf(LocationOf(in))
	}
	if own.base != span.base {
		return in.Op == ir.Load
	}
	distance := own.offset - span.offset
	return own.size > 0 && span.size > 0 && (distance <= -own.size || distance >= span.size)
}
