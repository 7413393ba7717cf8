package scalar

import "github.com/passlens/passlens/ir"

// worklist is a queue that holds an entity at most once.
type worklist[T ir.Entity] struct {
	items  []T
	queued []bool // by id
}

func (w *worklist[T]) push(items ...T) {
	for _, item := range items {
		for len(w.queued) <= item.ID() {
			w.queued = append(w.queued, false)
		}
		if !w.queued[item.ID()] {
			w.queued[item.ID()], w.items = true, append(w.items, item)
		}
	}
}

func (w *worklist[T]) has(item T) bool { return item.ID() < len(w.queued) && w.queued[item.ID()] }

// drain yields the items, also those that are pushed meanwhile, until none is left.
func (w *worklist[T]) drain(yield func(T) bool) {
	for len(w.items) > 0 {
		item := w.items[0]
		w.queued[item.ID()], w.items = false, w.items[1:]
		if !yield(item) {
			return
		}
	}
}
