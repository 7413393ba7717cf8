package ir

import "iter"

// Block is a basic block.
type Block struct {
	named
	index       int32
	placed      bool
	ordered     bool // the instructions' order fields are right
	first, last *Instr
	prev, next  *Block
	preds       []*Block
	address     *Const
	// trailing are debug records that wait for the block to get an instruction at its end.
	trailing *recordList
}

// NewBlock makes a block that has no place in the function yet.
func (f *Func) NewBlock(name string, origin Origin) *Block {
	b := &carve(&f.module.room.blocks, 1)[0]
	b.index, b.entity, b.name = f.numBlocks, f.newEntity(origin), f.claimName(name)
	f.numBlocks++
	return b
}

// AddBlock makes a block at the end of the function.
func (f *Func) AddBlock(name string, origin Origin) *Block {
	b := f.NewBlock(name, origin)
	b.MoveBefore(nil)
	return b
}

// Index is below Func.BlockLimit and never changes. It is for side tables.
func (b *Block) Index() int { return int(b.index) }

// IsPlaced is false before the block has a place in its function, and after it is erased.
func (b *Block) IsPlaced() bool { return b.placed }

// Next is the following block of the text, or nil.
func (b *Block) Next() *Block { return b.next }

// Prev is the preceding block of the text, or nil.
func (b *Block) Prev() *Block { return b.prev }

// MoveBefore places the block in front of another, or at the end if next is nil.
func (b *Block) MoveBefore(next *Block) {
	if next == b {
		return
	}
	b.unplace()
	f := b.fn
	b.placed, b.next, b.prev = true, next, f.last
	if next != nil {
		b.prev, next.prev = next.prev, b
	} else {
		f.last = b
	}
	if b.prev != nil {
		b.prev.next = b
	} else {
		f.first = b
	}
	f.touchGraph()
}

// MoveAfter places the block behind another.
func (b *Block) MoveAfter(prev *Block) { b.MoveBefore(prev.next) }

func (b *Block) unplace() {
	if !b.placed {
		return
	}
	if b.prev != nil {
		b.prev.next = b.next
	} else {
		b.fn.first = b.next
	}
	if b.next != nil {
		b.next.prev = b.prev
	} else {
		b.fn.last = b.prev
	}
	b.placed, b.prev, b.next = false, nil, nil
	b.fn.touchGraph()
}

// First is the first instruction, or nil.
func (b *Block) First() *Instr { return b.first }

// Last is the last instruction, or nil.
func (b *Block) Last() *Instr { return b.last }

// Terminator is nil while the block is unfinished.
func (b *Block) Terminator() *Instr {
	if b.last != nil && b.last.Op.IsTerminator() {
		return b.last
	}
	return nil
}

// FirstNonPhi is the first instruction that is not a phi, or nil.
func (b *Block) FirstNonPhi() *Instr {
	in := b.first
	for in != nil && in.Op == Phi {
		in = in.next
	}
	return in
}

// InsertionPoint is the first instruction after the phis and any exception pad.
// It is nil in the block of a catchswitch, which can hold nothing else.
func (b *Block) InsertionPoint() *Instr {
	in := b.FirstNonPhi()
	if in != nil && in.Op.IsEHPad() {
		return in.next
	}
	return in
}

// IsEHPad reports whether the block is entered by unwinding.
func (b *Block) IsEHPad() bool {
	in := b.FirstNonPhi()
	return in != nil && in.Op.IsEHPad()
}

// Instrs yields the instructions in order. The loop may erase or move the one it is given, but not the next.
func (b *Block) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for in := b.first; in != nil; {
			next := in.next
			if !yield(in) {
				return
			}
			in = next
		}
	}
}

// Phis yields the phis at the head of the block, as Instrs does.
func (b *Block) Phis() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for in := b.first; in != nil && in.Op == Phi; {
			next := in.next
			if !yield(in) {
				return
			}
			in = next
		}
	}
}

// Succs are the terminator's targets, once for each edge. The list must not be changed.
func (b *Block) Succs() []*Block {
	if b.last == nil {
		return nil
	}
	return b.last.Successors()
}

// Preds are the blocks that branch here, once for each edge, the oldest edge first.
// The list must not be changed, and an edit of the graph invalidates it.
func (b *Block) Preds() []*Block { return b.preds }

