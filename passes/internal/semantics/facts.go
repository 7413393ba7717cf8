package semantics

import (
	"math/bits"

	"github.com/passlens/passlens/ir"
)

// Facts are what is known of an integer of at most 64 bits that is not poison: bits that are surely
// clear or set, and bounds on it as unsigned and as signed. The zero Facts is for any other value.
type Facts struct {
	Bits       int
	Zero, One  uint64
	UMin, UMax uint64
	SMin, SMax int64
}

// HasFacts reports whether Facts can describe values of type t.
func HasFacts(t *ir.Type) bool { return t.IsInt() && t.Bits <= 64 }

// Anything knows nothing of an integer but its width.
func Anything(width int) Facts {
	mask := ^uint64(0) >> (64 - width)
	return Facts{Bits: width, UMax: mask, SMin: ^int64(mask >> 1), SMax: int64(mask >> 1)}
}

// Exactly describes one number, which is cut to the width.
func Exactly(width int, n uint64) Facts {
	f := Anything(width)
	n &= f.Mask()
	return Facts{width, f.Mask() &^ n, n, n, n, f.signed(n), f.signed(n)}
}

// Mask has all the integer's bits set.
func (f Facts) Mask() uint64 { return ^uint64(0) >> (64 - f.Bits) }

func (f Facts) signed(n uint64) int64 { return int64(n) << (64 - f.Bits) >> (64 - f.Bits) }

// Constant is the one number that fits, if there is just one.
func (f Facts) Constant() (uint64, bool) { return f.UMin, f.Bits > 0 && f.UMin == f.UMax }

// NonNegative reports whether the sign bit is known to be clear.
func (f Facts) NonNegative() bool { return f.Bits > 0 && f.SMin >= 0 }

// Admits reports whether the integer may be n.
func (f Facts) Admits(n uint64) bool {
	return f.Bits == 0 || n&f.Zero == 0 && n&f.One == f.One && f.UMin <= n && n <= f.UMax && f.SMin <= f.signed(n) && f.signed(n) <= f.SMax
}

// Join is what holds of an integer of which either f or g holds.
func (f Facts) Join(g Facts) Facts {
	return Facts{f.Bits, f.Zero & g.Zero, f.One & g.One, min(f.UMin, g.UMin), max(f.UMax, g.UMax), min(f.SMin, g.SMin), max(f.SMax, g.SMax)}
}

// tighten lets each kind of fact sharpen the others. ok is false if no number fits.
func (f Facts) tighten() (_ Facts, ok bool) {
	mask, sign := f.Mask(), uint64(1)<<(f.Bits-1)
	for range 2 {
		f.UMin, f.UMax = max(f.UMin, f.One), min(f.UMax, mask&^f.Zero)
		f.SMin, f.SMax = max(f.SMin, f.signed(f.One|sign&^f.Zero)), min(f.SMax, f.signed(mask&^f.Zero&^(sign&^f.One)))
		if f.SMin < 0 == (f.SMax < 0) {
			f.UMin, f.UMax = max(f.UMin, uint64(f.SMin)&mask), min(f.UMax, uint64(f.SMax)&mask)
		}
		if f.UMin&sign == f.UMax&sign {
			f.SMin, f.SMax = max(f.SMin, f.signed(f.UMin)), min(f.SMax, f.signed(f.UMax))
		}
		shared := mask &^ (1<<bits.Len64(f.UMin^f.UMax) - 1)
		f.Zero, f.One = f.Zero|shared&^f.UMin, f.One|shared&f.UMin
		if f.UMin > f.UMax || f.SMin > f.SMax || f.Zero&f.One != 0 {
			return Anything(f.Bits), false
		}
	}
	return f, true
}

// Given is f with the knowledge that "f p g" holds. ok is false if it cannot.
func (f Facts) Given(p ir.Predicate, g Facts) (_ Facts, ok bool) {
	whole := Anything(f.Bits)
	switch p {
	case ir.EQ:
		f = Facts{f.Bits, f.Zero | g.Zero, f.One | g.One, max(f.UMin, g.UMin), min(f.UMax, g.UMax), max(f.SMin, g.SMin), min(f.SMax, g.SMax)}
	case ir.NE:
		if n, constant := g.Constant(); constant {
			return f.without(n)
		}
	case ir.ULE:
		f.UMax = min(f.UMax, g.UMax)
	case ir.UGE:
		f.UMin = max(f.UMin, g.UMin)
	case ir.SLE:
		f.SMax = min(f.SMax, g.SMax)
	case ir.SGE:
		f.SMin = max(f.SMin, g.SMin)
	case ir.ULT:
		f.UMax = min(f.UMax, g.UMax-1)
	case ir.UGT:
		f.UMin = max(f.UMin, g.UMin+1)
	case ir.SLT:
		f.SMax = min(f.SMax, g.SMax-1)
	case ir.SGT:
		f.SMin = max(f.SMin, g.SMin+1)
	}
	if p == ir.ULT && g.UMax == 0 || p == ir.UGT && g.UMin == whole.UMax || p == ir.SLT && g.SMax == whole.SMin || p == ir.SGT && g.SMin == whole.SMax {
		return whole, false
	}
	return f.tighten()
}

func (f Facts) without(n uint64) (_ Facts, ok bool) {
	if f.UMin == n && f.UMax == n {
		return Anything(f.Bits), false
	}
	if f.UMin == n {
		f.UMin++
	} else if f.UMax == n {
		f.UMax--
	}
	if f.SMin == f.signed(n) {
		f.SMin++
	} else if f.SMax == f.signed(n) {
		f.SMax--
	}
	return f.tighten()
}

// Decide answers the comparison "f p g", if the facts settle it.
func (f Facts) Decide(p ir.Predicate, g Facts) (answer, known bool) {
	if f.Bits == 0 {
		return false, false
	}
	_, mayHold := f.Given(p, g)
	_, mayFail := f.Given(p.Inverse(), g)
	return mayHold, mayHold != mayFail
}

// FactsOf looks a few instructions up from v.
func FactsOf(v ir.Value) Facts { return factsOf(v, 0) }

func factsOf(v ir.Value, depth int) Facts {
	if !HasFacts(v.Type()) {
		return Facts{}
	}
	if c := ir.IntOf(v); c != nil {
		return Exactly(c.Type().Bits, c.Uint64())
	}
	in, ok := v.(*ir.Instr)
	switch {
	case !ok || depth >= maxDepth:
		return Anything(v.Type().Bits)
	case in.Op != ir.Phi:
		return Transfer(in, func(i int) Facts { return factsOf(in.Operand(i), depth+1) })
	case in.NumOperands() == 0 || in.NumOperands() > 8 || depth == maxDepth-1:
		return Anything(v.Type().Bits)
	}
	// One step beyond a phi, or the search would go round loops.
	facts := factsOf(in.Operand(0), maxDepth-1)
	for i := 1; i < in.NumOperands(); i++ {
		facts = facts.Join(factsOf(in.Operand(i), maxDepth-1))
	}
	return facts
}
