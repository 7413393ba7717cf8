package explorer

import (
	"github.com/passlens/passlens/explorer/internal/align"
	"github.com/passlens/passlens/ir"
)

// Diff compares a unit at two steps. At a step where the unit does not exist, it has no lines.
func (r *Run) Diff(query DiffQuery) (*Diff, error) {
	h, err := r.history(query.Module, query.From, query.To)
	if err != nil {
		return nil, err
	}
	unit, err := h.unit(query.Unit)
	if err != nil {
		return nil, err
	}
	before, after := unit.at(query.From).lines(), unit.at(query.To).lines()
	pairs := align.Lines(before, after)
	diff := &Diff{Rows: make([]Row, 0, len(pairs))}
	room := roomForLines(before, after)
	for _, pair := range pairs {
		b, a := lineAt(before, pair.Before), lineAt(after, pair.After)
		status := statusOf(b, a)
		if b, a = query.filter(b), query.filter(a); status != Same && statusOf(b, a) == Same {
			status = Same
			diff.Hidden++
		}
		if b == nil && a == nil {
			continue
		}
		row := Row{Status: status, Before: room.publish(b, pair.Before), After: room.publish(a, pair.After)}
		if diff.count(status, b, a) {
			row.Moved = pair.Twin != align.None
		}
		switch {
		case status == Changed:
			row.Before.Marks, row.After.Marks = align.Marks(b, a)
		case row.Moved && status == Removed:
			row.Before.Marks, _ = align.Marks(b, query.filter(&after[pair.Twin]))
		case row.Moved:
			_, row.After.Marks = align.Marks(query.filter(&before[pair.Twin]), a)
		}
		diff.Rows = append(diff.Rows, row)
	}
	return diff, nil
}

// countChanges gives the counts of a Diff with no filters.
func countChanges(before, after []ir.Line) (counts Counts) {
	for _, pair := range align.Lines(before, after) {
		b, a := lineAt(before, pair.Before), lineAt(after, pair.After)
		counts.count(statusOf(b, a), b, a)
	}
	return counts
}

// count adds a row, and reports whether that made a difference. Empty lines make none.
func (c *Counts) count(status Status, before, after *ir.Line) bool {
	switch {
	case status == Changed:
		c.Changed++
	case status == Added && after.Text != "":
		c.Added++
	case status == Removed && before.Text != "":
		c.Removed++
	default:
		return false
	}
	return true
}

func lineAt(lines []ir.Line, index int) *ir.Line {
	if index == align.None {
		return nil
	}
	return &lines[index]
}

func statusOf(before, after *ir.Line) Status {
	switch {
	case before == nil && after == nil:
		return Same
	case before == nil:
		return Added
	case after == nil:
		return Removed
	case align.Same(before, after):
		return Same
	}
	return Changed
}

// filter is what the query shows of a line, or nil. No name follows an attachment, so Names stay right.
func (query DiffQuery) filter(line *ir.Line) *ir.Line {
	if line == nil || query.HideDebug && line.Kind == ir.RecordLine {
		return nil
	}
	start, end := line.Debug.End, line.Debug.End
	if query.HideDebug {
		start = line.Attached.Start
	}
	if query.HideMetadata {
		end = line.Attached.End
	}
	if start == end {
		return line
	}
	shown := *line
	shown.Text = line.Text[:start] + line.Text[end:]
	return &shown
}

// lineRoom holds all Lines of a diff in two arrays.
type lineRoom struct {
	lines []Line
	refs  []int
}

func roomForLines(before, after []ir.Line) *lineRoom {
	names := 0
	for _, lines := range [...][]ir.Line{before, after} {
		for i := range lines {
			names += len(lines[i].Names)
		}
	}
	return &lineRoom{make([]Line, 0, len(before)+len(after)), make([]int, 0, 3*names)}
}

func (r *lineRoom) publish(line *ir.Line, index int) *Line {
	if line == nil {
		return nil
	}
	start := len(r.refs)
	for _, name := range line.Names {
		r.refs = append(r.refs, int(name.Start), int(name.End), int(name.ID))
	}
	r.lines = append(r.lines, Line{Number: index + 1, Text: line.Text, Refs: r.refs[start:len(r.refs):len(r.refs)]})
	public := &r.lines[len(r.lines)-1]
	if showsEntity(line) {
		public.ID = int(line.ID)
	}
	return public
}
