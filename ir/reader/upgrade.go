package reader

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/intrinsics"
)

// upgradeIntrinsics declares the intrinsics that are called with no declaration, gives all of them
// LLVM's names and attributes, and rewrites calls of the forms that older versions had.
func (p *parser) upgradeIntrinsics() {
	// stale holds the globals that must go once their calls are rewritten, with their names as written.
	stale := map[*ir.Global]string{}
	for name, entry := range p.globals {
		if !entry.defined && strings.HasPrefix(name.name, "llvm.") {
			stale[entry.g] = name.name
		}
	}
	for _, f := range p.m.Funcs() {
		if f.HasBody() {
			continue
		}
		full, known := ir.IntrinsicName(f.Name(), f.Type())
		switch {
		case rewriterFor(f.Name(), f.Type()) != nil, known && full != f.Name() && p.m.Lookup(full) != nil:
			stale[f.Global()] = f.Name()
			p.leaveStub(f)
		case known:
			f.Global().SetName(full)
			f.ResetIntrinsicAttrs()
		}
	}
	if len(stale) == 0 {
		return
	}
	var gone []*ir.Global
	for g := range stale {
		gone = append(gone, g)
	}
	p.m.EraseGlobals(gone...)
	for _, f := range p.m.Funcs() {
		for in := range f.Instrs() {
			if !in.Op.IsCall() {
				continue
			}
			if g, ok := in.Callee().(*ir.Global); ok && stale[g] != "" && p.upgradeCall(in, stale[g]) {
				p.globals[symbol{name: stale[g]}].defined = true
			}
		}
	}
}

// leaveStub adds the declaration that LLVM makes on its way from an old lifetime marker to the new, and never uses.
func (p *parser) leaveStub(old *ir.Func) {
	if t := old.Type(); strings.HasPrefix(old.Name(), "llvm.lifetime.") && len(t.Fields) == 2 && t.Fields[0].IsInt() {
		if name := intrinsics.Find(old.Name()).Name + "." + t.Fields[0].String(); p.m.Lookup(name) == nil {
			p.m.NewFunc(name, p.m.FuncType(p.m.Void(), t.Fields[:1], false), old.Global().Origin)
		}
	}
}

// targetPrefixes begin the names of intrinsics that are not in our table, and are taken as they are written.
var targetPrefixes = strings.Fields("aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore")

func (p *parser) upgradeCall(call *ir.Instr, name string) bool {
	t := call.ElemType()
	if rewrite := rewriterFor(name, t); rewrite != nil && call.Op == ir.Call {
		if known := intrinsics.Find(name); known != nil {
			name = known.Name
		}
		rewrite(call, name)
		return true
	}
	if _, known := ir.IntrinsicName(name, t); known {
		call.SetCallee(p.m.DeclareIntrinsic(name, t, call.Origin()).Global())
		return true
	}
	if !slices.Contains(targetPrefixes, strings.Split(name, ".")[1]) {
		if intrinsics.Find(name) != nil {
			panic(diag.Errorf(ir.PosOf(call), "@%s cannot have the type %s", name, t))
		}
		return false
	}
	if p.m.Lookup(name) == nil {
		p.m.NewFunc(name, t, call.Origin())
	}
	call.SetCallee(p.m.Lookup(name))
	return true
}

// rewriterFor is what brings a call up to date, if this name and type are an intrinsic's old form.
func rewriterFor(name string, t *ir.Type) func(call *ir.Instr, intrinsic string) {
	if strings.HasPrefix(name, "llvm.nvvm.ldg.global.") && len(t.Fields) == 2 && t.Fields[0].IsPtr() && t.Elem.IsSized() {
		return toInvariantLoad
	}
	known := intrinsics.Find(name)
	if known == nil {
		return nil
	}
	switch base, count := strings.TrimPrefix(known.Name, "llvm."), len(t.Fields); {
	case strings.HasPrefix(base, "dbg."):
		return toDebugRecord
	case strings.HasPrefix(base, "lifetime.") && count == 2:
		return dropLifetimeSize
	case (base == "coro.end" || base == "coro.end.async") && count >= 2 && (t.Elem.IsBool() || count == 2 && !t.Variadic):
		return dropCoroEndResult
	case (base == "ctlz" || base == "cttz") && count == 1, base == "objectsize" && count >= 2 && count < 4:
		return addFalseFlags
	case (base == "memcpy" || base == "memmove" || base == "memset") && count == 5,
		slices.Contains([]string{"masked.load", "masked.store", "masked.gather", "masked.scatter"}, base) && count == 4:
		return moveAlignment
	}
	return nil
}

// recall puts a call with other arguments in place of an old one, whose uses it leaves.
func recall(old *ir.Instr, intrinsic string, result *ir.Type, args []ir.Value) *ir.Instr {
	m := old.Module()
	var params []*ir.Type
	for _, arg := range args {
		params = append(params, arg.Type())
	}
	variadic := old.ElemType().Variadic
	if variadic {
		params = old.ElemType().Fields
	}
	t := m.FuncType(result, params, variadic)
	if _, ok := ir.IntrinsicName(intrinsic, t); !ok {
		panic(diag.Errorf(ir.PosOf(old), "@%s cannot have the type %s", intrinsic, old.ElemType()))
	}
	info := ir.CallInfo{}
	operands := slices.Clone(args)
	for _, bundle := range old.CallInfo().Bundles {
		start := len(operands)
		operands = append(operands, old.Operands()[bundle.Start:bundle.End]...)
		info.Bundles = append(info.Bundles, ir.Bundle{Tag: bundle.Tag, Start: start, End: len(operands)})
	}
	call := ir.Before(old).CallPointer(t, m.DeclareIntrinsic(intrinsic, t, old.Origin()).Global(), "", operands...)
	call.SetCallInfo(info)
	return call
}

