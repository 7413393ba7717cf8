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

func TestAUserThatMatchedIsTriedFirst(t *testing.T) {
	f := irtest.Read(t, "define void @f(i32 %n) {\n%a = add i32 %n, %n\n%b = mul i32 %n, 2\n%c = xor i32 %n, 1\nret void\n}").Funcs()[0]
	for _, user := range f.Params()[0].Users() {
		tries := 0
		isUser := func(in *ir.Instr) bool { tries++; return in == user }
		found := f.Params()[0].HasUser(isUser)
		if tries = 0; !found || !f.Params()[0].HasUser(isUser) || tries != 1 {
			t.Errorf("%s: found is %t, and the second search takes %d tries", user.Name(), found, tries)
		}
		for in := range f.Instrs() {
			if !in.UsesAreListed() {
				t.Errorf("the search for %s has spoilt the uses of %s", user.Name(), in.Name())
			}
		}
	}
	if f.Params()[0].HasUser(func(in *ir.Instr) bool { return in.Op == ir.Ret }) {
		t.Error("the ret counts as a user")
	}
}
