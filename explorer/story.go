package explorer

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/explorer/internal/align"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// maxSentences is the most different things that a story says of one step.
const maxSentences = 24

// teller walks the steps' links forward from some entities, and notes what happens to all that come of them.
type teller struct {
	h      *history
	story  *Story
	family map[entity]*member
	// members are those of the family that may still be shown, the oldest first.
	members []*member
	namers  map[*ir.Func]*ir.Namer

	// step is the one being told, and events are its own.
	step   int
	events []Event
}

// member is an entity that a story follows.
type member struct {
	entity
	// joined is the step that made it, or that made it take another's place.
	joined int
	// aside is set for what was only made for the value's sake. Only its making is told.
	aside bool
	// mute is set for what is aside and only shares a source line with the value. Not even its making is told.
	mute bool
	// kind is how it came of cause, which skips whatever lived only within the pass.
	kind      EventKind
	cause     entity
	reason    string
	supplants bool
	// replaced is the last step that told of its being replaced.
	replaced int
}

func newTeller(h *history) *teller {
	return &teller{h: h, story: &Story{Events: []Event{}}, family: map[entity]*member{}, namers: map[*ir.Func]*ir.Namer{}}
}

func (t *teller) join(m *member) {
	if t.family[m.entity] == nil {
		t.family[m.entity], t.members = m, append(t.members, m)
	}
}

// tell follows the members so far from the step that read or made them.
func (t *teller) tell(first int) *Story {
	for _, root := range t.members {
		root.joined = first
	}
	t.story.Steps = slices.Repeat([][]passes.Ref{{}}, len(t.h.steps))
	for t.step = first; t.step < len(t.h.steps); t.step++ {
		t.events = nil
		t.tellStep()
		t.story.Events = append(t.story.Events, abridged(t.events)...)
	}
	return t.story
}

// abridged keeps the events that say one of the first maxSentences things, and ends with a count of the others.
// What happens alike in several clones has one sentence, which a viewer shows once.
func abridged(events []Event) (told []Event) {
	said := map[string]bool{}
	var untold []Event
	for _, event := range events {
		if sentence := event.Sentence.String(); said[sentence] || len(said) < maxSentences {
			said[sentence], told = true, append(told, event)
		} else {
			untold = append(untold, event)
		}
	}
	if len(untold) > 1 {
		untold[0].Code, untold[0].Sentence = "", passes.Sentence{prose("This step has " + strconv.Itoa(len(untold)) + " more events.")}
	}
	return append(told, untold[:min(len(untold), 1)]...)
}

func (t *teller) tellStep() {
	record := &t.h.steps[t.step]
	t.story.Items = append(t.story.Items, t.h.itemsAt(t.step, func(item passes.Item) bool {
		return item.Value != nil && t.family[t.h.entityAt(*item.Value)] != nil || slices.ContainsFunc(item.Accesses, t.isSubject)
	})...)
	var replacements []link
	for _, l := range record.links {
		if parent := t.family[l.from]; parent != nil {
			t.take(l, parent)
			if l.Kind == ir.Replaced && !parent.aside {
				replacements = append(replacements, l)
			}
		}
	}
	for _, m := range t.members {
		t.tellBirth(m)
	}
	t.tellReplacements(replacements)
	for _, m := range t.members {
		t.tellFate(m)
	}
	for _, remark := range record.remarks {
		if slices.ContainsFunc(remark.Values, t.isSubject) {
			t.events = append(t.events, Event{Step: t.step, Kind: EventRemark, Function: remark.Function, Sentence: remark.Sentence})
		}
	}
	t.members = slices.DeleteFunc(t.members, func(m *member) bool { return m.at(t.step) == nil })
	for _, m := range t.members {
		t.story.Steps[t.step] = append(t.story.Steps[t.step], m.ref())
	}
}

// isSubject reports whether ref is the value itself or a clone of it.
func (t *teller) isSubject(ref passes.Ref) bool {
	m := t.family[t.h.entityAt(ref)]
	return m != nil && !m.aside && !m.supplants
}

// take adds the far end of a link to the family.
func (t *teller) take(l link, parent *member) {
	if l.to.unit == nil {
		return
	}
	child := *parent
	child.entity, child.joined, child.replaced = l.to, t.step, 0
	isNew := parent.joined == t.step
	if !isNew || l.Kind == ir.Derived && parent.at(t.step) != nil {
		child.cause = parent.entity
	}
	switch {
	case l.Kind == ir.Derived:
		child.kind, child.reason, child.aside, child.supplants = EventMade, l.Reason, true, false
	case l.Kind == ir.Replaced:
		child.kind, child.supplants = EventReplaced, true
	case !isNew:
		child.kind = EventCloned
	}
	if known := t.family[l.to]; known != nil && l.Kind == ir.Replaced && known.aside && !parent.aside {
		known.aside, known.mute, known.supplants = false, false, true // It was made for the value, and now stands for it.
	}
	t.join(&child)
}

