// Package align pairs the lines of two listings by what they show, and finds the words that differ.
// It takes O(n log n) time, since identity leaves only one line that a line can be paired with.
package align

import (
	"slices"
	"sort"

	"github.com/passlens/passlens/ir"
)

// None stands in a Pair for the line that one listing lacks.
const None = -1

// Pair holds the indices of one line in two listings.
type Pair struct {
	Before, After int
	// Twin is where the other listing has a line that changed places, and otherwise None.
	Twin int
}

// Lines pairs every line of both listings, in the order of both. Where lines changed places,
// as few as possible are taken to have moved; each of those is in two pairs.
func Lines(before, after []ir.Line) []Pair {
	inBefore, inAfter := match(before, after)
	pairs := make([]Pair, 0, max(len(before), len(after)))
	b, a := 0, 0
	// fill takes the lines up to the next that stayed in place.
	fill := func(endBefore, endAfter int) {
		// A pass may erase an instruction and build the same again. That is no change to a reader.
		remade := func(b, a int) bool {
			return inAfter[b] == None && inBefore[a] == None && before[b].Kind == after[a].Kind && Same(&before[b], &after[a])
		}
		for ; b < endBefore && a < endAfter && remade(b, a); b, a = b+1, a+1 {
			pairs = append(pairs, Pair{b, a, None})
		}
		tail := 0
		for b < endBefore-tail && a < endAfter-tail && remade(endBefore-tail-1, endAfter-tail-1) {
			tail++
		}
		for ; b < endBefore-tail; b++ {
			pairs = append(pairs, Pair{b, None, inAfter[b]})
		}
		for ; a < endAfter-tail; a++ {
			pairs = append(pairs, Pair{None, a, inBefore[a]})
		}
		for ; a < endAfter; b, a = b+1, a+1 {
			pairs = append(pairs, Pair{b, a, None})
		}
	}
	for _, stayed := range longestRise(inBefore) {
		fill(inBefore[stayed], stayed)
		pairs = append(pairs, Pair{b, a, None})
		b, a = b+1, a+1
	}
	fill(len(before), len(after))
	return pairs
}

// match finds, for each line of after, its index in before, and the other way round.
func match(before, after []ir.Line) (inBefore, inAfter []int) {
	inBefore, inAfter = slices.Repeat([]int{None}, len(after)), slices.Repeat([]int{None}, len(before))
	if len(before) == 0 || len(after) == 0 {
		return inBefore, inAfter
	}
	parts := map[part]uint64{}
	keysBefore, keysAfter := keys(before, parts), keys(after, parts)
	// Often most lines stay where they are, and need no look-up.
	start, endBefore, endAfter := 0, len(before), len(after)
	for ; start < endBefore && start < endAfter && keysBefore[start] == keysAfter[start]; start++ {
		inBefore[start], inAfter[start] = start, start
	}
	for start < endBefore && start < endAfter && keysBefore[endBefore-1] == keysAfter[endAfter-1] {
		endBefore, endAfter = endBefore-1, endAfter-1
		inBefore[endAfter], inAfter[endBefore] = endBefore, endAfter
	}
	places := make(map[uint64]int, endBefore-start)
	for b := start; b < endBefore; b++ {
		places[keysBefore[b]] = b
	}
	for a := start; a < endAfter; a++ {
		if b, ok := places[keysAfter[a]]; ok && inAfter[b] == None {
			inBefore[a], inAfter[b] = b, a
		}
	}
	return inBefore, inAfter
}

// part tells apart lines that share a kind and an id: the cases of a switch, say.
type part struct {
	id int32
	// lead is the text up to the first name, such as "i32 7, label".
	lead   string
	repeat int
}

// keys gives each line a number that the same line has in any other listing. parts numbers the parts so far.
func keys(lines []ir.Line, parts map[part]uint64) []uint64 {
	keys := make([]uint64, len(lines))
	repeats := map[part]int{}
	for i := range lines {
		line := &lines[i]
		if line.Kind != ir.OtherLine && (i == 0 || lines[i-1].Kind != line.Kind || lines[i-1].ID != line.ID) {
			keys[i] = uint64(line.Kind)<<32 | uint64(uint32(line.ID))
			continue
		}
		p := part{id: line.ID, lead: line.Text}
		if len(line.Names) > 0 {
			p.lead = line.Text[:line.Names[0].Start]
		} else if line.Attached.End > 0 {
			p.lead = line.Text[:line.Attached.Start]
		}
		repeats[p]++
		if p.repeat = repeats[p]; parts[p] == 0 {
			parts[p] = 1<<40 + uint64(len(parts))
		}
		keys[i] = parts[p]
	}
	return keys
}

// longestRise lists the indices of a longest rising subsequence of values, leaving out None.
func longestRise(values []int) []int {
	// ends[n] is where the best subsequence of length n+1 so far ends.
	ends := make([]int, 0, len(values))
	previous := make([]int, len(values))
	for i, value := range values {
		if value == None {
			continue
		}
		n := len(ends)
		if n > 0 && values[ends[n-1]] > value {
			n = sort.Search(n, func(n int) bool { return values[ends[n]] > value })
		}
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = previous[ends[n]]
	}
	return ends
}
