package tables

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// isRedrawn reports whether a later pass made another picture of a function's spills, which has all of this one.
func isRedrawn(layout explorer.ExplainedLayout, later []explorer.ExplainedLayout) bool {
	return slices.ContainsFunc(later, func(other explorer.ExplainedLayout) bool {
		return other.Spills != nil && other.Function == layout.Function
	})
}

func (p *page) spills(layout explorer.ExplainedLayout, compared bool) {
	spills, lanes := layout.Spills, 0
	for _, value := range spills.Values {
		lanes += len(value.Lanes)
	}
	p.heading("Spills of %s", layout.Label)
	if spills.CPU == "" { // It is read from a log, which has only the lanes.
		p.line("%s in %s; as %s left them", plural(lanes, "lane"), plural(len(spills.Registers), "VGPR"), layout.Title)
	} else {
		p.line("%s in %s and %s of scratch memory; %s, wave%d; as %s left them", plural(lanes, "lane"),
			plural(len(spills.Registers), "VGPR"), byteCount(layout.Size), spills.CPU, spills.WaveSize, layout.Title)
		p.pressure("SGPRs", spills.SGPRs)
		p.pressure("VGPRs", spills.VGPRs)
	}
	for register, name := range spills.Registers {
		p.heading("Lanes of %s", name)
		p.table(1, laneRows(spills, register))
	}
	if len(layout.Fields) > 0 {
		p.heading("Scratch memory, for each lane")
		p.fields(layout.Fields, nil)
	}
	p.remarks(2, layout.Notes)
	if len(spills.Values) > 0 {
		p.heading("Why")
	}
	said := map[string]bool{}
	for _, value := range spills.Values {
		p.spilled(value, said)
	}
	if compared {
		p.change(layout.Change)
		p.line("  (Only scratch memory is compared, not lanes.)")
	}
}

func (p *page) pressure(kind string, pressure passes.Pressure) {
	held, spilled := 0, 0
	if len(pressure.Held) > 0 {
		held, spilled = pressure.Held[pressure.Peak], pressure.Spilled[pressure.Peak]
	}
	p.line("%s: %d live at the peak, %d of them spilled; %d usable of a budget of %d",
		kind, held+spilled, spilled, pressure.Budget-pressure.Reserved, pressure.Budget)
}

// laneRows has a row for each run of a VGPR's lanes that holds one thing.
func laneRows(spills *passes.Spills, register int) [][]string {
	rows := make([][]string, spills.WaveSize)
	for _, value := range spills.Values {
		var first passes.Lane
		for i, lane := range value.Lanes {
			if i == 0 || lane.Register != first.Register || lane.Name != first.Name {
				first = lane
			}
			if lane.Register != register {
				continue
			}
			span := fmt.Sprint(first.Lane)
			if lane != first {
				span += fmt.Sprint("-", lane.Lane)
			}
			rows[first.Lane] = []string{
				span, clipped(lane.Name, 32), string(value.Role), clipped(cmp.Or(value.IRName, "-"), 24), value.Slot,
				moveCount(value.Moves, true), moveCount(value.Moves, false),
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool { return row == nil })
	return slices.Insert(rows, 0, []string{"Lanes", "Value", "Role", "In the IR", "Slot", "Stores", "Reloads"})
}

func moveCount(moves []passes.Move, store bool) string {
	count, depth := 0, 0
	for _, move := range moves {
		if move.Store == store {
			count, depth = count+1, max(depth, move.LoopDepth)
		}
	}
	if depth > 0 {
		return fmt.Sprintf("%d, loop depth %d", count, depth)
	}
	return fmt.Sprint(count)
}

// spilled leaves out the sentences that were said of an earlier value, since most hold for them all.
func (p *page) spilled(value passes.Spilled, said map[string]bool) {
	say := func(indent int, remarks []passes.Remark) {
		for _, remark := range remarks {
			if text := remark.Sentence.String(); !said[text] {
				said[text] = true
				p.prose(indent, text)
			}
		}
	}
	if value.Slot == "" || value.Slot == value.Name {
		p.line("  %s%s", value.Name, whence(value.Item))
	} else {
		p.line("  %s in %s%s", value.Name, value.Slot, whence(value.Item))
	}
	say(6, value.Why)
	for _, move := range value.Moves {
		if move.Path == passes.ToLanes {
			continue
		}
		verb := "reload"
		if move.Store {
			verb = "store"
		}
		p.line("      %s %s in %s, loop depth %d: %s, %s", verb, move.Register, move.Block, move.LoopDepth, move.Path, plural(len(move.Code), "instruction"))
		say(10, move.Why)
	}
}
