package scalar

// lower-switch leaves no switch. It sorts the cases, joins neighbours that share a target, and tests
// for them by binary search, leaving out each test that the ones above it have settled.
//
//	switch i32 %x, label %no [ i32 1, label %a        %Pivot = icmp slt i32 %x, 5
//	                           i32 5, label %b ]  =>  br i1 %Pivot, label %LeafBlock, label %LeafBlock1

import (
	"math/big"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
)

func lowerSwitchPass() *passes.Pass {
	return &passes.Pass{
		Name: "lower-switch", Class: "LowerSwitchPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Replaces each switch with a binary search of branches.",
		OnFunc:  onFunc(lowerSwitch),
	}
}

func lowerSwitch(j *job) {
	var dead worklist[*ir.Block]
	for _, b := range slices.Collect(j.f.Blocks()) {
		sw := b.Terminator()
		switch {
		case sw.Op != ir.Switch:
		case b != j.f.Entry() && len(b.Preds()) == 0 || b.SinglePred() == b:
			dead.push(b)
		default:
			otherwise := sw.Successors()[0]
			// As in LLVM, the default of a switch that needs no search is left for simplifycfg.
			if searched := (&switchLowering{job: j, sw: sw, otherwise: otherwise}).run(); searched && len(otherwise.Preds()) == 0 {
				dead.push(otherwise)
			}
		}
	}
	for _, b := range dead.items {
		j.applied("lower-switch.dead-block", j.block("block", b))
	}
	transform.DeleteDeadBlocks(dead.items...)
}

// span is the signed numbers from low to high, both included.
type span struct{ low, high *big.Int }

func (s span) size() *big.Int { return plus(new(big.Int).Sub(s.high, s.low), 1) }

func plus(n *big.Int, step int64) *big.Int { return new(big.Int).Add(n, big.NewInt(step)) }

// cluster is a run of cases with one target.
type cluster struct {
	span
	target *ir.Block
	// below is the greatest value under low that the switch can meet.
	below *big.Int
}

type switchLowering struct {
	*job
	sw        *ir.Instr
	otherwise *ir.Block
	tests     int
	// edges are the new ones that lead to the switch's targets.
	edges []edge
}

func (l *switchLowering) run() (searched bool) {
	b, clusters := l.sw.Block(), l.clusters()
	root := l.otherwise
	if len(clusters) > 0 {
		bounds, complete := l.bounds(clusters)
		if complete {
			clusters = l.replaceDefault(clusters)
		}
		if root = l.otherwise; len(clusters) > 0 {
			root = l.search(clusters, bounds, b)
		}
	}
	if l.tests == 0 {
		l.edges = []edge{{b, root}}
	}
	l.applied("lower-switch.lowered", l.value("switch", l.sw), l.block("block", b), passes.Count("cases", l.sw.NumCases(), "case"),
		passes.Count("clusters", len(clusters), "run"), passes.Count("tests", l.tests, "test"))
	reached := map[*ir.Block]bool{}
	for _, e := range l.edges {
		reached[e.to] = true
		addEdgeLike(e.to, e.from, b)
	}
	for _, target := range l.sw.Successors() {
		transform.RemovePredecessor(target, b, reached[target])
	}
	l.sw.ReplaceWith(ir.Before(l.sw).Br(root))
	return len(clusters) > 0
}

func (l *switchLowering) clusters() (clusters []cluster) {
	cases := slices.DeleteFunc(casesOf(l.sw), func(c switchCase) bool { return c.target == l.otherwise })
	slices.SortFunc(cases, func(a, b switchCase) int { return a.value.Signed().Cmp(b.value.Signed()) })
	for _, c := range cases {
		n := c.value.Signed()
		if last := len(clusters) - 1; last >= 0 && clusters[last].target == c.target && plus(clusters[last].high, 1).Cmp(n) == 0 {
			clusters[last].high = n
		} else {
			clusters = append(clusters, cluster{span{n, n}, c.target, plus(n, -1)})
		}
	}
	return clusters
}

