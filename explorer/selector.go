package explorer

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

func (h *history) entityAt(ref passes.Ref) entity {
	return entity{h.byName[ref.Function], int32(ref.ID)}
}

func (e entity) ref() passes.Ref { return passes.Ref{Function: e.unit.Name, ID: int(e.id)} }

// at is the entity as a step shows it, or nil.
func (e entity) at(step int) *sighting {
	if e.unit == nil {
		return nil
	}
	return e.unit.at(step).find(e.id)
}

// firstStep is the first that shows the entity, or -1 if it lived only within a pass.
func (e entity) firstStep() int {
	if e.unit != nil {
		for _, s := range e.unit.snapshots {
			if s.find(e.id) != nil {
				return s.step
			}
		}
	}
	return -1
}

// resolve finds what a selector names, unless that is an item. The zero entity is nothing.
func (h *history) resolve(selector Selector) entity {
	if selector.Line > 0 {
		return h.readFrom(selector.Line)
	}
	unit, step := h.byName[selector.Function], h.stepNamed(selector.Step)
	if unit == nil || step < 0 {
		return entity{}
	}
	skip := selector.Skip
	lines := unit.at(step).lines()
	for i := range lines {
		line := &lines[i]
		for _, name := range line.Names {
			if selector.Name != "" && spelling(line, name) == selector.Name {
				return entity{unit, name.ID}
			}
		}
		if selector.Text != "" && showsEntity(line) && bareText(line) == selector.Text {
			if skip == 0 {
				return entity{unit, line.ID}
			}
			skip--
		}
	}
	return entity{}
}

// readFrom is the first instruction on an input line, or else its label or debug record.
func (h *history) readFrom(inputLine int) (found entity) {
	for _, unit := range h.units {
		lines := unit.at(0).lines()
		for i := range lines {
			if line := &lines[i]; showsEntity(line) && h.Module.OriginLine(line.Origin) == inputLine {
				if found = (entity{unit, line.ID}); line.Kind == ir.InstrLine {
					return found
				}
			}
		}
	}
	return found
}

// selectorOf names an entity by the first step that shows it.
func (h *history) selectorOf(e entity, step int) Selector {
	seen := e.at(step)
	selector := Selector{Function: e.unit.Name, Name: seen.name()}
	if step > 0 {
		selector.Step = new(h.outline.Steps[step].StepName)
	}
	if selector.Name != "" {
		return selector
	}
	if line := h.Module.OriginLine(seen.lines[0].Origin); step == 0 && line > 0 && h.focus == nil && h.readFrom(line) == e {
		return Selector{Line: line}
	}
	selector.Text = bareText(&seen.lines[0])
	lines := e.unit.at(step).lines()
	for i := 0; &lines[i] != &seen.lines[0]; i++ {
		if showsEntity(&lines[i]) && bareText(&lines[i]) == selector.Text {
			selector.Skip++
		}
	}
	return selector
}

// itemsOf lists the items in a layout's fields, then those outside it.
func itemsOf(layout *passes.Layout) []passes.Item {
	if layout.SPIRV != nil {
		return layout.SPIRV.Items()
	}
	var items []passes.Item
	for _, field := range layout.Fields {
		items = append(items, field.Items...)
	}
	if layout.Spills != nil {
		for _, value := range layout.Spills.Values {
			items = append(items, value.Item)
		}
	}
	return append(items, layout.Outside...)
}

// resolveItem finds the item that a selector names and its step, or returns nil.
func (h *history) resolveItem(selector Selector) (*passes.Item, int) {
	step := h.stepNamed(selector.Step)
	if step < 0 || h.layout(step, selector.Function) == nil {
		return nil, 0
	}
	items := itemsOf(h.layout(step, selector.Function))
	if i := slices.IndexFunc(items, func(item passes.Item) bool { return item.Key == selector.Item }); i >= 0 {
		return &items[i], step
	}
	return nil, 0
}
