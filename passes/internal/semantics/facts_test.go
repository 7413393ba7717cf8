package semantics_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// someNumbers are a few constants, often near each other or an end of the range, with facts that admit them all.
func someNumbers(m *ir.Module, random *rand.Rand, width int) (numbers []*ir.Const, facts semantics.Facts) {
	centre := []uint64{0, 0, 1 << (width - 1), random.Uint64(), uint64(width / 2)}[random.IntN(5)]
	for i := range 1 + random.IntN(3) {
		n := centre + (random.Uint64N(9)-2)<<(random.IntN(2)*random.IntN(width))
		numbers = append(numbers, m.Int(m.IntType(width), int64(n)))
		if i == 0 {
			facts = semantics.Exactly(width, n)
		}
		facts = facts.Join(semantics.Exactly(width, n))
	}
	return numbers, facts
}

func forRandomOperands(check func(m *ir.Module, x, y *ir.Const, ofX, ofY semantics.Facts)) {
	m, random := ir.NewModule(), rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		width := []int{1, 3, 8, 32, 63, 64}[random.IntN(6)]
		xs, ofX := someNumbers(m, random, width)
		ys, ofY := someNumbers(m, random, width)
		for _, x := range xs {
			for _, y := range ys {
				check(m, x, y, ofX, ofY)
			}
		}
	}
}

// keptPromises are those of nsw and nuw that hold of a result.
func keptPromises(op ir.Opcode, x, y, result *ir.Const) (flags ir.Flags) {
	exact := map[ir.Opcode]func(z, x, y *big.Int) *big.Int{ir.Add: (*big.Int).Add, ir.Sub: (*big.Int).Sub, ir.Mul: (*big.Int).Mul}[op]
	if exact != nil && exact(new(big.Int), x.Signed(), y.Signed()).Cmp(result.Signed()) == 0 {
		flags |= ir.NSW
	}
	if exact != nil && exact(new(big.Int), x.Unsigned(), y.Unsigned()).Cmp(result.Unsigned()) == 0 {
		flags |= ir.NUW
	}
	return flags
}

func TestFactsAdmitEveryResult(t *testing.T) {
	ops := []ir.Opcode{ir.Add, ir.Sub, ir.Mul, ir.UDiv, ir.SDiv, ir.URem, ir.SRem, ir.Shl, ir.LShr, ir.AShr, ir.And, ir.Or, ir.Xor}
	forRandomOperands(func(m *ir.Module, x, y *ir.Const, ofX, ofY semantics.Facts) {
		for _, op := range ops {
			result := ir.IntOf(fold.Binary(m, op, x, y))
			if result == nil {
				continue
			}
			for _, flags := range []ir.Flags{0, keptPromises(op, x, y, result)} {
				if facts := semantics.BinaryFacts(op, flags, ofX, ofY); !facts.Admits(result.Uint64()) {
					t.Fatalf("%v (flags %d) of %d and %d is %d, but %+v and %+v give %+v", op, flags, x.Int64(), y.Int64(), result.Int64(), ofX, ofY, facts)
				}
			}
		}
		for _, op := range []ir.Opcode{ir.Trunc, ir.ZExt, ir.SExt} {
			for _, to := range []*ir.Type{m.IntType(2), m.IntType(16), m.IntType(64)} {
				if ir.ValidCast(op, x.Type(), to) && !semantics.CastFacts(op, ofX, to.Bits).Admits(ir.IntOf(fold.Cast(m, op, x, to)).Uint64()) {
					t.Fatalf("%v of %d to %v is lost from %+v", op, x.Int64(), to, ofX)
				}
			}
		}
	})
}

func TestFactsAgreeWithComparisons(t *testing.T) {
	forRandomOperands(func(m *ir.Module, x, y *ir.Const, ofX, ofY semantics.Facts) {
		for p := ir.EQ; p <= ir.SLE; p++ {
			truth := fold.Compare(m, p, x, y) == m.Bool(true)
			answer, known := ofX.Decide(p, ofY)
			_, oneX := ofX.Constant()
			_, oneY := ofY.Constant()
			if known && answer != truth || oneX && oneY && !known {
				t.Fatalf("%d %v %d is %t, but %+v and %+v give %t, %t", x.Int64(), p, y.Int64(), truth, ofX, ofY, answer, known)
			}
			if narrowed, possible := ofX.Given(p, ofY); truth && (!possible || !narrowed.Admits(x.Uint64())) {
				t.Fatalf("%d %v %d holds, but %+v and %+v give %+v", x.Int64(), p, y.Int64(), ofX, ofY, narrowed)
			}
		}
	})
}
