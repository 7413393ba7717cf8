package regalloc

import (
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// points is a set of them, as bits. It goes on in further levels, each with a bit for
// every word of the one before that is not 0, so that a long span is as quickly tried as a short one.
type points [][]uint64

func newPoints(limit int) (p points) {
	for ; limit > 1; limit = (limit + 63) / 64 {
		p = append(p, make([]uint64, (limit+63)/64))
	}
	return p
}

func (p points) clone() (other points) {
	for _, level := range p {
		other = append(other, slices.Clone(level))
	}
	return other
}

// bitsIn are those that a span has in a word.
func (s span) bitsIn(word int) uint64 {
	return ^uint64(0) << max(s.start-64*word, 0) & (^uint64(0) >> max(64*word+64-s.end, 0))
}

func (p points) add(s span) {
	for level := 0; level < len(p) && s.start < s.end; level++ {
		words := span{s.start / 64, (s.end-1)/64 + 1}
		for word := words.start; word < words.end; word++ {
			p[level][word] |= s.bitsIn(word)
		}
		s = words
	}
}

func (p points) meets(s span) bool {
	for level := 0; s.start < s.end; level++ {
		first, last := s.start/64, (s.end-1)/64
		if p[level][first]&s.bitsIn(first) != 0 || p[level][last]&s.bitsIn(last) != 0 {
			return true
		}
		s = span{first + 1, last}
	}
	return false
}

// fixedUses has, for each register of a bank, the points at which the code names it or a call overwrites it.
// Such a register is live only within a block, or from the function's start.
func (r *ranges) fixedUses(bank gcn.Bank, count int) []points {
	busy, liveUntil := make([]points, count), make([]int, count)
	for n := range busy {
		busy[n] = newPoints(2 * len(r.instrs))
	}
	named := func(o *mir.Operand) (from, to int) {
		if reg := gcn.Phys(o.Reg); reg != gcn.NoReg && reg.Bank() == bank {
			return reg.Index(), min(reg.Index()+reg.Width(), count)
		}
		return 0, 0
	}
	for i, in := range slices.Backward(r.instrs) {
		for j := range in.Operands {
			o := &in.Operands[j]
			if lost := gcn.Clobbered(o); lost != nil {
				for n := range busy {
					if lost.Has(gcn.Tuple(bank, n, 1)) {
						busy[n].add(span{2*i + 1, 2*i + 2})
					}
				}
			} else if o.IsDef() {
				for n, end := named(o); n < end; n++ {
					busy[n].add(span{writtenAt(o, 2*i), max(liveUntil[n], 2*i+2)})
					liveUntil[n] = 0
				}
			}
		}
		for j := range in.Operands {
			if o := &in.Operands[j]; o.IsUse() {
				for n, end := named(o); n < end; n++ {
					liveUntil[n] = max(liveUntil[n], 2*i+1)
				}
			}
		}
	}
	for n, end := range liveUntil {
		busy[n].add(span{0, end})
	}
	return busy
}
