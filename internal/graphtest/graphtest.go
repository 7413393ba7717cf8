// Package graphtest gives tests random control-flow graphs, and a plain search to check analyses against.
package graphtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
)

// ReadFunc is the function @f of source.
func ReadFunc(t *testing.T, source string) *ir.Func {
	t.Helper()
	m, err := reader.Read([]byte(source))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return m.Lookup("f").Func()
}

// ForRandomGraphs checks functions of any shape: with unreachable blocks, repeated edges and cycles of many entries.
func ForRandomGraphs(t *testing.T, check func(t *testing.T, f *ir.Func, blocks []*ir.Block, random *rand.Rand)) {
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
		f := ReadFunc(t, source.String()+"}\n")
		if check(t, f, slices.Collect(f.Blocks()), random); t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, f.Module())
		}
	}
}

// Reaches reports whether a path, perhaps empty, leads from a block to a goal through none that are barred.
func Reaches(from *ir.Block, goal, barred func(*ir.Block) bool) bool {
	for seen, i := []*ir.Block{from}, 0; i < len(seen); i++ {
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
func Is(blocks ...*ir.Block) func(*ir.Block) bool {
	return func(b *ir.Block) bool { return slices.Contains(blocks, b) }
}
