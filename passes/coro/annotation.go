package coro

// A call that is marked coro_elide_safe promises that the coroutine which it starts ends before
// the calling coroutine does, as when it is awaited at once. For such a callee coro-split makes a
// second ramp, .noalloc, that is handed its frame. coro-annotation-elide then calls that one, with
// an alloca that will become part of the caller's own frame. So it must run after the callee
// is split, and before the caller is.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

const (
	elideSafe     = "coro_elide_safe"
	noAllocSuffix = ".noalloc"
	// leastFrequency is how often a call must run, for each run of its caller, to be worth the room in that one's frame.
	leastFrequency = 0.55
)

func (c *Coroutine) wantsNoAlloc(calls []call) bool {
	return c.ID.Intrinsic() == coroID && len(c.Suspends) > 0 && !c.Func.HasAttr("noinline") && !c.Func.Type().Variadic &&
		slices.ContainsFunc(calls, func(in call) bool { return in.elidable })
}

// addNoAllocRamp copies the finished ramp into one that takes its frame as a last parameter.
func (c *Coroutine) addNoAllocRamp() {
	t, last := c.Func.Type(), len(c.Func.Params())
	f := c.declarePart(noAllocSuffix, c.m.FuncType(t.Elem, append(slices.Clone(t.Fields), c.m.Ptr()), false))
	f.CallConv = c.Func.CallConv
	f.SetAttrs(c.Func.Attrs().WithParam(last, c.m.AttrSetOf(frameAttrs(c.Frame.Size, c.Frame.Align)...)))
	args := make([]ir.Value, last)
	for i := range args {
		args[i] = f.Params()[i]
	}
	body := c.copyInto(f, args)
	suppressAllocation(body.Instr(c.ID))
	body.Instr(c.Begin).ReplaceWith(f.Params()[last])
	transform.RemoveUnreachableBlocks(f)
	c.Parts = append(c.Parts, f)
	c.listParts(append(slices.Clone(partsOf(c.ID)), f.Global()))
}

func annotationElidePass() *passes.Pass {
	return &passes.Pass{
		Name: "coro-annotation-elide", Class: "CoroAnnotationElidePass", Scope: passes.CGSCCScope, Fidelity: passes.SameResult,
		Purpose: "Keeps the frame of a coroutine in that of its caller, where the call is marked coro_elide_safe.",
		OnModule: func(r *passes.Run) {
			for _, caller := range r.Module.Funcs() {
				if caller.HasBody() && r.Module.Lookup(coroID) != nil && !isLeftOut(r, caller) {
					r.Enter(caller)
					elideAnnotated(r, caller)
				}
			}
		},
	}
}

func elideAnnotated(r *passes.Run, caller *ir.Func) {
	var frequencies map[*ir.Instr]float64
	var lastRoom *ir.Instr
	for _, in := range slices.Collect(caller.Instrs()) {
		callee := in.CalledFunc()
		if callee == nil || r.Module.Lookup(callee.Name()+noAllocSuffix) == nil {
			continue
		}
		ramp := r.Module.Lookup(callee.Name() + noAllocSuffix).Func()
		if want := callee.Type(); ramp == nil || ramp.Type() != r.Module.FuncType(want.Elem, append(slices.Clone(want.Fields), r.Module.Ptr()), false) {
			r.Fail(in, "%s%s must be a function like %s, with one more pointer", callee, noAllocSuffix, callee)
		}
		if frequencies == nil {
			frequencies = callFrequencies(caller)
		}
		switch size, align := frameOf(ramp, in.NumArgs()); {
		case !in.HasFnAttr(elideSafe):
			reportElision(r, in, callee, &obstacle{"coro-annotation-elide.unmarked", in, nil})
		case !caller.HasAttr(presplit):
			reportElision(r, in, callee, &obstacle{"coro-annotation-elide.no-frame", in, nil})
		case frequencies[in] < leastFrequency:
			reportElision(r, in, callee, &obstacle{"coro-annotation-elide.rare", in, []passes.Arg{passes.Count("percent", int(100*frequencies[in]), "")}})
		default:
			reportElision(r, in, callee, &obstacle{code: annotationElided, args: []passes.Arg{passes.Bytes("size", size)}})
			room := stackFrame(in, size, align)
			if lastRoom != nil {
				room.InsertBefore(lastRoom) // LLVM meets the last call first.
			}
			lastRoom = room
			frame := asGenericPointer(ir.Before(in), room)
			call := redirect(in, ramp, append(in.Args(), frame))
			removeFnAttr(call, elideSafe)
			in.ReplaceWith(call)
			inline(call)
		}
	}
}
