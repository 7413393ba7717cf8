package ir

import "slices"

// Instr is an instruction. Opcode says what its operands and blocks are.
type Instr struct {
	local
	// Op is for reading only.
	Op         Opcode
	predicate  Predicate
	column     uint16
	flags      Flags
	order      int64 // valid while block.ordered
	align      uint64
	operands   []operand
	blocks     []*Block
	block      *Block
	prev, next *Instr
	elemType   *Type
	rare       *rareData
	attached   Attachments
	records    *recordList
}

// rareData is never changed once an instruction has it, so clones share it.
type rareData struct {
	call    CallInfo
	atomic  Atomic
	indices []uint32
}

// NewInstr makes an instruction that is in no block yet. Passes use a Builder.
func (f *Func) NewInstr(op Opcode, t *Type, origin Origin, operands ...Value) *Instr {
	in := &carve(&f.module.room.instrs, 1)[0]
	in.Op, in.operands = op, carve(&f.module.room.operands, len(operands))
	in.entity, in.typ = f.newEntity(origin), t
	for i, v := range operands {
		in.link(i, v)
	}
	return in
}

// NumOperands counts the values that it uses. Blocks are not operands.
func (in *Instr) NumOperands() int { return len(in.operands) }

// Operand is the value at an index.
func (in *Instr) Operand(i int) Value { return in.operands[i].value }

// Operands is a new list of them all.
func (in *Instr) Operands() []Value { return in.operandRange(0, len(in.operands)) }

func (in *Instr) operandRange(start, end int) []Value {
	values := make([]Value, end-start)
	for i := range values {
		values[i] = in.operands[start+i].value
	}
	return values
}

// SetOperand changes one operand.
func (in *Instr) SetOperand(i int, v Value) {
	if in.operands[i].value != v {
		in.unlink(i)
		in.link(i, v)
		in.fn.Touch()
	}
}

// ReplaceOperand changes every operand that is old.
func (in *Instr) ReplaceOperand(old, with Value) {
	for i := range in.operands {
		if in.operands[i].value == old {
			in.SetOperand(i, with)
		}
	}
}

// Block is nil before the instruction is inserted and after it is erased.
func (in *Instr) Block() *Block { return in.block }

// Next is the following instruction of the block, or nil.
func (in *Instr) Next() *Instr { return in.next }

// Prev is the preceding instruction of the block, or nil.
func (in *Instr) Prev() *Instr { return in.prev }

// SetColumn notes where on its line the instruction was read, for errors.
func (in *Instr) SetColumn(column int) { in.column = uint16(min(column, 1<<16-1)) }

// Flags are all that are set.
func (in *Instr) Flags() Flags { return in.flags }

// Has reports whether any of flags is set.
func (in *Instr) Has(flags Flags) bool { return in.flags&flags != 0 }

// SetFlags replaces all flags.
func (in *Instr) SetFlags(flags Flags) {
	in.flags = flags
	in.fn.Touch()
}

// SetTailKind makes a call Tail, MustTail, NoTail or, with 0, none of them.
func (in *Instr) SetTailKind(kind Flags) { in.SetFlags(in.flags&^tailKinds | kind) }

// Predicate is that of an icmp or fcmp.
func (in *Instr) Predicate() Predicate { return in.predicate }

// SetPredicate changes what an icmp or fcmp asks.
func (in *Instr) SetPredicate(p Predicate) {
	in.predicate = p
	in.fn.Touch()
}

// Align is in bytes, for an alloca, load, store, cmpxchg or atomicrmw.
func (in *Instr) Align() uint64 { return in.align }

// SetAlign changes the alignment.
func (in *Instr) SetAlign(bytes uint64) {
	in.align = bytes
	in.fn.Touch()
}

// ElemType is what an alloca allocates, what a getelementptr indexes, or a call's function type.
func (in *Instr) ElemType() *Type { return in.elemType }

// SetElemType changes ElemType.
func (in *Instr) SetElemType(t *Type) {
	in.elemType = t
	in.fn.Touch()
}

// Atomic has the ordering NotAtomic for a plain instruction.
func (in *Instr) Atomic() Atomic {
	if in.rare == nil {
		return Atomic{}
	}
	return in.rare.atomic
}

// SetAtomic describes a load, store, fence, cmpxchg or atomicrmw.
func (in *Instr) SetAtomic(atomic Atomic) {
	in.rare = &rareData{atomic: atomic}
	in.fn.Touch()
}

// Indices are those of an extractvalue or insertvalue. The list must not be changed.
func (in *Instr) Indices() []uint32 {
	if in.rare == nil {
		return nil
	}
	return in.rare.indices
}

