package analysis

import (
	"iter"
	"slices"

	"github.com/passlens/passlens/ir"
)

// Loop is a natural loop: a header, and the blocks that it dominates and that lead back to it.
// A cycle with several entries has no header, and so is no loop.
type Loop struct {
	Header *ir.Block
	Parent *Loop
	// Blocks include those of inner loops. The header is first, and the rest are in reverse postorder.
	Blocks []*ir.Block
	// Depth is 1 for an outermost loop.
	Depth int

	forest   *Loops
	children []*Loop
	// rank is the loop's place in a preorder of the forest, and size counts it and the loops inside it.
	rank, size int
}

// Loops are all the loops of a function.
type Loops struct {
	// All has each loop before those inside it.
	All       []*Loop
	innermost []*Loop // by Block.Index
}

// FindLoops finds loops from the inside out, walking back from the edges that return to a dominator.
func FindLoops(f *ir.Func) *Loops {
	dom := f.Dominators()
	loops := &Loops{innermost: make([]*Loop, f.BlockLimit())}
	for _, header := range slices.Backward(dom.Preorder()) {
		var pending []*ir.Block
		for _, pred := range header.Preds() {
			if dom.Reachable(pred) && dom.Dominates(header, pred) {
				pending = append(pending, pred)
			}
		}
		if len(pending) > 0 {
			loops.claim(&Loop{Header: header, forest: loops}, pending, dom)
		}
	}
	for _, b := range f.ReversePostorder() {
		loop := loops.Of(b)
		if loop != nil && loop.Header == b {
			loop.Depth, loops.All = 1, append(loops.All, loop)
			if parent := loop.Parent; parent != nil {
				loop.Depth, parent.children = parent.Depth+1, append(parent.children, loop)
			}
		}
		for ; loop != nil; loop = loop.Parent {
			loop.Blocks = append(loop.Blocks, b)
		}
	}
	loops.number()
	return loops
}

func (loops *Loops) number() {
	for _, loop := range slices.Backward(loops.All) {
		if loop.size++; loop.Parent != nil {
			loop.Parent.size += loop.size
		}
	}
	free := 0
	for _, loop := range loops.All {
		if loop.Parent == nil {
			loop.rank, free = free, free+loop.size
		}
		next := loop.rank + 1
		for _, child := range loop.children {
			child.rank, next = next, next+child.size
		}
	}
}

// claim gives loop the blocks and the inner loops that lie between its header and pending.
func (loops *Loops) claim(loop *Loop, pending []*ir.Block, dom *ir.DomTree) {
	loops.innermost[loop.Header.Index()] = loop
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		inner := loops.Of(b)
		for inner != nil && inner.Parent != nil {
			inner = inner.Parent
		}
		switch {
		case inner == loop, !dom.Reachable(b):
		case inner == nil:
			loops.innermost[b.Index()] = loop
			pending = append(pending, b.Preds()...)
		default:
			inner.Parent = loop
			pending = append(pending, inner.Header.Preds()...)
		}
	}
}

// Of is the innermost loop around a block, or nil.
func (loops *Loops) Of(b *ir.Block) *Loop {
	if b.Index() < len(loops.innermost) {
		return loops.innermost[b.Index()]
	}
	return nil
}

// Add puts a new block at the end of a loop's Blocks and of those of the loops around it. loop may be nil.
func (loops *Loops) Add(b *ir.Block, loop *Loop) {
	for len(loops.innermost) <= b.Index() {
		loops.innermost = append(loops.innermost, nil)
	}
	for loops.innermost[b.Index()] = loop; loop != nil; loop = loop.Parent {
		loop.Blocks = append(loop.Blocks, b)
	}
}

// Contains reports whether b is in the loop or in one inside it.
func (l *Loop) Contains(b *ir.Block) bool {
	inner := l.forest.Of(b)
	return inner != nil && l.rank <= inner.rank && inner.rank < l.rank+l.size
}

// Defines reports whether v is an instruction in the loop. Any other value is invariant in it.
func (l *Loop) Defines(v ir.Value) bool {
	in, ok := v.(*ir.Instr)
	return ok && l.Contains(in.Block())
}

// Latches are the blocks that branch back to the header, once for each edge.
func (l *Loop) Latches() []*ir.Block {
	return slices.DeleteFunc(slices.Clone(l.Header.Preds()), func(b *ir.Block) bool { return !l.Contains(b) })
}

// Entries are the blocks outside that branch to the header, once for each edge.
func (l *Loop) Entries() []*ir.Block {
	return slices.DeleteFunc(slices.Clone(l.Header.Preds()), l.Contains)
}

// Preheader is the loop's only entry if that does nothing but jump to the header; otherwise nil.
func (l *Loop) Preheader() *ir.Block {
	if entries := l.Entries(); len(entries) == 1 && entries[0].Terminator().IsJump() {
		return entries[0]
	}
	return nil
}

// Exits are the blocks outside that the loop branches to, each once.
func (l *Loop) Exits() []*ir.Block {
	var exits []*ir.Block
	seen := map[*ir.Block]bool{}
	for _, b := range l.Blocks {
		for _, succ := range b.Succs() {
			if !l.Contains(succ) && !seen[succ] {
				seen[succ], exits = true, append(exits, succ)
			}
		}
	}
	return exits
}

// IsDedicatedExit reports whether only the loop branches to exit.
func (l *Loop) IsDedicatedExit(exit *ir.Block) bool {
	return !slices.ContainsFunc(exit.Preds(), func(pred *ir.Block) bool { return !l.Contains(pred) })
}

// BackEdges yields the edges that close a cycle in a depth-first walk, whether or not the cycle is a loop.
func BackEdges(f *ir.Func) iter.Seq2[*ir.Block, *ir.Block] {
	return func(yield func(from, to *ir.Block) bool) {
		passed := make([]bool, f.BlockLimit())
		for _, b := range f.ReversePostorder() {
			passed[b.Index()] = true
			for _, succ := range b.Succs() {
				if passed[succ.Index()] && !yield(b, succ) {
					return
				}
			}
		}
	}
}
