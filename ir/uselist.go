package ir

// An operand and its entry in the value's list of uses point at each other, so that either is found from the other at once.

type operand struct {
	value Value
	slot  int32 // where value.uses lists this operand
	// key rises along the operands. Unlike the index it stays when an earlier one goes, as those of a wide phi do one by one.
	key int32
}

type listedUse struct {
	user *Instr
	key  int32
}

func (u listedUse) use() Use {
	operands := u.user.operands
	if int(u.key) < len(operands) && operands[u.key].key == u.key {
		return Use{u.user, int(u.key)}
	}
	low, high := 0, len(operands)-1
	for low < high {
		if middle := (low + high) / 2; operands[middle].key < u.key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return Use{u.user, low}
}

// link sets an operand that is unlinked, or the first that is new.
func (in *Instr) link(i int, v Value) {
	o := &in.operands[i]
	if o.value = v; o.key == 0 && i > 0 {
		o.key = in.operands[i-1].key + 1
	}
	if l := v.tracked(); l != nil {
		if cap(l.uses) == 0 {
			l.uses = carve(&in.room().uses, 2)[:0]
		}
		o.slot, l.uses = int32(len(l.uses)), append(l.uses, listedUse{in, o.key})
	}
}

func (in *Instr) unlink(i int) {
	o := in.operands[i]
	if l := o.value.tracked(); l != nil {
		l.listUse(int(o.slot), l.uses[len(l.uses)-1])
		l.uses = l.uses[:len(l.uses)-1]
	}
}

func (l *local) listUse(slot int, listed listedUse) {
	l.uses[slot] = listed
	listed.user.operands[listed.use().Index].slot = int32(slot)
}

func (in *Instr) appendOperand(v Value) {
	in.operands = append(in.operands, operand{})
	in.link(len(in.operands)-1, v)
	in.fn.Touch()
}

func (in *Instr) removeOperand(i int) {
	in.unlink(i)
	in.operands = without(in.operands, i)
	in.fn.Touch()
}

// UsesAreListed reports whether the use lists of its operands agree with it. The verifier asks.
func (in *Instr) UsesAreListed() bool {
	for i, o := range in.operands {
		if i > 0 && o.key <= in.operands[i-1].key {
			return false
		}
		if l := o.value.tracked(); l != nil && (int(o.slot) >= len(l.uses) || l.uses[o.slot] != listedUse{in, o.key}) {
			return false
		}
	}
	return true
}
