package ir

import "slices"

// A block's predecessors, a terminator's targets and a phi's sources are lists of blocks, which change only here.
// A long one gets an index when it is first searched, or a pass that visits each of its edges would be quadratic.

const longEdgeList = 128

// edgeIndex gives each entry of a list a rank. Ranks rise along the list, and outlast the removal of other entries.
type edgeIndex struct {
	ranks   []int32
	ranksOf map[*Block][]int32
}

func (x *edgeIndex) enter(b *Block, rank int32) {
	at, _ := slices.BinarySearch(x.ranksOf[b], rank)
	x.ranksOf[b] = slices.Insert(x.ranksOf[b], at, rank)
}

func (x *edgeIndex) leave(b *Block, rank int32) {
	at, _ := slices.BinarySearch(x.ranksOf[b], rank)
	x.ranksOf[b] = without(x.ranksOf[b], at)
}

// indexOf is nil for a list that is short, or has not been searched.
func (r *room) indexOf(list *[]*Block) *edgeIndex {
	if len(*list) < longEdgeList {
		return nil
	}
	return r.edgeIndexes[list]
}

func (r *room) makeIndex(list *[]*Block) *edgeIndex {
	x := &edgeIndex{ranks: make([]int32, len(*list)), ranksOf: make(map[*Block][]int32, len(*list))}
	for i, b := range *list {
		x.ranks[i] = int32(i)
		x.enter(b, int32(i))
	}
	if r.edgeIndexes == nil {
		r.edgeIndexes = map[*[]*Block]*edgeIndex{}
	}
	r.edgeIndexes[list] = x
	return x
}

// findEdge is the first place from start on at which a list has b, or -1.
func (r *room) findEdge(list *[]*Block, b *Block, start int) int {
	if len(*list)-start < longEdgeList {
		for i := start; i < len(*list); i++ {
			if (*list)[i] == b {
				return i
			}
		}
		return -1
	}
	x := r.indexOf(list)
	if x == nil {
		x = r.makeIndex(list)
	}
	own := x.ranksOf[b]
	next, _ := slices.BinarySearch(own, x.ranks[start])
	if next == len(own) {
		return -1
	}
	i, _ := slices.BinarySearch(x.ranks, own[next])
	return i
}

func (r *room) addEdge(list *[]*Block, b *Block) {
	if cap(*list) == 0 { // Most have two at most.
		*list = carve(&r.edges, 2)[:0]
	} else if x := r.indexOf(list); x != nil {
		rank := x.ranks[len(x.ranks)-1] + 1
		x.ranks = append(x.ranks, rank)
		x.enter(b, rank)
	}
	*list = append(*list, b)
}

func (r *room) setEdge(list *[]*Block, i int, b *Block) {
	if x := r.indexOf(list); x != nil {
		x.leave((*list)[i], x.ranks[i])
		x.enter(b, x.ranks[i])
	}
	(*list)[i] = b
}

func (r *room) removeEdge(list *[]*Block, i int) {
	if len(*list) == longEdgeList {
		delete(r.edgeIndexes, list)
	} else if x := r.indexOf(list); x != nil {
		x.leave((*list)[i], x.ranks[i])
		x.ranks = without(x.ranks, i)
	}
	*list = without(*list, i)
}
