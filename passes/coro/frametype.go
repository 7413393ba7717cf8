package coro

// With full debug info, a C++ coroutine gets a variable __coro_frame whose type describes its frame to a debugger.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

// typeDescriber makes debug info for the types that no source variable describes.
type typeDescriber struct {
	m          *ir.Module
	file, line ir.MDField
	known      map[*ir.Type]*ir.MDNode
}

func (c *Coroutine) describeFrame() {
	subprogram := c.Func.Subprogram()
	unit := subprogram.Node("unit")
	isCxx := strings.Contains(unit.Text("language")+unit.Text("sourceLanguageName"), "_C_plus_plus")
	if !isCxx || !hasFullDebugInfo(c.Func) || c.ID.Intrinsic() != coroID {
		return
	}
	m, layout := c.m, c.m.DataLayout
	d := &typeDescriber{m, nodeField("file", subprogram.Node("file")), numberField("line", subprogram.Int("line")), map[*ir.Type]*ir.MDNode{}}
	frame := d.structure(c.Func.Name()+".coro_frame_ty", nil, c.Frame.Size*8, c.Frame.Align*8)
	var members []ir.Metadata
	unnamed := 0
	for _, s := range c.Frame.slots {
		name, t := s.name, declaredVariable(s).Node("type")
		switch {
		case name == indexField:
			// A debugger shows nothing that is narrower than a byte.
			t = d.basic(name, max(layout.Bits(s.typ), 8), "DW_ATE_unsigned_char")
		case name != "":
			t = m.NewNode("DIDerivedType", tag("pointer_type"), ir.MDField{Name: "baseType"}, numberField("size", layout.Bits(s.typ)))
		case t != nil:
			name = declaredVariable(s).Text("name")
		default:
			t = d.describe(s.typ, frame)
			name = t.Text("name") + "_" + strconv.Itoa(unnamed)
			unnamed++
		}
		members = append(members, d.member(name, frame, t, layout.Bits(s.typ), s.Align*8, s.Offset*8))
	}
	frame.Set(nodeField("elements", m.NewTuple(members...)))

	variable := m.NewNode("DILocalVariable", stringField("name", "__coro_frame"), nodeField("scope", subprogram), d.file, d.line, nodeField("type", frame), artificial)
	var retained []ir.Metadata
	if old := subprogram.Node("retainedNodes"); old != nil {
		retained = slices.Clone(old.Elems)
	}
	subprogram.Set(nodeField("retainedNodes", m.NewTuple(append(retained, variable)...)))
	c.Func.NewRecord(ir.RecordData{
		Kind: ir.DbgDeclare, Location: ir.ValueAsMetadata(c.Begin), Variable: variable, Expression: m.NewExpression(),
		DebugLoc: m.NewNode("DILocation", d.line, numberField("column", 1), nodeField("scope", subprogram)),
	}, c.Begin.Origin()).InsertAtHead(c.Begin.Next())
}

// declaredVariable is the first variable that is declared to be in a slot, or nil.
func declaredVariable(s *slot) *ir.MDNode {
	for _, member := range s.members {
		for _, record := range member.DebugUsers() {
			if data := record.Data(); data.Kind == ir.DbgDeclare && len(data.Expression.Words) == 0 {
				return data.Variable
			}
		}
	}
	return nil
}

func tag(name string) ir.MDField { return ir.MDField{Name: "tag", Text: "DW_TAG_" + name} }

func (d *typeDescriber) basic(name string, bits uint64, encoding string, more ...ir.MDField) *ir.MDNode {
	fields := []ir.MDField{stringField("name", name), numberField("size", bits), {Name: "encoding", Text: encoding}}
	return d.m.NewNode("DIBasicType", append(fields, more...)...)
}

// nonZero leaves out the fields that LLVM does not print.
func nonZero(fields ...ir.MDField) []ir.MDField {
	return slices.DeleteFunc(fields, func(f ir.MDField) bool { return f.Text == "0" || f.Text == "" && f.Value == nil })
}

func (d *typeDescriber) structure(name string, scope *ir.MDNode, bits, align uint64) *ir.MDNode {
	return d.m.NewNode("DICompositeType", nonZero(tag("structure_type"), stringField("name", name), nodeField("scope", scope),
		d.file, d.line, numberField("size", bits), alignField(align), artificial)...)
}

func (d *typeDescriber) member(name string, scope, t *ir.MDNode, bits, align, offset uint64) *ir.MDNode {
	return d.m.NewNode("DIDerivedType", nonZero(tag("member"), stringField("name", name), nodeField("scope", scope), d.file, d.line,
		nodeField("baseType", t), numberField("size", bits), alignField(align), numberField("offset", offset), artificial)...)
}

func (d *typeDescriber) describe(t *ir.Type, scope *ir.MDNode) *ir.MDNode {
	if d.known[t] == nil {
		d.known[t] = d.describeAnew(t, scope)
	}
	return d.known[t]
}

func (d *typeDescriber) describeAnew(t *ir.Type, scope *ir.MDNode) *ir.MDNode {
	m, layout := d.m, d.m.DataLayout
	bits := layout.Bits(t)
	switch {
	case t.IsInt():
		return d.basic("__int_"+strconv.Itoa(t.Bits), bits, "DW_ATE_signed", artificial)
	case t.Kind == ir.FloatKind, t.Kind == ir.DoubleKind:
		return d.basic("__"+t.String()+"_", bits, "DW_ATE_float", artificial)
	case t.IsFloat():
		return d.basic("__floating_type_", bits, "DW_ATE_float", artificial)
	case t.IsPtr():
		return m.NewNode("DIDerivedType", tag("pointer_type"), stringField("name", "PointerType"), ir.MDField{Name: "baseType"},
			numberField("size", bits), alignField(layout.Align(t)*8))
	case t.Kind == ir.StructKind:
		name := cmp.Or(strings.NewReplacer(".", "_", ":", "_").Replace(t.Name), "__LiteralStructType_")
		structure := d.structure(name, scope, bits, layout.PreferredAlign(t)*8)
		members := make([]ir.Metadata, len(t.Fields))
		for i, field := range t.Fields {
			described := d.describe(field, structure)
			members[i] = d.member(described.Text("name"), structure, described, layout.Bits(field), uint64(described.Int("align")), layout.Struct(t).Offsets[i]*8)
		}
		structure.Set(nodeField("elements", m.NewTuple(members...)))
		return structure
	}
	octet := d.basic("UnknownType", 8, "DW_ATE_unsigned_char", artificial)
	if bits = ir.AlignUp(bits, 8); bits <= 8 {
		return octet
	}
	return m.NewNode("DICompositeType", tag("array_type"), nodeField("baseType", octet), numberField("size", bits), alignField(layout.PreferredAlign(t)),
		nodeField("elements", m.NewTuple(m.NewNode("DISubrange", numberField("count", bits/8), numberField("lowerBound", 0)))))
}

// alignField keeps 32 bits, as LLVM does. An alignment that needs more is a power of two, so none is stated.
func alignField(bits uint64) ir.MDField { return numberField("align", uint64(uint32(bits))) }
