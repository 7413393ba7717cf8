package mir

// Liveness says which virtual registers are live at the two ends of each block. Its lists are in the
// order in which the text first uses the registers. A phi's operand is live out of its predecessor only.
type Liveness struct {
	in, out [][]*Reg // by Block.Number
}

// In lists the registers that are live on entry to a block.
func (l *Liveness) In(b *Block) []*Reg { return l.in[b.Number] }

// Out lists the registers that are live at a block's end.
func (l *Liveness) Out(b *Block) []*Reg { return l.out[b.Number] }

// mentions are the blocks that need a register's value from elsewhere, and those that write it.
type mentions struct {
	reg                   *Reg
	onEntry, atEnd, wrote []*Block
}

// FindLiveness walks back from the uses of each of the function's own registers that wanted accepts,
// so it takes time in proportion to its answer. The function need not be in SSA form.
func FindLiveness(f *Func, wanted func(*Reg) bool) *Liveness {
	l := &Liveness{make([][]*Reg, f.blockLimit), make([][]*Reg, f.blockLimit)}
	writes := make([]*Reg, f.blockLimit)
	add := func(sets [][]*Reg, b *Block, r *Reg) bool {
		set := sets[b.Number]
		fresh := len(set) == 0 || set[len(set)-1] != r
		if fresh {
			sets[b.Number] = append(set, r)
		}
		return fresh
	}
	for _, m := range findMentions(f, wanted) {
		for _, b := range m.wrote {
			writes[b.Number] = m.reg
		}
		pending := m.onEntry
		liveOut := func(b *Block) {
			if add(l.out, b, m.reg) && writes[b.Number] != m.reg {
				pending = append(pending, b)
			}
		}
		for _, b := range m.atEnd {
			liveOut(b)
		}
		for len(pending) > 0 {
			b := pending[len(pending)-1]
			if pending = pending[:len(pending)-1]; add(l.in, b, m.reg) {
				for _, pred := range b.Preds() {
					liveOut(pred)
				}
			}
		}
	}
	return l
}

func findMentions(f *Func, wanted func(*Reg) bool) (used []*mentions) {
	byReg := make([]mentions, f.numRegs)
	counts := func(r *Reg) bool { return r.fn == f && wanted(r) }
	endsWith := func(list []*Block, b *Block) bool { return len(list) > 0 && list[len(list)-1] == b }
	for in := range f.Instrs() {
		if in.Op.Is(IsDebug) {
			continue
		}
		for i := range in.Operands {
			o := &in.Operands[i]
			if !o.IsUse() || !counts(o.Reg) {
				continue
			}
			m := &byReg[o.Reg.index]
			switch {
			case in.Op.Is(IsPhi):
				m.atEnd = append(m.atEnd, in.Operands[i+1].Block)
			case !endsWith(m.wrote, in.block) && !endsWith(m.onEntry, in.block):
				m.onEntry = append(m.onEntry, in.block)
			default:
				continue
			}
			if m.reg == nil {
				m.reg, used = o.Reg, append(used, m)
			}
		}
		for i := range in.Operands {
			if o := &in.Operands[i]; o.IsDef() && counts(o.Reg) {
				if m := &byReg[o.Reg.index]; !endsWith(m.wrote, in.block) {
					m.wrote = append(m.wrote, in.block)
				}
			}
		}
	}
	return used
}
