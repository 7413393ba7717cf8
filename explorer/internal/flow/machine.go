package flow

import (
	"slices"
	"sync"

	"github.com/passlens/passlens/mir"
)

// OfMachine takes the shape of the graph from the function's outline, and the rest from its code.
func OfMachine(f *mir.Func) Graph {
	// A register is known by the instruction that first defines it.
	shape, definers := f.Flow(), f.Definers()
	live := sync.OnceValue(func() *mir.Liveness {
		return mir.FindLiveness(f, func(r *mir.Reg) bool { return definers.Of(r) != nil })
	})
	g := OfIR(shape.Outline)
	g.IsMachine = true
	g.BlockOf, g.Names = map[int]int{}, map[int]string{}
	ids := map[int]int{}
	for _, b := range f.Blocks {
		ids[shape.OutlineOf(b).ID()], g.BlockOf[b.ID()], g.Names[b.ID()] = b.ID(), b.ID(), b.String()
		for in := range b.Instrs() {
			g.BlockOf[in.ID()] = b.ID()
		}
	}
	translate := func(list []int) {
		for i, id := range list {
			list[i] = ids[id]
		}
	}
	values := func(regs []*mir.Reg) (list []int) {
		for _, r := range regs {
			id := definers.Of(r).ID()
			if list = append(list, id); g.Names[id] == "" {
				g.Names[id] = r.String()
			}
		}
		slices.Sort(list)
		return slices.Compact(list)
	}
	g.Live = func(i int) (in, out []int) { return values(live().In(f.Blocks[i])), values(live().Out(f.Blocks[i])) }
	for i, b := range f.Blocks {
		block := &g.Blocks[i]
		block.ID, block.Name, block.Idom, block.Loop = b.ID(), b.String(), ids[block.Idom], ids[block.Loop]
		translate(block.Frontier)
	}
	for i := range g.Edges {
		g.Edges[i].From, g.Edges[i].To = ids[g.Edges[i].From], ids[g.Edges[i].To]
	}
	g.labelMachineEdges(branchesOf(f))
	for i := range g.Loops {
		loop := &g.Loops[i]
		loop.Header, loop.Parent, loop.Preheader = ids[loop.Header], ids[loop.Parent], ids[loop.Preheader]
		translate(loop.Blocks)
	}
	return g
}
