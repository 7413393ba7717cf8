package reader

import (
	"math"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

type objectName struct {
	fixed bool
	id    int
}

// frame reads the frame's objects. As in LLVM they are numbered afresh, the fixed ones from the last.
func (r *funcReader) frame(document *Node) {
	info := document.Get("frameInfo")
	r.f.Frame.Size = uint64(info.Get("stackSize").Int(0, math.MaxUint32))
	r.f.Frame.Align = alignment(info.Get("maxAlignment"))
	r.f.Frame.Properties = info.Properties("  ", "stackSize", "maxAlignment")
	for _, entry := range slices.Backward(document.Get("fixedStack").List()) {
		r.object(entry, true)
	}
	allocas := map[string]*ir.Instr{}
	for in := range r.f.IR.Instrs() {
		if in.Op == ir.Alloca && in.Name() != "" {
			allocas[in.Name()] = in
		}
	}
	for _, entry := range document.Get("stack").List() {
		slot := r.object(entry, false)
		if slot.Name = entry.Get("name").Scalar(); slot.Name == "" {
			continue
		}
		if allocas[slot.Name] == nil {
			entry.Get("name").Fail("%v has no alloca called %s", r.f, ir.Spell('%', slot.Name))
		}
		slot.Value = allocas[slot.Name]
	}
}

func alignment(n *Node) uint64 {
	align := uint64(n.Int(0, 1<<32))
	if align&(align-1) != 0 {
		n.Fail("an alignment must be a power of two")
	}
	return max(align, 1)
}

func (r *funcReader) object(entry *Node, fixed bool) (slot *mir.FrameObject) {
	name := objectName{fixed, int(required(entry, "id").Int(0, math.MaxInt32))}
	if r.objects[name] != nil {
		entry.Fail("two stack objects have the id %d", name.id)
	}
	kind := mir.ObjectKind(entry.Get("type").Scalar())
	switch kind {
	case "":
		kind = mir.DefaultObject
	case mir.DefaultObject, mir.SpillSlot, mir.VariableSized:
	default:
		entry.Get("type").Fail("expected default, spill-slot or variable-sized")
	}
	if !fixed && kind != mir.VariableSized {
		required(entry, "size")
	}
	size, align := uint64(entry.Get("size").Int(0, math.MaxUint32)), alignment(entry.Get("alignment"))
	if fixed {
		slot = r.f.NewFixedObject(kind, 0, size, align, entry.origin())
	} else {
		slot = r.f.NewObject(kind, size, align, entry.origin())
	}
	slot.Offset = entry.Get("offset").Int(math.MinInt32, math.MaxUint32)
	if id := entry.Get("stack-id").Scalar(); id != "default" {
		slot.StackID = id
	}
	for _, item := range entry.items {
		known := slices.Contains([]string{"id", "name", "type", "offset", "size", "alignment", "stack-id"}, item.Key)
		isDefault := item.kind == scalarNode && item.Text == "" || item.Key == "callee-saved-restored" && item.Text == "true"
		if !known && !isDefault {
			slot.Properties = append(slot.Properties, mir.Property{Key: spelled(item.Key), Value: string(item.appendBracketed(nil))})
		}
	}
	r.objects[name] = slot
	return slot
}
