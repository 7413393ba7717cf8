package align

import "slices"

// Key says what a line is like where its identity is unknown: first closely, and then roughly.
type Key [2]string

// lookAhead bounds the search for a key that is not unique.
const lookAhead = 24

// Keys finds, for each key of after, the index of its match in before, or None. Matches keep their order.
// It is Bram Cohen's patience diff: keys that each side has once are matched first, and then the stretches between them.
func Keys(before, after []Key) []int {
	type stretch struct{ b, endB, a, endA, level int }
	matches := slices.Repeat([]int{None}, len(after))
	for pending := []stretch{{0, len(before), 0, len(after), 0}}; len(pending) > 0; {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for ; s.b < s.endB && s.a < s.endA && before[s.b][s.level] == after[s.a][s.level]; s.b, s.a = s.b+1, s.a+1 {
			matches[s.a] = s.b
		}
		for ; s.b < s.endB && s.a < s.endA && before[s.endB-1][s.level] == after[s.endA-1][s.level]; s.endB, s.endA = s.endB-1, s.endA-1 {
			matches[s.endA-1] = s.endB - 1
		}
		if s.b == s.endB || s.a == s.endA {
			continue
		}
		found, next := uniqueMatches(before[s.b:s.endB], after[s.a:s.endA], s.level), s.level
		anchors := longestRise(found)
		if len(anchors) == 0 {
			found, next = nearMatches(before[s.b:s.endB], after[s.a:s.endA], s.level), s.level+1
			anchors = longestRise(found)
		}
		b, a := s.b, s.a
		between := func(endB, endA int) {
			if next < len(Key{}) {
				pending = append(pending, stretch{b, endB, a, endA, next})
			}
			b, a = endB+1, endA+1
		}
		for _, i := range anchors {
			matches[s.a+i] = s.b + found[i]
			between(s.b+found[i], s.a+i)
		}
		between(s.endB, s.endA)
	}
	return matches
}

func uniqueMatches(before, after []Key, level int) []int {
	type tally struct{ before, after, place int }
	tallies := make(map[string]tally, len(before))
	for b, key := range before {
		tallies[key[level]] = tally{before: tallies[key[level]].before + 1, place: b}
	}
	for _, key := range after {
		t := tallies[key[level]]
		t.after++
		tallies[key[level]] = t
	}
	found := slices.Repeat([]int{None}, len(after))
	for a, key := range after {
		if t := tallies[key[level]]; t.before == 1 && t.after == 1 {
			found[a] = t.place
		}
	}
	return found
}

func nearMatches(before, after []Key, level int) []int {
	found, from := slices.Repeat([]int{None}, len(after)), 0
	for a, key := range after {
		near := before[from:min(from+lookAhead, len(before))]
		if i := slices.IndexFunc(near, func(other Key) bool { return other[level] == key[level] }); i >= 0 {
			found[a], from = from+i, from+i+1
		}
	}
	return found
}
