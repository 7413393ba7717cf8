// Package structlayout places fields as LLVM does when it is free to reorder them.
//
// Fixed fields come first, in order, each at the next offset that suits it. Then, from offset 0
// on, each gap and at last the open end is filled one field at a time. Of the fields that fit, the
// next is the one that needs the least padding; among those the most aligned, then the largest,
// then the one that was listed first.
package structlayout

import (
	"cmp"
	"math"
	"slices"

	"github.com/passlens/passlens/ir"
)

// Field is something to place. Its size is above 0.
type Field struct {
	Size, Align uint64
	Fixed       bool
	// Offset is the result.
	Offset uint64
}

// Place gives every field its offset. It returns where the last one ends, and the largest alignment.
func Place(fields []*Field) (end, align uint64) {
	align = 1
	var flexible []*Field
	for _, f := range fields {
		if align = max(align, f.Align); !f.Fixed {
			flexible = append(flexible, f)
		}
	}
	slices.SortStableFunc(flexible, func(a, b *Field) int { return cmp.Or(cmp.Compare(b.Align, a.Align), cmp.Compare(b.Size, a.Size)) })
	var waiting queues
	for i, f := range flexible {
		if i == 0 || f.Align != flexible[i-1].Align {
			waiting = append(waiting, nil)
		}
		waiting[len(waiting)-1] = append(waiting[len(waiting)-1], f)
	}
	for _, f := range fields {
		if f.Fixed {
			f.Offset = ir.AlignUp(end, f.Align)
			waiting.fill(end, f.Offset)
			end = f.Offset + f.Size
		}
	}
	return waiting.fill(end, math.MaxUint64), align
}

// queues has a list for each alignment, from the largest down. Each goes from the largest size down.
type queues [][]*Field

// fill places what fits between two offsets, and returns where that ends.
func (q queues) fill(end, limit uint64) uint64 {
	for {
		bestQueue, bestIndex, bestOffset := -1, 0, limit
		for i, queue := range q {
			if len(queue) == 0 {
				continue
			}
			if offset := ir.AlignUp(end, queue[0].Align); offset < bestOffset {
				if j := slices.IndexFunc(queue, func(f *Field) bool { return f.Size <= limit-offset }); j >= 0 {
					bestQueue, bestIndex, bestOffset = i, j, offset
				}
			}
		}
		if bestQueue < 0 {
			return end
		}
		queue := q[bestQueue]
		chosen := queue[bestIndex]
		copy(queue[1:], queue[:bestIndex])
		q[bestQueue], chosen.Offset, end = queue[1:], bestOffset, bestOffset+chosen.Size
	}
}
