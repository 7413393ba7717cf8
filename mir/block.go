package mir

import (
	"iter"
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
)

// Block is a machine basic block. If its last instruction is no Barrier, it falls through to the next.
type Block struct {
	entity
	// Number is the N of bb.N. It is unique in the function, and below Func.BlockLimit.
	Number int
	// Name is that of the IR block, and may be empty.
	Name string
	// Attributes is the text between the brackets of a label such as "bb.1 (align 64):".
	Attributes string
	// LiveIns are the physical registers that are live on entry.
	LiveIns []*Reg

	first, last  *Instr
	succs, preds []*Block
}

// NewBlock makes a block at the end of the function.
func (f *Func) NewBlock(name string, origin ir.Origin) *Block {
	return f.addBlock(f.newEntity(origin), name)
}

// LowerBlock makes the block that stands for an IR block, at the end of the function.
func (f *Func) LowerBlock(from interface {
	ir.Entity
	Name() string
},
) *Block {
	e, _ := f.adopt(from)
	return f.addBlock(e, from.Name())
}

func (f *Func) addBlock(e entity, name string) *Block {
	b := &Block{entity: e, Number: f.numBlocks, Name: name}
	f.Blocks, f.numBlocks = append(f.Blocks, b), f.numBlocks+1
	return b
}

// BlockLimit is the length of a side table indexed by Block.Number.
func (f *Func) BlockLimit() int { return f.numBlocks }

// SetNumber gives the block a number that no other has.
func (b *Block) SetNumber(number int) {
	b.Number, b.fn.numBlocks = number, max(b.fn.numBlocks, number+1)
}

// Renumber numbers the blocks in the order of the text.
func (f *Func) Renumber() {
	for i, b := range f.Blocks {
		b.Number = i
	}
	f.numBlocks = len(f.Blocks)
}

// String is the block as an operand spells it.
func (b *Block) String() string { return "%bb." + strconv.Itoa(b.Number) }

// MoveAfter places the block behind another.
func (b *Block) MoveAfter(prev *Block) {
	blocks := slices.DeleteFunc(b.fn.Blocks, func(other *Block) bool { return other == b })
	b.fn.Blocks = slices.Insert(blocks, slices.Index(blocks, prev)+1, b)
}

// Erase deletes a block that has no predecessors. The phis of its successors are left as they are.
func (b *Block) Erase() {
	for _, succ := range slices.Clone(b.succs) {
		b.RemoveSucc(succ)
	}
	b.fn.Blocks = slices.DeleteFunc(b.fn.Blocks, func(other *Block) bool { return other == b })
}

// Succs has each successor once. The list must not be changed.
func (b *Block) Succs() []*Block { return b.succs }

// Preds has each predecessor once. The list must not be changed.
func (b *Block) Preds() []*Block { return b.preds }

// AddSucc adds an edge, unless it is there. Branches do not add their edges themselves.
func (b *Block) AddSucc(to *Block) {
	// Either list says whether it is there, and a switch or a join can make one of them long.
	if len(b.succs) < len(to.preds) && slices.Contains(b.succs, to) || len(b.succs) >= len(to.preds) && slices.Contains(to.preds, b) {
		return
	}
	b.succs, to.preds = append(b.succs, to), append(to.preds, b)
}

// RemoveSucc deletes an edge. Branches and phis are left as they are.
func (b *Block) RemoveSucc(to *Block) {
	b.succs = slices.DeleteFunc(b.succs, func(other *Block) bool { return other == to })
	to.preds = slices.DeleteFunc(to.preds, func(other *Block) bool { return other == b })
}

// Split moves at and all after it, with the block's edges, to a new block that b falls through to.
// A nil at moves only the edges.
func (b *Block) Split(at *Instr) *Block {
	rest := b.fn.NewBlock(b.Name, b.origin)
	rest.MoveAfter(b)
	for at != nil {
		next := at.next
		rest.Insert(at, nil)
		at = next
	}
	for _, succ := range slices.Clone(b.succs) {
		b.RemoveSucc(succ)
		rest.AddSucc(succ)
		for phi := succ.first; phi != nil && phi.Op.Is(IsPhi); phi = phi.next {
			phi.replaceBlock(b, rest)
		}
	}
	b.AddSucc(rest)
	return rest
}

// First is the first instruction, or nil.
func (b *Block) First() *Instr { return b.first }

// Last is the last instruction, or nil.
func (b *Block) Last() *Instr { return b.last }

// FirstNonPhi is the first instruction that is not a phi, or nil.
func (b *Block) FirstNonPhi() *Instr {
	in := b.first
	for in != nil && in.Op.Is(IsPhi) {
		in = in.next
	}
	return in
}

// FirstTerminator is the first of the terminators that end the block, or nil.
func (b *Block) FirstTerminator() (first *Instr) {
	for in := b.last; in != nil && in.Op.Is(Terminator|IsDebug); in = in.prev {
		if in.Op.Is(Terminator) {
			first = in
		}
	}
	return first
}

// Instrs yields the instructions in order. The loop may erase or move the one it is given, but not
// the next, and does not see what it inserts between the two.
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

// Instrs yields every instruction in the order of the text, as Block.Instrs does.
func (f *Func) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for _, b := range f.Blocks {
			for in := range b.Instrs() {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// Insert puts an instruction in front of next, or at the end if that is nil. One that has a place moves.
func (b *Block) Insert(in, next *Instr) {
	in.Erase()
	in.block, in.next, in.prev = b, next, b.last
	if next == nil {
		b.last = in
	} else {
		in.prev, next.prev = next.prev, in
	}
	if in.prev == nil {
		b.first = in
	} else {
		in.prev.next = in
	}
}
