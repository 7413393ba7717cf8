package coro

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

// switchABI is that of C++. The frame begins with pointers to two functions, .resume and .destroy,
// and holds the number of the suspend point at which the coroutine waits; both functions begin
// with a switch on it. .cleanup is a .destroy that frees nothing, for a frame that is not on the heap.
type switchABI struct {
	commonABI
	resumeSlot, destroySlot, indexSlot *slot
	// dispatch is the switch on the index. It is built in the ramp, where nothing reaches it, for the parts to copy.
	dispatch *ir.Instr
	// targets has the blocks at which each state goes on when it is resumed and when it is destroyed.
	targets [][2]*ir.Block
}

// The names of the ABI's own fields, as LLVM gives them to a debugger.
const (
	resumeField  = "__resume_fn"
	destroyField = "__destroy_fn"
	indexField   = "__coro_index"
)

func (a *switchABI) Name() string { return "switch" }

func (a *switchABI) SetUp() {
	a.requireSuspends(coroSuspend)
	for _, suspend := range a.Suspends {
		if save := saveOf(suspend); save == nil {
			b := ir.Before(suspend).For(suspend, "to mark where it begins")
			suspend.SetOperand(0, b.CallIntrinsic(coroSave, suspend.Operand(0).Type(), "", a.Begin))
		} else if a.requireFrame(save, "this save"); len(callsOn(save, coroSuspend)) > 1 {
			a.Run.Fail(save, "each %s needs a %s of its own", coroSuspend, coroSave)
		}
	}
	for _, end := range a.Ends {
		if end.Intrinsic() != coroEnd || !ir.IsZero(end.Operand(2)) {
			a.Run.Fail(end, "a coroutine that has %s ends with %s, and with no results", coroID, coroEnd)
		}
	}
}

func (a *switchABI) rules() frameRules {
	header := func(name string, t *ir.Type, fixed bool) *slot {
		s := a.newSlot(passes.Header, t, 0)
		s.name, s.Fixed = name, fixed
		return s
	}
	width := max(bits.Len(uint(max(len(a.Suspends), 1)-1)), 1)
	rules := frameRules{
		header: []*slot{header(resumeField, a.m.Ptr(), true), header(destroyField, a.m.Ptr(), true)},
		index:  header(indexField, a.m.IntType(width), false), trustsScopes: true, roundsUp: true,
	}
	if a.promise != nil {
		promise := a.newSlot(passes.Promise, a.storedType(a.promise), a.promise.Align(), a.promise)
		promise.Fixed = true
		rules.header = append(rules.header, promise)
	}
	return rules
}

func (a *switchABI) frameLaidOut() {
	slots := a.Frame.slots
	a.resumeSlot, a.destroySlot = slots[0], slots[1]
	a.indexSlot = slots[slices.IndexFunc(slots, func(s *slot) bool { return s.name == indexField })]
}

func (a *switchABI) dropFrame() {
	frame := a.Begin.Operand(1)
	allocs := callsOn(a.ID, coroAlloc)
	if len(allocs) == 0 {
		replaceFrees(a.ID, false)
	} else {
		alloca := ir.Before(allocs[0]).For(a.Begin, "to hold the frame on the stack").Alloca(a.Frame.Type, "")
		alloca.SetAlign(a.Frame.Align)
		frame = asGenericPointer(ir.Before(allocs[0]), alloca)
		suppressAllocation(a.ID)
	}
	a.picture.noteNoSuspend(len(allocs) > 0)
	a.Begin.ReplaceWith(frame)
	a.Frame.Pointer = frame
}

func (a *switchABI) hasFinal() bool {
	return len(a.Suspends) > 0 && isFinal(a.Suspends[len(a.Suspends)-1])
}

// numbersFinal reports whether the final state has an index. Mostly a null resume pointer tells it
// apart, but a coroutine that an exception has ended has that too.
func (a *switchABI) numbersFinal() bool { return slices.ContainsFunc(a.Ends, isUnwindEnd) }

