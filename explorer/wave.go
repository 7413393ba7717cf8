package explorer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
)

// WaveQuery asks to step through one store or reload in a layout of spills.
type WaveQuery struct {
	LayoutQuery
	// Item is the Key of a spilled value, and Move indexes its Moves.
	Item string `json:"item"`
	Move int    `json:"move"`
	// Exec has a 1 for each lane that starts active and a 0 for the others, lane 0 first.
	Exec string `json:"exec"`
}

// Wave runs a store or a reload on an emulated wave.
func (r *Run) Wave(query WaveQuery) (*targets.Stepping, error) {
	layout, err := r.Layout(query.LayoutQuery)
	if err != nil {
		return nil, err
	}
	if len(query.Exec) > 64 || strings.Trim(query.Exec, "01") != "" {
		return nil, errors.New("exec must be at most 64 digits, each 0 or 1")
	}
	var exec uint64
	for lane, digit := range query.Exec {
		exec |= uint64(digit-'0') << lane
	}
	var values []passes.Spilled
	if layout.Spills != nil {
		values = layout.Spills.Values
	}
	index := slices.IndexFunc(values, func(value passes.Spilled) bool { return value.Key == query.Item })
	if index < 0 || query.Move < 0 || query.Move >= len(values[index].Moves) {
		return nil, fmt.Errorf("the layout has no move %d of %.80q", query.Move, query.Item)
	}
	p, err := r.histories[query.Module].replay.programAt(query.Step)
	if err != nil {
		return nil, err
	}
	f := p.Machine.Funcs[slices.IndexFunc(p.Machine.Funcs, func(f *mir.Func) bool { return f.String() == query.Function })]
	stepping, err := r.engine.backendFor(p.Target.Triple).StepSpill(f, layout, &values[index], query.Move, exec)
	if err != nil {
		return nil, err
	}
	unit := r.histories[query.Module].byName[query.Function]
	for i := range stepping.States {
		state := &stepping.States[i]
		if seen := (entity{unit, int32(state.ID)}).at(query.Step); seen != nil && i > 0 {
			state.Text = withoutNotes(&seen.lines[0])
		}
	}
	return stepping, nil
}

// withoutNotes is a machine instruction less its debug location and memory operands.
func withoutNotes(line *ir.Line) string {
	text, _, _ := strings.Cut(line.Text, " :: ")
	text, _, _ = strings.Cut(text, ", debug-location ")
	return strings.TrimSpace(text)
}
