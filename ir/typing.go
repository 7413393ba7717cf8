package ir

// ValidCast reports whether op can convert a value of type from to type to.
func ValidCast(op Opcode, from, to *Type) bool {
	source, target := from.Scalar(), to.Scalar()
	if op == BitCast {
		return validBitCast(from, to)
	}
	if !from.SameShape(to) {
		return false
	}
	switch op {
	case Trunc:
		return source.IsInt() && target.IsInt() && source.Bits > target.Bits
	case ZExt, SExt:
		return source.IsInt() && target.IsInt() && source.Bits < target.Bits
	case FPTrunc:
		return source.IsFloat() && target.IsFloat() && source.Bits > target.Bits
	case FPExt:
		return source.IsFloat() && target.IsFloat() && source.Bits < target.Bits
	case UIToFP, SIToFP:
		return source.IsInt() && target.IsFloat()
	case FPToUI, FPToSI:
		return source.IsFloat() && target.IsInt()
	case PtrToInt, PtrToAddr:
		return source.IsPtr() && target.IsInt()
	case IntToPtr:
		return source.IsInt() && target.IsPtr()
	}
	return op == AddrSpaceCast && source.IsPtr() && target.IsPtr() && source != target
}

func validBitCast(from, to *Type) bool {
	lanes := func(t *Type) uint64 {
		if t.IsVector() {
			return t.Len
		}
		return 1
	}
	source, target := from.Scalar(), to.Scalar()
	switch {
	case !from.IsFirstClass() || from.IsAggregate() || !to.IsFirstClass() || to.IsAggregate() || from.Scalable != to.Scalable:
		return false
	case source.IsPtr() || target.IsPtr():
		return source == target && lanes(from) == lanes(to)
	}
	return lanes(from)*uint64(source.Bits) == lanes(to)*uint64(target.Bits)
}

// IndexedType is the member of aggregate that a path of indices leads to, or nil if there is none.
func IndexedType(aggregate *Type, indices []uint32) *Type {
	for _, index := range indices {
		if aggregate == nil || !aggregate.IsAggregate() {
			return nil
		}
		aggregate = aggregate.Member(uint64(index))
	}
	return aggregate
}

// GEPTarget is the type that a getelementptr over elem points to, or nil if its indices do not fit.
func GEPTarget(elem *Type, indices []Value) *Type {
	for i, index := range indices {
		switch {
		case !index.Type().Scalar().IsInt():
			return nil
		case i == 0:
		case elem.Kind == StructKind:
			if splat := ConstOf(index, SplatConst); splat != nil {
				index = splat.Elems[0]
			}
			field := uint64(0)
			if c := IntOf(index); c != nil {
				field = c.Uint64()
			} else if !IsZero(index) {
				return nil
			}
			if elem = elem.Member(field); elem == nil || index.Type().Scalar().Bits != 32 {
				return nil
			}
		case elem.Kind == ArrayKind, elem.Kind == VectorKind:
			elem = elem.Elem
		default:
			return nil
		}
	}
	return elem
}

// GEPType is the result type of a getelementptr with these operands: a vector if any of them is.
func (m *Module) GEPType(operands []Value) *Type {
	pointer := operands[0].Type()
	for _, operand := range operands {
		if operand.Type().IsVector() {
			return m.ShapedLike(operand.Type(), pointer.Scalar())
		}
	}
	return pointer
}
