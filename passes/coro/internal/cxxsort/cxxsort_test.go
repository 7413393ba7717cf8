package cxxsort

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEqualItemsLandWhereLibstdcxxPutsThem(t *testing.T) {
	for _, want := range [][]int{
		{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
		{8, 16, 15, 14, 13, 12, 11, 10, 9, 0, 7, 6, 5, 4, 3, 2, 1},
	} {
		got := slices.Sorted(slices.Values(want))
		if Sort(got, func(int, int) bool { return false }); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestBothWaysSort(t *testing.T) {
	random, less := rand.New(rand.NewPCG(1, 1)), func(a, b int) bool { return a < b }
	for n := range 200 {
		for _, sort := range []func([]int, func(a, b int) bool){Sort[int], heapSort[int]} {
			items := random.Perm(n)
			want := slices.Sorted(slices.Values(items))
			if sort(items, less); !slices.Equal(items, want) {
				t.Fatalf("got %v", items)
			}
		}
	}
}
