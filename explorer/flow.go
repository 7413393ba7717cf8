package explorer

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
)

// flow is a function's graph at one step, in terms that fit any level of code.
// Its blocks and edges have no rows and no status yet. The zero flow is a function that does not exist.
type flow struct {
	blocks []GraphBlock
	edges  []GraphEdge
	// loops have all their blocks.
	loops []GraphLoop
	// blockOf gives the block of each instruction and debug record, and of each block itself.
	blockOf   map[int]int
	names     map[int]string
	isMachine bool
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

func flowOf(f *ir.Func) flow {
	g := flow{blockOf: map[int]int{}, names: map[int]string{}}
	namer, dom, frontiers := ir.NewNamer(f), f.Dominators(), analysis.Frontiers(f)
	loops, live := analysis.FindLoops(f), analysis.FindLiveness(f)
	for _, param := range f.Params() {
		g.names[param.ID()] = namer.Value(param)
	}
	for b := range f.Blocks() {
		g.blockOf[b.ID()], g.names[b.ID()] = b.ID(), namer.Block(b)
		for in := range b.Instrs() {
			if g.blockOf[in.ID()] = b.ID(); in.NumUses() > 0 {
				g.names[in.ID()] = namer.Value(in)
			}
			for _, record := range in.Records() {
				g.blockOf[record.ID()] = b.ID()
			}
		}
		g.blocks = append(g.blocks, GraphBlock{
			ID: b.ID(), Name: g.names[b.ID()], Entry: b == f.Entry(), Unreachable: !dom.Reachable(b),
			Idom: idOf(dom.Idom(b)), Frontier: idsOf(frontiers[b.Index()]), Loop: headerOf(loops.Of(b)),
			LiveIn: idsOf(live.In(b)), LiveOut: idsOf(live.Out(b)),
		})
		g.edges = append(g.edges, edgesOf(b, dom)...)
	}
	for _, loop := range loops.All {
		g.loops = append(g.loops, GraphLoop{
			Header: headerOf(loop), Parent: headerOf(loop.Parent), Depth: loop.Depth, Blocks: idsOf(loop.Blocks), Preheader: idOf(loop.Preheader()),
		})
	}
	return g
}

func edgesOf(b *ir.Block, dom *ir.DomTree) (edges []GraphEdge) {
	places := map[*ir.Block]int{}
	for i, succ := range b.Succs() {
		place, ok := places[succ]
		if !ok {
			place, places[succ] = len(edges), len(edges)
			edges = append(edges, GraphEdge{From: b.ID(), To: succ.ID(), Back: dom.Reachable(b) && dom.Dominates(succ, b)})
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
