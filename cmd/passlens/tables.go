package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// maxGridColumns is the most suspend points that get a column each. More are listed as ranges.
const maxGridColumns = 12

func explanationText(explanation *explorer.Explanation, compared bool) string {
	var p page
	for i, layout := range explanation.Layouts {
		switch {
		case layout.Spills != nil:
			if !isRedrawn(layout, explanation.Layouts[i+1:]) {
				p.spills(layout, compared)
			}
		case layout.SPIRV != nil:
			p.spirvModule(layout, compared)
		case layout.Frame != nil:
			p.stack(layout, compared)
		default:
			p.layout(layout, compared)
		}
	}
	for _, gone := range explanation.Gone {
		p.heading("%s had a frame of %s, and now has none.", gone.Label, byteCount(gone.Size))
	}
	p.elisions(explanation.Elisions)
	if len(explanation.Layouts) == 0 && explanation.Error == nil {
		p.steps(explanation)
	}
	return p.text.String()
}

func (p *page) layout(layout explorer.ExplainedLayout, compared bool) {
	p.heading("Frame of %s", layout.Label)
	p.line("%s, align %d, %s of padding; laid out for %s by %s",
		byteCount(layout.Size), layout.Align, grouped(layout.Padding), clipped(layout.Function, 60), layout.Title)
	var suspends []passes.Suspend
	if layout.Coroutine != nil {
		suspends = layout.Coroutine.Suspends
		p.storage(layout.Coroutine)
	}
	for _, caveat := range layout.Caveats {
		p.prose(0, caveat)
	}
	p.remarks(0, layout.Notes)
	p.fields(layout.Fields, suspends)
	p.reasons(layout.Layout)
	p.advice(layout.Advice)
	if len(suspends) > 0 {
		p.states(layout.Coroutine)
	}
	if compared {
		p.change(layout.Change)
	}
}

func (p *page) advice(all []passes.Advice) {
	if len(all) > 0 {
		p.heading("Advice")
	}
	for _, advice := range all {
		p.line("  To save %s:", byteCount(advice.Saving))
		p.prose(6, advice.Remark.Sentence.String())
	}
}

func (p *page) remarks(indent int, remarks []passes.Remark) {
	for _, remark := range remarks {
		p.prose(indent, remark.Sentence.String())
	}
}

func (p *page) storage(coroutine *passes.Coroutine) {
	if buffer := coroutine.Buffer; buffer != nil {
		verdict := "fits in it"
		if !buffer.Fits {
			verdict = "does not fit, and is allocated"
		}
		p.line("The caller's buffer has %s, align %d: the frame %s.", byteCount(buffer.Size), buffer.Align, verdict)
	}
	if context := coroutine.Context; context != nil {
		p.line("The async context has %s, align %d: a header of %s, then the frame at offset %s.",
			byteCount(context.Size), context.Align, byteCount(context.Header), grouped(context.FrameOffset))
	}
}

func (p *page) fields(fields []passes.Field, suspends []passes.Suspend) {
	if len(fields) == 0 {
		return
	}
	row := func(offset, size, name, role string, live []string, typ string) []string {
		return slices.Concat([]string{offset, size, clipped(name, 40), role}, live, []string{clipped(typ, 60)})
	}
	titles := []string{"Live across"}
	if len(suspends) <= maxGridColumns {
		titles = nil
		for _, suspend := range suspends {
			titles = append(titles, suspend.Name)
		}
	}
	rows := [][]string{row("Offset", "Size", "Name", "Role", titles, "Type")}
	for _, field := range fields {
		offset := grouped(field.Offset)
		if len(field.Items) == 0 {
			rows = append(rows, row(offset, grouped(field.Size), "-", string(field.Role), make([]string, len(titles)), ""))
		}
		for _, item := range field.Items {
			role, size := string(item.Role), field.Size
			if len(field.Items) > 1 {
				role, size = role+", shared", item.Size
			}
			rows = append(rows, row(offset, grouped(size), item.Name, role, liveCells(item.Live, suspends), cmp.Or(item.SourceType, item.Type)))
		}
	}
	p.line("")
	p.table(2, rows)
	if len(suspends) > 0 && len(suspends) <= maxGridColumns {
		p.line("  (x: kept across that suspend point)")
	}
}

func liveCells(live []int, suspends []passes.Suspend) []string {
	if len(suspends) > maxGridColumns {
		return []string{suspendRanges(live, suspends)}
	}
	cells := slices.Repeat([]string{"."}, len(suspends))
	for _, index := range live {
		cells[index] = "x"
	}
	return cells
}

// suspendRanges writes indices of suspend points as "S0, S2-S5".
func suspendRanges(indices []int, suspends []passes.Suspend) string {
	var ranges []string
	for first := 0; first < len(indices); {
		last := first
		for last+1 < len(indices) && indices[last+1] == indices[last]+1 {
			last++
		}
		text := suspends[indices[first]].Name
		if last > first {
			text += "-" + suspends[indices[last]].Name
		}
		ranges, first = append(ranges, text), last+1
	}
	return cmp.Or(strings.Join(ranges, ", "), "-")
}

