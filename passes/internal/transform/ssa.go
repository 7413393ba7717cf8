package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// SSAUpdater finds which of several definitions of one variable reaches a place, and adds phis where
// they meet. It looks only at the blocks between the place and the definitions, and needs no
// dominator tree. The graph must not change while it is in use.
type SSAUpdater struct {
	// Phis are those that it has added.
	Phis []*ir.Instr

	like         *ir.Instr
	name, reason string
	atEnd        map[*ir.Block]ir.Value
}

// NewSSAUpdater is for a variable of like's type. Its phis have a name, and are made for like, for a reason.
func NewSSAUpdater(like *ir.Instr, name, reason string) *SSAUpdater {
	return &SSAUpdater{like: like, name: name, reason: reason, atEnd: map[*ir.Block]ir.Value{}}
}

// Define says what the variable is at the end of a block. All definitions come before any question.
func (u *SSAUpdater) Define(b *ir.Block, v ir.Value) { u.atEnd[b] = v }

// Rewrite makes a use name the variable. Unless it is a phi, the user comes before any definition in its block.
func (u *SSAUpdater) Rewrite(use ir.Use) {
	if use.User.Op == ir.Phi {
		use.Set(u.AtEnd(use.Block()))
	} else {
		use.Set(u.OnEntry(use.Block()))
	}
}

// OnEntry is the variable at the top of a block.
func (u *SSAUpdater) OnEntry(b *ir.Block) ir.Value {
	if u.atEnd[b] == nil {
		return u.AtEnd(b)
	}
	var values []ir.Value
	for _, pred := range b.Preds() {
		values = append(values, u.AtEnd(pred))
	}
	switch {
	case len(values) == 0:
		return b.Module().Poison(u.like.Type())
	case !slices.ContainsFunc(values, func(v ir.Value) bool { return v != values[0] }):
		return values[0]
	}
	phi := u.newPhi(b)
	for i, pred := range b.Preds() {
		phi.AddIncoming(values[i], pred)
	}
	return phi
}

func (u *SSAUpdater) newPhi(b *ir.Block) *ir.Instr {
	build := ir.Ahead(b.First()).For(u.like, u.reason)
	build.DebugLoc = nil
	phi := build.Phi(u.like.Type(), u.name)
	u.Phis = append(u.Phis, phi)
	return phi
}

// ssaNode is a block of the region between a question and the definitions.
type ssaNode struct {
	block *ir.Block
	preds []*ssaNode
	// rank is the place in a postorder of the region, from 1. It is 0 if no definition reaches the block.
	rank int
	// idom is the dominator within the region, and def the node whose value holds at the block's end.
	idom, def *ssaNode
}

// AtEnd is the variable at the end of a block. It is poison where no definition reaches.
func (u *SSAUpdater) AtEnd(b *ir.Block) ir.Value {
	if v := u.atEnd[b]; v != nil {
		return v
	}
	poison := b.Module().Poison(u.like.Type())
	order := u.region(b)
	findDominators(order)
	findMerges(order)
	var merges []*ssaNode
	for _, n := range order {
		first := u.atEnd[n.preds[0].block]
		switch {
		case n.def != n:
			u.atEnd[n.block] = u.atEnd[n.def.block]
		case first != nil && !slices.ContainsFunc(n.preds, func(pred *ssaNode) bool { return u.atEnd[pred.block] != first }):
			// Earlier answers count as definitions, so one value can meet itself.
			u.atEnd[n.block] = first
		default:
			u.atEnd[n.block], merges = u.newPhi(n.block), append(merges, n)
		}
	}
	for _, n := range merges {
		for _, pred := range n.preds {
			if u.atEnd[pred.block] == nil {
				u.atEnd[pred.block] = poison
			}
			u.atEnd[n.block].(*ir.Instr).AddIncoming(u.atEnd[pred.block], pred.block)
		}
	}
	if u.atEnd[b] == nil {
		u.atEnd[b] = poison
	}
	return u.atEnd[b]
}

// region lists in reverse postorder the blocks that lead to b and have no value yet.
func (u *SSAUpdater) region(b *ir.Block) []*ssaNode {
	nodes := map[*ir.Block]*ssaNode{b: {block: b}}
	var sources, order []*ssaNode
	for pending := []*ssaNode{nodes[b]}; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if len(n.block.Preds()) == 0 && u.atEnd[n.block] == nil {
			u.atEnd[n.block] = b.Module().Poison(u.like.Type())
		}
		if u.atEnd[n.block] != nil {
			n.def, sources = n, append(sources, n)
			continue
		}
		for _, pred := range n.block.Preds() {
			if nodes[pred] == nil {
				nodes[pred] = &ssaNode{block: pred}
				pending = append(pending, nodes[pred])
			}
			n.preds = append(n.preds, nodes[pred])
		}
	}
	type visit struct {
		node *ssaNode
		next int
	}
	root, rank := &ssaNode{rank: len(nodes) + 1}, 0
	for _, source := range sources {
		source.idom = root
		for stack := []visit{{source, 0}}; len(stack) > 0; {
			top := &stack[len(stack)-1]
			if succs := top.node.block.Succs(); top.next < len(succs) {
				n := nodes[succs[top.next]]
				if top.next++; n != nil && n.rank == 0 && n.def == nil {
					n.rank, stack = -1, append(stack, visit{n, 0})
				}
				continue
			}
			rank++
			if top.node.rank = rank; top.node != source {
				order = append(order, top.node)
			}
			stack = stack[:len(stack)-1]
		}
	}
	slices.Reverse(order)
	return order
}

func findDominators(order []*ssaNode) {
	for changed := true; changed; {
		changed = false
		for _, n := range order {
			var common *ssaNode
			for _, pred := range n.preds {
				if pred.idom == nil {
					continue
				}
				for common != nil && common != pred {
					if common.rank < pred.rank {
						common = common.idom
					} else {
						pred = pred.idom
					}
				}
				common = pred
			}
			changed = changed || n.idom != common
			n.idom = common
		}
	}
}

// findMerges makes a node its own def if it is in the dominance frontier of another def.
func findMerges(order []*ssaNode) {
	for changed := true; changed; {
		changed = false
		for _, n := range order {
			def := n.idom.def
			for _, pred := range n.preds {
				for ; pred.idom != nil && pred != n.idom && def != n; pred = pred.idom {
					if pred.def == pred {
						def = n
					}
				}
			}
			changed = changed || n.def != def
			n.def = def
		}
	}
}
