package coro

// The debug records of a coroutine name values that become loads from the frame, and addresses that
// exist only in one part. Here they are rewritten in terms of the frame pointer, which every part has.

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/transform"
)

// declaresOf lists what the #dbg_declare records of a value say. A pointer that was loaded from a variable counts as that variable.
func declaresOf(v ir.Value) (declares []ir.RecordData) {
	for {
		local, ok := v.(ir.Local)
		if !ok {
			return nil
		}
		for _, record := range local.DebugUsers() {
			if record.Kind() == ir.DbgDeclare {
				declares = append(declares, record.Data())
			}
		}
		load := ir.InstrOf(v, ir.Load)
		if len(declares) > 0 || load == nil || load.Type() != load.Address().Type() {
			return declares
		}
		if v = load.Address(); ir.InstrOf(v, ir.Alloca) == nil && ir.InstrOf(v, ir.Load) == nil {
			return nil
		}
	}
}

// salvager rewrites the records of one function.
type salvager struct {
	f *ir.Func
	// isPart allows a parameter to be described by the value that it had on entry.
	isPart bool
	// homes keep parameters in memory for the debugger, since their registers are soon reused.
	homes map[*ir.Param]*ir.Instr
}

func newSalvager(f *ir.Func, isPart bool) *salvager {
	return &salvager{f: f, isPart: isPart, homes: map[*ir.Param]*ir.Instr{}}
}

func recordsOf(f *ir.Func) (records []*ir.DebugRecord) {
	for in := range f.Instrs() {
		for record := in.FirstRecord(); record != nil; record = record.Next() {
			records = append(records, record)
		}
	}
	return records
}

func (s *salvager) salvageAll() {
	// A declare in code that only the ramp runs counts too: it moves to the part's entry.
	for _, record := range recordsOf(s.f) {
		s.salvage(record)
	}
}

// salvage follows a record's location back through loads and arithmetic, which become its expression.
func (s *salvager) salvage(record *ir.DebugRecord) {
	data := record.Data()
	location, ok := data.Location.(*ir.ValueMD)
	if !ok || slices.Contains(data.Expression.Words, "DW_OP_LLVM_arg") {
		return
	}
	storage, words := location.Value(), data.Expression.Words
	prepend := func(operations ...string) { words = slices.Concat(operations, words) }
	// A chain this long would be of no use to a debugger, and in unreachable code it can be a ring.
	for step := 0; step < 64; step++ {
		in, ok := storage.(*ir.Instr)
		if !ok {
			break
		}
		if in.Op == ir.Load {
			// A declare names memory already.
			if storage = in.Address(); step > 0 || data.Kind != ir.DbgDeclare {
				prepend("DW_OP_deref")
			}
		} else if base, operations, ok := transform.Salvage(in); ok {
			storage = base
			prepend(operations...)
		} else {
			break
		}
	}
	if p, ok := storage.(*ir.Param); ok && !p.Attrs().Has("swiftasync") {
		storage = s.homeOf(p)
		prepend("DW_OP_deref")
	} else if ok && s.isPart && !slices.Contains(words, "DW_OP_LLVM_entry_value") && s.f.Module().DataLayout.Bits(p.Type()) == 64 {
		prepend("DW_OP_LLVM_entry_value", "1")
	}
	if storage != location.Value() {
		data.Location, data.Expression = ir.ValueAsMetadata(storage), s.f.Module().NewExpression(words...)
		record.SetData(data)
	}
	if data.Kind == ir.DbgDeclare {
		hoistDeclare(record, storage)
	}
}

func (s *salvager) homeOf(p *ir.Param) *ir.Instr {
	if s.homes[p] == nil {
		at := s.f.Entry().First()
		for at.Intrinsic() != "" && at.Op == ir.Call {
			at = at.Next()
		}
		b := ir.Ahead(at).For(p, "to keep it where a debugger can find it")
		b.DebugLoc = nil
		s.homes[p] = b.Alloca(p.Type(), p.Name()+".debug")
		b.Store(p, s.homes[p])
	}
	return s.homes[p]
}

