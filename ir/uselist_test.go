package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/irtest"
)

func TestUsesFollowTheEntriesOfAWidePhi(t *testing.T) {
	f := irtest.Read(t, "define void @f(i32 %a, i32 %b, i32 %c) { ret void }").Funcs()[0]
	random, params := rand.New(rand.NewPCG(7, 8)), f.Params()
	phi := f.NewInstr(ir.Phi, params[0].Type(), f.Entry().Origin())
	var values []ir.Value
	var blocks []*ir.Block
	for step := range 3000 {
		v, i := params[random.IntN(len(params))], random.IntN(len(values)+1)
		switch {
		case i == len(values), step < 100, step%3 == 0:
			values, blocks = append(values, v), append(blocks, f.NewBlock("", phi.Origin()))
			phi.AddIncoming(v, blocks[len(blocks)-1])
		case step%3 == 1:
			values, blocks = slices.Delete(values, i, i+1), slices.Delete(blocks, i, i+1)
			phi.RemoveIncoming(i)
		default:
			values[i] = v
			phi.SetOperand(i, v)
		}
		listed := make([]ir.Value, len(values))
		for _, p := range params {
			for _, use := range p.Uses() {
				listed[use.Index] = p
			}
		}
		if !phi.UsesAreListed() || !slices.Equal(listed, values) || !slices.Equal(phi.Operands(), values) || !slices.Equal(phi.IncomingBlocks(), blocks) {
			t.Fatalf("after %d edits the phi's entries or their uses are wrong", step+1)
		}
	}
}
