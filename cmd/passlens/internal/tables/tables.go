// Package tables sets an Explanation as text for a terminal.
package tables

import (
	"fmt"
	"path"
	"strings"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// Of is what `passlens explain` prints. compared says that the explanation has been compared with an older one.
func Of(explanation *explorer.Explanation, compared bool) string {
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
			p.frame(layout, compared)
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

func (p *page) reasons(layout passes.Layout) {
	if len(layout.Fields) > 0 {
		p.heading("Why")
	}
	for _, field := range layout.Fields {
		if len(field.Why) > 0 {
			p.line("  %s at %s", field.Role, Number(field.Offset))
			p.remarks(6, field.Why)
		}
		for _, item := range field.Items {
			p.line("  %s at %s%s", item.Name, Number(field.Offset), whence(item))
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

func (p *page) change(change *explorer.LayoutChange) {
	p.heading("Since the older file")
	switch {
	case change == nil:
		p.line("  This frame is new.")
		return
	case change.SizeAfter < change.SizeBefore:
		p.line("  %s fewer: it had %s.", byteCount(change.SizeBefore-change.SizeAfter), Number(change.SizeBefore))
	case change.SizeAfter > change.SizeBefore:
		p.line("  %s more: it had %s.", byteCount(change.SizeAfter-change.SizeBefore), Number(change.SizeBefore))
	case len(change.Items) > 0:
		p.line("  The size is the same.")
	default:
		p.line("  Nothing changed.")
	}
	extent := func(e *explorer.Extent) string {
		if e == nil {
			return "-"
		}
		return byteCount(e.Size) + " at " + Number(e.Offset)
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
