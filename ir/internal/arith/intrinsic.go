package arith

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

// Lanewise computes one lane of an intrinsic, whose first argument has type t.
type Lanewise func(t, result *ir.Type, args []Num) (Num, Status)

// Intrinsic finds an intrinsic that works on each lane by itself, by a name such as "llvm.smax".
// Any poison argument makes its result poison. It is nil for other names.
func Intrinsic(name string) Lanewise {
	name = strings.TrimPrefix(name, "llvm.")
	if compute := integerIntrinsic(name); compute != nil {
		return compute
	}
	compute := floatIntrinsic(name)
	if compute == nil {
		return nil
	}
	return func(t, result *ir.Type, args []Num) (Num, Status) {
		if t.Kind == ir.PPCFP128Kind {
			return Num{}, Unsupported
		}
		return compute(t, result, args)
	}
}

// WithOverflow gives the operation of an intrinsic such as llvm.sadd.with.overflow,
// and the flag that would make it poison just when it overflows.
func WithOverflow(name string) (op ir.Opcode, flag ir.Flags, ok bool) {
	name, ok = strings.CutSuffix(strings.TrimPrefix(name, "llvm."), ".with.overflow")
	if !ok {
		return ir.Invalid, 0, false
	}
	flag = ir.NUW
	if name[0] == 's' {
		flag = ir.NSW
	}
	return opcodeNamed(name[1:]), flag, true
}

// Wrapping is a binary operation with no flags.
func Wrapping(op ir.Opcode) Lanewise {
	return func(t, _ *ir.Type, args []Num) (Num, Status) { return Binary(op, 0, t, args[0], args[1]) }
}

// Overflows tells whether a flag would make a binary operation poison.
func Overflows(op ir.Opcode, flag ir.Flags) Lanewise {
	return func(t, _ *ir.Type, args []Num) (Num, Status) {
		_, status := Binary(op, flag, t, args[0], args[1])
		return FromBool(status == Poison), Defined
	}
}

// Reduction finds the step of an intrinsic such as llvm.vector.reduce.add, or returns nil.
// The step takes two arguments, and goes through the lanes in order.
func Reduction(name string) Lanewise {
	step, ok := strings.CutPrefix(name, "llvm.vector.reduce.")
	switch {
	case !ok:
		return nil
	case step == "fmax", step == "fmin":
		return Intrinsic(step[1:] + "num")
	case step == "fmaximum", step == "fminimum":
		return Intrinsic(step[1:])
	}
	if op := opcodeNamed(step); op != ir.Invalid {
		return Wrapping(op)
	}
	return Intrinsic(step)
}

func opcodeNamed(name string) ir.Opcode {
	for op := ir.Add; op.IsBinary(); op++ {
		if op.String() == name {
			return op
		}
	}
	return ir.Invalid
}

func integerIntrinsic(name string) Lanewise {
	signed := strings.HasPrefix(name, "s")
	switch name {
	case "smax":
		return choose(ir.SGT)
	case "smin":
		return choose(ir.SLT)
	case "umax":
		return choose(ir.UGT)
	case "umin":
		return choose(ir.ULT)
	case "abs":
		return absolute
	case "ctpop":
		return countOnes
	case "ctlz":
		return func(t, _ *ir.Type, args []Num) (Num, Status) {
			return FromInt(int64(t.Bits-args[0].Unsigned().BitLen()), t.Bits), poisonIf(args[0].IsZero() && !args[1].IsZero())
		}
	case "cttz":
		return countTrailingZeros
	case "bswap":
		return swapBytes
	case "bitreverse":
		return reverseBits
	case "fshl", "fshr":
		return funnelShift(name == "fshl")
	case "scmp", "ucmp":
		return func(t, result *ir.Type, args []Num) (Num, Status) {
			return FromInt(int64(args[0].as(t.Bits, signed).Cmp(args[1].as(t.Bits, signed))), result.Bits), Defined
		}
	case "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "sshl.sat", "ushl.sat":
		return saturating(opcodeNamed(name[1:4]), signed)
	}
	return nil
}

