package gcn

import "iter"

// RegSet is a set of registers, with a bit for each 16 bits of them. It is a plain value.
type RegSet [2 * Units / 64]uint64

// Add puts all of r in the set.
func (s *RegSet) Add(r Reg) {
	for i, end := r.halves(); i < end; i++ {
		s[i/64] |= 1 << (i % 64)
	}
}

// addRange adds the registers of a bank from first up to end.
func (s *RegSet) addRange(bank Bank, first, end int) {
	for i, end := 2*(banks[bank].first+first), 2*(banks[bank].first+end); i < end; i = (i/64 + 1) * 64 {
		s[i/64] |= ^uint64(0) << (i % 64) & (^uint64(0) >> max((i/64+1)*64-end, 0))
	}
}

// Remove takes all of r out of the set.
func (s *RegSet) Remove(r Reg) {
	for i, end := r.halves(); i < end; i++ {
		s[i/64] &^= 1 << (i % 64)
	}
}

// Has reports whether any part of r is in the set.
func (s *RegSet) Has(r Reg) bool {
	for i, end := r.halves(); i < end; i++ {
		if s[i/64]&(1<<(i%64)) != 0 {
			return true
		}
	}
	return false
}

// AddAll adds another set.
func (s *RegSet) AddAll(other *RegSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// RemoveAll removes another set.
func (s *RegSet) RemoveAll(other *RegSet) {
	for i := range s {
		s[i] &^= other[i]
	}
}

// All yields each 32-bit register of which a part is in the set, in rising order.
func (s *RegSet) All() iter.Seq[Reg] {
	return func(yield func(Reg) bool) {
		for unit := range Units {
			if s[unit/32]>>(unit%32*2)&3 != 0 && !yield(one|Reg(unit)) {
				return
			}
		}
	}
}

// Count is the number of registers of a bank that are in the set.
func (s *RegSet) Count(bank Bank) int {
	n := 0
	for r := range s.All() {
		if r.Bank() == bank {
			n++
		}
	}
	return n
}
