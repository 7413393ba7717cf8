// Package semantics tells passes what instructions may do: which memory they touch, what is known
// of their bits, whether they give poison, and whether they are safe to move.
package semantics

import (
	"math"
	"slices"

	"github.com/passlens/passlens/ir"
)

// UnknownSize is the size of a Location that may lie anywhere in its pointer's object.
const UnknownSize = math.MaxUint64

// Location is a run of bytes in memory.
type Location struct {
	Pointer ir.Value
	Size    uint64
	// Tag is the !tbaa of the access, or nil.
	Tag *ir.MDNode
}

// AccessedType is what a load or store moves.
func AccessedType(in *ir.Instr) *ir.Type {
	if in.Op == ir.Store {
		return in.Operand(0).Type()
	}
	return in.Type()
}

// LocationOf is what a load or store accesses.
func LocationOf(in *ir.Instr) Location {
	location := Location{in.Address(), UnknownSize, in.Attachments().Get("tbaa")}
	if t := AccessedType(in); !t.IsScalable() {
		location.Size = in.Module().DataLayout.StoreSize(t)
	}
	return location
}

// Aliases tells which accesses of one function may touch the same bytes. It reasons from distinct
// objects, from offsets within an object, from addresses that have not escaped, and from !tbaa.
//
// Two locations are compared as of one moment: a value that both name has one value.
type Aliases struct {
	f      *ir.Func
	layout *ir.DataLayout
	// escapes has the first stage at which each object escapes, and stages that of each block.
	escapes map[ir.Value]int
	stages  []int
	spans   []Span // by the id of a load or store
}

// NewAliases stays right under any edit that leaves the graph alone and lets no address escape sooner.
func NewAliases(f *ir.Func) *Aliases {
	return &Aliases{f: f, layout: f.Module().DataLayout, escapes: map[ir.Value]int{}}
}

// MayOverlap reports whether two locations may share a byte.
func (a *Aliases) MayOverlap(x, y Location) bool {
	if x.Pointer == y.Pointer {
		return true
	}
	if typesDiffer(x.Tag, y.Tag) {
		return false
	}
	first, second := a.decompose(x.Pointer), a.decompose(y.Pointer)
	if first.base == second.base {
		return x.Size > math.MaxInt32 || y.Size > math.MaxInt32 || first.minus(second).mayLieWithin(-int64(x.Size), int64(y.Size))
	}
	others := objectsOf(second.base)
	return slices.ContainsFunc(objectsOf(first.base), func(p ir.Value) bool {
		return slices.ContainsFunc(others, func(q ir.Value) bool { return p == q || !a.excludes(p, q, y.Size) && !a.excludes(q, p, x.Size) })
	})
}

// Distance is how many bytes p lies beyond q, if that is always the same.
func (a *Aliases) Distance(p, q ir.Value) (bytes int64, known bool) {
	if p == q {
		return 0, true
	}
	first, second := a.decompose(p), a.decompose(q)
	difference := first.minus(second)
	return difference.offset, first.base == second.base && len(difference.terms) == 0
}

// excludes reports whether an access of size bytes through other cannot touch object.
func (a *Aliases) excludes(object, other ir.Value, size uint64) bool {
	_, isParam := other.(*ir.Param)
	switch {
	case !isIdentified(object):
		return false
	case isIdentified(other), IsOwnObject(object) && (isParam || ir.IsConstant(other)):
		return true
	case IsOwnObject(object) && isOpaque(other) && !a.Escapes(object):
		return true
	}
	if g, ok := object.(*ir.Global); ok && (g.Init == nil || g.Linkage.IsInterposable()) || hasResultAttr(object, "noalias") {
		return false
	}
	room, _ := extent(a.layout, object)
	return room > 0 && size != UnknownSize && size > room
}

// isIdentified reports whether v is the address of an object that no other identified value leads to.
func isIdentified(v ir.Value) bool {
	g, ok := v.(*ir.Global)
	return ok && (g.Kind == ir.VarGlobal || g.Kind == ir.FuncGlobal) || IsOwnObject(v)
}

