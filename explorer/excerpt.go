package explorer

import (
	"errors"
	"fmt"
	"strings"
)

// ExcerptQuery asks for a part of a log that is an input by itself.
type ExcerptQuery struct {
	Module int `json:"module"`
	// Unit, if it is set, asks for a short log of that unit at the two steps. Otherwise it is
	// for the IR of the whole module at To, which that step must have.
	Unit string `json:"unit,omitempty"`
	From int    `json:"from"`
	To   int    `json:"to"`
}

// Excerpt gives text from the log that a run was imported from. Of another run it gives only the IR that a module began with.
func (r *Run) Excerpt(query ExcerptQuery) (string, error) {
	h, err := r.history(query.Module, query.From, query.To)
	if err != nil {
		return "", err
	}
	if h.log == nil && query == (ExcerptQuery{Module: query.Module}) {
		return string(h.replay.source), nil
	}
	if h.log == nil {
		return "", errors.New("the run is not imported from a log")
	}
	if query.Unit == "" {
		if whole := h.log.wholes[query.To]; whole != nil {
			return whole.Module(), nil
		}
		return "", errors.New("the log has only a part of the module at this step; -print-module-scope makes one that has all")
	}
	unit, err := h.unit(query.Unit)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for i, step := range []int{query.From, query.To} {
		fmt.Fprintf(&text, "; *** IR Dump %s %s on %s ***\n", [...]string{"Before", "After"}[i], h.outline.Steps[query.To].Pass, h.log.subjectOf(unit))
		if s := unit.at(step); s != nil && s.listing != nil && unit.Name == GlobalsUnit {
			text.WriteString("; ModuleID = 'excerpt'\n" + s.listing.Text)
		} else if s != nil && s.listing != nil {
			text.WriteString(s.listing.Text)
		}
	}
	return text.String(), nil
}
