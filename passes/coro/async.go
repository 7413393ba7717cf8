package coro

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

// asyncABI is that of Swift's async functions. The caller allocates a context, of a size that it reads
// from the async function pointer, and the frame follows the context's header. Each suspend point is
// a tail call, which is handed the function that continues the coroutine.
type asyncABI struct {
	continuationABI
	passes.AsyncContext
	context *ir.Param
	pointer *ir.Global
	// resumes has each suspend's llvm.coro.async.resume, which a reload may stand for by the time of the split.
	resumes []*ir.Instr
}

// The operands of llvm.coro.id.async.
const (
	asyncHeader = iota
	asyncAlign
	asyncContextIndex
	asyncFunctionPointer
)

// The operands of llvm.coro.suspend.async. The arguments of the tail call follow.
const (
	suspendContextIndex = iota
	suspendContinuation
	suspendProjection
	suspendCallee
)

// endCallee is the operand of llvm.coro.end.async that names its tail call, if it has one.
const endCallee = 2

func (a *asyncABI) Name() string { return "async" }

// asyncPointer is an operand that must name a constant with a function's offset and the size of its context.
func asyncPointer(r *passes.Run, call *ir.Instr, i int) *ir.Global {
	g, _ := ir.StripPointerCasts(call.Operand(i)).(*ir.Global)
	if g == nil || g.Kind != ir.VarGlobal || g.Init == nil || g.ValueType.Kind != ir.StructKind ||
		len(g.ValueType.Fields) != 2 || !g.ValueType.Fields[1].IsInt() {
		r.Fail(call, "an async function pointer must be a global with an initializer such as <{ i32, i32 }>")
	}
	return g
}

func contextSize(pointer *ir.Global) ir.Value {
	return pointer.Module().Member(pointer.Init.(*ir.Const), 1)
}

func setContextSize(pointer *ir.Global, size ir.Value) {
	m := pointer.Module()
	pointer.Init = m.Aggregate(pointer.ValueType, []ir.Value{m.Member(pointer.Init.(*ir.Const), 0), size})
}

func (a *asyncABI) SetUp() {
	r := a.Run
	a.requireSuspends(coroSuspendAsync)
	a.Header, a.Align = constantOperand(r, a.ID, asyncHeader, "size"), alignmentOperand(r, a.ID, asyncAlign)
	a.pointer = asyncPointer(r, a.ID, asyncFunctionPointer)
	index := constantOperand(r, a.ID, asyncContextIndex, "index of the context")
	if params := a.Func.Params(); index >= uint64(len(params)) || params[index].Type() != a.m.Ptr() || !a.Func.Type().Elem.IsVoid() {
		r.Fail(a.ID, "an async function returns void, and its parameter %d must be the context, a pointer", index)
	}
	a.context = a.Func.Params()[index]
	for _, suspend := range a.Suspends {
		received, index := suspend.Type(), constantOperand(r, suspend, suspendContextIndex, "index of the context")
		projection := functionOperand(r, suspend, suspendProjection, "context projection")
		resume := ir.IntrinsicCall(ir.StripPointerCasts(suspend.Operand(suspendContinuation)), coroAsyncResume)
		switch {
		case received.Kind != ir.StructKind || received.Member(index&0xFF) != a.m.Ptr() || index>>8 >= received.NumMembers():
			r.Fail(suspend, "this suspend must give a struct whose member %d is the context, a pointer", index&0xFF)
		case resume == nil || slices.Contains(a.resumes, resume):
			r.Fail(suspend, "the continuation of %s must come from a %s of its own", coroSuspendAsync, coroAsyncResume)
		case projection.Type() != a.m.FuncType(a.m.Ptr(), []*ir.Type{a.m.Ptr()}, false):
			r.Fail(suspend, "the context projection %s must take a pointer and return one", projection)
		}
		a.checkTailCall(suspend, suspendCallee)
		a.resumes = append(a.resumes, resume)
	}
	for _, end := range a.Ends {
		if hasTailCall(end) {
			if isUnwindEnd(end) {
				r.Fail(end, "an end that unwinds cannot make a tail call")
			}
			a.checkTailCall(end, endCallee)
		}
	}
}

func hasTailCall(end *ir.Instr) bool {
	return end.Intrinsic() == coroEndAsync && end.NumArgs() > endCallee
}

// coercion is the cast that turns one type into another, where the optimiser has dropped it in front of a variadic call.
func coercion(from, to *ir.Type) (ir.Opcode, bool) {
	casts := []ir.Opcode{ir.BitCast, ir.PtrToInt, ir.IntToPtr}
	i := slices.IndexFunc(casts, func(op ir.Opcode) bool { return ir.ValidCast(op, from, to) })
	return casts[max(i, 0)], i >= 0
}

func (a *asyncABI) checkTailCall(in *ir.Instr, calleeOperand int) {
	callee := functionOperand(a.Run, in, calleeOperand, "tail call")
	args, params := in.Args()[calleeOperand+1:], callee.Type().Fields
	fits := len(args) >= len(params) && callee.Type().Elem.IsVoid()
	for i := 0; fits && i < len(params); i++ {
		_, fits = coercion(args[i].Type(), params[i])
		fits = fits || args[i].Type() == params[i]
	}
	if !fits {
		a.Run.Fail(in, "%s must return void and take the arguments that follow it here", callee)
	}
}

