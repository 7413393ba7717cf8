package transform

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
)

// variable is a source variable that lives in an alloca which is being promoted.
type variable struct {
	// record ties the variable to the alloca.
	record *ir.DebugRecord
	// value is the #dbg_value to put where the alloca's content changes, less its location.
	value ir.RecordData
	// unknown is set if the variable is not simply the alloca's content.
	unknown bool
}

func variablesIn(alloca *ir.Instr) (variables []variable) {
	type instance struct{ variable, inlinedAt *ir.MDNode }
	m, expressions := alloca.Module(), map[instance][]*ir.MDNode{}
	for _, record := range alloca.DebugUsers() {
		data := record.Data()
		key := instance{data.Variable, data.DebugLoc.Node("inlinedAt")}
		if data.Expression == nil || slices.ContainsFunc(expressions[key], func(seen *ir.MDNode) bool { return slices.Equal(seen.Words, data.Expression.Words) }) {
			continue
		}
		operations, fragment := SplitFragment(data.Expression.Words)
		v := variable{record: record, value: ir.RecordData{Kind: ir.DbgValue, Variable: data.Variable, Expression: data.Expression}}
		switch {
		case data.Kind == ir.DbgDeclare:
			v.unknown = len(operations) > 0 && !slices.Equal(operations, []string{"DW_OP_deref"})
		case data.Kind == ir.DbgAssign && assignsTo(data, alloca):
		case data.Kind == ir.DbgValue && derefs(data):
			v.value.Expression = m.NewExpression(slices.Concat(operations[1:], fragment)...)
		default:
			continue
		}
		v.value.DebugLoc = withoutLine(m, data.DebugLoc)
		variables, expressions[key] = append(variables, v), append(expressions[key], v.value.Expression)
	}
	return variables
}

func assignsTo(data ir.RecordData, alloca *ir.Instr) bool {
	address, ok := data.Address.(*ir.ValueMD)
	return ok && address.Value() == alloca
}

func derefs(data ir.RecordData) bool {
	return data.Expression != nil && len(data.Expression.Words) > 0 && data.Expression.Words[0] == "DW_OP_deref"
}

// withoutLine is a location in the same scope that belongs to no line.
func withoutLine(m *ir.Module, location *ir.MDNode) *ir.MDNode {
	if location == nil || location.Int("line") == 0 {
		return location
	}
	fields := []ir.MDField{{Name: "line", Text: "0"}, {Name: "scope", Value: location.Node("scope")}}
	if inlinedAt, ok := location.Field("inlinedAt"); ok {
		fields = append(fields, inlinedAt)
	}
	return m.NewNode("DILocation", fields...)
}

// DropLine is for an instruction that moves to where its line would mislead a debugger.
// A call keeps its scope, which inlining needs.
func DropLine(in *ir.Instr) {
	if in.Op.IsCall() {
		in.Attach("dbg", withoutLine(in.Module(), in.DebugLoc()))
	} else {
		in.Attach("dbg", nil)
	}
}

// describe says, in front of an instruction, that the variables have a new value.
func describe(variables []variable, value ir.Value, before *ir.Instr) {
	for _, v := range variables {
		// A #dbg_assign behind each store says so already.
		if before == nil || before.Op == ir.Store && before.Operand(0) == value && v.record.Kind() == ir.DbgAssign {
			continue
		}
		data := v.value
		data.Location = ir.ValueAsMetadata(value)
		if v.unknown {
			data.Location = ir.ValueAsMetadata(before.Module().Poison(value.Type()))
		}
		record := before.Func().NewRecord(data, v.record.Origin())
		before.Module().Journal.Derive(v.record, record, "to follow its variable out of memory")
		if ir.InstrOf(value, ir.Phi) != nil && before == before.Block().InsertionPoint() && before.Op != ir.Store {
			record.InsertAtHead(before)
		} else {
			record.InsertBefore(before)
		}
	}
}

// ForgetAddress deletes the records that say that a variable is in the alloca.
func ForgetAddress(alloca *ir.Instr) {
	for _, record := range alloca.DebugUsers() {
		switch data := record.Data(); {
		case data.Kind == ir.DbgAssign && assignsTo(data, alloca):
			record.SetData(ir.RecordData{
				Kind: ir.DbgValue, Location: data.Location, Variable: data.Variable, Expression: data.Expression, DebugLoc: data.DebugLoc,
			})
		case data.Kind == ir.DbgDeclare, derefs(data):
			record.Erase()
		}
	}
}

// DeclarePiece says that piece now holds the bytes of whole from an offset on, for each variable that is in whole.
func DeclarePiece(whole, piece *ir.Instr, offset, size uint64) {
	m := whole.Module()
	for _, v := range variablesIn(whole) {
		operations, fragment := SplitFragment(v.value.Expression.Words)
		total := variableBits(v.value.Variable)
		start, room := uint64(0), total
		if fragment != nil {
			start, _ = strconv.ParseUint(fragment[1], 10, 64)
			room, _ = strconv.ParseUint(fragment[2], 10, 64)
		}
		if len(operations) > 0 || 8*offset >= room {
			continue
		}
		data := ir.RecordData{Kind: ir.DbgDeclare, Location: ir.ValueAsMetadata(piece), Variable: v.value.Variable, DebugLoc: v.record.Data().DebugLoc}
		if bits := min(8*size, room-8*offset); bits == total {
			data.Expression = m.NewExpression()
		} else {
			data.Expression = m.NewExpression("DW_OP_LLVM_fragment", decimal(start+8*offset), decimal(bits))
		}
		record := whole.Func().NewRecord(data, v.record.Origin())
		record.InsertBefore(v.record.Before())
		m.Journal.Derive(v.record, record, "to describe a piece of its variable")
	}
}

// variableBits is the size of a variable's type, or 0 if the debug info does not give it.
func variableBits(variable *ir.MDNode) uint64 {
	t := variable.Node("type")
	for depth := 0; t != nil && t.Int("size") == 0 && depth < 64; depth++ {
		t = t.Node("baseType")
	}
	return uint64(t.Int("size"))
}
