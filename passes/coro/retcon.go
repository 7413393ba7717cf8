package coro

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
)

// retconABI is returned-continuation lowering. At each suspend point the coroutine returns the
// function that continues it, with the values that it yields. The caller lends it a buffer, which
// holds the frame if that fits, and otherwise a pointer to it. With once, it suspends one time only.
type retconABI struct {
	continuationABI
	once                    bool
	bufferSize, bufferAlign uint64
	// prototype has the type, convention and attributes of every continuation.
	prototype, allocator, deallocator *ir.Func
}

// The operands of llvm.coro.id.retcon.
const (
	retconSize = iota
	retconAlign
	retconBuffer
	retconPrototype
	retconAllocator
	retconDeallocator
)

func (a *retconABI) Name() string {
	if a.once {
		return "retcon.once"
	}
	return "retcon"
}

// members are a struct's fields, nothing for void, and any other type itself.
func members(t *ir.Type) []*ir.Type {
	switch {
	case t.Kind == ir.StructKind:
		return t.Fields
	case t.IsVoid():
		return nil
	}
	return []*ir.Type{t}
}

func (a *retconABI) SetUp() {
	r, id := a.Run, a.ID
	a.requireSuspends(coroSuspendRet)
	a.bufferSize, a.bufferAlign = constantOperand(r, id, retconSize, "size"), alignmentOperand(r, id, retconAlign)
	a.prototype = functionOperand(r, id, retconPrototype, "prototype")
	a.allocator = functionOperand(r, id, retconAllocator, "allocator")
	a.deallocator = functionOperand(r, id, retconDeallocator, "deallocator")

	result, continuation := a.Func.Type().Elem, a.prototype.Type()
	allocate, free := a.allocator.Type(), a.deallocator.Type()
	switch {
	case len(members(result)) == 0 || members(result)[0] != a.Func.Global().Type():
		r.Fail(id, "%s must return its continuation: a pointer, or a struct that begins with one", a.Func)
	case !a.once && continuation.Elem != result:
		r.Fail(id, "the prototype %s must return %s as the coroutine does, not %s", a.prototype, result, continuation.Elem)
	case len(continuation.Fields) == 0 || continuation.Fields[0] != a.m.Ptr():
		r.Fail(id, "the prototype %s must take the buffer, a pointer, first", a.prototype)
	case allocate.Elem != a.m.Ptr() || len(allocate.Fields) != 1 || !allocate.Fields[0].IsInt():
		r.Fail(id, "the allocator %s must take an integer and return a pointer", a.allocator)
	case free != partType(a.m):
		r.Fail(id, "the deallocator %s must take a pointer and return void", a.deallocator)
	}
	for _, suspend := range a.Suspends {
		a.coerce(suspend, members(result)[1:], "the coroutine returns")
		if got, want := members(suspend.Type()), continuation.Fields[1:]; !slices.Equal(got, want) {
			r.Fail(suspend, "this suspend must give what the prototype %s takes after the buffer: %s", a.prototype, a.m.StructType(want, false))
		}
	}
	for _, end := range a.Ends {
		a.checkEnd(end)
	}
}

// coerce checks that a call's arguments have the types, or can be made to by the casts that the optimiser drops in front of a variadic call.
func (a *retconABI) coerce(call *ir.Instr, want []*ir.Type, whose string) {
	args := call.Args()
	fits := len(args) == len(want)
	for i := 0; fits && i < len(args); i++ {
		if args[i].Type() == want[i] {
			continue
		}
		if fits = ir.ValidCast(ir.BitCast, args[i].Type(), want[i]); fits {
			call.SetOperand(i, ir.Before(call).Cast(ir.BitCast, args[i], want[i], ""))
		}
	}
	if !fits {
		a.Run.Fail(call, "the arguments of %s must be what %s: %s", call.Intrinsic(), whose, a.m.StructType(want, false))
	}
}

func (a *retconABI) checkEnd(end *ir.Instr) {
	if end.Intrinsic() != coroEnd {
		a.Run.Fail(end, "a coroutine that has %s ends with %s", a.ID.Intrinsic(), coroEnd)
	}
	switch results := ir.IntrinsicCall(end.Operand(2), coroEndResults); {
	case results != nil && !a.once:
		a.Run.Fail(results, "only a coroutine that has %s can end with results", coroIDRetconOnce)
	case results != nil && anyBetween(results, end, isSuspend):
		a.Run.Fail(end, "a suspend point lies between this and its results on line %d", ir.PosOf(results).Line)
	case results != nil:
		a.coerce(results, members(a.prototype.Type().Elem), "the prototype returns")
	case a.once && !isUnwindEnd(end) && !a.prototype.Type().Elem.IsVoid():
		a.Run.Fail(end, "the prototype %s returns a value, so this needs the token of %s", a.prototype, coroEndResults)
	}
}

