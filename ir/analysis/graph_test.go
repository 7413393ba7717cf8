package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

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

// forRandomGraphs checks functions of any shape: with unreachable blocks, repeated edges and cycles of many entries.
func forRandomGraphs(t *testing.T, check func(t *testing.T, f *ir.Func, blocks []*ir.Block, random *rand.Rand)) {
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
		f := readFunc(t, source.String()+"}\n")
		if check(t, f, slices.Collect(f.Blocks()), random); t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, f.Module())
		}
	}
}

// reaches reports whether a path, perhaps empty, leads from a block to a goal through none that are barred.
func reaches(from *ir.Block, goal, barred func(*ir.Block) bool) bool {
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

func is(blocks ...*ir.Block) func(*ir.Block) bool {
	return func(b *ir.Block) bool { return slices.Contains(blocks, b) }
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
	return reaches(entry, is(b), is()) && !reaches(entry, is(b), is(a))
}

func inFrontier(a, b *ir.Block) bool {
	return (a == b || !dominates(a, b)) && slices.ContainsFunc(b.Preds(), func(pred *ir.Block) bool { return dominates(a, pred) })
}

func TestFrontiers(t *testing.T) {
	forRandomGraphs(t, func(t *testing.T, f *ir.Func, blocks []*ir.Block, _ *rand.Rand) {
		frontiers := analysis.Frontiers(f)
		for _, a := range blocks {
			expectSet(t, a.Name(), frontiers[a.Index()], those(blocks, func(b *ir.Block) bool { return inFrontier(a, b) }))
		}
	})
}

func TestIteratedFrontier(t *testing.T) {
	forRandomGraphs(t, func(t *testing.T, f *ir.Func, blocks []*ir.Block, random *rand.Rand) {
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
			return reaches(b, is(uses...), func(b *ir.Block) bool { return is(defs...)(b) && !is(uses...)(b) })
		}
		expectSet(t, "live", analysis.IteratedFrontier(f.Dominators(), defs, liveIn), those(want, liveIn))
	})
}

func TestLoops(t *testing.T) {
	forRandomGraphs(t, func(t *testing.T, f *ir.Func, blocks []*ir.Block, _ *rand.Rand) {
		latches := func(header *ir.Block) []*ir.Block {
			return those(header.Preds(), func(b *ir.Block) bool { return dominates(header, b) })
		}
		var headers []*ir.Block
		loops := analysis.FindLoops(f)
		for _, loop := range loops.All {
			header := loop.Header
			headers = append(headers, header)
			body := those(blocks, func(b *ir.Block) bool {
				return b == header || dominates(header, b) && reaches(b, is(latches(header)...), is(header))
			})
			expectSet(t, "blocks", loop.Blocks, body)
			expectSet(t, "contained", those(blocks, loop.Contains), body)
			expectSet(t, "latches", loop.Latches(), latches(header))
			expectSet(t, "exits", loop.Exits(), those(blocks, func(b *ir.Block) bool {
				return !is(body...)(b) && slices.ContainsFunc(b.Preds(), is(body...))
			}))
			if around := those(headers, func(b *ir.Block) bool { return loops.Of(b).Contains(header) }); loop.Depth != len(around) {
				t.Errorf("the loop at %s has depth %d, want %d", header.Name(), loop.Depth, len(around))
			}
		}
		expectSet(t, "headers", headers, those(blocks, func(b *ir.Block) bool { return len(latches(b)) > 0 }))
	})
}

func TestControlDependences(t *testing.T) {
	forRandomGraphs(t, func(t *testing.T, f *ir.Func, blocks []*ir.Block, _ *rand.Rand) {
		exits, post := func(b *ir.Block) bool { return len(b.Succs()) == 0 }, analysis.FindPostDominators(f)
		leaving := those(blocks, func(b *ir.Block) bool { return reaches(b, exits, is()) })
		if expectSet(t, "leaving", those(blocks, post.ReachesExit), leaving); len(leaving) < len(blocks) {
			return
		}
		deciders := post.ControlDependences()
		for _, b := range blocks {
			inevitable := func(from *ir.Block) bool { return !reaches(from, exits, is(b)) }
			expectSet(t, b.Name(), deciders[b.Index()], those(blocks, func(branch *ir.Block) bool {
				return slices.ContainsFunc(branch.Succs(), inevitable) && (branch == b || !inevitable(branch))
			}))
		}
	})
}

func TestLiveness(t *testing.T) {
	forRandomGraphs(t, func(t *testing.T, f *ir.Func, blocks []*ir.Block, random *rand.Rand) {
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
		liveIn := func(b *ir.Block) bool { return reaches(b, is(slices.Concat(users, feeders)...), is(home)) }
		live := analysis.FindLiveness(f)
		expectSet(t, "in", those(blocks, func(b *ir.Block) bool { return slices.Contains(live.In(b), ir.Local(v)) }), those(blocks, liveIn))
		expectSet(t, "out", those(blocks, func(b *ir.Block) bool { return slices.Contains(live.Out(b), ir.Local(v)) }),
			those(blocks, func(b *ir.Block) bool { return is(feeders...)(b) || slices.ContainsFunc(b.Succs(), liveIn) }))
	})
}

func TestCallsAfterAnEscapeMayWrite(t *testing.T) {
	forRandomGraphs(t, func(t *testing.T, f *ir.Func, blocks []*ir.Block, random *rand.Rand) {
		m, reachable := f.Module(), f.Dominators().Preorder()
		opaque := m.NewFunc("opaque", m.FuncType(m.Void(), nil, true), f.Entry().Origin())
		object, escape := ir.Before(f.Entry().First()).Alloca(m.IntType(8), "object"), reachable[random.IntN(len(reachable))]
		ir.Before(escape.Terminator()).Call(opaque, "", object)
		aliases := analysis.NewAliases(f)
		for _, b := range blocks {
			call := ir.Before(b.Terminator()).Call(opaque, "")
			writes := aliases.Access(call, analysis.Location{Pointer: object, Size: 1})&ir.Writes != 0
			if after := reaches(escape, is(b), is()); after && !writes || !after && writes && b == f.Entry() {
				t.Errorf("with an escape in %s, a call in %s may write: %t", escape.Name(), b.Name(), writes)
			}
		}
	})
}
