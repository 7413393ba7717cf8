package coro

// coro-elide works where a split coroutine's ramp has been inlined. Resuming and destroying that
// coroutine become direct calls; and if it is sure to be destroyed before its caller returns, its
// frame becomes an alloca of the caller. It sees only what uses the result of llvm.coro.begin itself,
// so the handle must have been freed from memory and casts by sroa and instcombine.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
)

func elidePass() *passes.Pass {
	return &passes.Pass{
		Name: "coro-elide", Class: "CoroElidePass", Scope: passes.FunctionScope, Fidelity: passes.SameResult,
		Purpose: "Moves the frame of an inlined coroutine from the heap to its caller's stack, where that is safe.",
		OnFunc: func(r *passes.Run, f *ir.Func) {
			if r.Module.Lookup(coroID) == nil || isLeftOut(r, f) {
				return
			}
			instrs := slices.Collect(f.Instrs())
			tailCalls := slices.DeleteFunc(slices.Clone(instrs), func(in *ir.Instr) bool { return !in.Has(ir.Tail) })
			for _, in := range instrs {
				if in.Intrinsic() != coroID {
					explainCall(r, in)
				} else if coroutine := ir.FuncOf(ir.StripPointerCasts(in.Operand(idCoroutine))); partsOf(in) != nil && coroutine != nil && coroutine != f {
					(&elider{Run: r, id: in, coroutine: coroutine, tailCalls: tailCalls}).run()
				}
			}
		},
	}
}

// elider looks at one inlined ramp.
type elider struct {
	*passes.Run
	id        *ir.Instr
	coroutine *ir.Func
	// tailCalls are those that the function had at first.
	tailCalls []*ir.Instr
}

// obstacle is why a frame stays on the heap.
type obstacle struct {
	code    string
	blocker *ir.Instr
	args    []passes.Arg
}

func (e *elider) run() {
	parts := partsOf(e.id)
	if len(parts) <= cleanupPart || ir.FuncOf(parts[resumePart]) == nil || parts[0].Type() != e.Module.Ptr() {
		e.Fail(e.id, "%s must name an array of the functions .resume, .destroy and .cleanup", coroID)
	}
	begins := slices.DeleteFunc(e.id.Users(), func(in *ir.Instr) bool { return !isBegin(in) })
	if len(begins) == 0 {
		return // elided already
	}
	e.callDirectly(begins, resumePart, parts[resumePart])
	size, align := frameOf(ir.FuncOf(parts[resumePart]), 0)
	problem := e.findObstacle(begins)
	if problem == nil {
		e.callDirectly(begins, destroyPart, parts[cleanupPart])
	} else {
		e.callDirectly(begins, destroyPart, parts[destroyPart])
	}
	if problem == nil && size == 0 {
		problem = &obstacle{code: "coro-elide.unknown-size"}
	}
	if problem != nil {
		reportElision(e.Run, e.id, e.coroutine, problem)
		return
	}
	reportElision(e.Run, e.id, e.coroutine, &obstacle{code: elided, args: []passes.Arg{passes.Bytes("size", size)}})
	frame := stackFrame(e.id, size, align)
	pointer := ir.Ahead(frame.Next()).For(e.id, "to stand for the frame").Cast(ir.BitCast, frame, frame.Type(), "vFrame")
	generic := asGenericPointer(ir.Ahead(pointer.Next()), pointer)
	suppressAllocation(e.id)
	for _, begin := range begins {
		begin.ReplaceWith(generic)
	}
	e.dropTailCalls(frame)
}

// frameOf reads a frame's size and alignment from the parameter that points to it.
func frameOf(f *ir.Func, param int) (size, align uint64) {
	dereferenceable, _ := f.Attrs().Param(param).Get("dereferenceable")
	aligned, _ := f.Attrs().Param(param).Get("align")
	return dereferenceable.Int, max(aligned.Int, 1)
}

// stackFrame makes room for a frame behind the allocas of the function that cause lies in.
func stackFrame(cause *ir.Instr, size, align uint64) *ir.Instr {
	m, at := cause.Module(), cause.Func().Entry().First()
	for at.Op == ir.Alloca {
		at = at.Next()
	}
	b := ir.Ahead(at).For(cause, "to hold the coroutine's frame in place of the heap")
	b.DebugLoc = nil
	frame := b.Alloca(m.ArrayType(size, m.IntType(8)), "")
	frame.SetAlign(align)
	return frame
}