func (a *retconABI) rules() frameRules { return frameRules{} }

func (a *retconABI) frameLaidOut() {}

func (a *retconABI) fitsBuffer() bool {
	return a.Frame.Size <= a.bufferSize && a.Frame.Align <= a.bufferAlign
}

func (a *retconABI) allocate(b *ir.Builder, size ir.Value) *ir.Instr {
	switch want := a.allocator.Type().Fields[0]; {
	case ir.IntOf(size) != nil:
		size = a.m.BigInt(want, ir.IntOf(size).Unsigned())
	case size.Type().Bits < want.Bits:
		size = b.Cast(ir.ZExt, size, want, "")
	case size.Type().Bits > want.Bits:
		size = b.Cast(ir.Trunc, size, want, "")
	}
	return b.Call(a.allocator, "", size)
}

func (a *retconABI) lowerEnd(end *ir.Instr, frame ir.Value, _ bool) {
	b, result := ir.Before(end).For(end, "to end the coroutine in its place"), end.Func().Type().Elem
	if !a.fitsBuffer() {
		b.Call(a.deallocator, "", frame)
	}
	results := ir.IntrinsicCall(end.Operand(2), coroEndResults)
	switch {
	case isUnwindEnd(end):
		leaveFunclet(end)
		return
	case !a.once:
		b.Ret(pack(b, result, a.m.Zero(members(result)[0])))
	case result != a.prototype.Type().Elem:
		// The ramp of a coroutine that suspends once has returned before it gets here.
		b.Unreachable()
	case result.IsVoid():
		b.Ret()
	default:
		b.Ret(pack(b, result, results.Args()...))
	}
	if results != nil {
		results.ReplaceWith(a.m.Zero(results.Type()))
	}
	cutOff(end)
}

func (a *retconABI) Split() {
	frame := a.ID.Operand(retconBuffer)
	if !a.fitsBuffer() {
		b := ir.Before(a.ID).For(a.ID, "to allocate the frame, which does not fit its buffer")
		allocated := a.allocate(b, a.m.Int(a.m.IntType(64), int64(a.m.DataLayout.Size(a.Frame.Type))))
		b.Store(allocated, frame)
		frame = allocated
	}
	a.placeFrame(frame)

	continuations := make([]*ir.Func, len(a.Suspends))
	for state := range a.Suspends {
		continuations[state] = a.declarePart(".resume."+strconv.Itoa(state), a.prototype.Type())
	}
	a.m.MoveFuncsAfter(len(continuations), a.Func)
	a.returnAtSuspends(continuations)
	for state, f := range continuations {
		attrs := a.prototype.Attrs()
		f.CallConv = a.prototype.CallConv
		f.SetAttrs(attrs.WithParam(0, a.m.AddAttrs(attrs.Param(0), append(frameAttrs(a.bufferSize, a.bufferAlign), ir.Attr{Name: "noalias"})...)))
		p := a.continueAt(state, f)
		if a.once {
			p.dropReturns()
		}
		if buffer := f.Params()[0]; a.fitsBuffer() {
			p.useFrame(buffer)
		} else {
			p.useFrame(p.top().Load(a.m.Ptr(), buffer, ""))
		}
		p.receive(a.Suspends[state], f.Params()[1:])
		p.finish()
	}
}

// returnAtSuspends sends each path that reaches a suspend to one block, which returns the continuation and what is yielded.
func (a *retconABI) returnAtSuspends(continuations []*ir.Func) {
	exit := a.Func.NewBlock("coro.return", a.Suspends[0].Origin())
	b, result := ir.AtEnd(exit, exit), a.Func.Type().Elem
	var phis []ir.Value
	for _, t := range members(result) {
		phis = append(phis, b.Phi(t, ""))
	}
	b.Ret(pack(b, result, phis...))
	for state, suspend := range a.Suspends {
		before := suspend.Block()
		rest := before.Split(suspend, "")
		if state == 0 {
			exit.MoveBefore(rest)
		}
		before.Last().SetSuccessor(0, exit)
		for i, v := range append([]ir.Value{continuations[state].Global()}, suspend.Args()...) {
			phis[i].(*ir.Instr).AddIncoming(v, before)
		}
	}
}