// SetIndices changes the indices of an extractvalue or insertvalue.
func (in *Instr) SetIndices(indices []uint32) {
	in.rare = &rareData{indices: indices}
	in.fn.Touch()
}

// Address is the pointer that a load, store, cmpxchg or atomicrmw accesses.
func (in *Instr) Address() Value {
	if in.Op == Store {
		return in.Operand(1)
	}
	return in.Operand(0)
}

// Attachments are its metadata, !dbg included.
func (in *Instr) Attachments() Attachments { return in.attached }

// Attach sets the metadata of a kind, such as "tbaa"; a nil node removes it.
func (in *Instr) Attach(kind string, node *MDNode) {
	if in.attached.Get(kind) != node {
		in.attached = in.attached.With(kind, node)
		in.fn.Touch()
	}
}

// DebugLoc is its !dbg, or nil.
func (in *Instr) DebugLoc() *MDNode { return in.attached.Get("dbg") }

// InsertBefore puts the instruction in front of another, and behind that one's debug records.
// If it is in a block it moves, and its own debug records stay where they are.
func (in *Instr) InsertBefore(next *Instr) {
	if in != next {
		in.detach()
		in.insert(next.block, next)
		if in.Op != Phi {
			in.attachRecords(next.takeRecords())
		}
	}
}

// InsertAtEnd makes the instruction the last of a block.
func (in *Instr) InsertAtEnd(b *Block) {
	in.detach()
	in.insert(b, nil)
}

func (in *Instr) insert(b *Block, next *Instr) {
	in.block, in.next, in.prev = b, next, b.last
	if next != nil {
		in.prev, next.prev = next.prev, in
	} else {
		b.last = in
		in.attachRecords(b.trailing)
		b.trailing = nil
	}
	if in.prev != nil {
		in.prev.next = in
	} else {
		b.first = in
	}
	if b.ordered {
		in.takePlace()
	}
	for _, target := range in.Successors() {
		target.addPred(b)
	}
	in.fn.Touch()
}

// detach takes the instruction out of its block. Its debug records stay there.
func (in *Instr) detach() {
	b := in.block
	if b == nil {
		return
	}
	for _, target := range in.Successors() {
		target.removePred(b)
	}
	if in.prev != nil {
		in.prev.next = in.next
	} else {
		b.first = in.next
	}
	if in.next != nil {
		in.next.prev = in.prev
		in.next.attachRecords(in.takeRecords())
	} else {
		b.last = in.prev
		b.trailing = joinRecords(in.takeRecords(), b.trailing)
	}
	in.block, in.prev, in.next = nil, nil, nil
	in.fn.Touch()
}

// Erase deletes the instruction, which must have no uses. Debug records that name it get poison.
// Erasing a terminator leaves the phis of its successors as they are.
func (in *Instr) Erase() {
	in.detach()
	in.dropOperands()
	if len(in.uses) > 0 {
		panic("ir: an instruction that is still used is erased: " + in.Op.String() + " " + in.name)
	}
	if len(in.metadata) > 0 {
		in.replaceMetadata(in.Module().Poison(in.typ))
	}
	delete(in.fn.names, in.name)
}

func (in *Instr) dropOperands() {
	for i := range in.operands {
		in.unlink(i)
	}
	in.operands = nil
}

// ReplaceWith gives the instruction's uses to v and erases it.
func (in *Instr) ReplaceWith(v Value) {
	if !in.typ.IsVoid() {
		in.ReplaceUses(v)
	} else if with, ok := v.(*Instr); ok {
		in.Module().Journal.Replace(in, with)
	}
	in.Erase()
}

// TakeName moves another value's name to the instruction.
func (in *Instr) TakeName(from Local) {
	name := from.Name()
	from.SetName("")
	in.SetName(name)
}

// SameOperation reports whether two instructions do the same to their operands, whatever
// these are. PoisonFlags, fast-math flags and metadata are not compared.
func (in *Instr) SameOperation(other *Instr) bool {
	const ignored = PoisonFlags | FastMath
	if in.Op != other.Op || in.typ != other.typ || in.elemType != other.elemType || in.predicate != other.predicate ||
		in.align != other.align || in.flags&^ignored != other.flags&^ignored || len(in.operands) != len(other.operands) {
		return false
	}
	for i := range in.operands {
		if in.Operand(i).Type() != other.Operand(i).Type() {
			return false
		}
	}
	a, b := in.CallInfo(), other.CallInfo()
	return in.Atomic() == other.Atomic() && slices.Equal(in.Indices(), other.Indices()) &&
		a.CallConv == b.CallConv && a.Attrs.equal(b.Attrs) && slices.Equal(a.Bundles, b.Bundles)
}
