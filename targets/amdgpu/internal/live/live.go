// Package live says where places, such as registers and slots, hold a value that is still needed. It lists only what
// changes from one block of the text to the next, since a list for each block would grow with the square of a function.
package live

import (
	"github.com/passlens/passlens/internal/dataflow"
	"github.com/passlens/passlens/mir"
)

// Changes are for a walk backwards over the text of a function that has no phis. They are by Block.Number.
type Changes struct {
	// Begin are live at a block's end and not at the top of the next. End are live at its top and not at the end of the one before.
	Begin, End [][]int
}

// Find takes places below limit. touched lists those that an instruction reads and those that it writes,
// and may use the same room again for the next.
func Find(f *mir.Func, limit int, touched func(*mir.Instr) (read, written []int)) Changes {
	blocks := dataflow.Graph(f.Blocks)
	// Only a place that some block reads before it writes it can be live between blocks. Those are the facts.
	lastTouched, isFact := make([]int, limit), make([]bool, limit)
	for i, b := range f.Blocks {
		// What a block does to a place first decides whether that is live at its top.
		note := func(places []int, needed bool) {
			for _, p := range places {
				if lastTouched[p] != i+1 {
					lastTouched[p], isFact[p] = i+1, isFact[p] || needed
					blocks[i].Effects = append(blocks[i].Effects, dataflow.Effect{Fact: p, Holds: needed})
				}
			}
		}
		for in := b.First(); in != nil; in = in.Next() {
			read, written := touched(in)
			note(read, true)
			note(written, false)
		}
	}
	places := keepFacts(blocks, isFact)
	dataflow.Backward(blocks, len(places))

	c := Changes{make([][]int, f.BlockLimit()), make([][]int, f.BlockLimit())}
	var changes []dataflow.Effect
	var above dataflow.Set
	for i, below := range append(blocks, dataflow.Block{}) {
		changes, above = above.Changes(changes[:0], below.Top), below.End
		for _, change := range changes {
			if p := places[change.Fact]; change.Holds {
				c.End[f.Blocks[i].Number] = append(c.End[f.Blocks[i].Number], p)
			} else {
				c.Begin[f.Blocks[i-1].Number] = append(c.Begin[f.Blocks[i-1].Number], p)
			}
		}
	}
	return c
}

// keepFacts drops the effects on the other places, numbers the facts densely, and returns the place of each.
func keepFacts(blocks []dataflow.Block, isFact []bool) (places []int) {
	facts := make([]int, len(isFact))
	for p, kept := range isFact {
		if kept {
			facts[p], places = len(places), append(places, p)
		}
	}
	for i := range blocks {
		kept := blocks[i].Effects[:0]
		for _, e := range blocks[i].Effects {
			if isFact[e.Fact] {
				kept = append(kept, dataflow.Effect{Fact: facts[e.Fact], Holds: e.Holds})
			}
		}
		blocks[i].Effects = kept
	}
	return places
}
