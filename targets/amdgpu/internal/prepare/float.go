package prepare

import "github.com/passlens/passlens/ir"

// floatIntrinsic spells out a call whose first argument is a floating-point number, or returns nil.
func (w *rewriter) floatIntrinsic(name string, x, y ir.Value) ir.Value {
	t := x.Type()
	call := func(name string, args ...ir.Value) ir.Value { return w.CallIntrinsic("llvm."+name, t, "", args...) }
	number := func(n float64) ir.Value {
		c, _ := w.m.Float(t.Scalar(), n)
		if t.IsVector() {
			return w.m.Splat(t, c)
		}
		return c
	}
	switch name {
	case "round":
		whole := call("trunc", x)
		step := w.choose(ir.FloatOGE, call("fabs", w.op(ir.FSub, x, whole)), number(0.5), number(1), number(0))
		return w.op(ir.FAdd, whole, call("copysign", step, x))
	case "canonicalize":
		return w.op(ir.FMul, x, number(1))
	case "minimum", "maximum":
		// The instructions order the two zeros already, but drop a NaN.
		return w.choose(ir.FloatUNO, x, y, w.op(ir.FAdd, x, y), call(name[:3]+"num", x, y))
	case "is.fpclass":
		return w.classify(x, ir.IntOf(y).Uint64())
	}
	return nil
}

// classify tests a number against the classes of llvm.is.fpclass. Each is a range of its bits, less the sign for a NaN.
func (w *rewriter) classify(x ir.Value, classes uint64) ir.Value {
	t := x.Type().Scalar()
	fraction := map[ir.TypeKind]int{ir.HalfKind: 10, ir.BFloatKind: 7, ir.FloatKind: 23, ir.DoubleKind: 52}[t.Kind]
	bits := w.Cast(ir.BitCast, x, w.m.ShapedLike(x.Type(), w.m.IntType(t.Bits)), "")
	sign, normal := int64(1)<<(t.Bits-1), int64(1)<<fraction
	infinity := sign - normal
	// These bound zero, subnormal, normal, infinity, signalling NaN and quiet NaN.
	bounds := [...]int64{0, 1, normal, infinity, infinity + 1, infinity + normal/2, sign}
	result := ir.Value(w.m.Zero(w.in.Type()))
	for class, kind := range [...]int{4, 5, 3, 2, 1, 0, 0, 1, 2, 3} {
		if classes>>class&1 == 0 {
			continue
		}
		tested, low := ir.Value(bits), bounds[kind]
		if class < 2 {
			tested = w.opInt(ir.And, bits, sign-1)
		} else if class < 6 {
			low += sign
		}
		result = w.op(ir.Or, result, w.Compare(ir.ULT, w.opInt(ir.Sub, tested, low), w.m.Int(bits.Type(), bounds[kind+1]-bounds[kind]), ""))
	}
	return result
}