// supersede erases an old call in favour of v.
func supersede(old, v *ir.Instr) {
	if !old.Type().IsVoid() {
		v.TakeName(old)
	}
	old.ReplaceWith(v)
}

func dropLifetimeSize(call *ir.Instr, intrinsic string) {
	if alloca := ir.InstrOf(ir.StripPointerCasts(call.Operand(1)), ir.Alloca); alloca != nil {
		recall(call, intrinsic, call.Type(), []ir.Value{alloca})
	}
	call.ReplaceWith(call.Module().Poison(call.Type()))
}

// dropCoroEndResult handles the coro.end that said whether it ran in a resumed part.
func dropCoroEndResult(call *ir.Instr, intrinsic string) {
	m, args := call.Module(), call.Args()
	if intrinsic == "llvm.coro.end" && len(args) == 2 {
		args = append(args, m.Zero(m.Primitive(ir.TokenKind)))
	}
	recall(call, intrinsic, m.Void(), args)
	if call.NumUses() == 0 || !call.Type().IsBool() {
		call.ReplaceWith(m.Poison(call.Type()))
		return
	}
	b := ir.Before(call)
	supersede(call, b.Binary(ir.Xor, b.CallIntrinsic("llvm.coro.is_in_ramp", call.Type(), ""), m.Bool(true), ""))
}

func addFalseFlags(call *ir.Instr, intrinsic string) {
	args := call.Args()
	for len(args) < len(intrinsics.Find(intrinsic).Slots)-1 {
		args = append(args, call.Module().Bool(false))
	}
	supersede(call, recall(call, intrinsic, call.Type(), args))
}

// moveAlignment turns an alignment that was an argument into attributes of the pointers.
func moveAlignment(call *ir.Instr, intrinsic string) {
	at, pointers := 3, []int{0, 1}
	switch intrinsic {
	case "llvm.memset":
		pointers = []int{0}
	case "llvm.masked.load", "llvm.masked.gather":
		at, pointers = 1, []int{0}
	case "llvm.masked.store", "llvm.masked.scatter":
		at, pointers = 2, []int{1}
	}
	m := call.Module()
	made := recall(call, intrinsic, call.Type(), slices.Delete(call.Args(), at, at+1))
	if align := ir.IntOf(call.Operand(at)); align != nil && bits.OnesCount64(align.Uint64()) == 1 {
		for _, i := range pointers {
			made.SetAttrs(made.Attrs().WithParam(i, m.AttrSetOf(ir.Attr{Name: "align", Int: align.Uint64()})))
		}
	}
	for _, a := range call.Attachments() {
		made.Attach(a.Kind, a.Node)
	}
	made.SetFlags(call.Flags())
	supersede(call, made)
}

// toInvariantLoad handles NVPTX's load through the read-only cache, which is now a load from global memory that never changes.
func toInvariantLoad(call *ir.Instr, _ string) {
	m, b, address := call.Module(), ir.Before(call), call.Operand(0)
	if global := m.PtrType(1); address.Type() != global {
		address = b.Cast(ir.AddrSpaceCast, address, global, "")
	}
	load := b.Load(call.Type(), address, "")
	if align := ir.IntOf(call.Operand(1)); align != nil && bits.OnesCount64(align.Uint64()) == 1 {
		load.SetAlign(align.Uint64())
	}
	load.Attach("invariant.load", m.NewTuple())
	supersede(call, load)
}

func toDebugRecord(call *ir.Instr, intrinsic string) {
	var operands []ir.Metadata
	for _, arg := range call.Args() {
		// The oldest dbg.value had an offset, which was always 0.
		if c := ir.ConstOf(arg, ir.MetadataConst); c != nil {
			operands = append(operands, c.Metadata)
		}
	}
	fail := func() { panic(diag.Errorf(ir.PosOf(call), "these operands do not suit @%s", intrinsic)) }
	if len(operands) != len(intrinsics.Find(intrinsic).Slots)-1 || !call.Type().IsVoid() {
		fail()
	}
	node := func(i int) *ir.MDNode {
		n, ok := operands[i].(*ir.MDNode)
		if !ok {
			fail()
		}
		return n
	}
	data := ir.RecordData{Kind: ir.RecordKind(strings.TrimPrefix(intrinsic, "llvm.dbg.")), DebugLoc: call.DebugLoc()}
	if data.Kind == ir.DbgLabel {
		data.Variable = node(0)
	} else {
		data.Location, data.Variable, data.Expression = operands[0], node(1), node(2)
	}
	if data.Kind == ir.DbgAssign {
		data.AssignID, data.Address, data.AddressExpression = node(3), operands[4], node(5)
	}
	// A record must have a location. LLVM drops all debug info of a module with such a call.
	if data.DebugLoc != nil {
		call.Func().NewRecord(data, call.Origin()).InsertBefore(call)
	}
	call.Erase()
}
