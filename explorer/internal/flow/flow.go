// Package flow gives a function's control-flow graph, with its dominators, loops and live values,
// in terms that fit IR, machine IR and the text of a log alike.
package flow

import (
	"slices"
	"sync"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
)

// Graph knows blocks and values by their ids. The zero Graph is a function that does not exist.
// explorer.Graph describes the fields of its parts.
type Graph struct {
	Blocks []Block
	Edges  []Edge
	Loops  []Loop
	// BlockOf gives the block of each instruction and debug record, and of each block itself.
	BlockOf   map[int]int
	Names     map[int]string
	IsMachine bool
	// Live gives the values that are live at the ends of the i-th block. All blocks together can have the square of
	// the function's size, so they are found only on request, which must come before the function changes.
	Live func(i int) (in, out []int)
}

// Block is a basic block, without its code.
type Block struct {
	ID                 int
	Name               string
	Entry, Unreachable bool
	Idom, Loop         int
	Frontier           []int
}

// Edge stands for all ways from one block to another.
type Edge struct {
	From, To int
	Labels   []string
	Back     bool
}

// Loop is a natural loop.
type Loop struct {
	Header, Parent, Depth int
	Blocks                []int
	Preheader             int
}

func idsOf[E ir.Entity](entities []E) []int {
	var ids []int
	for _, e := range entities {
		ids = append(ids, e.ID())
	}
	return ids
}

func idOf(b *ir.Block) int {
	if b == nil {
		return 0
	}
	return b.ID()
}

func headerOf(loop *analysis.Loop) int {
	if loop == nil {
		return 0
	}
	return loop.Header.ID()
}

// OfIR is the graph of a function with a body.
func OfIR(f *ir.Func) Graph {
	g := Graph{BlockOf: map[int]int{}, Names: map[int]string{}}
	namer, dom, frontiers := ir.NewNamer(f), f.Dominators(), analysis.Frontiers(f)
	loops, blocks := analysis.FindLoops(f), slices.Collect(f.Blocks())
	live := sync.OnceValue(func() *analysis.Liveness { return analysis.FindLiveness(f) })
	g.Live = func(i int) (in, out []int) { return idsOf(live().In(blocks[i])), idsOf(live().Out(blocks[i])) }
	for _, param := range f.Params() {
		g.Names[param.ID()] = namer.Value(param)
	}
	for _, b := range blocks {
		g.BlockOf[b.ID()], g.Names[b.ID()] = b.ID(), namer.Block(b)
		for in := range b.Instrs() {
			if g.BlockOf[in.ID()] = b.ID(); in.NumUses() > 0 {
				g.Names[in.ID()] = namer.Value(in)
			}
			for _, record := range in.Records() {
				g.BlockOf[record.ID()] = b.ID()
			}
		}
		g.Blocks = append(g.Blocks, Block{
			ID: b.ID(), Name: g.Names[b.ID()], Entry: b == f.Entry(), Unreachable: !dom.Reachable(b),
			Idom: idOf(dom.Idom(b)), Frontier: idsOf(frontiers[b.Index()]), Loop: headerOf(loops.Of(b)),
		})
		g.Edges = append(g.Edges, edgesOf(b, dom)...)
	}
	for _, loop := range loops.All {
		g.Loops = append(g.Loops, Loop{
			Header: headerOf(loop), Parent: headerOf(loop.Parent), Depth: loop.Depth, Blocks: idsOf(loop.Blocks), Preheader: idOf(loop.Preheader()),
		})
	}
	return g
}

func edgesOf(b *ir.Block, dom *ir.DomTree) (edges []Edge) {
	places := map[*ir.Block]int{}
	for i, succ := range b.Succs() {
		place, ok := places[succ]
		if !ok {
			place, places[succ] = len(edges), len(edges)
			edges = append(edges, Edge{From: b.ID(), To: succ.ID(), Back: dom.Reachable(b) && dom.Dominates(succ, b)})
		}
		if label := edgeLabel(b.Terminator(), i); label != "" {
			edges[place].Labels = append(edges[place].Labels, label)
		}
	}
	return edges
}

func edgeLabel(end *ir.Instr, i int) string {
	switch {
	case end.IsConditional():
		return [...]string{"true", "false"}[i]
	case end.Op == ir.Switch && i == 0:
		return "default"
	case end.Op == ir.Switch:
		value, _ := end.Case(i - 1)
		if value.Type().IsBool() {
			return [...]string{"false", "true"}[value.Uint64()]
		}
		return value.Signed().String()
	case end.Successors()[i] == end.UnwindDest():
		return "unwind"
	case end.Op.IsCall() && i == 0:
		return "normal"
	}
	return ""
}
