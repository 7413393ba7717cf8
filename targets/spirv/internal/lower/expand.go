package lower

// Intrinsics that take several instructions.

import (
	"math"
	"math/bits"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// expand builds an intrinsic's result, or gives nil and leaves it to selection.
func (r *rewriter) expand(name string) ir.Value {
	if len(r.args) == 0 || types.Lack(r.args[len(r.args)-1].Type()) != "" || r.in.Type().Contains(isBeyondSPIRV) {
		return nil
	}
	x, y, t := r.args[0], r.args[min(1, len(r.args)-1)], r.in.Type()
	if operation, ok := strings.CutPrefix(name, "vector.reduce."); ok {
		return r.reduce(operation)
	}
	if operation, ok := strings.CutSuffix(name, ".with.overflow"); ok {
		return r.withOverflow(operation, x, y)
	}
	switch name {
	case "is.constant":
		return r.m.Bool(ir.IntOf(x) != nil || ir.ConstOf(x, ir.FloatConst) != nil)
	case "objectsize": // unknown, as the least or the greatest
		return r.m.Int(t, int64(ir.IntOf(y).Uint64())-1)
	case "ptrmask":
		return r.Cast(ir.IntToPtr, r.binary(ir.And, r.Cast(ir.PtrToInt, x, y.Type(), ""), y), t, "")
	case "ctpop":
		return r.resize(ir.ZExt, r.op("OpBitCount", r.whole(t), r.resize(ir.ZExt, x, r.whole(t))), t)
	case "smin", "smax", "umin", "umax":
		if r.whole(t) != t {
			return r.pick(name, x, y)
		}
	case "fshl", "fshr":
		return r.funnelShift(name == "fshl", x, y, r.args[2])
	case "bswap":
		return r.reverse(x, 8)
	case "bitreverse":
		if instrinfo.Enabled(r.run.Target, instrinfo.BitInstructions) && r.whole(t) == t {
			return r.op("OpBitReverse", t, x)
		}
		return r.reverse(x, 1)
	case "scmp", "ucmp":
		less := ordering(name[0] == 's')
		return r.choose(r.compare(less, x, y), r.m.Int(t, -1), r.Cast(ir.ZExt, r.compare(less, y, x), t, ""))
	case "minimum", "maximum":
		return r.strictPick(name[:3], x, y)
	case "lround", "llround", "lrint", "llrint":
		return r.Cast(ir.FPToSI, r.ocl(strings.TrimLeft(name, "l"), x), t, "")
	case "fptosi.sat", "fptoui.sat":
		return r.op("OpConvertFTo"+strings.ToUpper(name[4:5])+".sat", t, x)
	case "is.fpclass":
		return r.isOfClass(x, ir.IntOf(y).Uint64())
	case "frexp", "modf", "sincos":
		return r.twoResults(name, x)
	}
	return r.extended(name)
}

func isBeyondSPIRV(t *ir.Type) bool { return types.Lack(t) != "" || types.Lack(t.Scalar()) != "" }

// whole is the integer type of SPIR-V that holds t.
func (r *rewriter) whole(t *ir.Type) *ir.Type {
	return r.m.ShapedLike(t, r.m.IntType(types.Width(t.Scalar().Bits)))
}

func ordering(signed bool) ir.Predicate {
	if signed {
		return ir.SLT
	}
	return ir.ULT
}

// pick is smin, smax, umin or umax.
func (r *rewriter) pick(name string, x, y ir.Value) ir.Value {
	less := r.compare(ordering(name[0] == 's'), x, y)
	if name[1:] == "max" {
		x, y = y, x
	}
	return r.choose(less, x, y)
}

func (r *rewriter) bitsOf(x ir.Value) ir.Value {
	return r.Cast(ir.BitCast, x, r.m.ShapedLike(x.Type(), r.m.IntType(x.Type().Scalar().Bits)), "")
}

// strictPick is minimum or maximum, which unlike fmin and fmax pass a NaN on and put -0 below +0.
func (r *rewriter) strictPick(which string, x, y ir.Value) ir.Value {
	join := ir.Or
	if which == "max" {
		join = ir.And
	}
	ofEquals := r.Cast(ir.BitCast, r.binary(join, r.bitsOf(x), r.bitsOf(y)), x.Type(), "")
	ordered := r.choose(r.compare(ir.FloatOEQ, x, y), ofEquals, r.ocl("f"+which, x, y))
	return r.choose(r.compare(ir.FloatUNO, x, y), r.Binary(ir.FAdd, x, y, ""), ordered)
}

func (r *rewriter) reduce(operation string) ir.Value {
	vector := r.args[len(r.args)-1]
	total := r.lane(vector, 0)
	for i := range vector.Type().Len {
		lane := total
		switch {
		case i > 0:
			lane = r.lane(vector, i)
		case len(r.args) == 2:
			total = r.args[0]
		default:
			continue
		}
		switch operation {
		case "smin", "smax", "umin", "umax":
			total = r.pick(operation, total, lane)
		case "fmin", "fmax":
			total = r.ocl(operation, total, lane)
		case "fminimum", "fmaximum":
			total = r.strictPick(operation[1:4], total, lane)
		default:
			for _, op := range ir.Opcodes() {
				if op.String() == operation {
					total = r.binary(op, total, lane)
				}
			}
		}
	}
	return total
}

func (r *rewriter) withOverflow(operation string, x, y ir.Value) ir.Value {
	var result, overflow ir.Value
	isNegative := func(v ir.Value) ir.Value { return r.compare(ir.SLT, v, r.like(v, 0)) }
	switch operation {
	case "uadd":
		result = r.binary(ir.Add, x, y)
		overflow = r.compare(ir.ULT, result, x)
	case "usub":
		result, overflow = r.binary(ir.Sub, x, y), r.compare(ir.ULT, x, y)
	case "sadd":
		result = r.binary(ir.Add, x, y)
		overflow = isNegative(r.binary(ir.And, r.binary(ir.Xor, result, x), r.binary(ir.Xor, result, y)))
	case "ssub":
		result = r.binary(ir.Sub, x, y)
		overflow = isNegative(r.binary(ir.And, r.binary(ir.Xor, result, x), r.binary(ir.Xor, x, y)))
	case "umul":
		result, overflow = r.binary(ir.Mul, x, y), r.compare(ir.NE, r.ocl("u_mul_hi", x, y), r.like(x, 0))
	default:
		result = r.binary(ir.Mul, x, y)
		overflow = r.compare(ir.NE, r.ocl("s_mul_hi", x, y), r.binary(ir.AShr, result, r.like(x, int64(x.Type().Scalar().Bits-1))))
	}
	return r.pair(result, overflow)
}

// funnelShift shifts the other half in two steps, so that no amount reaches the width.
func (r *rewriter) funnelShift(left bool, high, low, amount ir.Value) ir.Value {
	width := int64(high.Type().Scalar().Bits)
	main, other, forth, back := high, low, ir.Shl, ir.LShr
	if !left {
		main, other, forth, back = low, high, ir.LShr, ir.Shl
	}
	if width == 1 {
		return main
	}
	amount = r.binary(ir.URem, amount, r.like(amount, width))
	rest := r.binary(back, r.binary(back, other, r.like(other, 1)), r.binary(ir.Sub, r.like(amount, width-1), amount))
	return r.binary(ir.Or, r.binary(forth, main, amount), rest)
}

// reverse turns the order of groups of bits round, by swapping ever larger neighbours.
func (r *rewriter) reverse(x ir.Value, group int) ir.Value {
	t := x.Type()
	v := r.resize(ir.ZExt, x, r.whole(t))
	width := v.Type().Scalar().Bits
	for ; group < width; group *= 2 {
		mask, by := r.like(v, int64(math.MaxUint64/(uint64(1)<<group+1))), r.like(v, int64(group))
		v = r.binary(ir.Or, r.binary(ir.Shl, r.binary(ir.And, v, mask), by), r.binary(ir.And, r.binary(ir.LShr, v, by), mask))
	}
	if spare := width - t.Scalar().Bits; spare > 0 {
		v = r.resize(ir.ZExt, r.binary(ir.LShr, v, r.like(v, int64(spare))), t)
	}
	return v
}

// isOfClass compares a float's bits with the range that each class of llvm.is.fpclass has.
func (r *rewriter) isOfClass(x ir.Value, classes uint64) ir.Value {
	width := x.Type().Scalar().Bits
	if isBeyondSPIRV(x.Type()) {
		return nil
	}
	normal := int64(1) << [...]int{10, 23, 52}[bits.Len(uint(width/32))]
	sign := int64(1) << (width - 1)
	infinity := sign - normal
	word := r.bitsOf(x)
	var result ir.Value = r.m.Zero(r.in.Type())
	within := func(class int, v ir.Value, from, to int64) {
		if classes>>class&1 != 0 {
			result = r.binary(ir.Or, result, r.compare(ir.ULT, r.binary(ir.Sub, v, r.like(v, from)), r.like(v, to-from)))
		}
	}
	magnitude := r.binary(ir.And, word, r.like(word, sign-1))
	within(0, magnitude, infinity+1, infinity+normal/2)
	within(1, magnitude, infinity+normal/2, sign)
	starts := [...]int64{0, 1, normal, infinity, infinity + 1} // zero, subnormal, normal, infinite
	for i := range 4 {
		within(5-i, word, sign+starts[i], sign+starts[i+1])
		within(6+i, word, starts[i], starts[i+1])
	}
	return result
}

// twoResults lends the instruction a variable for its second result.
func (r *rewriter) twoResults(name string, x ir.Value) ir.Value {
	t := r.in.Type().Fields[1]
	if name == "frexp" && t.Scalar().Bits != 32 {
		return nil
	}
	slot := ir.Ahead(r.in.Func().Entry().First()).For(r.in, "to receive its second result").Alloca(t, "")
	first := r.op(opcall.Extended+name, x.Type(), x, slot)
	return r.pair(first, r.Load(t, slot, ""))
}
