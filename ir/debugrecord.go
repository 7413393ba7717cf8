package ir

// RecordKind is the word after #dbg_.
type RecordKind string

// The kinds of debug record.
const (
	DbgValue        RecordKind = "value"
	DbgDeclare      RecordKind = "declare"
	DbgDeclareValue RecordKind = "declare_value"
	DbgAssign       RecordKind = "assign"
	DbgLabel        RecordKind = "label"
)

// RecordData is what a debug record says.
type RecordData struct {
	Kind RecordKind
	// Location is a *ValueMD, a DIArgList or an empty tuple. A label has none.
	Location Metadata
	// Variable is a DILocalVariable, or the DILabel of a label.
	Variable, Expression, DebugLoc *MDNode
	// AssignID, Address and AddressExpression are those of a #dbg_assign.
	AssignID, AddressExpression *MDNode
	Address                     Metadata
}

// DebugRecord is a line such as #dbg_value(...). It is no instruction, and hangs in front of one.
type DebugRecord struct {
	entity
	data       RecordData
	list       *recordList
	prev, next *DebugRecord
}

// NewRecord makes a record that is not yet in front of an instruction.
func (f *Func) NewRecord(data RecordData, origin Origin) *DebugRecord {
	r := &DebugRecord{entity: f.newEntity(origin)}
	r.setData(data, func(v Value) Value { return v })
	return r
}

// setData wraps each value afresh, so that a ValueMD belongs to one record.
func (r *DebugRecord) setData(data RecordData, mapValue func(Value) Value) {
	r.release()
	data.Location, data.Address = r.Module().mapValues(data.Location, r, mapValue), r.Module().mapValues(data.Address, r, mapValue)
	r.data = data
	r.fn.Touch()
}

func (m *Module) mapValues(md Metadata, owner *DebugRecord, mapValue func(Value) Value) Metadata {
	switch md := md.(type) {
	case *ValueMD:
		mapped := ValueAsMetadata(mapValue(md.value))
		mapped.record = owner
		return mapped
	case *MDNode:
		if md.Kind == DIArgList {
			list := m.CopyNode(md)
			for i, elem := range list.Elems {
				list.Elems[i] = m.mapValues(elem, owner, mapValue)
			}
			return list
		}
	}
	return md
}

func (r *DebugRecord) release() {
	for _, md := range appendWrapped(appendWrapped(make([]*ValueMD, 0, 4), r.data.Location), r.data.Address) {
		md.record = nil
	}
}

func appendWrapped(values []*ValueMD, md Metadata) []*ValueMD {
	switch md := md.(type) {
	case *ValueMD:
		values = append(values, md)
	case *MDNode:
		for _, elem := range md.Elems {
			if elem, ok := elem.(*ValueMD); ok {
				values = append(values, elem)
			}
		}
	}
	return values
}

// Data is what the record says.
func (r *DebugRecord) Data() RecordData { return r.data }

// SetData changes what the record says.
func (r *DebugRecord) SetData(data RecordData) { r.setData(data, func(v Value) Value { return v }) }

// Kind is short for Data().Kind.
func (r *DebugRecord) Kind() RecordKind { return r.data.Kind }

// Values are those of the location: none, one, or the several of a DIArgList.
func (r *DebugRecord) Values() []Value {
	var values []Value
	for _, md := range appendWrapped(make([]*ValueMD, 0, 4), r.data.Location) {
		values = append(values, md.value)
	}
	return values
}

// ReplaceValue makes the record name with wherever it names old.
func (r *DebugRecord) ReplaceValue(old, with Value) {
	r.setData(r.data, func(v Value) Value {
		if v == old {
			return with
		}
		return v
	})
}

// Erase deletes the record.
func (r *DebugRecord) Erase() {
	r.detach()
	r.release()
}