func choose(better ir.Predicate) Lanewise {
	return func(t, _ *ir.Type, args []Num) (Num, Status) {
		if first, _ := Compare(better, 0, t, args[0], args[1]); first {
			return args[0], Defined
		}
		return args[1], Defined
	}
}

func absolute(t, _ *ir.Type, args []Num) (Num, Status) {
	switch {
	case !args[0].Bit(t.Bits - 1):
		return args[0], Defined
	case args[1].IsZero():
		return Binary(ir.Sub, 0, t, Num{}, args[0])
	}
	return Binary(ir.Sub, ir.NSW, t, Num{}, args[0])
}

func countOnes(t, _ *ir.Type, args []Num) (Num, Status) {
	count := 0
	for _, word := range args[0].Unsigned().Bits() {
		count += bits.OnesCount(uint(word))
	}
	return FromInt(int64(count), t.Bits), Defined
}

func countTrailingZeros(t, _ *ir.Type, args []Num) (Num, Status) {
	if args[0].IsZero() {
		return FromInt(int64(t.Bits), t.Bits), poisonIf(!args[1].IsZero())
	}
	return FromInt(int64(args[0].Unsigned().TrailingZeroBits()), t.Bits), Defined
}

func swapBytes(t, _ *ir.Type, args []Num) (Num, Status) {
	bytes := args[0].Unsigned().FillBytes(make([]byte, (t.Bits+7)/8))
	slices.Reverse(bytes)
	return FromBig(new(big.Int).SetBytes(bytes), t.Bits), Defined
}

func reverseBits(t, _ *ir.Type, args []Num) (Num, Status) {
	bytes := args[0].Unsigned().FillBytes(make([]byte, (t.Bits+7)/8))
	slices.Reverse(bytes)
	for i, b := range bytes {
		bytes[i] = bits.Reverse8(b)
	}
	return FromBig(shift(new(big.Int).SetBytes(bytes), t.Bits-8*len(bytes)), t.Bits), Defined
}

func funnelShift(left bool) Lanewise {
	return func(t, _ *ir.Type, args []Num) (Num, Status) {
		amount, _ := Binary(ir.URem, 0, t, args[2], FromInt(int64(t.Bits), t.Bits))
		count := int(Resize(amount, t.Bits, 64, false).Lo)
		if !left {
			count = t.Bits - count
		}
		if t.Bits <= 64 {
			return Num{Lo: (args[0].Lo<<count | args[1].Lo>>(t.Bits-count)) & Mask(t.Bits)}, Defined
		}
		high := shift(args[0].Unsigned(), count)
		return FromBig(high.Or(high, shift(args[1].Unsigned(), count-t.Bits)), t.Bits), Defined
	}
}

func saturating(op ir.Opcode, signed bool) Lanewise {
	return func(t, _ *ir.Type, args []Num) (Num, Status) {
		if op == ir.Shl && args[1].Unsigned().Cmp(big.NewInt(int64(t.Bits))) >= 0 {
			return Num{}, Poison
		}
		return saturate(unbounded(op, args[0].as(t.Bits, signed), args[1].as(t.Bits, signed)), t.Bits, signed), Defined
	}
}

