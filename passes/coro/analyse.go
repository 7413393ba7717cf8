package coro

// What coro-split finds in a coroutine, and requires of it, before it lowers anything.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// requireBegin runs before unreachable code goes, which may rightly take llvm.coro.begin with it.
func requireBegin(r *passes.Run, f *ir.Func) {
	var needy *ir.Instr
	for in := range f.Instrs() {
		if isBegin(in) {
			return
		}
		if needy == nil && isSuspend(in) {
			needy = in
		}
	}
	if needy != nil {
		r.Fail(needy, "%s suspends, but has no call of %s to give it a frame", f, coroBegin)
	}
}

func analyse(r *passes.Run, f *ir.Func) *Coroutine {
	c := &Coroutine{Run: r, Func: f, m: r.Module}
	var standIns []*ir.Instr
	for in := range f.Instrs() {
		switch in.Intrinsic() {
		case coroBegin, coroBeginCustom:
			c.foundBegin(in)
		case coroSuspend, coroSuspendRet, coroSuspendAsync:
			c.Suspends = append(c.Suspends, in)
		case coroEnd, coroEndAsync:
			c.foundEnd(in)
		case coroSize, coroAlign:
			c.queries = append(c.queries, in)
		case coroIsInRamp:
			c.inRamp = append(c.inRamp, in)
		case coroAwaitVoid, coroAwaitBool, coroAwaitHandle:
			c.awaits = append(c.awaits, in)
		case coroFrame, coroPromise:
			standIns = append(standIns, in)
		case "llvm.localescape":
			r.Unsupported(in, "llvm.localescape in a coroutine, whose parts do not share a stack frame")
		case coroSave:
			if in.NumUses() == 0 {
				in.Erase()
			}
		}
	}
	if i := slices.IndexFunc(c.Suspends, isFinal); i >= 0 {
		if j := slices.IndexFunc(c.Suspends[i+1:], isFinal); j >= 0 {
			r.Fail(c.Suspends[i+1+j], "a coroutine has one final suspend at most, and line %d has one already", ir.PosOf(c.Suspends[i]).Line)
		}
		last := len(c.Suspends) - 1
		c.Suspends[i], c.Suspends[last] = c.Suspends[last], c.Suspends[i]
	}
	for _, in := range standIns {
		c.resolve(in)
	}
	return c
}

func (c *Coroutine) foundBegin(begin *ir.Instr) {
	id, _ := begin.Operand(0).(*ir.Instr)
	if id == nil || !slices.Contains([]string{coroID, coroIDRetcon, coroIDRetconOnce, coroIDAsync}, id.Intrinsic()) {
		c.Run.Fail(begin, "the token of %s must come from %s or a variant of it", coroBegin, coroID)
	}
	if id.Intrinsic() == coroID && partsOf(id) != nil {
		return // the inlined ramp of another coroutine
	}
	if c.Begin != nil {
		c.Run.Fail(begin, "a coroutine has one %s, and line %d has one already", coroBegin, ir.PosOf(c.Begin).Line)
	}
	c.Begin, c.ID = begin, id
	if id.Intrinsic() == coroID {
		if c.promise = promiseOf(id); c.promise == nil && !ir.IsZero(id.Operand(idPromise)) {
			c.Run.Fail(id, "the promise of %s must be an alloca or null", coroID)
		}
	}
	attrs := begin.Attrs()
	attrs.Ret = c.m.AddAttrs(attrs.Ret, ir.Attr{Name: "noalias"}, ir.Attr{Name: "nonnull"})
	begin.SetAttrs(attrs)
	removeFnAttr(begin, "noduplicate")
}

func (c *Coroutine) foundEnd(end *ir.Instr) {
	constantOperand(c.Run, end, 1, "unwind flag")
	isNormal := func(in *ir.Instr) bool { return in.Intrinsic() == coroEnd && !isUnwindEnd(in) }
	if isNormal(end) && slices.ContainsFunc(c.Ends, isNormal) {
		other := c.Ends[slices.IndexFunc(c.Ends, isNormal)]
		c.Run.Fail(end, "a coroutine has one %s that does not unwind, and line %d has one already", coroEnd, ir.PosOf(other).Line)
	}
	c.Ends = append(c.Ends, end)
}

// resolve replaces llvm.coro.frame, or the llvm.coro.promise that coro-early left, with what it stands for.
func (c *Coroutine) resolve(in *ir.Instr) {
	switch isPromise := in.Intrinsic() == coroPromise; {
	case c.Begin == nil:
		in.ReplaceWith(c.m.Poison(in.Type()))
	case !isPromise:
		c.requireFrame(in, "this")
		in.ReplaceWith(c.Begin)
	case c.promise != nil && c.promise.Type() == in.Type() && in.Operand(0) == c.Begin && !isTrue(in.Operand(2)):
		in.ReplaceWith(c.promise)
	default:
		c.Run.Fail(in, "%s must be lowered before the split: run coro-early first", coroPromise)
	}
}

// requireFrame checks that the frame exists by the time that in runs.
func (c *Coroutine) requireFrame(in *ir.Instr, what string) {
	if !c.Func.Dominators().InstrDominates(c.Begin, in) {
		c.Run.Fail(in, "%s can be reached without passing the %s on line %d, so there may be no frame yet", what, coroBegin, ir.PosOf(c.Begin).Line)
	}
}
