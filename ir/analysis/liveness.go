package analysis

import "github.com/passlens/passlens/ir"

// Liveness says which parameters and instructions may still be used at the edges of each block.
// A phi's operand is live out of its predecessor only, and the phi itself is not live into its block.
type Liveness struct {
	in, out [][]ir.Local // by Block.Index
}

// FindLiveness walks up from each use to its definition, so it takes time in proportion to its answer.
func FindLiveness(f *ir.Func) *Liveness {
	live := &Liveness{make([][]ir.Local, f.BlockLimit()), make([][]ir.Local, f.BlockLimit())}
	for _, p := range f.Params() {
		live.trace(p, nil)
	}
	for in := range f.Instrs() {
		if in.NumUses() > 0 {
			live.trace(in, in.Block())
		}
	}
	return live
}

// In lists the values that are live on entry to b, in the order of the text. The list must not be changed.
func (l *Liveness) In(b *ir.Block) []ir.Local { return l.in[b.Index()] }

// Out lists the values that are live on leaving b, as In does.
func (l *Liveness) Out(b *ir.Block) []ir.Local { return l.out[b.Index()] }

func (l *Liveness) trace(v ir.Local, home *ir.Block) {
	add := func(sets [][]ir.Local, b *ir.Block) bool {
		set := sets[b.Index()]
		fresh := len(set) == 0 || set[len(set)-1] != v
		if fresh {
			sets[b.Index()] = append(set, v)
		}
		return fresh
	}
	var pending []*ir.Block
	for _, use := range v.Uses() {
		if use.User.Op == ir.Phi {
			add(l.out, use.Block())
		}
		pending = append(pending, use.Block())
	}
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if b == home || !add(l.in, b) {
			continue
		}
		for _, pred := range b.Preds() {
			add(l.out, pred)
			pending = append(pending, pred)
		}
	}
}
