package scalar

import "github.com/passlens/passlens/ir"

// scopes undoes what was learnt in a block once a walk of the dominator tree leaves its subtree.
type scopes struct {
	dom  *ir.DomTree
	open []openScope
	undo []func()
}

type openScope struct {
	block *ir.Block
	mark  int
}

// enter must be given the blocks in a preorder of the tree.
func (s *scopes) enter(b *ir.Block) {
	for n := len(s.open); n > 0 && !s.dom.Dominates(s.open[n-1].block, b); n-- {
		for ; len(s.undo) > s.open[n-1].mark; s.undo = s.undo[:len(s.undo)-1] {
			s.undo[len(s.undo)-1]()
		}
		s.open = s.open[:n-1]
	}
	s.open = append(s.open, openScope{b, len(s.undo)})
}

// learn sets an entry of a table for the current block and those that it dominates.
func learn[K comparable, V any](s *scopes, table map[K]V, key K, value V) {
	old, had := table[key]
	table[key] = value
	s.undo = append(s.undo, func() {
		if had {
			table[key] = old
		} else {
			delete(table, key)
		}
	})
}
