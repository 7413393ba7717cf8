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
	// lost are still in preds, though their edges are gone. A join may lose thousands, one by one.
	lost []*Block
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
	b := &Block{entity: e, Number: f.blockLimit, Name: name}
	f.Blocks, f.blockLimit = append(f.Blocks, b), f.blockLimit+1
	return b
}

// BlockLimit is the length of a side table indexed by Block.Number.
func (f *Func) BlockLimit() int { return f.blockLimit }

// SetNumber gives the block a number that no other has.
func (b *Block) SetNumber(number int) {
	b.Number, b.fn.blockLimit = number, max(b.fn.blockLimit, number+1)
	b.fn.flow = nil
}

// Renumber numbers the blocks in the order of the text.
func (f *Func) Renumber() {
	for i, b := range f.Blocks {
		b.Number = i
	}
	f.blockLimit, f.flow = len(f.Blocks), nil
}

// String is the block as an operand spells it.
func (b *Block) String() string { return "%bb." + strconv.Itoa(b.Number) }

// Succs has each successor once. The list must not be changed.
func (b *Block) Succs() []*Block { return b.succs }

// Preds has each predecessor once. The list must not be changed.
func (b *Block) Preds() []*Block {
	if len(b.lost) > 0 {
		times := map[*Block]int{}
		for _, pred := range b.lost {
			times[pred]++
		}
		b.lost, b.preds = nil, slices.DeleteFunc(b.preds, func(pred *Block) bool {
			times[pred]--
			return times[pred] >= 0
		})
	}
	return b.preds
}

// NumPreds counts the predecessors, and takes no longer after edges were removed.
func (b *Block) NumPreds() int { return len(b.preds) - len(b.lost) }

// AddSucc adds an edge, unless it is there. Branches do not add their edges themselves.
func (b *Block) AddSucc(to *Block) {
	// Either list says whether it is there, and a switch or a join can make one of them long.
	list, end := b.succs, to
	if len(to.preds) < len(list) {
		list, end = to.Preds(), b
	}
	if !slices.Contains(list, end) {
		b.succs, to.preds, b.fn.flow = append(b.succs, to), append(to.preds, b), nil
	}
}

// RemoveSucc deletes an edge, if it is there. Branches and phis are left as they are.
func (b *Block) RemoveSucc(to *Block) {
	if i := slices.Index(b.succs, to); i >= 0 {
		b.succs, to.lost, b.fn.flow = slices.Delete(b.succs, i, i+1), append(to.lost, b), nil
	}
}

// RemoveSuccs deletes all edges out of the block, as RemoveSucc does, and returns where they led.
func (b *Block) RemoveSuccs() (succs []*Block) {
	succs, b.succs, b.fn.flow = b.succs, nil, nil
	for _, to := range succs {
		to.lost = append(to.lost, b)
	}
	return succs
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
			for in := b.first; in != nil; {
				next := in.next
				if !yield(in) {
					return
				}
				in = next
			}
		}
	}
}

// Insert puts an instruction in front of next, or at the end if that is nil. One that has a place moves.
func (b *Block) Insert(in, next *Instr) {
	in.Erase()
	b.fn.numInstrs++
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
