package explorer

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// unitListing is the text of a unit at one moment. Only a function has f.
type unitListing struct {
	name    string
	f       *ir.Func
	listing *ir.Listing
}

// listings are the program's units at its present level, in the order of the text.
func (p *program) listings(lister *ir.Lister) []unitListing {
	// The rest is listed first, so that new attribute groups and metadata are numbered in LLVM's order.
	globals, metadata := lister.Rest()
	units := []unitListing{{GlobalsUnit, nil, globals}}
	switch p.level() {
	case IR:
		for _, f := range p.Module.Funcs() {
			if f.HasBody() {
				units = append(units, unitListing{f.String(), f, lister.Func(f)})
			}
		}
	case MachineIR:
		if top := p.Machine.ListTopLevel(lister); top != nil {
			units[0].listing = top
		}
		for _, f := range p.Machine.Funcs {
			units = append(units, unitListing{f.String(), f.IR, f.List(lister)})
		}
	case Assembly:
		units = joinParts(p.Machine.Output.Parts)
	}
	return append(units, unitListing{MetadataUnit, nil, metadata})
}

func unitOf(part mir.Part) string {
	if part.Func == nil {
		return GlobalsUnit
	}
	return part.Func.String()
}

// joinParts gathers the parts of each unit. The result has lines, and no Text.
func joinParts(parts []mir.Part) []unitListing {
	units := []unitListing{{GlobalsUnit, nil, &ir.Listing{}}}
	places := map[*mir.Func]int{nil: 0}
	for _, part := range parts {
		if _, known := places[part.Func]; !known {
			places[part.Func], units = len(units), append(units, unitListing{unitOf(part), part.Func.IR, &ir.Listing{}})
		}
		whole := units[places[part.Func]].listing
		whole.Lines = append(whole.Lines, part.Listing.Lines...)
	}
	return units
}

// showSame reports whether two listings have the same lines. Machine code is listed anew at every step.
func showSame(a, b *ir.Listing) bool {
	return a == b || a != nil && b != nil && slices.EqualFunc(a.Lines, b.Lines, func(x, y ir.Line) bool {
		return x.Text == y.Text && x.ID == y.ID && x.Origin == y.Origin && slices.Equal(x.Names, y.Names)
	})
}
