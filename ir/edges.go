package ir

// Successors are a terminator's targets, once for each edge. The list must not be changed.
func (in *Instr) Successors() []*Block {
	if in.Op == Phi {
		return nil
	}
	return in.blocks
}

// SuccessorIndex is the first edge of a terminator to a block, or -1.
func (in *Instr) SuccessorIndex(target *Block) int { return in.findBlock(target, 0) }

// AddSuccessor gives a terminator one more target.
func (in *Instr) AddSuccessor(target *Block) {
	in.room().addEdge(&in.blocks, target)
	if in.block != nil {
		target.addPred(in.block)
	}
}

// SetSuccessor redirects one edge. Phis are left as they are.
func (in *Instr) SetSuccessor(i int, target *Block) {
	if in.block != nil {
		in.blocks[i].removePred(in.block)
		target.addPred(in.block)
	}
	in.room().setEdge(&in.blocks, i, target)
}

// ReplaceSuccessor redirects every edge to old. Phis are left as they are.
func (in *Instr) ReplaceSuccessor(old, with *Block) {
	for i := in.findBlock(old, 0); i >= 0; i = in.findBlock(old, i+1) {
		in.SetSuccessor(i, with)
	}
}

// RemoveSuccessor drops one target of an indirectbr or a catchswitch. Phis are left as they are.
func (in *Instr) RemoveSuccessor(i int) {
	if in.block != nil {
		in.blocks[i].removePred(in.block)
	}
	in.room().removeEdge(&in.blocks, i)
	if in.Op == CatchSwitch && i == 0 {
		in.flags &^= Unwinds
	}
}

// IsConditional reports whether in is a br with a condition.
func (in *Instr) IsConditional() bool { return in.Op == Br && len(in.operands) == 1 }

// IsJump reports whether in is a br with no condition.
func (in *Instr) IsJump() bool { return in.Op == Br && len(in.operands) == 0 }

// UnwindDest is where an invoke, cleanupret or catchswitch unwinds to; nil for the caller.
func (in *Instr) UnwindDest() *Block {
	switch {
	case in.Op == Invoke:
		return in.blocks[1]
	case in.Op == CleanupRet && len(in.blocks) == 1, in.Has(Unwinds):
		return in.blocks[0]
	}
	return nil
}

// Handlers are the catchpad blocks of a catchswitch.
func (in *Instr) Handlers() []*Block {
	if in.Has(Unwinds) {
		return in.blocks[1:]
	}
	return in.blocks
}

// NumCases counts a switch's cases, without the default.
func (in *Instr) NumCases() int { return len(in.operands) - 1 }

// Case is one case of a switch.
func (in *Instr) Case(i int) (*Const, *Block) { return in.Operand(i + 1).(*Const), in.blocks[i+1] }

// AddCase gives a switch one more case.
func (in *Instr) AddCase(value *Const, target *Block) {
	in.appendOperand(value)
	in.AddSuccessor(target)
}

// RemoveCase drops a case of a switch. As in LLVM, the last case takes its place. Phis are left as they are.
func (in *Instr) RemoveCase(i int) {
	last := in.NumCases()
	in.SetOperand(i+1, in.Operand(last))
	dropped := in.blocks[i+1]
	in.room().setEdge(&in.blocks, i+1, in.blocks[last])
	in.room().setEdge(&in.blocks, last, dropped)
	in.removeOperand(last)
	in.RemoveSuccessor(last)
}

// SwitchTarget is where a switch goes for a value.
func (in *Instr) SwitchTarget(value *Const) *Block {
	for i := range in.NumCases() {
		if c, target := in.Case(i); c == value {
			return target
		}
	}
	return in.blocks[0]
}

// IncomingBlocks are a phi's predecessors, in the order of its operands. The list must not be changed.
func (in *Instr) IncomingBlocks() []*Block { return in.blocks }

// AddIncoming gives a phi one more entry.
func (in *Instr) AddIncoming(v Value, from *Block) {
	in.appendOperand(v)
	in.room().addEdge(&in.blocks, from)
}

// SetIncomingBlock changes the block of a phi's entry.
func (in *Instr) SetIncomingBlock(i int, from *Block) {
	in.room().setEdge(&in.blocks, i, from)
	in.fn.Touch()
}

// RemoveIncoming drops an entry of a phi, and keeps the others in order.
func (in *Instr) RemoveIncoming(i int) {
	in.removeOperand(i)
	in.room().removeEdge(&in.blocks, i)
}

// IncomingIndex is the first entry of a phi for a block, or -1.
func (in *Instr) IncomingIndex(from *Block) int { return in.findBlock(from, 0) }

// IncomingFor is a phi's value for a block, or nil.
func (in *Instr) IncomingFor(from *Block) Value {
	if i := in.IncomingIndex(from); i >= 0 {
		return in.Operand(i)
	}
	return nil
}

func (in *Instr) findBlock(b *Block, start int) int { return in.room().findEdge(&in.blocks, b, start) }