func (t *teller) tellBirth(m *member) {
	seen := m.at(t.step)
	if m.joined != t.step || seen == nil || m.mute {
		return
	}
	switch cause := t.titleOf(m.cause); {
	case t.step == 0 && t.h.focus != nil:
		sentence := passes.Sentence{prose("Clang made "), code(seen.title())}
		for i, line := range t.h.Module.OriginLines(seen.lines[0].Origin) {
			sentence = append(sentence, prose([...]string{" for ", ", inlined on "}[min(i, 1)]), lineLink(line))
		}
		t.add(EventRead, m.entity, seen, append(sentence, prose("."))...)
	case t.step == 0:
		whose := " of the input."
		if t.h.log != nil {
			whose = " of the log."
		}
		t.add(EventRead, m.entity, seen, code(seen.title()), prose(" is on "), lineLink(t.h.Module.OriginLine(seen.lines[0].Origin)), prose(whose))
	case m.kind == EventCloned && !m.aside:
		t.add(EventCloned, m.entity, seen, t.pass(), prose(" copied "), code(cause), prose(copiedTo(m)), code(m.unit.Label), prose("."))
	case m.kind != EventMade:
	case cause == "":
		t.add(EventMade, m.entity, seen, t.pass(), prose(" made "), code(seen.title()), prose("."))
	case m.reason != "":
		t.add(EventMade, m.entity, seen, prose("For "), code(cause), prose(", "), t.pass(), prose(" made "), code(seen.title()), prose(" "+m.reason+"."))
	default:
		t.add(EventMade, m.entity, seen, t.pass(), prose(" made "), code(seen.title()), prose(" in place of "), code(cause), prose("."))
	}
}

func copiedTo(m *member) string {
	if m.unit == m.cause.unit {
		return " within "
	}
	return " into "
}

// tellReplacements names the last of each chain, since those before it are gone by the end of the pass.
func (t *teller) tellReplacements(links []link) {
	for _, l := range links {
		old := t.family[l.from]
		if old.joined == t.step && old.at(t.step-1) == nil && old.at(t.step) == nil && t.family[old.cause] != nil {
			old = t.family[old.cause]
		}
		var with string
		seen := l.to.at(t.step)
		switch {
		case seen != nil:
			with = seen.title()
		case l.Constant != nil:
			with = clip(t.namerOf(l.From.Func).Value(l.Constant), 60)
		}
		title := t.titleOf(old.entity)
		// Poison is how a pass lets go of what it erases, so that is told as an erasure.
		if with == "" || title == "" || with == "poison" && l.from.at(t.step) == nil {
			continue
		}
		sentence := []passes.Phrase{t.pass(), prose(" replaced "), code(title), prose(" with "), code(with), prose(".")}
		if with == title {
			sentence[3] = prose(" with another that is called ")
		}
		if l.from.unit == old.unit {
			old.replaced = t.step
		} else {
			sentence = append([]passes.Phrase{prose("In "), code(l.from.unit.Label), prose(", ")}, sentence...)
		}
		if seen == nil {
			seen = old.at(t.step - 1)
		}
		t.add(EventReplaced, l.from, seen, sentence...)
	}
}

func (t *teller) namerOf(f *ir.Func) *ir.Namer {
	if t.namers[f] == nil {
		t.namers[f] = ir.NewNamer(f)
	}
	return t.namers[f]
}

func (t *teller) tellFate(m *member) {
	if m.aside || m.joined == t.step || m.unit == nil || m.unit.at(t.step-1) == m.unit.at(t.step) {
		return
	}
	switch before, after := m.at(t.step-1), m.at(t.step); {
	case before == nil:
	case after == nil && m.replaced != t.step:
		t.add(EventErased, m.entity, before, t.pass(), prose(" erased "), code(before.title()), prose(" from "), code(m.unit.Label), prose("."))
	case after != nil && differs(before, after) && t.changesLanguage() && before.title() != after.title():
		t.add(EventChanged, m.entity, after, t.pass(), prose(" turned "), code(before.title()), prose(" into "), code(after.title()), prose("."))
	case after != nil && differs(before, after):
		t.add(EventChanged, m.entity, after, t.pass(), prose(" changed "), code(after.title()), prose("."))
	}
}

func (t *teller) changesLanguage() bool {
	return t.h.log == nil && t.h.outline.Steps[t.step].Level != t.h.outline.Steps[t.step-1].Level
}

// differs leaves out what shares a line with an entity: other parameters, and a block's predecessors.
func differs(before, after *sighting) bool {
	if after.isParameter() || after.lines[0].Kind == ir.LabelLine {
		return false
	}
	return !slices.EqualFunc(before.lines, after.lines, func(b, a ir.Line) bool { return align.Same(&b, &a) })
}

// titleOf is what the step began by calling e, or else ended by calling it, or empty.
func (t *teller) titleOf(e entity) string {
	for _, step := range []int{t.step - 1, t.step} {
		if seen := e.at(step); seen != nil {
			return seen.title()
		}
	}
	return ""
}

func (t *teller) add(kind EventKind, e entity, seen *sighting, sentence ...passes.Phrase) {
	event := Event{Step: t.step, Kind: kind, Function: e.unit.Name, Sentence: sentence}
	if seen != nil {
		event.Code = seen.code()
	}
	t.events = append(t.events, event)
}

func (t *teller) pass() passes.Phrase { return code(t.h.outline.Steps[t.step].Pass) }

func prose(text string) passes.Phrase { return passes.Phrase{Text: text} }

func lineLink(line int) passes.Phrase {
	return passes.Phrase{Text: "line " + strconv.Itoa(line), Line: line}
}

func code(text string) passes.Phrase { return passes.Phrase{Text: text, Code: true} }