func (p *page) reasons(layout passes.Layout) {
	if len(layout.Fields) > 0 {
		p.heading("Why")
	}
	for _, field := range layout.Fields {
		if len(field.Why) > 0 {
			p.line("  %s at %s", field.Role, grouped(field.Offset))
			p.remarks(6, field.Why)
		}
		for _, item := range field.Items {
			p.line("  %s at %s%s", item.Name, grouped(field.Offset), whence(item))
			p.remarks(6, item.Why)
		}
	}
	if len(layout.Outside) > 0 {
		p.heading("Kept out of the frame")
	}
	for _, item := range layout.Outside {
		p.line("  %s, %s, %s%s", item.Name, item.Role, byteCount(item.Size), whence(item))
		p.remarks(6, item.Why)
	}
}

// whence is where to find an item in the source and in the input, between parentheses.
func whence(item passes.Item) string {
	text := place(item.Source, item.Lines)
	if item.IRName != "" && item.IRName != item.Name && item.IRName != "%"+item.Name {
		text = strings.TrimSuffix(item.IRName+", "+text, ", ")
	}
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func place(source *passes.SourceLine, lines []int) string {
	var places []string
	if source != nil {
		places = append(places, fmt.Sprintf("%s:%d", path.Base(source.File), source.Line))
	}
	if len(lines) > 0 {
		places = append(places, fmt.Sprintf("IR line %d", lines[0]))
	}
	return strings.Join(places, ", ")
}

func (p *page) states(coroutine *passes.Coroutine) {
	p.heading("States, in the %s ABI", coroutine.ABI)
	for _, suspend := range coroutine.Suspends {
		facts := []string{suspend.Name}
		if suspend.Final {
			facts = append(facts, "final")
		}
		if suspend.Index != nil {
			facts = append(facts, fmt.Sprintf("index %d", *suspend.Index))
		}
		if len(suspend.Next) > 0 {
			facts = append(facts, "followed by "+suspendRanges(suspend.Next, coroutine.Suspends))
		}
		p.line("  %s (%s)", strings.Join(facts, ", "), place(suspend.Source, suspend.Lines))
		for _, entry := range suspend.Entries {
			p.line("      %-7s enters %s in %s", entry.Action, entry.Label, entry.Block.Function)
		}
	}
}

func (p *page) change(change *explorer.LayoutChange) {
	p.heading("Since the older file")
	switch {
	case change == nil:
		p.line("  This frame is new.")
		return
	case change.SizeAfter < change.SizeBefore:
		p.line("  %s fewer: it had %s.", byteCount(change.SizeBefore-change.SizeAfter), grouped(change.SizeBefore))
	case change.SizeAfter > change.SizeBefore:
		p.line("  %s more: it had %s.", byteCount(change.SizeAfter-change.SizeBefore), grouped(change.SizeBefore))
	case len(change.Items) > 0:
		p.line("  The size is the same.")
	default:
		p.line("  Nothing changed.")
	}
	extent := func(e *explorer.Extent) string {
		if e == nil {
			return "-"
		}
		return byteCount(e.Size) + " at " + grouped(e.Offset)
	}
	rows := [][]string{{"Name", "Change", "Before", "After"}}
	for _, item := range change.Items {
		status := string(item.Status)
		if item.Status == explorer.Changed && item.Before.Size == item.After.Size {
			status = "moved"
		}
		rows = append(rows, []string{clipped(item.Name, 40), status, extent(item.Before), extent(item.After)})
	}
	if len(change.Items) > 0 {
		p.table(0, rows)
	}
}

func (p *page) elisions(elisions []explorer.ExplainedElision) {
	if len(elisions) > 0 {
		p.heading("Calls of coroutines")
	}
	for _, elision := range elisions {
		verdict := "on the heap"
		if elision.Elided {
			verdict = "elided"
		}
		p.line("  %s in %s (%s): %s", elision.CoroutineLabel, elision.CallerLabel, place(nil, elision.Lines), verdict)
		p.prose(6, elision.Why.Sentence.String())
	}
}

// steps says what the passes did, for a run that laid nothing out.
func (p *page) steps(explanation *explorer.Explanation) {
	p.heading("No frame was laid out. coro-split makes one for each coroutine that is not split yet,")
	p.line("and a back end for each function that has variables in memory.")
	p.heading("What the passes did")
	rows := [][]string{{"Pass", "Functions", "Added", "Removed", "Changed"}}
	for _, step := range explanation.Steps {
		var functions int
		var total explorer.Counts
		for _, change := range step.Changes {
			if change.Unit != explorer.GlobalsUnit && change.Unit != explorer.MetadataUnit {
				functions++
			}
			total.Added, total.Removed, total.Changed = total.Added+change.Added, total.Removed+change.Removed, total.Changed+change.Changed
		}
		rows = append(rows, []string{step.Title, fmt.Sprint(functions), fmt.Sprint(total.Added), fmt.Sprint(total.Removed), fmt.Sprint(total.Changed)})
	}
	p.table(0, rows)
	p.line("  (lines of IR; `passlens opt -print-changed` and `passlens serve` show them)")
}