// headerAddress builds the address of one of the ABI's own fields.
func (a *switchABI) headerAddress(b *ir.Builder, frame ir.Value, s *slot, name string) *ir.Instr {
	address := a.fieldAddress(b, ir.InBounds|ir.NUW, frame, s, name)
	a.picture.noteAccess(s, address)
	return address
}

func (a *switchABI) storeIndex(b *ir.Builder, frame ir.Value, state int) {
	b.Store(a.m.Int(a.indexSlot.typ, int64(state)), a.headerAddress(b, frame, a.indexSlot, "index.addr"))
}

func (a *switchABI) markDone(b *ir.Builder, frame ir.Value) {
	b.Store(a.m.Zero(a.m.Ptr()), a.headerAddress(b, frame, a.resumeSlot, "ResumeFn.addr"))
	if a.hasFinal() && a.numbersFinal() {
		a.storeIndex(b, frame, len(a.Suspends)-1)
	}
}

func (a *switchABI) lowerEnd(end *ir.Instr, frame ir.Value, inRamp bool) {
	switch {
	case inRamp:
		// The ramp goes on, to return its result.
	case isUnwindEnd(end):
		a.markDone(ir.Before(end).For(end, "to mark the coroutine as done"), frame)
		leaveFunclet(end)
	default:
		ir.Before(end).For(end, "to return in its place").Ret()
		cutOff(end)
	}
}

func (a *switchABI) Split() {
	a.buildDispatch()
	parts := []ir.Value{a.makePart(resumePart, "resume"), a.makePart(destroyPart, "destroy"), a.makePart(cleanupPart, "cleanup")}

	b := ir.Before(a.Begin.Next()).For(a.Begin, "to fill in the frame's function pointers")
	b.Store(parts[resumePart], a.headerAddress(b, a.Begin, a.resumeSlot, "resume.addr"))
	destroy := parts[destroyPart]
	if allocs := callsOn(a.ID, coroAlloc); len(allocs) > 0 && a.Func.Dominators().InstrDominates(allocs[0], a.Begin) {
		destroy = b.Select(allocs[0], destroy, parts[cleanupPart], "")
	}
	b.Store(destroy, a.headerAddress(b, a.Begin, a.destroySlot, "destroy.addr"))
	a.listParts(parts)
}

// listParts lets coro-elide find the parts from llvm.coro.id, wherever the ramp is inlined.
func (c *Coroutine) listParts(parts []ir.Value) {
	list := c.m.Aggregate(c.m.ArrayType(uint64(len(parts)), parts[0].Type()), parts)
	c.ID.SetOperand(idParts, privateConstant(c.m, c.Func.Name()+".resumers", list, c.ID.Origin()))
}

// buildDispatch makes each save store its state's number, and gives each suspend a way in.
//
//	%s = call i8 @llvm.coro.suspend(...)   =>      br label %resume.0.landing
//	                                            resume.0:                       ; from the dispatch
//	                                               %s = call i8 @llvm.coro.suspend(...)
//	                                               br label %resume.0.landing
//	                                            resume.0.landing:
//	                                               %0 = phi i8 [ -1, ... ], [ %s, %resume.0 ]
func (a *switchABI) buildDispatch() {
	entry, never := a.Func.AddBlock("resume.entry", a.Begin.Origin()), a.Func.AddBlock("unreachable", a.Begin.Origin())
	ir.AtEnd(never, never).Unreachable()
	b := ir.AtEnd(entry, entry)
	a.dispatch = b.Switch(b.Load(a.indexSlot.typ, a.headerAddress(b, a.Begin, a.indexSlot, "index.addr"), "index"), never)
	for state, suspend := range a.Suspends {
		save := saveOf(suspend)
		if b := ir.Before(save).For(suspend, "to record that the coroutine waits there"); isFinal(suspend) {
			a.markDone(b, a.Begin)
		} else {
			a.storeIndex(b, a.Begin, state)
		}
		save.ReplaceWith(a.m.Zero(save.Type()))

		before := suspend.Block()
		resume := before.Split(suspend, "resume."+strconv.Itoa(state))
		landing := resume.Split(suspend.Next(), resume.Name()+".landing")
		a.targets = append(a.targets, [2]*ir.Block{targetOf(suspend, 0, resume), targetOf(suspend, 1, resume)})
		a.dispatch.AddCase(a.m.Int(a.indexSlot.typ, int64(state)), resume)
		before.Last().SetSuccessor(0, landing)
		result := ir.Ahead(landing.First()).Phi(suspend.Type(), "")
		result.Attach("dbg", nil)
		suspend.ReplaceUses(result)
		result.AddIncoming(a.m.Int(suspend.Type(), -1), before)
		result.AddIncoming(suspend, resume)
		labelResume(suspend, state)
	}
}

