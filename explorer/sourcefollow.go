package explorer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

func (s Selector) isOfSource() bool { return s.Line > 0 || s.Name != "" && s.Name[0] != '%' }

// followSource tells of a program's line or variable in one module, and says if another is where it belongs.
func (r *Run) followSource(h *history, selector Selector) *Story {
	story := h.followSource(selector)
	if h.outline.Subject == "" || h.owns(selector) {
		return story
	}
	if home := slices.IndexFunc(r.histories, func(other *history) bool { return other.owns(selector) }); home >= 0 {
		if story == nil {
			story = newTeller(h).tell(0)
		}
		story.Home = &home
	}
	return story
}

// owns reports whether a line or a variable is written in the module's subject, and not only inlined into it.
func (h *history) owns(selector Selector) bool {
	unit := h.byName[h.outline.Subject]
	return slices.ContainsFunc(unit.at(0).lines(), func(line ir.Line) bool {
		written := line.Location.Outermost()
		return h.Module.InSource(written) && (selector.Line > 0 && written.Int("line") == selector.Line ||
			slices.ContainsFunc(h.focus.variables, func(v sourceVariable) bool {
				return v.unit == unit && v.name == selector.Name && v.line == written.Int("line")
			}))
	})
}

// followSource tells of the variables that a line declares, or else of its instructions. The rest of it is only lit.
func (h *history) followSource(selector Selector) *Story {
	units := h.unitsFor(selector)
	t := newTeller(h)
	var names []string
	var lines []int
	for _, v := range h.focus.variables {
		if (v.line == selector.Line || v.name == selector.Name) && slices.Contains(units, v.unit) && v.at(0) != nil {
			if t.join(&member{entity: v.entity}); !slices.Contains(names, v.name) {
				names = append(names, v.name)
			}
			lines = append(lines, v.line)
		}
	}
	for _, unit := range units {
		for _, line := range unit.at(0).lines() {
			if (line.Kind == ir.InstrLine || line.Kind == ir.RecordLine) && h.isFrom(line, selector.Line) {
				onlyLit := names != nil || line.Kind == ir.RecordLine
				t.join(&member{entity: entity{unit, line.ID}, aside: onlyLit, mute: onlyLit})
				lines = []int{selector.Line}
			}
		}
	}
	if len(t.members) == 0 {
		return h.followInstruction(selector.Line)
	}
	story := t.tell(0)
	slices.Sort(lines)
	story.Selector, story.Title, story.Lines, story.Items = selector, strings.Join(names, ", "), slices.Compact(lines), withoutRepeats(story.Items)
	if names == nil {
		story.Title = "line " + strconv.Itoa(selector.Line)
	}
	return story
}

func (h *history) isFrom(line ir.Line, sourceLine int) bool {
	return slices.Contains(h.Module.OriginLines(line.Origin), sourceLine)
}

// unitsFor is the subject if it has the line or the variable, and else all functions of the program's own file.
func (h *history) unitsFor(selector Selector) []*unitHistory {
	if subject := h.byName[h.outline.Subject]; subject != nil {
		if slices.ContainsFunc(subject.at(0).lines(), func(line ir.Line) bool { return h.isFrom(line, selector.Line) }) ||
			slices.ContainsFunc(h.focus.variables, func(v sourceVariable) bool { return v.unit == subject && v.name == selector.Name }) {
			return []*unitHistory{subject}
		}
	}
	return slices.DeleteFunc(slices.Clone(h.units), func(unit *unitHistory) bool {
		return unit.Included || selector.Function != "" && unit.Name != selector.Function
	})
}
