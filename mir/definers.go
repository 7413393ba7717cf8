package mir

// Definers has, for each virtual register, the first instruction of a function's text that defines it.
// The zero Definers has none.
type Definers struct {
	fn  *Func
	own []*Instr // by Reg.index
	// moved are those whose registers another function made, as after a move to the top level.
	moved map[*Reg]*Instr
}

// Definers describes the function as it is now.
func (f *Func) Definers() *Definers {
	d := &Definers{fn: f, own: make([]*Instr, f.numRegs)}
	for _, b := range f.Blocks {
		for in := b.first; in != nil; in = in.next {
			for i := range in.Operands {
				if o := &in.Operands[i]; o.Flags&Defines != 0 && o.Reg != nil && o.Reg.fn != nil && d.Of(o.Reg) == nil {
					d.set(o.Reg, in)
				}
			}
		}
	}
	return d
}

func (d *Definers) set(r *Reg, in *Instr) {
	switch {
	case r.fn == d.fn:
		d.own[r.index] = in
	case d.moved == nil:
		d.moved = map[*Reg]*Instr{r: in}
	default:
		d.moved[r] = in
	}
}

// Of is nil for a register that the function does not define, for a physical one and for nil.
func (d *Definers) Of(r *Reg) *Instr {
	switch {
	case r == nil || r.fn == nil:
		return nil
	case r.fn == d.fn && int(r.index) < len(d.own):
		return d.own[r.index]
	}
	return d.moved[r]
}
