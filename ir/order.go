package ir

// The instructions of a block are numbered when their order is first asked for. The numbers leave gaps,
// so that a pass which inserts and asks by turns does not number the whole block each time.

const orderGap = 1 << 32

// Precedes reports whether in comes before other, which is in the same block.
func (in *Instr) Precedes(other *Instr) bool {
	if b := in.block; !b.ordered {
		b.first.spreadOrder(nil, 0, orderGap)
		b.ordered = true
	}
	return in.order < other.order
}

// takePlace numbers a new instruction. Where there is no gap, it spreads out the shortest run that has more
// room than its length squared, which costs a logarithm on average (Dietz and Sleator, 1987).
func (in *Instr) takePlace() {
	base, length, end := int64(0), int64(1), in.next
	if in.prev != nil {
		base = in.prev.order
	}
	for end != nil && end.order-base <= length*length {
		length, end = length+1, end.next
	}
	step := int64(orderGap)
	if end != nil {
		step = (end.order - base) / (length + 1)
	}
	in.spreadOrder(end, base, step)
}

func (in *Instr) spreadOrder(end *Instr, base, step int64) {
	for ; in != end; in = in.next {
		base += step
		in.order = base
	}
}