// SinglePred is the predecessor if exactly one edge enters the block, and otherwise nil.
func (b *Block) SinglePred() *Block {
	if len(b.preds) == 1 {
		return b.preds[0]
	}
	return nil
}

// SingleSucc is the successor if exactly one edge leaves the block, and otherwise nil.
func (b *Block) SingleSucc() *Block {
	if succs := b.Succs(); len(succs) == 1 {
		return succs[0]
	}
	return nil
}

func (b *Block) findPred(pred *Block) int { return b.room().findEdge(&b.preds, pred, 0) }

func (b *Block) addPred(pred *Block) {
	b.room().addEdge(&b.preds, pred)
	b.fn.touchGraph()
}

func (b *Block) removePred(pred *Block) {
	b.room().removeEdge(&b.preds, b.findPred(pred))
	b.fn.touchGraph()
}

// HasAddress reports whether a blockaddress constant names the block.
func (b *Block) HasAddress() bool { return b.address != nil }

// ReplacePhiBlock makes the block's phis name with wherever they name old.
func (b *Block) ReplacePhiBlock(old, with *Block) {
	for phi := b.first; phi != nil && phi.Op == Phi; phi = phi.next {
		for i := phi.findBlock(old, 0); i >= 0; i = phi.findBlock(old, i+1) {
			phi.SetIncomingBlock(i, with)
		}
	}
}

// Split moves at and all after it to a new block that follows b, and ends b with a jump there.
// The debug records in front of at stay in b.
func (b *Block) Split(at *Instr, name string) *Block {
	tail := b.fn.NewBlock(name, at.origin)
	tail.MoveAfter(b)
	succs := b.Succs()
	b.trailing = at.takeRecords()
	tail.first, tail.last, b.last = at, b.last, at.prev
	if at.prev != nil {
		at.prev.next = nil
	} else {
		b.first = nil
	}
	at.prev = nil
	for in := at; in != nil; in = in.next {
		in.block = tail
	}
	for _, succ := range succs {
		b.room().setEdge(&succ.preds, succ.findPred(b), tail)
		succ.ReplacePhiBlock(b, tail)
	}
	AtEnd(b, at).Br(tail)
	return tail
}

// Absorb moves all of from's instructions, with their debug records, in front of next, which is
// in b; or to b's end if next is nil. Phis are left as they are.
func (b *Block) Absorb(from *Block, next *Instr) {
	for in := from.first; in != nil; in = from.first {
		records := in.takeRecords()
		if next != nil {
			in.InsertBefore(next)
		} else {
			in.InsertAtEnd(b)
		}
		if in.setRecords(joinRecords(in.records, records)); in.Op != Phi {
			in.pullAlong(from)
		}
	}
	if next != nil {
		next.attachRecords(from.trailing)
	} else {
		b.trailing = joinRecords(b.trailing, from.trailing)
	}
	from.trailing = nil
}

// pullAlong moves behind in, as one piece, the instructions with which from begins that name no block.
func (in *Instr) pullAlong(from *Block) {
	b, first, last := in.block, from.first, in
	for from.first != nil && len(from.first.blocks) == 0 {
		last, from.first = from.first, from.first.next
		last.block = b
	}
	if last == in {
		return
	}
	if from.first != nil {
		from.first.prev = nil
	} else {
		from.last = nil
	}
	if last.next = in.next; last.next != nil {
		last.next.prev, b.ordered = last, false
	} else {
		b.last = last
	}
	if in.next, first.prev = first, in; b.ordered {
		first.spreadOrder(nil, in.order, orderGap)
	}
}

// EraseBlocks deletes blocks that only each other branch to. What still uses their values gets
// poison. The phis of the blocks that remain are left as they are.
func EraseBlocks(blocks ...*Block) {
	for _, b := range blocks {
		for in := b.first; in != nil; in = in.next {
			in.dropOperands()
		}
	}
	for _, b := range blocks {
		for b.last != nil {
			in := b.last
			for len(in.uses) > 0 {
				in.uses[0].use().Set(b.Module().Poison(in.typ))
			}
			for _, record := range in.Records() {
				record.Erase()
			}
			in.Erase()
		}
	}
	for _, b := range blocks {
		if len(b.preds) > 0 {
			panic("ir: a block that is still branched to is erased: " + b.name)
		}
		for b.trailing.head() != nil {
			b.trailing.head().detach()
		}
		b.unplace()
		delete(b.fn.names, b.name)
	}
}
