package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/irtest"
)

func TestOrderHoldsWhileInstructionsCrowdIn(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	block := irtest.Read(t, "define void @f() {\n%a = alloca i8\n%b = alloca i8\nret void\n}").Funcs()[0].Entry()
	instrs := slices.Collect(block.Instrs())
	for n := range 2000 {
		// Most go to the front or beside the last, where the gaps run out.
		at := []int{0, 1, len(instrs) - 1, random.IntN(len(instrs))}[n/100%4]
		instrs = slices.Insert(instrs, at, ir.Before(instrs[at]).Alloca(block.First().ElemType(), ""))
		for i, in := range instrs[1:] {
			if !instrs[i].Precedes(in) || in.Precedes(instrs[i]) {
				t.Fatalf("after %d insertions, instructions %d and %d are out of order", n+1, i, i+1)
			}
		}
	}
}
