package coro

// coro-early lowers the intrinsics with which a caller drives a coroutine, since these need not
// know its frame, and keeps other passes from copying what coro-split must find only once.
//
//	call void @llvm.coro.resume(ptr %h)   =>   %0 = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
//	                                           call fastcc void %0(ptr %h)

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

func earlyPass() *passes.Pass {
	return &passes.Pass{
		Name: "coro-early", Class: "CoroEarlyPass", Scope: passes.ModuleScope, Fidelity: passes.SameResult, Required: true,
		Purpose: "Lowers the intrinsics that resume, destroy and inspect a coroutine, and prepares it for splitting.",
		OnModule: func(r *passes.Run) {
			if !hasIntrinsics(r.Module) {
				return
			}
			e := &early{Run: r}
			for _, f := range r.Module.Funcs() {
				if f.HasBody() {
					r.Enter(f)
					e.lower(f)
				}
			}
		},
	}
}

type early struct {
	*passes.Run
	noopFrame *ir.Global
}

func (e *early) lower(f *ir.Func) {
	var id *ir.Instr
	var frees []*ir.Instr
	for in := range f.Instrs() {
		switch in.Intrinsic() {
		case coroID:
			if partsOf(in) != nil {
				continue // the inlined ramp of another coroutine
			}
			if id != nil {
				e.Fail(in, "a coroutine has one %s, and line %d has one already", coroID, ir.PosOf(id).Line)
			}
			id = in
			in.SetOperand(idCoroutine, asGenericPointer(ir.Before(in), f.Global()))
		case coroIDRetcon, coroIDRetconOnce, coroIDAsync:
			addFnAttr(f, presplit)
		case coroFree:
			frees = append(frees, in)
		case coroSuspend:
			if isFinal(in) {
				addFnAttr(in, "noduplicate")
			}
			// While the coroutine is suspended, others may reach what its arguments point to.
			for _, p := range f.Params() {
				if p.Attrs().Has("noalias") {
					e.Remark(passes.Applied, "coro-early.noalias", passes.Value("parameter", p))
					removeParamAttr(p, "noalias")
				}
			}
		case coroEnd, coroEndAsync:
			if !isUnwindEnd(in) {
				addFnAttr(in, "noduplicate")
			}
		default:
			e.lowerUse(in)
		}
	}
	if id == nil {
		return
	}
	// C has no tokens, so its built-ins pass none for the id.
	for _, free := range frees {
		if ir.IsConstant(free.Operand(0)) && f.Dominators().InstrDominates(id, free) {
			free.SetOperand(0, id)
		}
	}
	for _, begin := range id.Users() {
		if isBegin(begin) {
			addFnAttr(begin, "noduplicate")
			e.hidePromise(id, begin)
		}
	}
}

func (e *early) lowerUse(in *ir.Instr) {
	m := e.Module
	switch name := in.Intrinsic(); name {
	case coroResume, coroDestroy:
		part, action := resumePart, "resume"
		if name == coroDestroy {
			part, action = destroyPart, "destroy"
		}
		e.Remark(passes.Applied, "coro-early.indirect", passes.Line("line", in), passes.Words("action", action))
		in.SetCallee(subfnAddress(ir.Before(in).For(in, "to find the function that it calls"), in.Operand(0), part))
		in.SetCallConv(ir.FastCC)
	case coroDone:
		e.Remark(passes.Applied, "coro-early.done", passes.Line("line", in))
		b := ir.Before(in).For(in, "to test the frame's resume pointer in its place")
		in.ReplaceWith(b.Compare(ir.EQ, b.Load(m.Ptr(), in.Operand(0), ""), m.Zero(m.Ptr()), ""))
	case coroPromise:
		distance := ir.AlignUp(2*m.DataLayout.Size(m.Ptr()), alignmentOperand(e.Run, in, 1))
		e.Remark(passes.Applied, "coro-early.promise", passes.Line("line", in), passes.Bytes("offset", distance))
		offset := int64(distance)
		if isTrue(in.Operand(2)) {
			offset = -offset
		}
		in.ReplaceWith(folded(ir.Before(in).GEP(ir.InBounds, m.IntType(8), "", in.Operand(0), m.Int(m.IntType(32), offset))))
	case coroNoop:
		e.Remark(passes.Applied, "coro-early.noop", passes.Line("line", in))
		in.ReplaceWith(e.noop(in))
	}
}

// hidePromise makes the coroutine reach its promise through the frame. To the optimiser an alloca
// is private to its function, but the caller reads and writes a promise while the coroutine is suspended.
func (e *early) hidePromise(id, begin *ir.Instr) {
	promise, m := promiseOf(id), e.Module
	if promise == nil {
		return
	}
	e.Remark(passes.Applied, "coro-early.hidden-promise", passes.Value("promise", promise))
	address := ir.Ahead(begin.Next()).For(promise, "to reach it through the frame").
		CallIntrinsic(coroPromise, m.Ptr(), "promise.addr", begin, m.Int(m.IntType(32), int64(promise.Align())), m.Bool(false))
	addFnAttr(address, "noduplicate")
	tree := begin.Func().Dominators()
	for _, use := range promise.Uses() {
		switch user := use.User; {
		case user.IsLifetimeMarker():
			user.Erase()
		case user != id && ir.StripPointerCasts(user) != promise && promise.Type() == m.Ptr() && tree.DominatesUse(address, use):
			use.Set(address)
		}
	}
}

// noop is the frame of the coroutine that does nothing when it is resumed or destroyed.
func (e *early) noop(cause *ir.Instr) *ir.Global {
	if e.noopFrame != nil {
		return e.noopFrame
	}
	m := e.Module
	f := m.NewFunc("__NoopCoro_ResumeDestroy", partType(m), cause.Origin())
	f.CallConv, f.Global().Linkage = ir.FastCC, ir.Internal
	if tables, ok := m.Flag("uwtable").(*ir.ValueMD); ok && !ir.IsZero(tables.Value()) {
		addFnAttr(f, "uwtable")
	}
	describeArtificial(f)
	ir.AtEnd(f.AddBlock("entry", cause.Origin()), f.Params()[0]).Ret()

	pointer := f.Global().Type()
	t := m.NewStruct("NoopCoro.Frame")
	t.SetBody([]*ir.Type{pointer, pointer}, false)
	e.noopFrame = privateConstant(m, "NoopCoro.Frame.Const", m.Aggregate(t, []ir.Value{f.Global(), f.Global()}), cause.Origin())
	e.noopFrame.Sanitizers = []string{"no_sanitize_address", "no_sanitize_hwaddress"}
	return e.noopFrame
}
