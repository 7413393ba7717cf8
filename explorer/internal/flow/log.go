package flow

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
	"github.com/passlens/passlens/ir"
)

// OfLog is the graph of a function in a log, with the names that it has there. entry is the id of a first block with no label.
func OfLog(lines []ir.Line, entry int32) Graph {
	skeleton := passlog.Skeleton(lines, entry)
	if len(skeleton.Blocks) == 0 {
		return Graph{}
	}
	g := OfMachine(skeleton)
	g.Names[int(entry)] = "entry"
	ways := map[[2]int]string{}
	for i := range lines {
		line := &lines[i]
		for _, name := range line.Names {
			g.Names[int(name.ID)] = "%" + strings.TrimPrefix(line.Text[name.Start:name.End], "%")
		}
		if n := len(line.Names); n >= 2 && strings.HasPrefix(line.Text, "  br i1 ") {
			from := g.BlockOf[int(line.ID)]
			ways[[2]int{from, int(line.Names[n-2].ID)}], ways[[2]int{from, int(line.Names[n-1].ID)}] = "true", "false"
		}
	}
	for i := range g.Blocks {
		g.Blocks[i].Name = g.Names[g.Blocks[i].ID]
	}
	g.IsMachine = slices.ContainsFunc(lines, func(line ir.Line) bool { return strings.HasPrefix(line.Text, "  successors:") })
	if g.IsMachine {
		g.labelMachineEdges(branchesInLog(lines, g))
		return g
	}
	for i, edge := range g.Edges {
		if g.Edges[i].Labels = nil; ways[[2]int{edge.From, edge.To}] != "" {
			g.Edges[i].Labels = []string{ways[[2]int{edge.From, edge.To}]}
		}
	}
	return g
}