// tailCall builds the call that a suspend or an end names.
func (a *asyncABI) tailCall(b *ir.Builder, in *ir.Instr, calleeOperand int) *ir.Instr {
	callee := functionOperand(a.Run, in, calleeOperand, "tail call")
	args := in.Args()[calleeOperand+1:][:len(callee.Params())]
	for i, param := range callee.Params() {
		if op, _ := coercion(args[i].Type(), param.Type()); args[i].Type() != param.Type() {
			args[i] = b.Cast(op, args[i], param.Type(), "")
		}
	}
	call := b.For(in, "to make its tail call").Call(callee, "", args...)
	if supportsTailCalls(a.Func) {
		call.SetTailKind(ir.MustTail)
	}
	return call
}

// callBeforeEnd makes an end's tail call before the frame is built, since operands of the end itself never count as crossing a suspend.
func (a *asyncABI) callBeforeEnd(end *ir.Instr) {
	if hasTailCall(end) {
		isolate(a.tailCall(ir.Before(end), end, endCallee), "MustTailCall.Before.CoroEnd")
	}
}

func (a *asyncABI) rules() frameRules { return frameRules{maxAlign: a.Align} }

func (a *asyncABI) frameLaidOut() {
	a.FrameOffset = ir.AlignUp(a.Header, a.Frame.Align)
	a.Size = ir.AlignUp(a.FrameOffset+a.Frame.Size, a.Align)
	setContextSize(a.pointer, a.m.Int(a.pointer.ValueType.Fields[1], int64(a.Size)))
}

func (a *asyncABI) lowerEnd(end *ir.Instr, _ ir.Value, _ bool) {
	if isUnwindEnd(end) {
		leaveFunclet(end)
		return
	}
	exit := ir.Before(end).For(end, "to return in its place").Ret()
	cutOff(end)
	if hasTailCall(end) {
		call := exit.Block().SinglePred().Last().Prev()
		call.InsertBefore(exit)
		inline(call)
	}
}

func (a *asyncABI) frameIn(b *ir.Builder, context ir.Value) *ir.Instr {
	return b.GEP(ir.InBounds, a.m.IntType(8), "async.ctx.frameptr", context, a.m.Int(a.m.IntType(32), int64(a.FrameOffset)))
}

func (a *asyncABI) Split() {
	a.placeFrame(a.frameIn(ir.Before(a.ID).For(a.ID, "to find the frame behind the context's header"), a.context))
	continuations := make([]*ir.Func, len(a.Suspends))
	for state, suspend := range a.Suspends {
		continuations[state] = a.declareContinuation(state, suspend)
		before := suspend.Block()
		exit := a.Func.NewBlock("coro.return", suspend.Origin())
		exit.MoveBefore(before.Split(suspend, ""))
		before.Last().SetSuccessor(0, exit)
		b := ir.AtEnd(exit, suspend)
		call := a.tailCall(b, suspend, suspendCallee)
		b.Ret()
		inline(call)
		a.resumes[state].ReplaceWith(continuations[state].Global())
		suspend.SetOperand(suspendContinuation, a.m.Poison(a.m.Ptr()))
	}
	a.m.MoveFuncsAfter(len(continuations), a.Func)
	for state, f := range continuations {
		suspend := a.Suspends[state]
		p := a.continueAt(state, f)
		b := p.top()
		b.DebugLoc = p.Instr(suspend).DebugLoc()
		own := f.Params()[ir.IntOf(suspend.Operand(suspendContextIndex)).Uint64()&0xFF]
		projected := b.Call(functionOperand(a.Run, suspend, suspendProjection, "context projection"), "", own)
		p.useFrame(a.frameIn(b, projected))
		inline(projected)
		p.receive(suspend, f.Params())
		p.finish()
	}
}

func (a *asyncABI) declareContinuation(state int, suspend *ir.Instr) *ir.Func {
	number := strconv.Itoa(state)
	// Swift mangles the names of continuations, by how they find their context.
	suffix := cmp.Or(map[string]string{
		"__swift_async_resume_project_context": "TQ" + number + "_",
		"__swift_async_resume_get_context":     "TY" + number + "_",
	}[ir.NameOf(ir.StripPointerCasts(suspend.Operand(suspendProjection)))], ".resume."+number)
	f := a.declarePart(suffix, a.m.FuncType(a.m.Void(), suspend.Type().Fields, false))
	attrs := ir.Attrs{Fn: a.Func.Attrs().Fn}
	if indices := int(ir.IntOf(suspend.Operand(suspendContextIndex)).Uint64()); a.context.Attrs().Has("swiftasync") {
		attrs = attrs.WithParam(indices&0xFF, a.m.AttrSetOf(ir.Attr{Name: "swiftasync"}))
		if self := indices >> 8; self != 0 {
			attrs = attrs.WithParam(self, a.m.AddAttrs(attrs.Param(self), ir.Attr{Name: "swiftself"}))
		}
	}
	f.CallConv = a.Func.CallConv
	f.SetAttrs(attrs)
	return f
}

// inline puts the callee's body in place of a call. A callee that has none is simply called, as a tail call only if that is allowed.
func inline(call *ir.Instr) {
	if call.Has(ir.MustTail) && !canBeMustTail(call) {
		call.SetTailKind(ir.Tail)
	}
	_ = transform.Inline(call) // The call stays.
}

func canBeMustTail(call *ir.Instr) bool {
	f := call.Func()
	if f.CallConv == "tailcc" || f.CallConv == "swifttailcc" {
		return call.CallInfo().CallConv == f.CallConv && !f.Type().Variadic && !call.ElemType().Variadic
	}
	return call.CallInfo().CallConv == f.CallConv && call.ElemType() == f.Type()
}