// dropTailCalls takes tail off the calls that may be given the frame: it promises that the callee uses none of the caller's stack.
func (e *elider) dropTailCalls(frame *ir.Instr) {
	aliases := semantics.NewAliases(frame.Func())
	for _, in := range e.tailCalls {
		if in.Has(ir.Tail) && slices.ContainsFunc(in.Operands(), func(v ir.Value) bool {
			return v.Type().IsPtr() && aliases.MayOverlap(semantics.Location{Pointer: v, Size: semantics.UnknownSize}, semantics.Location{Pointer: frame, Size: semantics.UnknownSize})
		}) {
			in.SetTailKind(0)
		}
	}
}

// addresses lists the calls that fetch one of the frame's two functions.
func addresses(begin *ir.Instr, part int) []*ir.Instr {
	return slices.DeleteFunc(callsOn(begin, coroSubfn), func(in *ir.Instr) bool {
		return ir.IntOf(in.Operand(1)) == nil || ir.IntOf(in.Operand(1)).Uint64() != uint64(part)
	})
}

func (e *elider) callDirectly(begins []*ir.Instr, part int, target ir.Value) {
	for _, begin := range begins {
		for _, address := range addresses(begin, part) {
			e.Remark(passes.Applied, "coro-elide.direct", passes.Line("line", address), passes.Value("callee", target))
			replaceAndFold(address, target)
		}
	}
}

// replaceAndFold replaces in with a constant, and then each cast, select or phi that this makes a constant.
func replaceAndFold(in *ir.Instr, constant ir.Value) {
	pending := in.Users()
	in.ReplaceWith(constant)
	for ; len(pending) > 0; pending = pending[1:] {
		user := pending[0]
		if user.Block() == nil || user.HasSideEffects() || user.Op.IsTerminator() {
			continue
		}
		folded := fold.Instr(user, user.Operands())
		if user.Op == ir.Phi {
			folded = semantics.PhiValue(user, user.Func().Dominators())
		}
		if folded != nil && ir.IsConstant(folded) {
			pending = append(pending, user.Users()...)
			user.ReplaceWith(folded)
		}
	}
}

func (e *elider) findObstacle(begins []*ir.Instr) *obstacle {
	if len(callsOn(e.id, coroAlloc)) == 0 {
		return &obstacle{code: "coro-elide.no-alloc"}
	}
	for _, begin := range begins {
		destroys := addresses(begin, destroyPart)
		if len(destroys) == 0 {
			return e.blame(begin, &obstacle{code: "coro-elide.not-destroyed"})
		}
		if problem := escapeRoute(begin, destroys); problem != nil {
			return problem
		}
	}
	return nil
}

func isExit(b *ir.Block) bool { return len(b.Succs()) == 0 && b.Last().Op != ir.Unreachable }

// escapeRoute looks for a way out of the function on which the coroutine is not destroyed.
func escapeRoute(begin *ir.Instr, destroys []*ir.Instr) *obstacle {
	f := begin.Func()
	tree := f.Dominators()
	if !slices.ContainsFunc(slices.Collect(f.Blocks()), func(b *ir.Block) bool {
		return isExit(b) && !slices.ContainsFunc(destroys, func(destroy *ir.Instr) bool { return tree.InstrDominates(destroy, b.Last()) })
	}) {
		return nil
	}
	// Any use but these may keep the handle, and the frame must then outlive even an exception.
	keeps := holding(slices.DeleteFunc(begin.Users(), func(in *ir.Instr) bool {
		return in.Intrinsic() == coroFree || in.Intrinsic() == coroSubfn || in.Intrinsic() == coroSave
	}))
	seen, kept := make([]bool, f.BlockLimit()), false
	for _, destroy := range destroys {
		seen[destroy.Block().Index()] = true
	}
	// LLVM gives up after this many blocks, and meets them in this order.
	budget := 32 * (1 + len(destroys))
	for pending := []*ir.Block{begin.Block()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[b.Index()] {
			continue
		}
		seen[b.Index()], kept = true, kept || keeps.has(b)
		end, succs := b.Last(), b.Succs()
		switch {
		case end.Op == ir.Ret:
			return &obstacle{"coro-elide.returns", end, nil}
		case isExit(b) && kept:
			return &obstacle{"coro-elide.unwinds", end, nil}
		case isExit(b):
			continue
		case budget == 1:
			return &obstacle{code: "coro-elide.too-far", args: []passes.Arg{passes.Count("blocks", 32*(1+len(destroys)), "block")}}
		case end.Op == ir.Switch && end.NumCases() == 2 && isOnlyUseOfSuspend(end):
			// A caller that is a coroutine does not end by suspending: its own frame will hold this one.
			succs = succs[1:]
		}
		budget--
		pending = append(pending, succs...)
	}
	return nil
}

