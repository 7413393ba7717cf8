package fold

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// plainAddress is a getelementptr as LLVM's parser makes it.
func plainAddress(m *ir.Module, t *ir.Type, expr ir.Expr, operands []ir.Value) ir.Value {
	base := operands[0]
	moves := slices.ContainsFunc(operands[1:], func(index ir.Value) bool { return !ir.IsZero(index) && !ir.IsUndef(index) })
	switch {
	case len(operands) == 1:
		return base
	case ir.IsPoison(base):
		return m.Poison(t)
	case ir.IsUndef(base):
		return m.Undef(t)
	case !moves && expr.InRange == "" && t == base.Type():
		return base
	case !moves && expr.InRange == "":
		return m.Splat(t, base)
	case t.IsVector():
		spreadIndices(m, t, expr.ElemType, operands[1:])
	}
	return m.ConstExpr(t, expr, operands...)
}

// spreadIndices makes the indices of a vector getelementptr vectors, except those of fields, which become scalars.
func spreadIndices(m *ir.Module, t, elem *ir.Type, indices []ir.Value) {
	for i, index := range indices {
		isField := i > 0 && ir.GEPTarget(elem, indices[:i]).Kind == ir.StructKind
		switch {
		case isField && index.Type().IsVector():
			indices[i] = member(m, index, 0)
		case !isField && !index.Type().IsVector():
			indices[i] = m.Splat(m.ShapedLike(t, index.Type()), index)
		}
	}
}

// address is a getelementptr in LLVM's canonical form: one offset in bytes from what is no getelementptr.
func address(m *ir.Module, t *ir.Type, expr ir.Expr, operands []ir.Value) ir.Value {
	if slices.ContainsFunc(operands, ir.IsPoison) {
		return m.Poison(t)
	}
	whole := plainAddress(m, t, expr, slices.Clone(operands))
	base, offset := split(m, whole)
	if base == whole {
		return whole
	}
	flags := ir.InBounds | ir.NUSW | ir.NUW
	for v := whole; v != base; v = v.(*ir.Const).Elems[0] {
		flags &= v.(*ir.Const).Expr.Flags
	}
	if flags&ir.InBounds == 0 {
		flags &^= ir.NUSW
	}
	if size, known := sizeOf(m, base); known && offset >= 0 && uint64(offset) <= size {
		flags |= ir.InBounds | ir.NUSW
	}
	if flags&ir.NUSW != 0 && offset >= 0 {
		flags |= ir.NUW
	}
	index := m.Int(m.IntType(m.DataLayout.IndexBits(t)), offset)
	if ir.IsZero(base) {
		return Expr(m, t, ir.Expr{Op: ir.IntToPtr}, index)
	}
	return plainAddress(m, t, ir.Expr{Op: ir.GetElementPtr, Flags: flags, ElemType: m.IntType(8)}, []ir.Value{base, index})
}

// split takes the constant offsets off a pointer.
func split(m *ir.Module, pointer ir.Value) (base ir.Value, offset int64) {
	for pointer.Type().IsPtr() {
		gep := expression(pointer, ir.GetElementPtr)
		if gep == nil {
			break
		}
		step, known := m.DataLayout.Offset(gep.Expr.ElemType, gep.Elems[1:])
		if !known {
			break
		}
		pointer, offset = gep.Elems[0], arith.SignExtend(uint64(offset+step), min(m.DataLayout.IndexBits(gep.Type()), 64))
	}
	return pointer, offset
}

// sizeOf is the size of the variable that v names, if it is sure to exist.
func sizeOf(m *ir.Module, v ir.Value) (uint64, bool) {
	g, ok := v.(*ir.Global)
	if !ok || g.Kind != ir.VarGlobal || g.Linkage == ir.ExternWeak || !g.ValueType.IsSized() {
		return 0, false
	}
	return m.DataLayout.Size(g.ValueType), true
}

// compareAddresses compares two pointers, or two integers that hold pointers.
func compareAddresses(m *ir.Module, p ir.Predicate, x, y ir.Value) (holds, known bool) {
	if x.Type().IsInt() {
		x, y = asPointer(m, x, y), asPointer(m, y, x)
		if x == nil || y == nil || x.Type() != y.Type() {
			return false, false
		}
	}
	a, b := Cast(m, ir.PtrToInt, x, m.IntType(64)), Cast(m, ir.PtrToInt, y, m.IntType(64))
	if bits := int(m.DataLayout.Bits(x.Type())); ir.IntOf(a) != nil && ir.IntOf(b) != nil && bits <= 64 {
		return arith.NarrowCompare(p, bits, ir.IntOf(a).Uint64(), ir.IntOf(b).Uint64()), true
	}
	baseX, offsetX := split(m, x)
	baseY, offsetY := split(m, y)
	equality := p == ir.EQ || p == ir.NE
	switch {
	case p.IsSigned():
		return false, false
	case baseX == baseY && (equality || isInside(m, baseX, offsetX, true) && isInside(m, baseY, offsetY, true)):
		return arith.NarrowCompare(p, 64, uint64(offsetX), uint64(offsetY)), true
	case ir.IsZero(y) && y.Type().AddrSpace == 0 && isInside(m, baseX, offsetX, true):
		return arith.NarrowCompare(p, 64, 1, 0), true
	case ir.IsZero(x) && x.Type().AddrSpace == 0 && isInside(m, baseY, offsetY, true):
		return arith.NarrowCompare(p, 64, 0, 1), true
	}
	return p == ir.NE, equality && hasOwnAddress(m, baseX, offsetX) && hasOwnAddress(m, baseY, offsetY)
}

// asPointer is the pointer that an integer holds. A zero is the null that suits other.
func asPointer(m *ir.Module, v, other ir.Value) ir.Value {
	if pointer := wholePointer(m, other); pointer != nil && ir.IsZero(v) {
		return m.Zero(pointer.Type())
	}
	return wholePointer(m, v)
}

// isInside reports whether an offset lies in a variable or, if orAtEnd, just behind it; or at the start of a function.
func isInside(m *ir.Module, base ir.Value, offset int64, orAtEnd bool) bool {
	if f := ir.FuncOf(base); f != nil {
		return offset == 0 && f.Global().Linkage != ir.ExternWeak
	}
	size, known := sizeOf(m, base)
	return known && (uint64(offset) < size || orAtEnd && uint64(offset) == size)
}

// hasOwnAddress reports whether no other global can lie at an offset from base.
func hasOwnAddress(m *ir.Module, base ir.Value, offset int64) bool {
	g, ok := base.(*ir.Global)
	return ok && isInside(m, g, offset, false) && !g.Linkage.IsInterposable() && g.UnnamedAddr != "unnamed_addr"
}
