package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

// lowerAwaits turns each llvm.coro.await.suspend into a call of its wrapper. The intrinsic kept the
// awaiter's await_suspend, which may already hand the frame to another thread, from being inlined.
func (c *Coroutine) lowerAwaits() {
	const wrapperOperand = 2
	for _, await := range c.awaits {
		wrapper := functionOperand(c.Run, await, wrapperOperand, "wrapper")
		transfers, result := await.Intrinsic() == coroAwaitHandle, await.Type()
		if transfers {
			result = c.m.Ptr()
		}
		if want := c.m.FuncType(result, []*ir.Type{c.m.Ptr(), c.m.Ptr()}, false); wrapper.Type() != want {
			c.Run.Fail(await, "the wrapper of %s must have the type %s, not %s", await.Intrinsic(), want, wrapper.Type())
		}
		operands := await.Operands()
		call := redirect(await, wrapper, operands[:wrapperOperand])
		call.SetAttrs(await.Attrs().WithParam(wrapperOperand, nil))
		if transfers {
			c.Run.Remark(passes.Applied, "coro-split.transfer", passes.Line("line", await))
			next := await
			if call.Op == ir.Invoke {
				next = call.Successors()[0].InsertionPoint()
			}
			b := ir.Before(next).For(await, "to resume the coroutine that it names")
			resume := b.CallPointer(partType(c.m), subfnAddress(b, call, resumePart), "", call)
			resume.SetCallConv(ir.FastCC)
			c.transfers = append(c.transfers, resume)
		}
		await.ReplaceWith(call)
	}
}

// redirect puts a call or invoke of another function in front of old, which the caller erases.
// It has old's convention, attributes, bundles and targets.
func redirect(old *ir.Instr, callee *ir.Func, args []ir.Value) *ir.Instr {
	info, shift := old.CallInfo(), len(args)-old.NumArgs()
	info.Bundles = slices.Clone(info.Bundles)
	for i := range info.Bundles {
		info.Bundles[i].Start += shift
		info.Bundles[i].End += shift
	}
	inputs := old.Operands()[old.NumArgs() : old.NumOperands()-1]
	call := ir.Before(old).Instr(old.Op, callee.Type().Elem, "", slices.Concat(args, inputs, []ir.Value{callee.Global()})...)
	call.SetElemType(callee.Type())
	call.SetCallInfo(info)
	for _, target := range old.Successors() {
		call.AddSuccessor(target)
	}
	return call
}

// dropSelfResumes removes each suspend point at which the coroutine has just resumed or destroyed itself.
func (c *Coroutine) dropSelfResumes() {
	if c.ID.Intrinsic() != coroID {
		return
	}
	for i := 0; i < len(c.Suspends); {
		if last := len(c.Suspends) - 1; !isFinal(c.Suspends[i]) && c.dropSelfResume(c.Suspends[i]) {
			c.Suspends[i] = c.Suspends[last]
			c.Suspends = c.Suspends[:last]
		} else {
			i++
		}
	}
	if i, last := slices.IndexFunc(c.Suspends, isFinal), len(c.Suspends)-1; i >= 0 {
		c.Suspends[i], c.Suspends[last] = c.Suspends[last], c.Suspends[i]
	}
}

func (c *Coroutine) dropSelfResume(suspend *ir.Instr) bool {
	call := suspend.Prev()
	if pred := suspend.Block().SinglePred(); call == nil && pred != nil {
		call = pred.Terminator()
	}
	if call == nil || !call.Op.IsCall() {
		return false
	}
	address, save := ir.IntrinsicCall(ir.StripPointerCasts(call.Callee()), coroSubfn), saveOf(suspend)
	if address == nil || address.Operand(0) != c.Begin || !c.Func.Dominators().InstrDominates(save, call) || anyBetween(save, call, mayResume) {
		return false
	}
	c.Run.Remark(passes.Applied, "coro-split.self-resume", passes.Line("line", suspend))
	suspend.ReplaceWith(address.Operand(1))
	save.ReplaceWith(c.m.Zero(save.Type()))
	c.transfers = slices.DeleteFunc(c.transfers, func(transfer *ir.Instr) bool { return transfer == call })
	if call.Op == ir.Invoke {
		call = transform.ChangeToCall(call)
	}
	callee := call.Callee()
	call.ReplaceWith(c.m.Poison(call.Type()))
	transform.EraseIfDead(callee, nil)
	return true
}

// mayResume reports whether in runs code that might resume the coroutine.
func mayResume(in *ir.Instr) bool {
	return in.Op.IsCall() && (in.Op != ir.Call || in.Intrinsic() == "")
}
