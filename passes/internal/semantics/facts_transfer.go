package semantics

import (
	"math"
	"math/bits"

	"github.com/passlens/passlens/ir"
)

// Transfer works out the facts of an instruction, for whose type HasFacts holds, from those of its operands.
func Transfer(in *ir.Instr, operand func(i int) Facts) Facts {
	result := Anything(in.Type().Bits)
	switch {
	case in.Op.IsBinary():
		result = BinaryFacts(in.Op, in.Flags(), operand(0), operand(1))
	case in.Op == ir.Trunc, in.Op == ir.ZExt, in.Op == ir.SExt:
		result = CastFacts(in.Op, operand(0), result.Bits)
	case in.Op == ir.Select:
		result = operand(1).Join(operand(2))
	case in.Op == ir.ICmp:
		if answer, known := operand(0).Decide(in.Predicate(), operand(1)); known {
			result = Exactly(1, in.Module().Bool(answer).Uint64())
		}
	case in.Op == ir.Call:
		result = intrinsicFacts(in.Intrinsic(), result, operand)
	case in.Op == ir.Load:
		result = promisedRange(in.Attachments().Get("range"), result)
	}
	result, _ = result.tighten()
	return result
}

func promisedRange(node *ir.MDNode, f Facts) Facts {
	if node == nil || len(node.Elems) != 2 {
		return f
	}
	var bounds [2]uint64
	for i, elem := range node.Elems {
		md, ok := elem.(*ir.ValueMD)
		if !ok || ir.IntOf(md.Value()) == nil {
			return f
		}
		bounds[i] = ir.IntOf(md.Value()).Uint64()
	}
	if bounds[0] < bounds[1] {
		f.UMin, f.UMax = bounds[0], bounds[1]-1
	}
	return f
}

func intrinsicFacts(name string, r Facts, operand func(i int) Facts) Facts {
	switch name {
	case "llvm.ctpop", "llvm.ctlz", "llvm.cttz":
		r.UMax = uint64(r.Bits)
	case "llvm.umin", "llvm.umax", "llvm.smin", "llvm.smax":
		x, y := operand(0), operand(1)
		switch r = x.Join(y); name {
		case "llvm.umin":
			r.UMax = min(x.UMax, y.UMax)
		case "llvm.umax":
			r.UMin = max(x.UMin, y.UMin)
		case "llvm.smin":
			r.SMax = min(x.SMax, y.SMax)
		default:
			r.SMin = max(x.SMin, y.SMin)
		}
	}
	return r
}

// CastFacts are those of a trunc, zext or sext to a width.
func CastFacts(op ir.Opcode, x Facts, width int) Facts {
	r := Anything(width)
	if x.Bits == 0 {
		return r
	}
	r.Zero, r.One = x.Zero&r.Mask(), x.One&r.Mask()
	if op != ir.SExt && x.UMax <= r.UMax {
		r.UMin, r.UMax = x.UMin, x.UMax
	}
	if op != ir.ZExt && x.SMin >= r.SMin && x.SMax <= r.SMax {
		r.SMin, r.SMax = x.SMin, x.SMax
	}
	r, _ = r.tighten()
	return r
}

// BinaryFacts are those of integer arithmetic or logic.
func BinaryFacts(op ir.Opcode, flags ir.Flags, x, y Facts) Facts {
	r := Anything(x.Bits)
	switch op {
	case ir.Add, ir.Sub:
		r = sumFacts(op, flags, x, y)
	case ir.Mul:
		r = productFacts(flags, x, y)
	case ir.And:
		r.Zero, r.One, r.UMax = x.Zero|y.Zero, x.One&y.One, min(x.UMax, y.UMax)
	case ir.Or:
		r.Zero, r.One, r.UMin = x.Zero&y.Zero, x.One|y.One, max(x.UMin, y.UMin)
	case ir.Xor:
		r.Zero, r.One = x.Zero&y.Zero|x.One&y.One, x.Zero&y.One|x.One&y.Zero
	case ir.Shl, ir.LShr, ir.AShr:
		r = shiftFacts(op, x, y)
	case ir.UDiv:
		r.UMin, r.UMax = x.UMin/max(y.UMax, 1), x.UMax/max(y.UMin, 1)
	case ir.URem:
		if r.UMax = min(x.UMax, y.UMax-1); x.UMax < y.UMin {
			r = x
		}
	case ir.SDiv:
		if y.SMin > 0 {
			r.SMin, r.SMax = min(x.SMin/y.SMin, x.SMin/y.SMax), max(x.SMax/y.SMin, x.SMax/y.SMax)
		}
	case ir.SRem:
		largest := max(y.SMax, 1) - 1
		largest = max(largest, ^y.SMin)
		r.SMin, r.SMax = max(min(x.SMin, 0), -largest), min(max(x.SMax, 0), largest)
	}
	r, _ = r.tighten()
	return r
}

