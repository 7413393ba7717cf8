package isel

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
)

// blockOrder is reverse postorder, but with the blocks of each loop together. Otherwise a loop whose header
// leaves it would have its body after all that follows, perhaps out of a branch's reach.
func blockOrder(f *ir.Func) []*ir.Block {
	loops, blocks := analysis.FindLoops(f), f.ReversePostorder()
	// A header stands for its loop among the members of the loop around it.
	members := map[*analysis.Loop][]*ir.Block{}
	for _, b := range blocks {
		loop := loops.Of(b)
		if loop != nil && loop.Header == b {
			loop = loop.Parent
		}
		members[loop] = append(members[loop], b)
	}
	order := make([]*ir.Block, 0, len(blocks))
	for open := (*analysis.Loop)(nil); len(order) < len(blocks); {
		if len(members[open]) == 0 {
			open = open.Parent
			continue
		}
		b := members[open][0]
		order, members[open], open = append(order, b), members[open][1:], loops.Of(b)
	}
	return order
}