func floatIntrinsic(name string) Lanewise {
	switch name {
	case "fabs":
		return func(t, _ *ir.Type, args []Num) (Num, Status) { return withSignBit(t, args[0], false), Defined }
	case "copysign":
		return func(t, _ *ir.Type, args []Num) (Num, Status) {
			return withSignBit(t, args[0], args[1].Bit(t.Bits-1)), Defined
		}
	case "sqrt":
		return squareRoot
	case "floor":
		return roundToWhole(down)
	case "ceil":
		return roundToWhole(up)
	case "trunc":
		return roundToWhole(toZero)
	case "round":
		return roundToWhole(tiesAway)
	case "roundeven", "rint", "nearbyint":
		return roundToWhole(toEven)
	case "lround", "llround":
		return roundToInteger(tiesAway)
	case "lrint", "llrint":
		return roundToInteger(toEven)
	case "fma":
		return func(t, _ *ir.Type, args []Num) (Num, Status) {
			product := exactBinary(ir.FMul, decode(t, args[0]), decode(t, args[1]))
			return encode(t, exactBinary(ir.FAdd, product, decode(t, args[2]))), Defined
		}
	case "fmuladd":
		// It may round once or twice. Twice is what a processor with no fused instruction does.
		return func(t, _ *ir.Type, args []Num) (Num, Status) {
			product, _ := floatBinary(ir.FMul, 0, t, args[0], args[1])
			return floatBinary(ir.FAdd, 0, t, product, args[2])
		}
	case "minnum", "minimumnum", "minimum":
		return chooseFloat(ir.FloatOLT, name == "minimum")
	case "maxnum", "maximumnum", "maximum":
		return chooseFloat(ir.FloatOGT, name == "maximum")
	case "fptosi.sat", "fptoui.sat":
		return saturatingCast(name == "fptosi.sat")
	case "is.fpclass":
		return func(t, _ *ir.Type, args []Num) (Num, Status) {
			return FromBool(args[1].Bit(classBit(t, args[0]))), Defined
		}
	}
	return nil
}

func squareRoot(t, _ *ir.Type, args []Num) (Num, Status) {
	if x := hardware(t, args[0]); x >= 0 {
		return FromFloat64(t, math.Sqrt(x)), Defined
	}
	return encode(t, decode(t, args[0]).sqrt()), Defined
}

// Ldexp multiplies a float by 2 to the power of an i32.
func Ldexp(t, _ *ir.Type, args []Num) (Num, Status) {
	const beyondEveryFormat = 1 << 16
	x := decode(t, args[0])
	if x.class == finite {
		x.scale += min(max(int(int32(args[1].Lo)), -beyondEveryFormat), beyondEveryFormat)
	}
	return encode(t, x), Defined
}

func roundToWhole(mode rounding) Lanewise {
	return func(t, _ *ir.Type, args []Num) (Num, Status) {
		x := decode(t, args[0])
		if x.class == finite {
			x.digits, x.scale = x.round(0, mode), 0
		}
		return encode(t, x), Defined
	}
}

func roundToInteger(mode rounding) Lanewise {
	return func(t, result *ir.Type, args []Num) (Num, Status) {
		// Out of range the result is any number, but not poison.
		whole, _ := toInteger(decode(t, args[0]), mode, result.Bits, true)
		return whole, Defined
	}
}

func chooseFloat(better ir.Predicate, nanWins bool) Lanewise {
	return func(t, _ *ir.Type, args []Num) (Num, Status) {
		x, y := args[0], args[1]
		order := floatOrder(t, x, y)
		first := order == better
		switch order {
		case ir.FloatUNO:
			first = (decode(t, x).class == notANumber) == nanWins
		case ir.FloatOEQ:
			first = x.Bit(t.Bits-1) == (better == ir.FloatOLT)
		}
		if !first {
			x = y
		}
		if order == ir.FloatUNO {
			x = encode(t, decode(t, x))
		}
		return x, Defined
	}
}

func saturatingCast(signed bool) Lanewise {
	return func(t, result *ir.Type, args []Num) (Num, Status) {
		x := decode(t, args[0])
		switch x.class {
		case notANumber:
			return Num{}, Defined
		case infinite:
			return saturate(x.withSign(power(result.Bits)), result.Bits, signed), Defined
		}
		return saturate(x.integer(toZero), result.Bits, signed), Defined
	}
}

// classBit is the bit of llvm.is.fpclass's mask that accepts n. After the two kinds of NaN
// the bits go from negative infinity through the zeros to positive infinity.
func classBit(t *ir.Type, n Num) int {
	x, fraction := decode(t, n), formatOf(t).fraction
	distance := 2
	switch {
	case x.class == notANumber:
		return int(x.digits.Bit(fraction - 1))
	case x.class == infinite:
		distance = 3
	case x.isZero():
		distance = 0
	case x.digits.BitLen() <= fraction:
		distance = 1
	}
	if x.negative {
		return 5 - distance
	}
	return 6 + distance
}
