package explorer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/passlens/passlens/explorer/internal/flow"
)

// Graph compares a function's graph at two steps. At a step where the function does not exist, it has no blocks.
func (r *Run) Graph(query GraphQuery) (*Graph, error) {
	diff, err := r.Diff(query.DiffQuery)
	if err != nil {
		return nil, err
	}
	if query.Unit == GlobalsUnit || query.Unit == MetadataUnit {
		return nil, fmt.Errorf("the %s are no function, and have no graph", query.Unit)
	}
	before, err := r.flowAt(query.Module, query.Unit, query.From)
	if err != nil {
		return nil, err
	}
	after, err := r.flowAt(query.Module, query.Unit, query.To)
	if err != nil {
		return nil, err
	}
	g := &Graph{Blocks: mergeBlocks(before, after), Edges: mergeEdges(before.Edges, after)}
	g.dealRows(diff.Rows, before, after)
	g.narrow(cmp.Or(after.BlockOf[query.Around], before.BlockOf[query.Around]), cmp.Or(max(query.MaxBlocks, 0), DefaultMaxBlocks))
	g.addLiveValues(after)
	g.addLoopsAndNames(after)
	return g, nil
}

func (r *Run) flowAt(module int, function string, step int) (flow.Graph, error) {
	if log := r.histories[module].log; log != nil {
		unit := log.logUnits[function]
		return flow.OfLog(unit.at(step).lines(), unit.lister.Entry()), nil
	}
	p, err := r.histories[module].replay.programAt(step)
	if err != nil {
		return flow.Graph{}, err
	}
	if p.Machine != nil {
		for _, f := range p.Machine.Funcs {
			if f.String() == function && len(f.Blocks) > 0 {
				return flow.OfMachine(f), nil
			}
		}
	} else if f := definedFunc(p.Module, function); f != nil {
		return flow.OfIR(f), nil
	}
	return flow.Graph{}, nil
}

// mergeBlocks puts each removed block behind the one that it followed.
func mergeBlocks(before, after flow.Graph) []GraphBlock {
	followers, last := map[int][]GraphBlock{}, 0
	for _, b := range before.Blocks {
		if after.BlockOf[b.ID] != 0 {
			last = b.ID
		} else {
			followers[last] = append(followers[last], GraphBlock{ID: b.ID, Name: b.Name, Status: Removed})
		}
	}
	blocks := append([]GraphBlock{}, followers[0]...)
	for _, b := range after.Blocks {
		block := GraphBlock{
			ID: b.ID, Name: b.Name, Status: Same, Entry: b.Entry, Unreachable: b.Unreachable,
			Idom: b.Idom, Frontier: b.Frontier, Loop: b.Loop,
		}
		if before.BlockOf[b.ID] == 0 {
			block.Status = Added
		}
		blocks = append(append(blocks, block), followers[b.ID]...)
	}
	return blocks
}

// mergeEdges sees no change in the label of a machine edge, which says how it is taken and not when.
func mergeEdges(before []flow.Edge, after flow.Graph) []GraphEdge {
	unmatched := map[[2]int]flow.Edge{}
	for _, e := range before {
		unmatched[[2]int{e.From, e.To}] = e
	}
	edges := []GraphEdge{}
	add := func(e flow.Edge, status Status) {
		edges = append(edges, GraphEdge{From: e.From, To: e.To, Labels: e.Labels, Status: status, Back: e.Back})
	}
	for _, e := range after.Edges {
		switch old, existed := unmatched[[2]int{e.From, e.To}]; {
		case !existed:
			add(e, Added)
		case after.IsMachine || slices.Equal(old.Labels, e.Labels):
			add(e, Same)
		default:
			add(e, Changed)
		}
		delete(unmatched, [2]int{e.From, e.To})
	}
	for _, e := range before {
		if _, gone := unmatched[[2]int{e.From, e.To}]; gone {
			add(e, Removed)
		}
	}
	return edges
}

func (g *Graph) blocksByID() map[int]*GraphBlock {
	blocks := make(map[int]*GraphBlock, len(g.Blocks))
	for i := range g.Blocks {
		blocks[g.Blocks[i].ID] = &g.Blocks[i]
	}
	return blocks
}

// dealRows gives each row of the function's diff to its block.
func (g *Graph) dealRows(rows []Row, before, after flow.Graph) {
	blocks := g.blocksByID()
	for _, b := range blocks {
		b.Rows = []Row{}
	}
	home := func(line *Line, at flow.Graph) *GraphBlock {
		if line == nil || at.BlockOf[line.ID] == line.ID {
			return nil
		}
		return blocks[at.BlockOf[line.ID]]
	}
	add := func(b *GraphBlock, row Row) {
		if b == nil {
			return
		}
		if b.Rows = append(b.Rows, row); b.Status == Same && row.Status != Same {
			b.Status = Changed
		}
	}
	for _, row := range rows {
		if from, to := home(row.Before, before), home(row.After, after); from != nil && to != nil && from != to {
			add(from, Row{Status: Removed, Moved: true, Before: row.Before})
			add(to, Row{Status: Added, Moved: true, After: row.After})
		} else {
			add(cmp.Or(to, from), row)
		}
	}
}

// narrow keeps the blocks that are the fewest edges away from one, in either direction.
func (g *Graph) narrow(centre, limit int) {
	if len(g.Blocks) <= limit {
		return
	}
	if centre == 0 {
		centre = g.Blocks[max(slices.IndexFunc(g.Blocks, func(b GraphBlock) bool { return b.Status != Same }), 0)].ID
	}
	neighbours := map[int][]int{}
	for _, e := range g.Edges {
		neighbours[e.From], neighbours[e.To] = append(neighbours[e.From], e.To), append(neighbours[e.To], e.From)
	}
	kept := map[int]bool{centre: true}
	for queue := []int{centre}; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbours[queue[0]] {
			if !kept[next] && len(kept) < limit {
				kept[next], queue = true, append(queue, next)
			}
		}
	}
	g.Omitted = len(g.Blocks) - len(kept)
	g.Blocks = slices.DeleteFunc(g.Blocks, func(b GraphBlock) bool { return !kept[b.ID] })
	blocks := g.blocksByID()
	g.Edges = slices.DeleteFunc(g.Edges, func(e GraphEdge) bool {
		switch {
		case kept[e.From] && kept[e.To]:
			return false
		case kept[e.From]:
			blocks[e.From].OmittedOut++
		case kept[e.To]:
			blocks[e.To].OmittedIn++
		}
		return true
	})
}

func (g *Graph) addLiveValues(at flow.Graph) {
	blocks := g.blocksByID()
	for i, b := range at.Blocks {
		if shown := blocks[b.ID]; shown != nil {
			shown.LiveIn, shown.LiveOut = at.Live(i)
		}
	}
}

func (g *Graph) addLoopsAndNames(at flow.Graph) {
	blocks := g.blocksByID()
	var ids []int
	for _, loop := range at.Loops {
		if loop.Blocks = slices.DeleteFunc(loop.Blocks, func(id int) bool { return blocks[id] == nil }); len(loop.Blocks) > 0 {
			g.Loops, ids = append(g.Loops, GraphLoop(loop)), append(ids, loop.Header, loop.Preheader)
		}
	}
	for _, b := range g.Blocks {
		ids = append(ids, slices.Concat([]int{b.Idom}, b.Frontier, b.LiveIn, b.LiveOut)...)
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if id != 0 {
			g.Names = append(g.Names, GraphName{id, at.Names[id]})
		}
	}
}