func isOnlyUseOfSuspend(choice *ir.Instr) bool {
	suspend := ir.IntrinsicCall(choice.Operand(0), coroSuspend)
	return suspend != nil && suspend.NumUses() == 1
}

// blame finds where the handle of a coroutine that is never seen to be destroyed goes instead.
func (e *elider) blame(begin *ir.Instr, otherwise *obstacle) *obstacle {
	if !e.Recording() {
		return otherwise
	}
	var passed, other *obstacle
	seen := map[*ir.Instr]bool{begin: true}
	for pending := []*ir.Instr{begin}; len(pending) > 0; pending = pending[1:] {
		for _, use := range pending[0].Uses() {
			in, callee := use.User, use.User.CalledFunc()
			holder := in
			switch {
			case in.Op == ir.Store && use.Index == 0 && semantics.Object(in.Address()) != begin:
				other = cmp.Or(other, &obstacle{"coro-elide.stored", in, nil})
				// What is done with a local that holds the handle is done with the handle.
				holder = ir.InstrOf(semantics.Object(in.Address()), ir.Alloca)
			case in.Op == ir.Ret:
				other, holder = &obstacle{"coro-elide.returned", in, nil}, nil
			case in.Intrinsic() == coroSubfn && pending[0] != begin:
				other, holder = cmp.Or(other, &obstacle{"coro-elide.indirect", in, nil}), nil
			case callee != nil && callee.Intrinsic() == "" && !strings.HasPrefix(callee.Name(), e.coroutine.Name()+"."):
				passed, holder = cmp.Or(passed, &obstacle{"coro-elide.passed", in, []passes.Arg{function("callee", callee)}}), nil
			case in.Op == ir.Load && pending[0].Op == ir.Alloca, in.Op == ir.Phi, in.Op == ir.Select, in.Op.IsCast(), in.Op == ir.InsertValue, in.Op == ir.ExtractValue:
			default:
				holder = nil
			}
			if holder != nil && !seen[holder] {
				seen[holder], pending = true, append(pending, holder)
			}
		}
	}
	return cmp.Or(passed, other, otherwise)
}

// explainCall reports on a call of a split coroutine, which nothing can elide until it is inlined.
func explainCall(r *passes.Run, in *ir.Instr) {
	callee := in.CalledFunc()
	if r.Recording() && callee != nil && callee.HasBody() && (callee.HasAttr(presplit) || r.Module.Lookup(callee.Name()+".resumers") != nil) {
		reportElision(r, in, callee, &obstacle{"coro-elide.not-inlined", in, nil})
	}
}

const (
	elided           = "coro-elide.elided"
	annotationElided = "coro-annotation-elide.elided"
)

// reportElision records what became of a call, which is in or has been inlined to it.
func reportElision(r *passes.Run, in *ir.Instr, coroutine *ir.Func, outcome *obstacle) {
	if !r.Recording() {
		return
	}
	elision := passes.Elision{
		Coroutine: coroutine.String(), Caller: in.Func().String(), Call: passes.RefOf(in), Lines: passes.LinesOf(in),
		Elided: outcome.code == elided || outcome.code == annotationElided,
	}
	kind, args := passes.Missed, append(outcome.args, function("coroutine", coroutine), function("caller", in.Func()))
	if elision.Elided {
		kind = passes.Applied
	}
	if outcome.blocker != nil {
		blocker := passes.RefOf(outcome.blocker)
		elision.Blocker, args = &blocker, append(args, passes.Line("line", outcome.blocker))
	}
	elision.Why = r.Compose(kind, outcome.code, append(args, passes.Line("call", in))...)
	r.Report.Remarks, r.Report.Elisions = append(r.Report.Remarks, elision.Why), append(r.Report.Elisions, elision)
}
