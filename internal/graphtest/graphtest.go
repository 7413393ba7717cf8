// Package graphtest gives tests random control-flow graphs, and a plain search to check analyses against.
package graphtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// ForRandomGraphs checks functions of any shape: with unreachable blocks, repeated edges and cycles of many entries.
// read turns the text of @f into the function.
func ForRandomGraphs[F any](t *testing.T, read func(*testing.T, string) F, check func(f F, random *rand.Rand)) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		n := 2 + random.IntN(10)
		var source strings.Builder
		source.WriteString("define void @f(i1 %c) {\n")
		for i := range n {
			yes, no := 1+random.IntN(n-1), min(i+1, n-1)
			ends := []string{"ret void", "br label %b{yes}", "br i1 %c, label %b{yes}, label %b{no}", "br i1 %c, label %b{no}, label %b{yes}"}
			fmt.Fprintf(&source, "b%d:\n%s\n", i, strings.NewReplacer("{yes}", fmt.Sprint(yes), "{no}", fmt.Sprint(no)).Replace(ends[random.IntN(7)*3/5]))
		}
		source.WriteString("}\n")
		if check(read(t, source.String()), random); t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, &source)
		}
	}
}

type block[B any] interface {
	comparable
	Succs() []B
}

// Reaches reports whether a path, perhaps empty, leads from a block to a goal through none that are barred.
func Reaches[B block[B]](from B, goal, barred func(B) bool) bool {
	for seen, i := []B{from}, 0; i < len(seen); i++ {
		if barred(seen[i]) {
			continue
		}
		if goal(seen[i]) {
			return true
		}
		for _, succ := range seen[i].Succs() {
			if !slices.Contains(seen, succ) {
				seen = append(seen, succ)
			}
		}
	}
	return false
}

// Is is true of these blocks only.
func Is[B comparable](blocks ...B) func(B) bool {
	return func(b B) bool { return slices.Contains(blocks, b) }
}