// hoistDeclare moves a declare, which holds for its whole function, to where its storage is made.
func hoistDeclare(record *ir.DebugRecord, storage ir.Value) {
	switch storage := storage.(type) {
	case *ir.Param:
		record.InsertAtHead(record.Func().Entry().First())
	case *ir.Instr:
		next := storage.Next()
		if storage.Op == ir.Phi {
			next = storage.Block().InsertionPoint()
		}
		if next != nil {
			record.InsertAtHead(next)
		}
	}
}

// dropStaleRecords removes from a part the records of code that it never runs, and of allocas that it does not use.
func (p *part) dropStaleRecords() {
	p.c.flooder.flood([]*ir.Block{p.f.Entry()}, (*ir.Block).Succs, nil)
	runs := func(in *ir.Instr) bool { return p.c.flooder.reached(in.Block()) }
	for _, record := range recordsOf(p.f) {
		if !runs(record.Before()) {
			record.Erase()
		} else if values := record.Values(); len(values) > 0 && ir.InstrOf(values[0], ir.Alloca) != nil && !values[0].(*ir.Instr).HasUser(runs) {
			record.Erase()
		}
	}
}

func renameSubprogram(f *ir.Func) {
	subprogram := f.Subprogram()
	if subprogram == nil {
		return
	}
	name := ir.MDField{Name: "linkageName", Value: ir.MDString(f.Name())}
	subprogram.Set(name)
	if declaration := subprogram.Node("declaration"); declaration != nil {
		declaration = f.Module().CopyNode(declaration)
		declaration.Set(name)
		subprogram.Set(nodeField("declaration", declaration))
	}
}

func hasFullDebugInfo(f *ir.Func) bool {
	return f.Subprogram().Node("unit").Text("emissionKind") == "FullDebug"
}

// labelResume marks, for a debugger, the place at which a state goes on.
func labelResume(suspend *ir.Instr, state int) {
	f, location := suspend.Func(), suspend.DebugLoc()
	if location == nil || !hasFullDebugInfo(f) {
		return
	}
	location = location.Outermost()
	label := f.Module().NewNode("DILabel",
		nodeField("scope", f.Subprogram()), stringField("name", "__coro_resume_"+strconv.Itoa(state)),
		nodeField("file", f.Subprogram().Node("file")), numberField("line", location.Int("line")), numberField("column", location.Int("column")),
		ir.MDField{Name: "isArtificial", Text: "true"}, numberField("coroSuspendIdx", state))
	f.NewRecord(ir.RecordData{Kind: ir.DbgLabel, Variable: label, DebugLoc: location}, suspend.Origin()).InsertBefore(suspend)
}

// describeArtificial gives a function that no source has a subprogram, if its module has debug info.
func describeArtificial(f *ir.Func) {
	m := f.Module()
	units := m.Named("llvm.dbg.cu")
	if units == nil || len(units.Nodes) == 0 {
		return
	}
	subprogram := m.NewNode("DISubprogram",
		stringField("name", f.Name()), stringField("linkageName", f.Name()), ir.MDField{Name: "scope"}, nodeField("file", units.Nodes[0].Node("file")),
		nodeField("type", m.NewNode("DISubroutineType", nodeField("types", m.NewTuple(nil, nil)))),
		artificial, ir.MDField{Name: "spFlags", Text: "DISPFlagDefinition"}, nodeField("unit", units.Nodes[0]))
	subprogram.Distinct = true
	f.Global().Attachments = f.Global().Attachments.With("dbg", subprogram)
}

var artificial = ir.MDField{Name: "flags", Text: "DIFlagArtificial"}

func nodeField(name string, node *ir.MDNode) ir.MDField {
	if node == nil {
		return ir.MDField{Name: name}
	}
	return ir.MDField{Name: name, Value: node}
}

func stringField(name, text string) ir.MDField {
	return ir.MDField{Name: name, Value: ir.MDString(text)}
}

func numberField[N int | uint64](name string, n N) ir.MDField {
	return ir.MDField{Name: name, Text: strconv.FormatUint(uint64(n), 10)}
}
