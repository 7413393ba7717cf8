package codegen

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// Stack gives the objects of a frame their offsets, one after the other, by LLVM's rule. An object goes
// to the next multiple of its alignment. On a stack that grows down, its address is its far end,
// so the size is added before the rounding. The zero Stack is empty and grows up.
type Stack struct {
	GrowsDown bool
	// Offset is how far the frame reaches so far.
	Offset uint64

	maxAlign uint64
}

// Place makes room for an object. The Placement has the arithmetic, and no Item or Why.
func (s *Stack) Place(size, align uint64) passes.Placement {
	align = max(align, 1)
	start := ir.AlignUp(s.Offset, align)
	if s.GrowsDown {
		start = ir.AlignUp(s.Offset+size, align) - size
	}
	before := s.Offset
	s.Offset, s.maxAlign = start+size, max(s.maxAlign, align)
	return passes.Placement{Before: before, Align: align, Padding: start - before, Offset: start, Size: size, After: s.Offset, MaxAlign: s.maxAlign}
}

// Finish rounds the frame up to its largest alignment, or to that of the target's stack if this is larger.
func (s *Stack) Finish(stackAlign uint64) passes.Placement {
	return s.Place(0, max(s.maxAlign, stackAlign))
}

// Address is what to add to the frame's base to reach what was placed. It is negative on a stack that grows down.
func (s *Stack) Address(p passes.Placement) int64 {
	if s.GrowsDown {
		return -int64(p.After)
	}
	return int64(p.Offset)
}

// addField appends a field that has at least one item, and explains the padding in front of it.
// It may be called only while Recording.
func addField(r *passes.Run, layout *passes.Layout, field passes.Field) {
	pad(r, layout, field.Offset, "stack.padding", passes.Code("next", field.Items[0].Name), passes.Count("align", int(field.Align), ""))
	layout.Fields = append(layout.Fields, field)
}

func pad(r *passes.Run, layout *passes.Layout, to uint64, code string, args ...passes.Arg) {
	var from uint64
	if n := len(layout.Fields); n > 0 {
		from = layout.Fields[n-1].Offset + layout.Fields[n-1].Size
	}
	if to > from {
		why := r.Compose(passes.Fact, code, append(args, passes.Bytes("size", to-from), passes.Count("end", int(from), ""))...)
		layout.Fields = append(layout.Fields, passes.Field{Offset: from, Size: to - from, Role: passes.Padding, Why: []passes.Remark{why}})
		layout.Padding += to - from
	}
}
