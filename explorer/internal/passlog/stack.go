package passlog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

func fact(code string, args ...passes.Arg) passes.Remark {
	return (&passes.Run{}).Compose(passes.Fact, code, args...)
}

// NumberAfter reads the number that follows a text, with its sign.
func NumberAfter(line, lead string) (n int64, found bool) {
	_, rest, found := strings.Cut(line, lead)
	n, _ = strconv.ParseInt(rest[:digitsEnd(rest, min(len(rest), 1))], 10, 48) // No number is 0.
	return n, found
}

// slotNames finds the allocas' names, which only operands such as %stack.0.buf have.
func slotNames(text string) map[string]string {
	names := map[string]string{}
	for {
		at := strings.Index(text, "%stack.")
		if at < 0 {
			return names
		}
		number, end := digitsEnd(text, at+len("%stack.")), nameEnd(text, at)
		if end > number+1 {
			names[text[at:number]] = text[number+1 : end]
		}
		text = text[end:]
	}
}

// roleOf tells what an object is for by when it was made. Without the code as it was selected, one with no name
// that a register is stored to is taken for a spill slot.
func roleOf(number string, isNamed bool, selected, before, after *ir.Listing) passes.Role {
	has := func(listing *ir.Listing) bool { return strings.Contains(listing.Text, " fi#"+number+": ") }
	isStoredTo := func(listing *ir.Listing) bool {
		return strings.Contains(listing.Text, "into %stack."+number+")") || strings.Contains(listing.Text, "into %stack."+number+",")
	}
	switch isFixed := strings.HasPrefix(number, "-"); {
	case isNamed:
	case !has(before) && (isFixed || isStoredTo(after)):
		return passes.CalleeSaved
	case !has(before):
		return passes.Emergency
	case isFixed:
		return passes.Argument
	case selected != nil && !has(selected), selected == nil && isStoredTo(before):
		return passes.Spill
	}
	return passes.Variable
}

// Stack is the frame that a dump from after the prologue is inserted has, or nil if it has none.
func Stack(function string, selected, before, after *ir.Listing) *passes.Layout {
	type object struct {
		offset int64
		passes.Field
	}
	var objects []object
	names := slotNames(before.Text)
	for _, line := range after.Lines {
		number, isObject := strings.CutPrefix(line.Text, "  fi#")
		number, _, _ = strings.Cut(number, ":")
		size, _ := NumberAfter(line.Text, "size=")
		offset, placed := NumberAfter(line.Text, "at location [SP")
		if !isObject || !placed || size <= 0 || strings.Contains(line.Text, " id=") {
			continue
		}
		align, _ := NumberAfter(line.Text, "align=")
		slot := "%stack." + number
		item := passes.Item{
			Key: "fi#" + number, Name: cmp.Or(names[slot], "fi#"+number), Role: roleOf(number, names[slot] != "", selected, before, after), Size: uint64(size), Align: uint64(max(align, 1)),
			Value: &passes.Ref{Function: function, ID: int(line.ID)}, Lines: []int{int(line.Origin)},
			Why: []passes.Remark{fact("log.object", passes.Code("object", strings.TrimSpace(line.Text)))},
		}
		field := passes.Field{Size: item.Size, Align: item.Align, Role: item.Role, Items: []passes.Item{item}}
		objects = append(objects, object{offset, field})
	}
	if len(objects) == 0 {
		return nil
	}
	slices.SortStableFunc(objects, func(a, b object) int { return cmp.Compare(a.offset, b.offset) })
	layout := &passes.Layout{Kind: passes.StackFrame, Function: function, Align: 1, Frame: &passes.Frame{}, Notes: []passes.Remark{fact("log.stack")}}
	base := min(objects[0].offset, 0)
	for _, o := range objects {
		o.Offset, layout.Align = uint64(o.offset-base), max(layout.Align, o.Align)
		if o.Offset < layout.Size { // Objects that the calling convention places may overlap.
			last := &layout.Fields[len(layout.Fields)-1]
			layout.Size = max(layout.Size, o.Offset+o.Size)
			last.Items, last.Size = append(last.Items, o.Items...), layout.Size-last.Offset
			continue
		}
		pad(layout, o.Offset)
		layout.Fields, layout.Size = append(layout.Fields, o.Field), o.Offset+o.Size
	}
	if base == 0 {
		pad(layout, ir.AlignUp(layout.Size, layout.Align))
	} else {
		layout.Notes = append(layout.Notes, fact("log.stack-grows-down", passes.Bytes("depth", uint64(-base))))
	}
	return layout
}

func pad(layout *passes.Layout, to uint64) {
	if gap := to - layout.Size; to > layout.Size {
		layout.Fields = append(layout.Fields, passes.Field{Offset: layout.Size, Size: gap, Role: passes.Padding, Why: []passes.Remark{fact("log.gap")}})
		layout.Size, layout.Padding = to, layout.Padding+gap
	}
}
