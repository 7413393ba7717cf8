package analysis_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/passlens/passlens/internal/graphtest"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/ir/reader"
)

func readFunc(t *testing.T, source string) *ir.Func {
	t.Helper()
	m, err := reader.Read([]byte(source))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return m.Lookup("f").Func()
}

func those(blocks []*ir.Block, keep func(*ir.Block) bool) []*ir.Block {
	return slices.DeleteFunc(slices.Clone(blocks), func(b *ir.Block) bool { return !keep(b) })
}

func expectSet(t *testing.T, what string, got, want []*ir.Block) {
	t.Helper()
	names := func(blocks []*ir.Block) (list []string) {
		for _, b := range blocks {
			list = append(list, b.Name())
		}
		return slices.Sorted(slices.Values(list))
	}
	if !slices.Equal(names(got), names(want)) {
		t.Errorf("%s: got %v, want %v", what, names(got), names(want))
	}
}

// dominates is false for a block that cannot be reached.
func dominates(a, b *ir.Block) bool {
	entry := a.Func().Entry()
	return graphtest.Reaches(entry, graphtest.Is(b), graphtest.Is[*ir.Block]()) && !graphtest.Reaches(entry, graphtest.Is(b), graphtest.Is(a))
}

func inFrontier(a, b *ir.Block) bool {
	return (a == b || !dominates(a, b)) && slices.ContainsFunc(b.Preds(), func(pred *ir.Block) bool { return dominates(a, pred) })
}

func TestFrontiers(t *testing.T) {
	graphtest.ForRandomGraphs(t, readFunc, func(f *ir.Func, _ *rand.Rand) {
		blocks := slices.Collect(f.Blocks())
		frontiers := analysis.Frontiers(f)
		for _, a := range blocks {
			expectSet(t, a.Name(), frontiers[a.Index()], those(blocks, func(b *ir.Block) bool { return inFrontier(a, b) }))
		}
	})
}

func TestIteratedFrontier(t *testing.T) {
	graphtest.ForRandomGraphs(t, readFunc, func(f *ir.Func, random *rand.Rand) {
		blocks := slices.Collect(f.Blocks())
		sometimes := func(*ir.Block) bool { return random.IntN(3) == 0 }
		defs, uses := those(blocks, sometimes), those(blocks, sometimes)
		var want []*ir.Block
		for range blocks {
			want = those(blocks, func(b *ir.Block) bool {
				return slices.ContainsFunc(slices.Concat(defs, want), func(a *ir.Block) bool { return inFrontier(a, b) })
			})
		}
		expectSet(t, "all", analysis.IteratedFrontier(f.Dominators(), defs, nil), want)
		// A block's use comes before its definition.
		liveIn := func(b *ir.Block) bool {
			return graphtest.Reaches(b, graphtest.Is(uses...), func(b *ir.Block) bool { return graphtest.Is(defs...)(b) && !graphtest.Is(uses...)(b) })
		}
		expectSet(t, "live", analysis.IteratedFrontier(f.Dominators(), defs, liveIn), those(want, liveIn))
	})
}

func TestLoops(t *testing.T) {
	graphtest.ForRandomGraphs(t, readFunc, func(f *ir.Func, _ *rand.Rand) {
		blocks := slices.Collect(f.Blocks())
		latches := func(header *ir.Block) []*ir.Block {
			return those(header.Preds(), func(b *ir.Block) bool { return dominates(header, b) })
		}
		var headers []*ir.Block
		loops := analysis.FindLoops(f)
		for _, loop := range loops.All {
			header := loop.Header
			headers = append(headers, header)
			body := those(blocks, func(b *ir.Block) bool {
				return b == header || dominates(header, b) && graphtest.Reaches(b, graphtest.Is(latches(header)...), graphtest.Is(header))
			})
			expectSet(t, "blocks", loop.Blocks, body)
			expectSet(t, "contained", those(blocks, loop.Contains), body)
			expectSet(t, "latches", loop.Latches(), latches(header))
			expectSet(t, "exits", loop.Exits(), those(blocks, func(b *ir.Block) bool {
				return !graphtest.Is(body...)(b) && slices.ContainsFunc(b.Preds(), graphtest.Is(body...))
			}))
			if around := those(headers, func(b *ir.Block) bool { return loops.Of(b).Contains(header) }); loop.Depth != len(around) {
				t.Errorf("the loop at %s has depth %d, want %d", header.Name(), loop.Depth, len(around))
			}
		}
		expectSet(t, "headers", headers, those(blocks, func(b *ir.Block) bool { return len(latches(b)) > 0 }))
	})
}

func TestDeciders(t *testing.T) {
	graphtest.ForRandomGraphs(t, readFunc, func(f *ir.Func, _ *rand.Rand) {
		blocks := slices.Collect(f.Blocks())
		exits, post := func(b *ir.Block) bool { return len(b.Succs()) == 0 }, analysis.FindPostDominators(f)
		leaving := those(blocks, func(b *ir.Block) bool { return graphtest.Reaches(b, exits, graphtest.Is[*ir.Block]()) })
		if expectSet(t, "leaving", those(blocks, post.ReachesExit), leaving); len(leaving) < len(blocks) {
			return
		}
		shared, given := post.Deciders(), []*ir.Block(nil)
		for _, b := range blocks {
			inevitable := func(from *ir.Block) bool { return !graphtest.Reaches(from, exits, graphtest.Is(b)) }
			want := those(blocks, func(branch *ir.Block) bool {
				return slices.ContainsFunc(branch.Succs(), inevitable) && (branch == b || !inevitable(branch))
			})
			own := post.Deciders().Take(b)
			expectSet(t, b.Name(), those(blocks, graphtest.Is(own...)), want)
			given = append(given, shared.Take(b)...)
			expectSet(t, b.Name()+", after the blocks before it", those(want, graphtest.Is(given...)), want)
			expectSet(t, b.Name()+", again", shared.Take(b), nil)
		}
	})
}

func TestLiveness(t *testing.T) {
	graphtest.ForRandomGraphs(t, readFunc, func(f *ir.Func, random *rand.Rand) {
		blocks := slices.Collect(f.Blocks())
		home := f.Dominators().Preorder()[random.IntN(len(f.Dominators().Preorder()))]
		condition := f.Params()[0]
		v := ir.Before(home.First()).Binary(ir.Xor, condition, condition, "v")
		var users, feeders []*ir.Block
		for _, b := range blocks {
			if dominates(home, b) && random.IntN(4) == 0 {
				ir.Before(b.Terminator()).Binary(ir.And, v, v, "")
				users = append(users, b)
			}
			for _, pred := range b.Preds() {
				if dominates(home, pred) && random.IntN(6) == 0 {
					ir.Before(b.First()).Phi(v.Type(), "").AddIncoming(v, pred)
					feeders = append(feeders, pred)
				}
			}
		}
		liveIn := func(b *ir.Block) bool {
			return graphtest.Reaches(b, graphtest.Is(slices.Concat(users, feeders)...), graphtest.Is(home))
		}
		live := analysis.FindLiveness(f)
		expectSet(t, "in", those(blocks, func(b *ir.Block) bool { return slices.Contains(live.In(b), ir.Local(v)) }), those(blocks, liveIn))
		expectSet(t, "out", those(blocks, func(b *ir.Block) bool { return slices.Contains(live.Out(b), ir.Local(v)) }),
			those(blocks, func(b *ir.Block) bool { return graphtest.Is(feeders...)(b) || slices.ContainsFunc(b.Succs(), liveIn) }))
	})
}
