package semantics

import "github.com/passlens/passlens/ir"

// longestChain bounds walks up chains of getelementptrs, which in unreachable code may be rings.
const longestChain = 32

// Flags are those of an instruction or a constant expression.
func Flags(v ir.Value) ir.Flags {
	switch v := v.(type) {
	case *ir.Instr:
		return v.Flags()
	case *ir.Const:
		if v.Expr != nil {
			return v.Expr.Flags
		}
	}
	return 0
}

// elemType is what a getelementptr, as an instruction or a constant, indexes.
func elemType(gep ir.Value) *ir.Type {
	if in, ok := gep.(*ir.Instr); ok {
		return in.ElemType()
	}
	return gep.(*ir.Const).Expr.ElemType
}

// BaseAndOffset strips from a pointer the getelementptrs that add constants.
func BaseAndOffset(layout *ir.DataLayout, pointer ir.Value) (base ir.Value, offset int64) {
	for range longestChain {
		op, operands := ir.Operation(pointer)
		if !pointer.Type().IsPtr() || op != ir.GetElementPtr && op != ir.BitCast || !operands[0].Type().IsPtr() {
			break
		}
		if op == ir.GetElementPtr {
			step, known := layout.Offset(elemType(pointer), operands[1:])
			if !known {
				break
			}
			offset += step
		}
		pointer = operands[0]
	}
	spare := max(64-layout.IndexBits(pointer.Type()), 0)
	return pointer, offset << spare >> spare
}

// Object is the pointer that another is derived from by getelementptrs and casts.
func Object(pointer ir.Value) ir.Value {
	for range longestChain {
		op, operands := ir.Operation(pointer)
		if op != ir.GetElementPtr && op != ir.BitCast && op != ir.AddrSpaceCast || !operands[0].Type().IsPtr() {
			break
		}
		pointer = operands[0]
	}
	return pointer
}

// resultAttr finds an attribute of a parameter or of a call's result.
func resultAttr(v ir.Value, name string) (attr ir.Attr, ok bool) {
	switch v := v.(type) {
	case *ir.Param:
		if v.Index() >= 0 {
			return v.Attrs().Get(name)
		}
	case *ir.Instr:
		if attr, ok = v.Attrs().Ret.Get(name); !ok && v.CalledFunc() != nil {
			return v.CalledFunc().Attrs().Ret.Get(name)
		}
	}
	return attr, ok
}

func hasResultAttr(v ir.Value, name string) bool {
	_, ok := resultAttr(v, name)
	return ok
}

// NeverNull reports whether a pointer in f is sure not to be null, unless it is poison.
func NeverNull(pointer ir.Value, f *ir.Func) bool {
	if !pointer.Type().IsPtr() {
		return false
	}
	invalid := !NullIsValid(f, pointer.Type())
	for range longestChain {
		op, operands := ir.Operation(pointer)
		if op != ir.BitCast && (op != ir.GetElementPtr || !invalid || Flags(pointer)&(ir.InBounds|ir.NUW) == 0) {
			break
		}
		pointer = operands[0]
	}
	if g, ok := pointer.(*ir.Global); ok {
		return g.Linkage != ir.ExternWeak && g.Type().AddrSpace == 0
	}
	if load := ir.InstrOf(pointer, ir.Load); load != nil {
		return load.Attachments().Get("nonnull") != nil
	}
	return hasResultAttr(pointer, "nonnull") ||
		invalid && (ir.InstrOf(pointer, ir.Alloca) != nil || hasResultAttr(pointer, "dereferenceable") || hasResultAttr(pointer, "byval"))
}

// AllocaSize is the number of bytes that an alloca reserves, if that is fixed.
func AllocaSize(alloca *ir.Instr) (size uint64, known bool) {
	count := ir.IntOf(alloca.Operand(0))
	if count == nil || count.Uint64() >= 1<<31 || alloca.ElemType().IsScalable() {
		return 0, false
	}
	size = alloca.Module().DataLayout.Size(alloca.ElemType())
	return size * count.Uint64(), size < 1<<32
}

// extent is how many bytes at an object can be read at any time, and how the object is aligned.
func extent(layout *ir.DataLayout, object ir.Value) (size, align uint64) {
	if alloca := ir.InstrOf(object, ir.Alloca); alloca != nil {
		if size, known := AllocaSize(alloca); known {
			return size, alloca.Align()
		}
	}
	if g, ok := object.(*ir.Global); ok && g.Kind == ir.VarGlobal && g.Linkage != ir.ExternWeak && g.ValueType.IsSized() {
		if g.Align == 0 {
			return layout.StoreSize(g.ValueType), layout.Align(g.ValueType)
		}
		return layout.StoreSize(g.ValueType), g.Align
	}
	aligned, _ := resultAttr(object, "align")
	if byval, ok := resultAttr(object, "byval"); ok {
		return layout.StoreSize(byval.Type), max(aligned.Int, 1)
	}
	bytes, _ := resultAttr(object, "dereferenceable")
	return bytes.Int, max(aligned.Int, 1)
}

// CanLoad reports whether a load of type t through pointer, with an alignment, cannot trap.
func CanLoad(layout *ir.DataLayout, pointer ir.Value, t *ir.Type, align uint64) bool {
	base, offset := BaseAndOffset(layout, pointer)
	size, baseAlign := extent(layout, base)
	return offset >= 0 && !t.IsScalable() && uint64(offset) <= size && layout.StoreSize(t) <= size-uint64(offset) &&
		baseAlign >= align && uint64(offset)%max(align, 1) == 0
}

// CanSpeculate reports whether in may run where the program would not have run it: it has no
// effect and cannot trap. What a load would read there is for the caller to consider.
func CanSpeculate(in *ir.Instr) bool {
	switch in.Op {
	case ir.UDiv, ir.URem, ir.SDiv, ir.SRem:
		divisor := IntOrSplat(in.Operand(1))
		return divisor != nil && !ir.IsZero(divisor) && (in.Op == ir.UDiv || in.Op == ir.URem || divisor != in.Module().Int(divisor.Type(), -1))
	case ir.Load:
		f := in.Func()
		return in.IsSimple() && !f.HasAttr("sanitize_address") && !f.HasAttr("sanitize_hwaddress") && !f.HasAttr("sanitize_thread") &&
			CanLoad(in.Module().DataLayout, in.Address(), in.Type(), in.Align())
	case ir.Call:
		return in.HasFnAttr("speculatable") && !in.HasFnAttr("convergent") && len(in.CallInfo().Bundles) == 0 && !in.Has(ir.MustTail)
	case ir.FNeg, ir.ICmp, ir.FCmp, ir.Select, ir.GetElementPtr, ir.Freeze,
		ir.ExtractElement, ir.InsertElement, ir.ShuffleVector, ir.ExtractValue, ir.InsertValue:
		return true
	}
	return in.Op.IsBinary() || in.Op.IsCast()
}
