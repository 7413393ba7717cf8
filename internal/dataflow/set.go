package dataflow

import "math/bits"

// Set is a set of facts, which never changes. The zero Set is empty.
//
// It is a binary trie, and one that is made from another shares what they have in common.
// So a union or a comparison of two such sets takes time only for where they differ.
type Set struct {
	root *node
	// size is how many facts the trie has room for: a power of two, and at least leafSize.
	size int
}

const leafSize = 64

// node is nil if it has no facts. A leaf has word, and any other has halves.
type node struct {
	halves [2]*node
	word   uint64
	count  int
	// covers is the subset that a union last found it to have. Many blocks may join with the same one.
	covers *node
}

func (n *node) orEmpty() node {
	if n == nil {
		return node{}
	}
	return *n
}

// with is n itself if that has the same contents.
func (n *node) with(low, high *node, word uint64) *node {
	if n != nil && n.halves == [2]*node{low, high} && n.word == word {
		return n
	}
	if count := low.len() + high.len() + bits.OnesCount64(word); count > 0 {
		return &node{halves: [2]*node{low, high}, word: word, count: count}
	}
	return nil
}

func (n *node) len() int {
	if n == nil {
		return 0
	}
	return n.count
}

func union(a, b *node) *node {
	switch {
	case b == nil, a == b, a != nil && a.covers == b:
		return a
	case a == nil, b.covers == a:
		return b
	}
	both := a.with(union(a.halves[0], b.halves[0]), union(a.halves[1], b.halves[1]), a.word|b.word)
	if both != a && both.count == b.count {
		both, b = b, a
	}
	both.covers = b
	return both
}

// apply takes effects that are sorted, on the facts from first on.
func (n *node) apply(effects []Effect, first, size int) *node {
	if len(effects) == 0 {
		return n
	}
	old := n.orEmpty()
	if size == leafSize {
		for _, e := range effects {
			if old.word &^= 1 << (e.Fact - first); e.Holds {
				old.word |= 1 << (e.Fact - first)
			}
		}
		return n.with(nil, nil, old.word)
	}
	middle, split := first+size/2, 0
	for split < len(effects) && effects[split].Fact < middle {
		split++
	}
	return n.with(old.halves[0].apply(effects[:split], first, size/2), old.halves[1].apply(effects[split:], middle, size/2), 0)
}

// Has reports whether a fact is in the set.
func (s Set) Has(fact int) bool {
	n := s.root
	for half := s.size / 2; half >= leafSize && n != nil; half /= 2 {
		n = n.halves[fact/half%2]
	}
	return n != nil && n.word>>(fact%leafSize)&1 != 0
}

// Changes appends what turns s into another set of the same problem, in the order of the facts.
func (s Set) Changes(list []Effect, to Set) []Effect {
	return appendChanges(list, s.root, to.root, 0, max(s.size, to.size))
}

func appendChanges(list []Effect, from, to *node, first, size int) []Effect {
	if from == to {
		return list
	}
	a, b := from.orEmpty(), to.orEmpty()
	for differ := a.word ^ b.word; differ != 0; differ &= differ - 1 {
		bit := bits.TrailingZeros64(differ)
		list = append(list, Effect{first + bit, b.word>>bit&1 != 0})
	}
	return appendChanges(appendChanges(list, a.halves[0], b.halves[0], first, size/2), a.halves[1], b.halves[1], first+size/2, size/2)
}
