package arith

import (
	"math/rand/v2"
	"testing"

	"github.com/passlens/passlens/ir"
)

// The code for wide integers says what a flag means in the plainest way, so it is the judge of the quick code.
func TestNarrowAndWideIntegersAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, width := range []int{1, 2, 4, 31, 32, 63, 64} {
		mask := Mask(width)
		numbers := []uint64{0, 1, 2 & mask, 3 & mask, uint64(width) & mask, mask, mask - 1, mask >> 1, mask ^ mask>>1, mask >> (width / 2)}
		for range 8 {
			numbers = append(numbers, random.Uint64()&mask>>random.IntN(width))
		}
		for op := ir.Add; op.IsBinary(); op++ {
			for _, flag := range []ir.Flags{0, ir.NUW, ir.NSW, ir.Exact, ir.Disjoint} {
				if op.OnFloats() || flag&^op.LeadingFlags() != 0 {
					continue
				}
				for _, x := range numbers {
					for _, y := range numbers {
						got, status := NarrowBinary(op, flag, width, x, y)
						want, wantStatus := wideBinary(op, flag, width, Num{Lo: x}, Num{Lo: y})
						if status != wantStatus || status == Defined && got != want.Unsigned().Uint64() {
							t.Fatalf("%s i%d %d, %d with flag %d: got %d (%d), want %d (%d)", op, width, x, y, flag, got, status, want.Unsigned(), wantStatus)
						}
					}
				}
			}
		}
	}
}

func TestSoftwareFloatsAgreeWithHardware(t *testing.T) {
	m, random := ir.NewModule(), rand.New(rand.NewPCG(3, 4))
	for _, kind := range []ir.TypeKind{ir.FloatKind, ir.DoubleKind} {
		typ := m.Primitive(kind)
		for range 2000 {
			x := Num{Lo: random.Uint64() & Mask(typ.Bits) >> (random.IntN(2) * 8)}
			// Sharing the high bits makes the two close, where rounding and cancellation happen.
			y := Num{Lo: x.Lo ^ random.Uint64()&Mask(typ.Bits)>>random.IntN(20)}
			for _, op := range []ir.Opcode{ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem} {
				want, _ := Binary(op, 0, typ, x, y)
				if got := encode(typ, exactBinary(op, decode(typ, x), decode(typ, y))); got != want {
					t.Fatalf("%s %s %#x, %#x: got %#x, want %#x", op, typ, x.Lo, y.Lo, got.Lo, want.Lo)
				}
			}
			if want, _ := squareRoot(typ, typ, []Num{x}); encode(typ, decode(typ, x).sqrt()) != want {
				t.Fatalf("the square root of %s %#x differs", typ, x.Lo)
			}
		}
	}
}