// IsOwnObject reports whether the function starts out with the only pointer to v's object.
func IsOwnObject(v ir.Value) bool {
	return ir.InstrOf(v, ir.Alloca) != nil || hasResultAttr(v, "noalias") || hasResultAttr(v, "byval")
}

// isOpaque reports whether v can point to an object only if that object's address has escaped.
func isOpaque(v ir.Value) bool {
	in, ok := v.(*ir.Instr)
	return ok && (in.Op == ir.Load || in.Op == ir.IntToPtr || in.Op == ir.ExtractValue || in.Op.IsCall() && in.Intrinsic() == "")
}

// objectsOf lists what a pointer may be derived from, looking through a few phis and selects.
func objectsOf(pointer ir.Value) (objects []ir.Value) {
	seen := []ir.Value{Object(pointer)}
	for i := 0; i < len(seen); i++ {
		in, ok := seen[i].(*ir.Instr)
		if !ok || in.Op != ir.Phi && in.Op != ir.Select || len(seen)+in.NumOperands() > 12 {
			objects = append(objects, seen[i])
			continue
		}
		for _, choice := range in.Operands() {
			if object := Object(choice); choice.Type() == in.Type() && !slices.Contains(seen, object) {
				seen = append(seen, object)
			}
		}
	}
	return objects
}

// IsConstantMemory reports whether nothing ever writes what a pointer points to.
func IsConstantMemory(pointer ir.Value) bool {
	g, ok := Object(pointer).(*ir.Global)
	return ok && g.Kind == ir.VarGlobal && g.Constant
}

// Access is what in may do to a location.
func (a *Aliases) Access(in *ir.Instr, location Location) (access ir.Access) {
	switch {
	case in.Op.IsCall():
		access = a.callAccess(in, location)
	case (in.Op == ir.Load || in.Op == ir.Store) && in.Atomic().Ordering <= ir.Unordered:
		if access = ir.Reads; in.Op == ir.Store {
			access = ir.Writes
		}
		if !a.MayOverlap(LocationOf(in), location) {
			return 0
		}
	case in.MayRead() || in.MayWrite():
		access = ir.Reads | ir.Writes
	}
	if access&ir.Writes != 0 && IsConstantMemory(location.Pointer) {
		access &^= ir.Writes
	}
	return access
}

// IsMemoryIntrinsic reports whether in calls memset, memcpy or memmove. Operand 2 is then the length.
func IsMemoryIntrinsic(in *ir.Instr) bool {
	name := in.Intrinsic()
	return name == "llvm.memset" || name == "llvm.memcpy" || name == "llvm.memmove"
}

func (a *Aliases) callAccess(call *ir.Instr, location Location) ir.Access {
	effects := call.MemoryEffects()
	access := effects.At(ir.OtherMem) | effects.At(ir.ErrnoMem)
	if object := Object(location.Pointer); access != 0 && IsOwnObject(object) && object != call &&
		a.stage(call.Block()) < a.firstEscape(object) && !call.HasFnAttr("returns_twice") {
		access = 0
	}
	if call.Intrinsic() == "llvm.stackrestore" {
		return ir.Reads | ir.Writes
	}
	for i := range call.NumArgs() {
		through := effects.At(ir.ArgMem)
		switch {
		case call.HasArgAttr(i, "byval"):
			through = ir.Reads
		case !call.Operand(i).Type().Scalar().IsPtr(), call.HasArgAttr(i, "readnone"):
			continue
		case call.HasArgAttr(i, "readonly"):
			through &= ir.Reads
		case call.HasArgAttr(i, "writeonly"):
			through &= ir.Writes
		}
		argument := Location{Pointer: call.Operand(i), Size: UnknownSize}
		if IsMemoryIntrinsic(call) && ir.IntOf(call.Operand(2)) != nil {
			argument.Size = ir.IntOf(call.Operand(2)).Uint64()
		}
		if through&^access != 0 && (!argument.Pointer.Type().IsPtr() || a.MayOverlap(argument, location)) {
			access |= through
		}
	}
	return access
}
