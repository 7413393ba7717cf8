package explorer

import "github.com/passlens/passlens/passes"

// CompareLayouts finds the items that came into a layout, left it, moved or changed size.
// Those that left come first; the others are in the order of their new offsets.
func CompareLayouts(before, after *passes.Layout) LayoutChange {
	change := LayoutChange{SizeBefore: before.Size, SizeAfter: after.Size}
	was, is := itemExtents(before), itemExtents(after)
	for _, field := range before.Fields {
		for _, item := range field.Items {
			if is[item.Key] == nil {
				change.Items = append(change.Items, ItemChange{Key: item.Key, Name: item.Name, Status: Removed, Before: was[item.Key]})
			}
		}
	}
	for _, field := range after.Fields {
		for _, item := range field.Items {
			entry := ItemChange{Key: item.Key, Name: item.Name, Status: Changed, Before: was[item.Key], After: is[item.Key]}
			if entry.Before == nil {
				entry.Status = Added
			} else if *entry.Before == *entry.After {
				continue
			}
			change.Items = append(change.Items, entry)
		}
	}
	return change
}

func itemExtents(layout *passes.Layout) map[string]*Extent {
	extents := map[string]*Extent{}
	for _, field := range layout.Fields {
		for _, item := range field.Items {
			extents[item.Key] = &Extent{Offset: field.Offset, Size: item.Size}
		}
	}
	return extents
}
