// Package coro lowers coroutines as LLVM 22 does, and says why their frames are as they are.
//
// coro-early lowers what callers use and pins down the coroutine's structure. coro-split builds
// the frame and cuts the function at its suspend points, by one of the ABIs behind the interface
// ABI. coro-elide and coro-annotation-elide move a frame from the heap into its caller.
// coro-cleanup lowers what is left.
package coro

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes"
)

// The intrinsics of coroutines.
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

// Passes are the coroutine passes, with LLVM's ABIs alone.
func Passes() []*passes.Pass {
	return []*passes.Pass{earlyPass(), SplitPass(), elidePass(), annotationElidePass(), cleanupPass()}
}

// Findings say what coroutines a module has.
type Findings struct {
	// Coroutines counts those that are not split yet, and OptNone those of them that are optnone.
	Coroutines, OptNone int
	// Split is a function that splitting has made, if there is one.
	Split *ir.Func
}

// Survey looks for coroutines.
func Survey(m *ir.Module) (found Findings) {
	for _, f := range m.Funcs() {
		switch {
		case !f.HasBody():
		case isUnsplit(f):
			found.Coroutines++
			if f.HasAttr("optnone") {
				found.OptNone++
			}
		case found.Split == nil && isPart(f):
			found.Split = f
		}
	}
	return found
}

func isUnsplit(f *ir.Func) bool {
	if f.HasAttr(presplit) {
		return true
	}
	// Until coro-early has run, the other ABIs need no attribute.
	for in := range f.Instrs() {
		if isSuspend(in) && f.Dominators().Reachable(in.Block()) {
			return true
		}
	}
	return false
}

// isPart goes by the name, which is all that optimisation is sure to leave of the splitting.
func isPart(f *ir.Func) bool {
	name := f.Name()
	return f.Global().Linkage.IsLocal() && (strings.Contains(name, ".resume.") ||
		len(f.Params()) == 1 && (strings.HasSuffix(name, ".resume") || strings.HasSuffix(name, ".destroy")))
}

// hasIntrinsics saves the passes a walk of modules that have nothing for them.
func hasIntrinsics(m *ir.Module) bool {
	for _, f := range m.Funcs() {
		if strings.HasPrefix(f.Intrinsic(), prefix) {
			return true
		}
	}
	return false
}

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

// folded is an instruction that was just built or, if its operands are constants, the constant that takes its place.
func folded(in *ir.Instr) ir.Value {
	constant := fold.Instr(in, in.Operands())
	if constant != nil && in.Op == ir.GetElementPtr {
		// This keeps the indices, which fold.Instr turns into bytes.
		constant = fold.Expr(in.Module(), in.Type(), ir.Expr{Op: in.Op, Flags: in.Flags(), ElemType: in.ElemType()}, in.Operands()...)
	}
	if constant == nil {
		return in
	}
	in.Erase()
	return constant
}

// subfnAddress builds the call that gives a frame's resume or destroy function.
func subfnAddress(b *ir.Builder, frame ir.Value, part int) *ir.Instr {
	m := b.Module()
	return b.CallIntrinsic(coroSubfn, m.Ptr(), "", frame, m.Int(m.IntType(8), int64(part)))
}

// partType is the type of a switch coroutine's parts.
func partType(m *ir.Module) *ir.Type { return m.FuncType(m.Void(), []*ir.Type{m.Ptr()}, false) }

// replaceFrees says what there is to free: nothing if the frame is elided, and otherwise the frame.
func replaceFrees(id *ir.Instr, elided bool) {
	for _, free := range callsOn(id, coroFree) {
		if elided {
			free.ReplaceWith(id.Module().Zero(free.Type()))
		} else {
			free.ReplaceWith(free.Operand(1))
		}
	}
}

// suppressAllocation makes the code that allocates and frees a frame do nothing.
func suppressAllocation(id *ir.Instr) {
	for _, alloc := range callsOn(id, coroAlloc) {
		alloc.ReplaceWith(id.Module().Bool(false))
	}
	replaceFrees(id, true)
}

type attributed interface {
	Module() *ir.Module
	Attrs() ir.Attrs
	SetAttrs(ir.Attrs)
}

func addFnAttr(target attributed, name string) {
	attrs := target.Attrs()
	attrs.Fn = target.Module().AddAttrs(attrs.Fn, ir.Attr{Name: name})
	target.SetAttrs(attrs)
}

func removeFnAttr(target attributed, name string) {
	attrs := target.Attrs()
	attrs.Fn = target.Module().RemoveAttrs(attrs.Fn, name)
	target.SetAttrs(attrs)
}

func removeParamAttr(p *ir.Param, name string) {
	p.Func().SetAttrs(p.Func().Attrs().WithParam(p.Index(), p.Module().RemoveAttrs(p.Attrs(), name)))
}
