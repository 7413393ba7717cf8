package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/irtest"
)

// The lists grow to some hundred entries and shrink to a few, twice, so they gain and lose their indexes.
const edits = 8000

func isGrowing(edit int) bool { return edit*4/edits%2 == 0 }

func someBlocks(f *ir.Func, n int) (blocks []*ir.Block) {
	for range n {
		blocks = append(blocks, f.AddBlock("", f.Entry().Origin()))
	}
	return blocks
}

func TestAPhiFindsItsFirstEntryForABlockAtAnyWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	f := irtest.Read(t, "define void @f(i32 %n) {\nret void\n}").Funcs()[0]
	n, blocks := f.Params()[0], someBlocks(f, 90)
	phi := ir.Before(f.Entry().First()).Phi(n.Type(), "")
	var want []*ir.Block
	for edit := range edits {
		a, b, i := blocks[random.IntN(len(blocks))], blocks[random.IntN(len(blocks))], random.IntN(max(len(want), 1))
		switch choice := random.IntN(10); {
		case len(want) == 0, choice < 2, choice < 4 && isGrowing(edit):
			phi.AddIncoming(n, a)
			want = append(want, a)
		case choice < 6:
			phi.RemoveIncoming(i)
			want = slices.Delete(want, i, i+1)
		case choice < 8 && isGrowing(edit):
			phi.AddIncoming(n, b)
			want = append(want, b)
		case choice < 9:
			phi.SetIncomingBlock(i, a)
			want[i] = a
		default:
			f.Entry().ReplacePhiBlock(a, b)
			for i := range want {
				if want[i] == a {
					want[i] = b
				}
			}
		}
		if !slices.Equal(phi.IncomingBlocks(), want) || phi.IncomingIndex(b) != slices.Index(want, b) {
			t.Fatalf("after %d edits, with %d entries: a block is at %d, want %d", edit+1, len(want), phi.IncomingIndex(b), slices.Index(want, b))
		}
	}
}

func TestEdgesKeepTheirOrderAtAnyWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	f := irtest.Read(t, "define void @f(i32 %n) {\nret void\n}").Funcs()[0]
	n, targets := f.Params()[0], someBlocks(f, 3)
	var switches []*ir.Instr
	succs, preds := map[*ir.Instr][]*ir.Block{}, map[*ir.Block][]*ir.Block{}
	enter := func(in *ir.Instr, target *ir.Block) { preds[target] = append(preds[target], in.Block()) }
	leave := func(in *ir.Instr, target *ir.Block) {
		i := slices.Index(preds[target], in.Block())
		preds[target] = slices.Delete(preds[target], i, i+1)
	}
	for _, b := range someBlocks(f, 3) {
		in := ir.AtEnd(b, f.Entry().First()).Switch(n, targets[0])
		switches, succs[in] = append(switches, in), slices.Clone(targets[:1])
		enter(in, targets[0])
	}
	for edit := range edits {
		in, a, b := switches[random.IntN(3)], targets[random.IntN(3)], targets[random.IntN(3)]
		switch choice, last := random.IntN(10), in.NumCases(); {
		case last == 0, choice < 2, choice < 6 && isGrowing(edit):
			in.AddCase(f.Module().Int(n.Type(), int64(edit)), a)
			succs[in] = append(succs[in], a)
			enter(in, a)
		case choice < 8:
			i := random.IntN(last)
			in.RemoveCase(i)
			leave(in, succs[in][i+1])
			succs[in][i+1] = succs[in][last]
			succs[in] = succs[in][:last]
		case choice < 9:
			in.ReplaceSuccessor(a, b)
			for i, target := range succs[in] {
				if target == a {
					leave(in, a)
					enter(in, b)
					succs[in][i] = b
				}
			}
		default:
			head := in.Block()
			tail := head.Split(in, "")
			for _, target := range succs[in] {
				preds[target][slices.Index(preds[target], head)] = tail
			}
		}
		if !slices.Equal(in.Successors(), succs[in]) || slices.ContainsFunc(targets, func(b *ir.Block) bool { return !slices.Equal(b.Preds(), preds[b]) }) {
			t.Fatalf("after %d edits, with %d cases, the edges differ from those of plain lists", edit+1, in.NumCases())
		}
	}
}
