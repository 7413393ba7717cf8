// Package cxxsort sorts with the same result as std::sort in GNU's C++ library.
//
// LLVM orders a frame's allocas with that unstable sort, so where allocas of one size end up
// depends on how it goes about its work: Musser's introsort, which partitions around a median
// of three down to runs of 16, turns to heapsort when it gets too deep, and ends with insertion.
package cxxsort

import (
	"math/bits"
	"slices"
)

const shortRun = 16

// Sort orders items so that none is less than one in front of it.
func Sort[T any](items []T, less func(a, b T) bool) {
	partitionRuns(items, 2*(bits.Len(uint(len(items)))-1), less)
	// Insertion is stable, so any stable sort ends the same way.
	slices.SortStableFunc(items, func(a, b T) int {
		if less(a, b) {
			return -1
		}
		return 0
	})
}

func partitionRuns[T any](items []T, depth int, less func(a, b T) bool) {
	for ; len(items) > shortRun; depth-- {
		if depth == 0 {
			heapSort(items, less)
			return
		}
		cut := partition(items, less)
		partitionRuns(items[cut:], depth-1, less)
		items = items[:cut]
	}
}

func partition[T any](items []T, less func(a, b T) bool) int {
	before := func(i, j int) bool { return less(items[i], items[j]) }
	low, middle, high := 1, len(items)/2, len(items)-1
	if !before(low, middle) {
		low, middle = middle, low
	}
	median := low
	if before(middle, high) {
		median = middle
	} else if before(low, high) {
		median = high
	}
	items[0], items[median] = items[median], items[0]
	for left, right := 1, len(items)-1; ; left, right = left+1, right-1 {
		for before(left, 0) {
			left++
		}
		for before(0, right) {
			right--
		}
		if left >= right {
			return left
		}
		items[left], items[right] = items[right], items[left]
	}
}

func heapSort[T any](items []T, less func(a, b T) bool) {
	for top := len(items)/2 - 1; top >= 0; top-- {
		settle(items, top, items[top], less)
	}
	for last := len(items) - 1; last > 0; last-- {
		moved := items[last]
		items[last] = items[0]
		settle(items[:last], 0, moved, less)
	}
}

// settle fills the hole at top with an item, bottom up: the hole sinks to a leaf, and the item rises from there.
func settle[T any](heap []T, top int, item T, less func(a, b T) bool) {
	hole := top
	for child := 2*hole + 1; child < len(heap); child = 2*hole + 1 {
		if child+1 < len(heap) && !less(heap[child+1], heap[child]) {
			child++
		}
		heap[hole], hole = heap[child], child
	}
	for ; hole > top && less(heap[(hole-1)/2], item); hole = (hole - 1) / 2 {
		heap[hole] = heap[(hole-1)/2]
	}
	heap[hole] = item
}
