package explorer

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
	"github.com/passlens/passlens/ir"
)

// flowAt is a unit's graph, with the names that the log has.
func (m *logModule) flowAt(name string, step int) flow {
	u := m.logUnits[name]
	lines := u.at(step).lines()
	skeleton := passlog.Skeleton(lines, u.lister.Entry())
	if len(skeleton.Blocks) == 0 {
		return flow{}
	}
	g := machineFlowOf(skeleton)
	g.names[int(u.lister.Entry())] = "entry"
	ways := map[[2]int]string{}
	for i := range lines {
		line := &lines[i]
		for _, name := range line.Names {
			g.names[int(name.ID)] = spelling(line, name)
		}
		if n := len(line.Names); n >= 2 && strings.HasPrefix(line.Text, "  br i1 ") {
			from := g.blockOf[int(line.ID)]
			ways[[2]int{from, int(line.Names[n-2].ID)}], ways[[2]int{from, int(line.Names[n-1].ID)}] = "true", "false"
		}
	}
	for i := range g.blocks {
		g.blocks[i].Name = g.names[g.blocks[i].ID]
	}
	g.isMachine = slices.ContainsFunc(lines, func(line ir.Line) bool { return strings.HasPrefix(line.Text, "  successors:") })
	if g.isMachine {
		g.labelMachineEdges(branchesInLog(lines, g))
		return g
	}
	for i, edge := range g.edges {
		if g.edges[i].Labels = nil; ways[[2]int{edge.From, edge.To}] != "" {
			g.edges[i].Labels = []string{ways[[2]int{edge.From, edge.To}]}
		}
	}
	return g
}
