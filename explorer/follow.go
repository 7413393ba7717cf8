package explorer

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// Follow tells the story of a value, block, instruction or layout item. It is nil if the query names nothing.
func (r *Run) Follow(query FollowQuery) (*Story, error) {
	h, err := r.history(query.Module, query.Step)
	switch {
	case err != nil:
		return nil, err
	case query.Selector != nil && query.Selector.Item != "":
		return h.followItem(*query.Selector), nil
	case query.Selector != nil && h.focus != nil && query.Selector.isOfSource():
		return r.followSource(h, *query.Selector), nil
	case query.Selector != nil:
		if story := h.follow(h.resolve(*query.Selector)); story != nil {
			return story, nil
		}
		return h.followInstruction(query.Selector.Line), nil
	case query.Value != nil:
		return h.follow(h.entityAt(*query.Value)), nil
	}
	return nil, nil
}

func (h *history) follow(e entity) *Story {
	if e.firstStep() < 0 {
		// A remark or a layout may name what lived only within a pass. What that came of stands for it.
		if e, _ = h.cause(e); e.unit == nil {
			return nil
		}
	}
	root, step := h.original(e)
	cause, birth := h.cause(root)
	t := newTeller(h)
	t.join(&member{entity: root, kind: EventMade, cause: cause, reason: birth.Reason})
	story := t.tell(step)
	// A spill or a reload belongs to the field of the value that it is made for.
	if birth.Kind == ir.Derived {
		story.Items = append(story.Items, h.itemsAt(step, func(item passes.Item) bool {
			return item.Value != nil && (h.entityAt(*item.Value) == cause || h.entityAt(*item.Value) == birth.from)
		})...)
	}
	// The original may never be shown, as when a pass makes an instruction, clones the function and erases it.
	first := h.entityAt(story.Steps[step][slices.IndexFunc(story.Steps[step], t.isSubject)])
	seen := first.at(step)
	story.Selector, story.Title = h.selectorOf(first, step), seen.title()
	story.Lines, story.Source = h.Module.OriginLines(seen.lines[0].Origin), passes.SourceOf(seen.lines[0].Location)
	story.Items = withoutRepeats(story.Items)
	return story
}

func (h *history) followItem(selector Selector) *Story {
	item, step := h.resolveItem(selector)
	if item == nil {
		return nil
	}
	var story *Story
	if item.Value != nil {
		value := h.entityAt(*item.Value)
		// What the pass itself made, to keep it in the layout, is followed from what it was made for.
		if cause, _ := h.cause(value); value.at(step-1) == nil && cause.unit != nil {
			value = cause
		}
		story = h.follow(value)
	}
	if story == nil {
		story = h.followAccesses(item, step, selector.Function)
	}
	story.Selector, story.Title, story.Source = selector, item.Name, item.Source
	if len(item.Lines) > 0 {
		story.Lines = item.Lines
	}
	story.Items = withoutRepeats(slices.Insert(story.Items, 0, ItemRef{step, selector.Function, item.Key}))
	return story
}

// followAccesses tells of an item that was no value before the pass, such as a field of the header.
func (h *history) followAccesses(item *passes.Item, step int, function string) *Story {
	t := newTeller(h)
	for _, access := range item.Accesses {
		t.join(&member{entity: h.entityAt(access), aside: true})
	}
	story := t.tell(step)
	if item.Role == passes.ModuleInstruction {
		return story
	}
	made := passes.Sentence{code(h.outline.Steps[step].Pass), prose(" made "), code(item.Name), prose(" and the instructions that reach it.")}
	story.Events = slices.Insert(story.Events, 0, Event{Step: step, Kind: EventMade, Function: function, Sentence: made})
	return story
}

// original goes back from a clone to what it was copied from. It also returns the first step
// that shows the original, or, if none does, its clones.
func (h *history) original(e entity) (entity, int) {
	step := e.firstStep()
	for step > 0 {
		before := e
		for _, l := range slices.Backward(h.steps[step].links) {
			if l.Kind == ir.Cloned && l.to == e {
				e = l.from
			}
		}
		if e == before || e.at(step-1) == nil {
			break
		}
		step = e.firstStep()
	}
	return e, step
}

// cause finds the nearest entity that some step shows and that e came of, and the link that leads
// from there towards e. It is the zero entity if there is none.
func (h *history) cause(e entity) (entity, link) {
	steps := h.steps
	if first := e.firstStep(); first >= 0 {
		steps = steps[first : first+1] // Later, it can only take the place of others.
	}
	for _, step := range steps {
		var nearest link
		for {
			// The first link to an entity is that of its making.
			i := slices.IndexFunc(step.links, func(l link) bool { return l.to == e && l.from != e })
			if e.unit == nil || i < 0 {
				break
			}
			if nearest.from.unit == nil {
				nearest = step.links[i]
			}
			if e, step.links = step.links[i].from, step.links[:i]; e.firstStep() >= 0 {
				return e, nearest
			}
		}
	}
	return entity{}, link{}
}

func (h *history) itemsAt(step int, wanted func(passes.Item) bool) (found []ItemRef) {
	for _, layout := range h.steps[step].layouts {
		for _, item := range itemsOf(&layout) {
			if wanted(item) {
				found = append(found, ItemRef{step, layout.Function, item.Key})
			}
		}
	}
	return found
}

func withoutRepeats(items []ItemRef) []ItemRef {
	seen := map[ItemRef]bool{}
	return slices.DeleteFunc(items, func(item ItemRef) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