// bounds holds every value that the switch can meet, and complete says that the default is never taken.
func (l *switchLowering) bounds(clusters []cluster) (bounds span, complete bool) {
	v, cases := l.sw.Operand(0), span{clusters[0].low, clusters[len(clusters)-1].high}
	if l.otherwise.FirstNonPhi().Op == ir.Unreachable {
		return cases, true
	}
	half := new(big.Int).Lsh(big.NewInt(1), uint(v.Type().Bits-1))
	bounds = span{new(big.Int).Neg(half), plus(half, -1)}
	if facts := semantics.FactsOf(v); facts.Bits > 0 {
		bounds.low = slices.MinFunc([]*big.Int{big.NewInt(facts.SMin), cases.low}, (*big.Int).Cmp)
		bounds.high = slices.MaxFunc([]*big.Int{big.NewInt(facts.SMax), cases.high}, (*big.Int).Cmp)
	}
	uncovered := bounds.size()
	for _, c := range clusters {
		uncovered.Sub(uncovered, c.size())
	}
	return bounds, uncovered.Sign() == 0
}

// replaceDefault makes the target of the most cases the default, and returns the other clusters.
func (l *switchLowering) replaceDefault(clusters []cluster) []cluster {
	old, counts, most := l.otherwise, map[*ir.Block]int64{}, int64(0)
	for _, c := range clusters {
		if counts[c.target] += c.size().Int64(); counts[c.target] > most {
			l.otherwise, most = c.target, counts[c.target]
		}
	}
	for i := 1; i < len(clusters); i++ {
		if clusters[i-1].target != l.otherwise {
			clusters[i].below = clusters[i-1].high
		}
	}
	l.Remark(passes.Fact, "lower-switch.no-default", l.value("switch", l.sw), l.block("default", old), l.block("target", l.otherwise))
	return slices.DeleteFunc(clusters, func(c cluster) bool { return c.target == l.otherwise })
}

// search is the block that finds the cluster of a value that is known to be within bounds.
func (l *switchLowering) search(clusters []cluster, bounds span, from *ir.Block) *ir.Block {
	if only := clusters[0]; len(clusters) == 1 {
		if only.low.Cmp(bounds.low) != 0 || only.high.Cmp(bounds.high) != 0 {
			return l.leaf(only, bounds)
		}
		l.edges = append(l.edges, edge{from, only.target})
		return only.target
	}
	middle := len(clusters) / 2
	pivot, node := clusters[middle], l.f.NewBlock("", l.sw.Origin())
	left := l.search(clusters[:middle], span{bounds.low, pivot.below}, node)
	right := l.search(clusters[middle:], span{pivot.low, bounds.high}, node)
	build := l.place(node, "NodeBlock")
	build.CondBr(build.Compare(ir.SLT, l.sw.Operand(0), l.number(pivot.low), "Pivot"), left, right)
	return node
}

func (l *switchLowering) number(n *big.Int) *ir.Const {
	return l.Module.BigInt(l.sw.Operand(0).Type(), n)
}

func (l *switchLowering) place(b *ir.Block, name string) *ir.Builder {
	l.tests++
	b.SetName(name)
	b.MoveAfter(l.sw.Block())
	return ir.AtEnd(b, l.sw).For(l.sw, "to search its cases")
}

func (l *switchLowering) leaf(c cluster, bounds span) *ir.Block {
	b, v := l.f.NewBlock("", l.sw.Origin()), l.sw.Operand(0)
	build := l.place(b, "LeafBlock")
	p, limit := ir.ULE, c.high
	switch {
	case c.low.Cmp(c.high) == 0:
		p = ir.EQ
	case c.low.Cmp(bounds.low) == 0:
		p = ir.SLE
	case c.high.Cmp(bounds.high) == 0:
		p, limit = ir.SGE, c.low
	case c.low.Sign() != 0:
		v, limit = build.Binary(ir.Add, v, l.number(new(big.Int).Neg(c.low)), ir.NameOf(v)+".off"), plus(c.size(), -1)
	}
	build.CondBr(build.Compare(p, v, l.number(limit), "SwitchLeaf"), c.target, l.otherwise)
	l.edges = append(l.edges, edge{b, c.target}, edge{b, l.otherwise})
	return b
}
