package tables

import (
	"cmp"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// maxLifetimeCells is the widest that a bar of lifetimes gets.
const maxLifetimeCells = 32

func (p *page) stack(layout explorer.ExplainedLayout, compared bool) {
	p.heading("Stack of %s", layout.Label)
	if layout.Size == 0 {
		p.line("No fixed stack memory for %s, after %s", clipped(layout.Function, 60), layout.Title)
	} else {
		p.line("%s, align %d, %s of padding; laid out as %s for %s by %s",
			byteCount(layout.Size), layout.Align, Number(layout.Padding), cmp.Or(layout.Frame.Symbol, "the stack frame"), clipped(layout.Function, 60), layout.Title)
	}
	for _, caveat := range layout.Caveats {
		p.prose(0, caveat)
	}
	p.remarks(0, layout.Notes)
	p.stackObjects(layout.Fields, len(layout.Frame.Points))
	p.reasons(layout.Layout)
	p.copyLoops(layout.Frame.Loops)
	p.placements(layout.Layout)
	p.advice(layout.Advice)
	if compared {
		p.change(layout.Change)
	}
}

func (p *page) stackObjects(fields []passes.Field, points int) {
	if len(fields) == 0 {
		return
	}
	rows := [][]string{{"Offset", "Size", "Align", "Name", "Role", "In use", "Type"}}
	for _, field := range fields {
		if len(field.Items) == 0 {
			rows = append(rows, []string{Number(field.Offset), Number(field.Size), "", "-", string(field.Role), "", ""})
		}
		for _, item := range field.Items {
			role := string(item.Role)
			if len(field.Items) > 1 {
				role += ", shared"
			}
			rows = append(rows, []string{
				Number(field.Offset), Number(item.Size), Number(item.Align), clipped(item.Name, 40), role,
				lifetimeBar(item.Lifetime, points), clipped(cmp.Or(item.SourceType, item.Type), 60),
			})
		}
	}
	p.line("")
	if points == 0 {
		for i, row := range rows {
			rows[i] = slices.Delete(row, 5, 6)
		}
	}
	if p.table(3, rows); points > 0 {
		p.line("  (x: in use, from the function's first instruction to its last)")
	}
}

// lifetimeBar has a cell for each stretch between two points, or for several if there are many.
func lifetimeBar(lifetime []passes.Stretch, points int) string {
	stretches := max(points-1, 0)
	cells := []byte(strings.Repeat(".", min(stretches, maxLifetimeCells)))
	for _, stretch := range lifetime {
		for at := stretch.From; at < stretch.To; at++ {
			cells[at*len(cells)/stretches] = 'x'
		}
	}
	return string(cells)
}

func (p *page) copyLoops(loops []passes.CopyLoop) {
	if len(loops) > 0 {
		p.heading("Copies that became loops")
	}
	for _, loop := range loops {
		trips := "a variable number of turns"
		if loop.Trips != nil {
			trips = Number(*loop.Trips) + " × " + byteCount(loop.Step)
		}
		p.line("  %s (%s): %s, by %s", loop.Operation, place(loop.Source, loop.Lines), trips, loop.Pass)
		p.prose(6, loop.Why.Sentence.String())
	}
}

func (p *page) placements(layout passes.Layout) {
	if layout.Size == 0 {
		return
	}
	names := map[string]string{"": "(the whole)"}
	for _, item := range layout.Outside {
		names[item.Key] = item.Name
	}
	for _, field := range layout.Fields {
		for _, item := range field.Items {
			names[item.Key] = item.Name
		}
	}
	p.heading("How the offsets were found")
	rows := [][]string{{"From", "Align", "Padding", "Offset", "Size", "To", "Largest align", "Object"}}
	for _, step := range layout.Frame.Placements {
		var row []string
		for _, n := range []uint64{step.Before, step.Align, step.Padding, step.Offset, step.Size, step.After, step.MaxAlign} {
			row = append(row, Number(n))
		}
		rows = append(rows, append(row, clipped(names[step.Item], 40)))
	}
	p.table(7, rows)
}