func sumFacts(op ir.Opcode, flags ir.Flags, x, y Facts) Facts {
	r, carry := Anything(x.Bits), uint64(0)
	combine, combineSigned := bits.Add64, addSigned
	if op == ir.Sub {
		combine, combineSigned, carry = bits.Sub64, subSigned, 1
		y = Facts{y.Bits, y.One, y.Zero, y.UMax, y.UMin, y.SMax, y.SMin}
	}
	// A bit of the sum is known where both its inputs are, and the least and the greatest sum carry alike.
	most, least := ^x.Zero+^y.Zero+carry, x.One+y.One+carry
	known := (x.Zero | x.One) & (y.Zero | y.One) & (^(most ^ x.Zero ^ y.Zero) | (least ^ x.One ^ y.One)) & r.Mask()
	r.Zero, r.One = known&^most, known&least

	low, lowWraps := combine(x.UMin, y.UMin, 0)
	high, highWraps := combine(x.UMax, y.UMax, 0)
	lowFits, highFits := lowWraps == 0 && low <= r.UMax, highWraps == 0 && high <= r.UMax
	if lowFits && (highFits || flags&ir.NUW != 0) {
		r.UMin = low
	}
	if highFits && (lowFits || flags&ir.NUW != 0) {
		r.UMax = high
	}
	signedLow, lowFits := combineSigned(x.SMin, y.SMin)
	signedHigh, highFits := combineSigned(x.SMax, y.SMax)
	if lowFits && highFits && signedLow >= r.SMin && signedHigh <= r.SMax || flags&ir.NSW != 0 {
		r.SMin, r.SMax = max(r.SMin, signedLow), min(r.SMax, signedHigh)
	}
	return r
}

// addSigned saturates, and reports whether it did not have to.
func addSigned(a, b int64) (int64, bool) {
	if sum := a + b; sum < a == (b < 0) {
		return sum, true
	}
	return math.MaxInt64 ^ a>>63, false
}

func subSigned(a, b int64) (int64, bool) {
	if difference := a - b; difference > a == (b < 0) {
		return difference, true
	}
	return math.MaxInt64 ^ a>>63, false
}

func productFacts(flags ir.Flags, x, y Facts) Facts {
	r := Anything(x.Bits)
	exact := uint64(1)<<bits.TrailingZeros64(^((x.Zero|x.One)&(y.Zero|y.One))) - 1
	zeros := uint64(1)<<(bits.TrailingZeros64(^x.Zero)+bits.TrailingZeros64(^y.Zero)) - 1
	r.Zero, r.One = (zeros|exact&^(x.One*y.One))&r.Mask(), exact&(x.One*y.One)
	if over, high := bits.Mul64(x.UMax, y.UMax); over == 0 && high <= r.UMax {
		r.UMin, r.UMax = x.UMin*y.UMin, high
	}
	if min(x.SMin, y.SMin) >= math.MinInt32 && max(x.SMax, y.SMax) <= math.MaxInt32 {
		a, b, c, d := x.SMin*y.SMin, x.SMin*y.SMax, x.SMax*y.SMin, x.SMax*y.SMax
		if low, high := min(a, b, c, d), max(a, b, c, d); low >= r.SMin && high <= r.SMax || flags&ir.NSW != 0 {
			r.SMin, r.SMax = max(r.SMin, low), min(r.SMax, high)
		}
	}
	return r
}

func shiftFacts(op ir.Opcode, x, y Facts) Facts {
	r := Anything(x.Bits)
	least, most := y.UMin, min(y.UMax, uint64(x.Bits-1))
	if least > most {
		return r
	}
	switch op {
	case ir.Shl:
		r.Zero = (1<<(least+uint64(bits.TrailingZeros64(^x.Zero))) - 1) & r.Mask()
		if least == most {
			r.Zero, r.One = r.Zero|x.Zero<<least&r.Mask(), x.One<<least&r.Mask()
		}
		if x.UMax <= r.UMax>>most {
			r.UMin, r.UMax = x.UMin<<least, x.UMax<<most
		}
	case ir.LShr:
		r.UMin, r.UMax = x.UMin>>most, x.UMax>>least
	default:
		r.SMin, r.SMax = min(x.SMin>>least, x.SMin>>most), max(x.SMax>>least, x.SMax>>most)
	}
	if op != ir.Shl && least == most {
		r.Zero, r.One = x.Zero>>least, x.One>>least
	}
	return r
}
