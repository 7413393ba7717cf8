package picture

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
)

// addFields maps the frame, whose objects have their offsets.
func (p *reporter) addFields(layout *passes.Layout) {
	objects := slices.DeleteFunc(slices.Clone(p.f.Frame.Objects), func(o *mir.FrameObject) bool {
		s := p.byObject[o]
		return o.Size == 0 || o.Offset < 0 || o.Kind == mir.VariableSized || s != nil && len(s.lanes) > 0 || o.StackID != "" && o.StackID != "default"
	})
	slices.SortStableFunc(objects, func(a, b *mir.FrameObject) int { return cmp.Compare(a.Offset, b.Offset) })
	padTo := func(end uint64) {
		if size := end - layout.Size; end > layout.Size {
			layout.Fields = append(layout.Fields, passes.Field{Offset: layout.Size, Size: size, Role: passes.Padding, Why: []passes.Remark{p.fact("spills.padding")}})
			layout.Size, layout.Padding = end, layout.Padding+size
		}
	}
	for _, o := range objects {
		item, offset := p.objectItem(o), uint64(o.Offset)
		if padTo(offset); offset == layout.Size {
			layout.Fields = append(layout.Fields, passes.Field{Offset: offset, Align: o.Align, Role: item.Role})
		}
		field := &layout.Fields[len(layout.Fields)-1]
		layout.Size = max(layout.Size, offset+o.Size)
		field.Size, field.Items = layout.Size-field.Offset, append(field.Items, item)
		if s := p.byObject[o]; s != nil && !s.vector && s.words > 1 && layout.Notes == nil {
			layout.Notes = []passes.Remark{p.fact("spills.one-word")}
		}
	}
	padTo(p.f.Frame.Size)
}

func (p *reporter) objectItem(o *mir.FrameObject) passes.Item {
	if s := p.byObject[o]; s != nil && p.items[s.index].Key != "" {
		return p.items[s.index]
	}
	item := passes.Item{
		Name: cmp.Or(o.Name, o.String()), Role: passes.Variable, Size: o.Size, Type: "[" + strconv.FormatUint(o.Size, 10) + " x i8]",
		Value: new(passes.RefOf(o)), Lines: passes.LinesOf(o),
	}
	why := p.fact("spills.object")
	if alloca := ir.InstrOf(o.Value, ir.Alloca); alloca != nil {
		item.Name, item.IRName, item.Type = p.values.name(alloca), p.values.namer.Value(alloca), alloca.ElemType().String()
		why = p.fact("spills.variable", passes.Code("value", item.Name))
	} else if slices.Contains(p.emergency, o) {
		item.Name, item.Role, item.Type, why = "emergency", passes.Emergency, "b32", p.fact("spills.emergency")
	}
	item.Key, item.Why = p.uniqueKey(item.Name), []passes.Remark{why}
	return item
}
