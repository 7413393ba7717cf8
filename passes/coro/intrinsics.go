package coro

// The intrinsics of coroutines, and how their calls are read.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

const (
	prefix = "llvm.coro."

	coroID           = prefix + "id"
	coroIDRetcon     = prefix + "id.retcon"
	coroIDRetconOnce = prefix + "id.retcon.once"
	coroIDAsync      = prefix + "id.async"
	coroAlloc        = prefix + "alloc"
	coroBegin        = prefix + "begin"
	coroBeginCustom  = prefix + "begin.custom.abi"
	coroFree         = prefix + "free"
	coroSize         = prefix + "size"
	coroAlign        = prefix + "align"
	coroFrame        = prefix + "frame"
	coroPromise      = prefix + "promise"
	coroSave         = prefix + "save"
	coroSuspend      = prefix + "suspend"
	coroSuspendRet   = prefix + "suspend.retcon"
	coroSuspendAsync = prefix + "suspend.async"
	coroEnd          = prefix + "end"
	coroEndAsync     = prefix + "end.async"
	coroEndResults   = prefix + "end.results"
	coroIsInRamp     = prefix + "is_in_ramp"
	coroAwaitVoid    = prefix + "await.suspend.void"
	coroAwaitBool    = prefix + "await.suspend.bool"
	coroAwaitHandle  = prefix + "await.suspend.handle"
	coroResume       = prefix + "resume"
	coroDestroy      = prefix + "destroy"
	coroDone         = prefix + "done"
	coroNoop         = prefix + "noop"
	coroSubfn        = prefix + "subfn.addr"
	coroAllocaAlloc  = prefix + "alloca.alloc"
	coroAllocaGet    = prefix + "alloca.get"
	coroAllocaFree   = prefix + "alloca.free"
	coroAsyncResume  = prefix + "async.resume"
	coroSizeReplace  = prefix + "async.size.replace"
	coroPrepareRet   = prefix + "prepare.retcon"
	coroPrepareAsync = prefix + "prepare.async"
)

const presplit = "presplitcoroutine"

// The operands of llvm.coro.id.
const (
	idPromise = 1 + iota
	idCoroutine
	idParts
)

// The places of a switch coroutine's parts, in the frame and in the array that llvm.coro.id names.
const (
	resumePart = iota
	destroyPart
	cleanupPart
)

func isSuspend(in *ir.Instr) bool {
	name := in.Intrinsic()
	return name == coroSuspend || name == coroSuspendRet || name == coroSuspendAsync
}

func isBegin(in *ir.Instr) bool {
	return in.Intrinsic() == coroBegin || in.Intrinsic() == coroBeginCustom
}

// isTrue reads a flag that is an operand.
func isTrue(v ir.Value) bool { return ir.IntOf(v) != nil && !ir.IsZero(v) }

func isFinal(suspend *ir.Instr) bool {
	return suspend.Intrinsic() == coroSuspend && isTrue(suspend.Operand(1))
}

func isUnwindEnd(end *ir.Instr) bool { return isTrue(end.Operand(1)) }

// saveOf is a suspend's llvm.coro.save, or nil.
func saveOf(suspend *ir.Instr) *ir.Instr {
	if suspend.Intrinsic() != coroSuspend {
		return nil
	}
	return ir.IntrinsicCall(suspend.Operand(0), coroSave)
}

// instrsOf lists the instructions of a function that are wanted.
func instrsOf(f *ir.Func, wanted func(*ir.Instr) bool) (found []*ir.Instr) {
	for in := range f.Instrs() {
		if wanted(in) {
			found = append(found, in)
		}
	}
	return found
}

// callsOn lists the users of a value that call an intrinsic.
func callsOn(v ir.Local, intrinsic string) []*ir.Instr {
	return slices.DeleteFunc(v.Users(), func(user *ir.Instr) bool { return user.Intrinsic() != intrinsic })
}

// partsOf lists the functions that a split coroutine's llvm.coro.id names. It is nil before the split.
func partsOf(id *ir.Instr) []ir.Value {
	if g, ok := ir.StripPointerCasts(id.Operand(idParts)).(*ir.Global); ok && id.Intrinsic() == coroID {
		if list := ir.ConstOf(g.Init, ir.AggregateConst); list != nil && list.Type().Kind == ir.ArrayKind {
			return list.Elems
		}
	}
	return nil
}

func promiseOf(id *ir.Instr) *ir.Instr {
	return ir.InstrOf(ir.StripPointerCasts(id.Operand(idPromise)), ir.Alloca)
}

// constantOperand is an operand that must be a number.
func constantOperand(r *passes.Run, call *ir.Instr, i int, what string) uint64 {
	c := ir.IntOf(call.Operand(i))
	if c == nil {
		r.Fail(call, "the %s of %s must be a constant", what, call.Intrinsic())
	}
	return c.Uint64()
}

// alignmentOperand is an operand that must be an alignment; 0 stands for 1.
func alignmentOperand(r *passes.Run, call *ir.Instr, i int) uint64 {
	align := constantOperand(r, call, i, "alignment")
	if align&(align-1) != 0 {
		r.Fail(call, "the alignment of %s must be a power of two", call.Intrinsic())
	}
	return max(align, 1)
}

// functionOperand is an operand that must name a function.
func functionOperand(r *passes.Run, call *ir.Instr, i int, what string) *ir.Func {
	var f *ir.Func
	if i < call.NumArgs() {
		f = ir.FuncOf(ir.StripPointerCasts(call.Operand(i)))
	}
	if f == nil {
		r.Fail(call, "the %s of %s must be a function", what, call.Intrinsic())
	}
	return f
}
