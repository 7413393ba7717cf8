package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// MergeInto makes kept, which stays where it is, fit to stand for gone as well: it keeps only
// the promises that both make, and comes from the lines of both.
func MergeInto(kept, gone *ir.Instr) {
	kept.SetOrigin(kept.Module().MergeOrigins(kept.Origin(), gone.Origin()))
	if kept.Op == gone.Op {
		kept.SetFlags(kept.Flags() &^ ((ir.PoisonFlags | ir.FastMath) &^ gone.Flags()))
	}
	// With !noundef, a broken promise was undefined behaviour already.
	binding := kept.Attachments().Get("noundef") != nil
	for _, a := range kept.Attachments() {
		switch {
		case a.Kind == "dbg", a.Kind == "noundef", a.Kind == "DIAssignID", binding && makesPoison(a.Kind):
		case gone.Attachments().Get(a.Kind) != a.Node:
			kept.Attach(a.Kind, nil)
		}
	}
}

func makesPoison(kind string) bool { return kind == "range" || kind == "nonnull" || kind == "align" }

// DropGuarantees is for an instruction that will run where it did not before. It removes the
// metadata and attributes that may have held only where it was, and whose breach is undefined behaviour.
func DropGuarantees(in *ir.Instr) {
	for _, a := range in.Attachments() {
		if !makesPoison(a.Kind) && !slices.Contains([]string{"dbg", "annotation", "fpmath", "prof"}, a.Kind) {
			in.Attach(a.Kind, nil)
		}
	}
	if !in.Op.IsCall() {
		return
	}
	weaken := func(set *ir.AttrSet) *ir.AttrSet {
		return in.Module().RemoveAttrs(set, "noundef", "dereferenceable", "dereferenceable_or_null")
	}
	attrs := in.Attrs()
	attrs.Ret = weaken(attrs.Ret)
	for i, set := range attrs.Params {
		attrs = attrs.WithParam(i, weaken(set))
	}
	in.SetAttrs(attrs)
}

// Speculate moves in to the front of next, where it will run more often than it did.
func Speculate(in, next *ir.Instr) {
	DropGuarantees(in)
	DropLine(in)
	in.InsertBefore(next)
}