// targetOf is the block that a switch on a suspend's result goes to for an answer, if there is such a switch.
func targetOf(suspend *ir.Instr, answer int64, otherwise *ir.Block) *ir.Block {
	for _, user := range suspend.Users() {
		if user.Op == ir.Switch {
			target := user.SwitchTarget(suspend.Module().Int(suspend.Type(), answer))
			if strings.Contains(target.Name(), ".from.") && target.SingleSucc() != nil {
				return target.SingleSucc() // a block that only splits an edge
			}
			return target
		}
	}
	return otherwise
}

func (a *switchABI) makePart(kind int, action string) *ir.Global {
	f := a.declarePart("."+action, partType(a.m))
	f.CallConv = ir.FastCC
	f.SetAttrs(ir.Attrs{Fn: a.Func.Attrs().Fn, Params: []*ir.AttrSet{a.m.AttrSetOf(frameAttrs(a.Frame.Size, a.Frame.Align)...)}})
	p := a.newPart(f, "entry."+action, a.dispatch.Block())
	p.dropReturns()
	for _, transfer := range a.transfers {
		// With a plain call, coroutines that resume each other for ever would overflow the stack.
		call := p.Instr(transfer)
		if supportsTailCalls(f) {
			call.SetTailKind(ir.MustTail)
		}
		rest := call.Next()
		ir.Ahead(rest).Ret()
		cutOff(rest)
	}
	p.useFrame(f.Params()[0])
	if a.hasFinal() && (kind == resumePart || !a.numbersFinal()) {
		a.dispatchFinal(p, kind)
	}
	answer := min(kind, destroyPart)
	for _, suspend := range a.Suspends {
		p.Instr(suspend).ReplaceWith(a.m.Int(suspend.Type(), int64(answer)))
	}
	p.finish()
	replaceFrees(p.Instr(a.ID), kind == cleanupPart)
	transform.RemoveUnreachableBlocks(f)

	for state, suspend := range a.Suspends {
		if kind != resumePart || !isFinal(suspend) {
			a.picture.noteEntry(state, action, p.Block(a.targets[state][answer]))
		}
	}
	a.picture.noteCopiedAccesses(p)
	return f.Global()
}

// dispatchFinal takes the final state out of the switch. It must not be resumed, and to destroy it the null resume pointer finds it.
func (a *switchABI) dispatchFinal(p *part, kind int) {
	dispatch := p.Instr(a.dispatch)
	_, final := dispatch.Case(dispatch.NumCases() - 1)
	dispatch.RemoveCase(dispatch.NumCases() - 1)
	if kind == resumePart {
		return
	}
	test := dispatch.Block()
	others := test.Split(dispatch, "Switch")
	test.Last().Erase()
	if b := ir.AtEnd(test, dispatch); p.f.HasAttr("coro_only_destroy_when_complete") {
		b.Br(final)
	} else {
		resume := b.Load(a.m.Ptr(), a.headerAddress(b, p.frame, a.resumeSlot, "ResumeFn.addr"), "")
		b.CondBr(b.Compare(ir.EQ, resume, a.m.Zero(a.m.Ptr()), ""), final, others)
	}
}
