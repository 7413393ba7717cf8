// Package live says where places, such as registers and slots, hold a value that is still needed. It lists only what
// changes from one block of the text to the next, since a set for each block would grow with the square of a function.
package live

import (
	"iter"

	"github.com/passlens/passlens/mir"
)

// Changes are for a walk backwards over the text of a function that has no phis. They are by Block.Number.
type Changes[Place ~int] struct {
	// Begin are live at a block's end and not at the top of the next. End are live at its top and not at the end of the one before.
	Begin, End [][]Place
}

// Find takes places below limit. touched yields those that an instruction writes, or else those that it reads.
func Find[Place ~int](f *mir.Func, limit int, touched func(in *mir.Instr, written bool) iter.Seq[Place]) Changes[Place] {
	// Blocks are counted here from 1 in the order of the text, so that each has a neighbour on both sides.
	ranks, preds := make([]int32, f.BlockLimit()), make([][]int32, len(f.Blocks)+1)
	for i, b := range f.Blocks {
		ranks[b.Number] = int32(i + 1)
	}
	readers, writers := make([][]int32, limit), make([][]int32, limit)
	for _, b := range f.Blocks {
		rank := ranks[b.Number]
		has := func(blocks []int32) bool { return len(blocks) > 0 && blocks[len(blocks)-1] == rank }
		for _, pred := range b.Preds() {
			preds[rank] = append(preds[rank], ranks[pred.Number])
		}
		for in := range b.Instrs() {
			for p := range touched(in, false) {
				if !has(writers[p]) && !has(readers[p]) {
					readers[p] = append(readers[p], rank)
				}
			}
			for p := range touched(in, true) {
				if !has(writers[p]) {
					writers[p] = append(writers[p], rank)
				}
			}
		}
	}

	c := Changes[Place]{make([][]Place, f.BlockLimit()), make([][]Place, f.BlockLimit())}
	// Each mark is the last place for which it held, plus 1.
	marks := make([]struct{ atTop, atEnd, written int32 }, len(f.Blocks)+2)
	var tops, ends []int32
	for p := range Place(limit) {
		mark := int32(p + 1)
		tops, ends = append(tops[:0], readers[p]...), ends[:0]
		for _, b := range writers[p] {
			marks[b].written = mark
		}
		for _, b := range tops {
			marks[b].atTop = mark
		}
		for i := 0; i < len(tops); i++ {
			for _, pred := range preds[tops[i]] {
				if m := &marks[pred]; m.atEnd != mark {
					if m.atEnd, ends = mark, append(ends, pred); m.atTop != mark && m.written != mark {
						m.atTop, tops = mark, append(tops, pred)
					}
				}
			}
		}
		for _, b := range ends {
			if marks[b+1].atTop != mark {
				c.Begin[f.Blocks[b-1].Number] = append(c.Begin[f.Blocks[b-1].Number], p)
			}
		}
		for _, b := range tops {
			if marks[b-1].atEnd != mark {
				c.End[f.Blocks[b-1].Number] = append(c.End[f.Blocks[b-1].Number], p)
			}
		}
	}
	return c
}
