package dataflow

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomGraph(r *rand.Rand, facts int) []Block {
	blocks := make([]Block, 1+r.IntN(12))
	for i := range blocks {
		for range r.IntN(3) {
			blocks[i].Succs = append(blocks[i].Succs, r.IntN(len(blocks)))
		}
		for range r.IntN(facts) {
			blocks[i].Effects = append(blocks[i].Effects, Effect{r.IntN(facts), r.IntN(3) == 0})
		}
	}
	return blocks
}

// plainly follows one fact, until nothing changes.
func plainly(blocks []Block, fact int, backward bool) (top, end []bool) {
	before, after := make([]bool, len(blocks)), make([]bool, len(blocks))
	for range len(blocks) + 1 {
		for i, b := range blocks {
			for _, succ := range b.Succs {
				if backward {
					before[i] = before[i] || after[succ]
				} else {
					before[succ] = before[succ] || after[i]
				}
			}
		}
		for i, b := range blocks {
			after[i] = before[i]
			for _, e := range b.Effects {
				if e.Fact == fact {
					after[i] = e.Holds
				}
			}
		}
	}
	if backward {
		return after, before
	}
	return before, after
}

func TestRandomGraphsGetThePlainAnswer(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		facts, backward := 1+r.IntN(300), seed%2 == 0
		blocks := randomGraph(r, facts)
		var tops, ends [][]bool
		for fact := range facts {
			top, end := plainly(blocks, fact, backward)
			tops, ends = append(tops, top), append(ends, end)
		}
		if backward {
			Backward(blocks, facts)
		} else {
			Forward(blocks, facts)
		}
		for i, b := range blocks {
			var want []Effect
			for fact := range facts {
				if b.Top.Has(fact) != tops[fact][i] || b.End.Has(fact) != ends[fact][i] {
					t.Fatalf("seed %d: fact %d is wrong in block %d", seed, fact, i)
				}
				if tops[fact][i] != ends[fact][i] {
					want = append(want, Effect{fact, ends[fact][i]})
				}
			}
			if got := b.Top.Changes(nil, b.End); !slices.Equal(got, want) {
				t.Fatalf("seed %d: block %d changes %v, want %v", seed, i, got, want)
			}
		}
	}
}

func TestManyFactsThroughManyBlocksShareTheirSets(t *testing.T) {
	allocations := func(n int) float64 {
		return testing.AllocsPerRun(1, func() {
			// Each block makes a fact of its own hold, and may leave for the last.
			blocks := make([]Block, n+1)
			for i := range n {
				blocks[i] = Block{Succs: []int{i + 1, n}, Effects: []Effect{{i, true}}}
			}
			Forward(blocks, n)
		})
	}
	if small, large := allocations(2000), allocations(20000); large > 16*small {
		t.Errorf("%v allocations, and %v for ten times the graph", small, large)
	}
}
