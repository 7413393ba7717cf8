package explorer

import (
	"fmt"
	"slices"

	"github.com/passlens/passlens/internal/label"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// history records what a run does to one module.
type history struct {
	outline Module
	steps   []stepRecord
	// units are in the order of the text, with a function that was erased where it last stood.
	units  []*unitHistory
	byName map[string]*unitHistory

	*program
	lister *ir.Lister
	replay replay
	// focus is set if the module is clang's IR for a program.
	focus *focus
	// log is set if the steps are imported. The program is then empty.
	log *logModule
}

// stepRecord is what a step has besides its outline and its snapshots.
type stepRecord struct {
	remarks  []passes.Remark
	layouts  []passes.Layout
	elisions []passes.Elision
	links    []link
}

// entity names a parameter, block, instruction or debug record.
type entity struct {
	unit *unitHistory
	id   int32
}

// link is an ir.Link with its ends as entities. A constant end is the zero entity.
type link struct {
	ir.Link
	from, to entity
}

// newHistory begins with the input, and what is reported of it.
func newHistory(p *program, report *passes.Report) *history {
	h := &history{program: p, lister: ir.NewLister(p.Module), byName: map[string]*unitHistory{}}
	h.outline.Name = p.Module.SourceFilename
	h.record(Step{StepName: StepName{Pass: inputStep}, Title: inputStep}, report, nil)
	return h
}

// inputStep is the pass of the first step.
const inputStep = "input"

// record adds a step, for the module as it is now.
func (h *history) record(step Step, report *passes.Report, links []ir.Link) {
	for _, earlier := range h.outline.Steps {
		if earlier.Pass == step.Pass {
			step.Occurrence++
		}
	}
	step.Level, step.Remarks, step.Changes = h.level(), len(report.Remarks), h.takeSnapshots()
	if step.Level == Assembly {
		h.outline.Output = announce(h.Machine.Output, h.Module.SourceFilename, len(h.steps))
	}
	for _, layout := range report.Layouts {
		step.Pictures = append(step.Pictures, pictureOf(layout))
	}
	record := stepRecord{report.Remarks, report.Layouts, report.Elisions, make([]link, len(links))}
	// Neighbours are mostly in the same functions, whose names are long.
	var last link
	for i, l := range links {
		last = link{l, h.entityOf(l.From, last.From.Func, last.from.unit), h.entityOf(l.To, last.To.Func, last.to.unit)}
		record.links[i] = last
	}
	h.outline.Steps, h.steps = append(h.outline.Steps, step), append(h.steps, record)
}

func pictureOf(layout passes.Layout) Picture {
	picture := Picture{Kind: layout.Kind, Function: layout.Function, Size: layout.Size, Align: layout.Align}
	if layout.Spills != nil {
		picture.Spilled = len(layout.Spills.Values)
	}
	if layout.Coroutine != nil {
		picture.Parts = layout.Coroutine.Parts
	}
	return picture
}

// entityOf gives a function that lived only within a pass a unit too, which is never shown.
// The unit of the function known is knownUnit.
func (h *history) entityOf(handle ir.Handle, known *ir.Func, knownUnit *unitHistory) entity {
	switch handle.Func {
	case nil:
		return entity{}
	case known:
		return entity{knownUnit, int32(handle.ID)}
	}
	return entity{h.unitNamed(handle.Func.String()), int32(handle.ID)}
}

func (h *history) unitNamed(name string) *unitHistory {
	if h.byName[name] == nil {
		h.byName[name] = &unitHistory{Unit: Unit{Name: name, Label: name}}
	}
	return h.byName[name]
}

func (h *history) takeSnapshots() (changes []Change) {
	step := len(h.steps)
	var present []*unitHistory
	listings := map[*unitHistory]*ir.Listing{}
	for _, listed := range h.listings(h.lister) {
		unit := h.unitNamed(listed.name)
		if len(listed.listing.Lines) > 0 {
			present, listings[unit] = append(present, unit), listed.listing
		}
		if f := listed.f; f != nil && unit.snapshots == nil && f.Name() != "" {
			unit.Label, unit.Line = label.Of(f.Name()), h.Module.OriginLine(f.Global().Origin)
			unit.Included = h.Module.CountsSourceLines() && f.Subprogram() != nil && !h.Module.InSource(f.Subprogram())
		}
	}
	h.units = mergeOrder(h.units, present, func(unit *unitHistory) bool { return listings[unit] == nil })
	for _, unit := range h.units {
		if change := unit.advance(step, listings[unit]); change.Counts != (Counts{}) {
			changes = append(changes, change)
		}
	}
	return changes
}

// mergeOrder is present, with each unit of known that is gone behind the one that it followed.
func mergeOrder(known, present []*unitHistory, isGone func(*unitHistory) bool) []*unitHistory {
	followers := map[*unitHistory][]*unitHistory{}
	var last *unitHistory
	for _, unit := range known {
		if isGone(unit) {
			followers[last] = append(followers[last], unit)
		} else {
			last = unit
		}
	}
	merged := followers[nil]
	for _, unit := range present {
		merged = append(append(merged, unit), followers[unit]...)
	}
	return merged
}

// advance gives the unit its listing at a new step, or nil if it is gone.
func (u *unitHistory) advance(step int, listing *ir.Listing) Change {
	previous := u.at(step)
	if previous == nil {
		u.First = step
	}
	if listing != nil {
		u.Last = step
	}
	if previous != nil && showSame(previous.listing, listing) {
		return Change{}
	}
	next := &snapshot{step: step, listing: listing}
	u.snapshots = append(u.snapshots, next)
	change := Change{Unit: u.Name, Status: Changed}
	switch {
	case step == 0:
		return Change{}
	case previous.lines() == nil:
		change.Status = Added
	case listing == nil:
		change.Status = Removed
	}
	change.Counts = countChanges(previous.lines(), next.lines())
	return change
}

// finish completes the outline.
func (h *history) finish() Module {
	h.outline.Units = make([]Unit, len(h.units))
	for i, unit := range h.units {
		h.outline.Units[i] = unit.Unit
	}
	return h.outline
}

func (h *history) unit(name string) (*unitHistory, error) {
	if unit := h.byName[name]; unit != nil {
		return unit, nil
	}
	return nil, fmt.Errorf("the module has no unit %.80q", name)
}

func (h *history) label(function string) string {
	if unit := h.byName[function]; unit != nil {
		return unit.Label
	}
	return function
}

// stepNamed is the index of a step, or -1. Nil names the input.
func (h *history) stepNamed(name *StepName) int {
	return slices.IndexFunc(h.outline.Steps, func(step Step) bool { return name == nil || step.StepName == *name })
}

func (h *history) layout(step int, function string) *passes.Layout {
	for i, layout := range h.steps[step].layouts {
		if layout.Function == function {
			return &h.steps[step].layouts[i]
		}
	}
	return nil
}

// elisions keeps the last word on each call, in the order of the first.
func (h *history) elisions(function string) []StepElision {
	found, places := []StepElision{}, map[passes.Ref]int{}
	for step, record := range h.steps {
		for _, elision := range record.elisions {
			if function != "" && elision.Coroutine != function && elision.Caller != function {
				continue
			}
			if place, ok := places[elision.Call]; ok {
				found[place] = StepElision{Step: step, Elision: elision}
			} else {
				places[elision.Call], found = len(found), append(found, StepElision{Step: step, Elision: elision})
			}
		}
	}
	// A refusal on a call that has been inlined since is out of date: the last step has spoken on the copy.
	last := 0
	for step, record := range h.steps {
		if len(record.elisions) > 0 {
			last = step
		}
	}
	return slices.DeleteFunc(found, func(e StepElision) bool {
		return !e.Elided && e.Step < last && h.byName[e.Call.Function].at(last-1).find(int32(e.Call.ID)) == nil
	})
}
