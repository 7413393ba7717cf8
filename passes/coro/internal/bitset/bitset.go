// Package bitset is a set of small numbers, with the operations that data-flow analyses need.
package bitset

import "math/bits"

// Set has a fixed capacity. Sets that are combined have the same one.
type Set []uint64

// New is empty, with room for the numbers below limit.
func New(limit int) Set { return make(Set, (limit+63)/64) }

// Add puts n in the set.
func (s Set) Add(n int) { s[n/64] |= 1 << (n % 64) }

// Remove takes n out of the set.
func (s Set) Remove(n int) { s[n/64] &^= 1 << (n % 64) }

// Has reports whether n is in the set.
func (s Set) Has(n int) bool { return s[n/64]&(1<<(n%64)) != 0 }

// AddAll puts all of other in the set.
func (s Set) AddAll(other Set) {
	for i, word := range other {
		s[i] |= word
	}
}

// KeepAll takes out of the set what is not in other.
func (s Set) KeepAll(other Set) {
	for i, word := range other {
		s[i] &= word
	}
}

// All yields the numbers, the least first.
func (s Set) All(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// Common is the least number that is in both sets, or -1.
func (s Set) Common(other Set) int {
	for i, word := range other {
		if both := s[i] & word; both != 0 {
			return 64*i + bits.TrailingZeros64(both)
		}
	}
	return -1
}
