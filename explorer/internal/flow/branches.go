package flow

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// branches has, for each block of machine code, the blocks that each of its branches names, in order.
type branches map[int][][]int

func branchesOf(f *mir.Func) branches {
	found := branches{}
	for _, b := range f.Blocks {
		for in := b.FirstTerminator(); in != nil; in = in.Next() {
			var targets []int
			for _, operand := range in.Operands {
				if operand.Block != nil {
					targets = append(targets, operand.Block.ID())
				}
			}
			if targets != nil {
				found[b.ID()] = append(found[b.ID()], targets)
			}
		}
	}
	return found
}

// branchesInLog takes any instruction that names a block for a branch, unless it is a phi.
func branchesInLog(lines []ir.Line, g Graph) branches {
	found, pads := branches{}, map[int]bool{}
	for _, line := range lines {
		if line.Kind == ir.LabelLine && strings.Contains(line.Text, "landing-pad") {
			pads[int(line.ID)] = true
		}
		if line.Kind != ir.InstrLine || strings.Contains(line.Text, "PHI ") {
			continue
		}
		var targets []int
		for _, name := range line.Names {
			if id := int(name.ID); g.BlockOf[id] == id {
				targets = append(targets, id)
			}
		}
		if from := g.BlockOf[int(line.ID)]; targets != nil {
			found[from] = append(found[from], targets)
		}
	}
	// The other way out of a call that may throw is no branch, and nothing falls into a landing pad.
	for _, edge := range g.Edges {
		if pads[edge.To] {
			delete(found, edge.From)
		}
	}
	return found
}

// labelMachineEdges says how each block with several successors gets to them.
// An edge that no branch names and that does not lead to the next block, as one through a jump table, has no label.
func (g Graph) labelMachineEdges(all branches) {
	next, successors, places := map[int]int{}, map[int]int{}, map[[2]int]*Edge{}
	for i := 1; i < len(g.Blocks); i++ {
		next[g.Blocks[i-1].ID] = g.Blocks[i].ID
	}
	for i := range g.Edges {
		edge := &g.Edges[i]
		edge.Labels, places[[2]int{edge.From, edge.To}] = nil, edge
		successors[edge.From]++
	}
	for _, b := range g.Blocks {
		own := all[b.ID]
		if successors[b.ID] < 2 || own == nil {
			continue
		}
		label := func(to int, text string) {
			if edge := places[[2]int{b.ID, to}]; edge != nil && edge.Labels == nil {
				edge.Labels = []string{text}
			}
		}
		fallsThrough := places[[2]int{b.ID, next[b.ID]}] != nil && !slices.Contains(slices.Concat(own...), next[b.ID])
		for i, targets := range own {
			switch {
			case len(targets) > 1:
			case i > 0 && i == len(own)-1 && !fallsThrough:
				label(targets[0], "else")
			default:
				label(targets[0], "taken")
			}
		}
		if fallsThrough {
			label(next[b.ID], "falls through")
		}
	}
}
