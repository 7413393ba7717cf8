package scalar

// Looking back from a load for what it reads. early-cse, gvn and instcombine need it.

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
)

// A search gives up after this much work, which keeps passes linear on long functions.
// Passing an instruction costs 1, and asking the alias analysis or entering a block aliasCost.
const (
	searchBudget = 3000
	aliasCost    = 10
)

// search looks for what one load reads, while the function stays as it is.
type search struct {
	aliases *semantics.Aliases
	budget  int
	// location is that of the last scan, and span and object are worked out from it.
	location semantics.Location
	span     semantics.Span
	object   ir.Value
}

// source is an instruction after which a load's bytes are known.
type source struct {
	// by is a load, a store, a memset, a copy of a constant, or else an alloca or a lifetime marker, which leave undef.
	by *ir.Instr
	// offset is where the bytes lie in what by accesses.
	offset uint64
}

// scan goes up a block from an instruction, which may be nil, for a load with another pointer. It finds
// a source or an obstacle, or neither if the block leaves the location alone. When the budget is spent,
// the obstacle is just where that happened.
func (s *search) scan(load *ir.Instr, pointer ir.Value, from *ir.Instr) (found source, obstacle *ir.Instr) {
	if s.location.Pointer != pointer {
		s.location = semantics.LocationOf(load)
		s.location.Pointer = pointer
		s.span, s.object = s.aliases.SpanOf(s.location), semantics.Object(pointer)
	}
	for in := from; in != nil; in = in.Prev() {
		if s.budget--; s.budget < 0 {
			return source{}, in
		}
		if s.aliases.IsBeside(in, &s.span) {
			s.budget -= aliasCost
			continue
		}
		if in.Op == ir.Alloca && in == s.object || in.Intrinsic() == ir.LifetimeStart && in.Operand(0) == s.object {
			return source{by: in}, nil
		}
		if in.Op != ir.Load && !in.MayWrite() {
			continue
		}
		s.budget -= aliasCost
		if offset, covers := s.covers(in, load.Type(), s.location); covers {
			return source{in, offset}, nil
		}
		if (in.Op != ir.Load || !in.IsSimple()) && s.aliases.Access(in, s.location)&ir.Writes != 0 {
			return source{}, in
		}
	}
	return source{}, nil
}

// covers reports whether in reads or writes all of a location, in a way that gives a value of type t.
func (s *search) covers(in *ir.Instr, t *ir.Type, location semantics.Location) (offset uint64, ok bool) {
	layout := in.Module().DataLayout
	var known semantics.Location
	switch {
	case (in.Op == ir.Load || in.Op == ir.Store) && in.IsSimple():
		if has := semantics.AccessedType(in); has != t && (!isPlainBits(layout, has) || !isPlainBits(layout, t)) {
			return 0, false
		}
		known = semantics.LocationOf(in)
	case semantics.IsMemoryIntrinsic(in) && ir.IntOf(in.Operand(2)) != nil && ir.IsZero(in.Operand(3)) && isPlainBits(layout, t):
		known = semantics.Location{Pointer: in.Operand(0), Size: ir.IntOf(in.Operand(2)).Uint64()}
	default:
		return 0, false
	}
	distance, fixed := s.aliases.Distance(location.Pointer, known.Pointer)
	offset, ok = uint64(distance), fixed && distance >= 0 && location.Size <= known.Size && uint64(distance) <= known.Size-location.Size
	if ok && in.Op == ir.Call && in.Intrinsic() != "llvm.memset" {
		ok = copiedConstant(in, offset, t) != nil
	}
	return offset, ok
}

// copiedConstant is the value of type t at an offset in what a memcpy or memmove reads, if that is constant.
func copiedConstant(call *ir.Instr, offset uint64, t *ir.Type) ir.Value {
	m, from := call.Module(), call.Operand(1)
	if !ir.IsConstant(from) {
		return nil
	}
	index := m.Int(m.IntType(m.DataLayout.IndexBits(from.Type())), int64(offset))
	return fold.Load(m, t, fold.Expr(m, from.Type(), ir.Expr{Op: ir.GetElementPtr, ElemType: m.IntType(8)}, from, index))
}

// value is what load reads, built in front of next if that takes instructions.
func (s source) value(load, next *ir.Instr) ir.Value {
	build := bitBuilder{Builder: ir.Before(next).For(load, "to take its value from one that is at hand")}
	switch {
	case s.by.Op == ir.Store:
		return build.extract(s.by.Operand(0), s.offset, load.Type())
	case s.by.Op == ir.Load:
		transform.MergeInto(s.by, load)
		return build.extract(s.by, s.offset, load.Type())
	case s.by.Intrinsic() == "llvm.memset":
		return build.repeat(s.by.Operand(1), load.Type())
	case semantics.IsMemoryIntrinsic(s.by):
		return copiedConstant(s.by, s.offset, load.Type())
	}
	return load.Module().Undef(load.Type())
}

// unwritten reports whether nothing between two instructions, of which the first dominates the second,
// may change what the second, a load, a store or a call, accesses.
func unwritten(aliases *semantics.Aliases, earlier, later *ir.Instr) bool {
	budget, seen := searchBudget, map[*ir.Block]bool{}
	type place struct {
		block *ir.Block
		from  *ir.Instr
	}
	for pending := []place{{later.Block(), later.Prev()}}; len(pending) > 0; pending = pending[1:] {
		in := pending[0].from
		for ; in != nil && in != earlier; in = in.Prev() {
			if budget--; in.MayWrite() {
				budget -= aliasCost
			}
			if budget < 0 || in.MayWrite() && (later.Op == ir.Call || aliases.Access(in, semantics.LocationOf(later))&ir.Writes != 0) {
				return false
			}
		}
		if in == earlier {
			continue
		}
		for _, pred := range pending[0].block.Preds() {
			if budget--; !seen[pred] {
				seen[pred], pending = true, append(pending, place{pred, pred.Last()})
			}
		}
	}
	return true
}
