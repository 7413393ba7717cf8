package regalloc

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPointsMeetTheSpansThatPlainBitsDo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, limit := range []int{2, 64, 66, 4096, 4098, 20000} {
		random := func(longest int) span {
			start := r.IntN(limit)
			return span{start, start + r.IntN(min(longest, limit-start)+1)}
		}
		set, plain := newPoints(limit), make([]bool, limit)
		for range 8 {
			for range 200 {
				if s := random(1 << r.IntN(15)); set.clone().meets(s) != slices.Contains(plain[s.start:s.end], true) {
					t.Fatalf("%v of %d points: meets gives %v", s, limit, set.meets(s))
				}
			}
			s := random(200)
			set.add(s)
			copy(plain[s.start:], slices.Repeat([]bool{true}, s.end-s.start))
		}
	}
}
