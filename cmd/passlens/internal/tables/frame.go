package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// maxGridColumns is the most suspend points that get a column each. More are listed as ranges.
const maxGridColumns = 12

func (p *page) frame(layout explorer.ExplainedLayout, compared bool) {
	p.heading("Frame of %s", layout.Label)
	p.line("%s, align %d, %s of padding; laid out for %s by %s",
		byteCount(layout.Size), layout.Align, Number(layout.Padding), clipped(layout.Function, 60), layout.Title)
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
			byteCount(context.Size), context.Align, byteCount(context.Header), Number(context.FrameOffset))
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
		offset := Number(field.Offset)
		if len(field.Items) == 0 {
			rows = append(rows, row(offset, Number(field.Size), "-", string(field.Role), make([]string, len(titles)), ""))
		}
		for _, item := range field.Items {
			role, size := string(item.Role), field.Size
			if len(field.Items) > 1 {
				role, size = role+", shared", item.Size
			}
			rows = append(rows, row(offset, Number(size), item.Name, role, liveCells(item.Live, suspends), cmp.Or(item.SourceType, item.Type)))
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
