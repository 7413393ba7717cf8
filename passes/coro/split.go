package coro

// coro-split turns each function that is marked presplitcoroutine into a state machine. What must
// outlive a suspend point moves into a frame; the function itself becomes the ramp, which runs up to
// the first suspend; and copies of its body, entered at the suspend points, go on from there.
// It needs coro-early to have run, and leaves llvm.coro.id, .alloc, .begin and .free to coro-cleanup.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

const (
	reuseStorage = "reuse-storage"
	noRemat      = "no-remat"
	// CalleesOnly is the option with which coro-split leaves, for a later run, the coroutines that call other unsplit ones.
	CalleesOnly = "callees-only"
)

// SplitPass is coro-split. The last operand of llvm.coro.begin.custom.abi is an index into custom.
func SplitPass(custom ...CustomABI) *passes.Pass {
	return &passes.Pass{
		Name: "coro-split", Class: "CoroSplitPass", Scope: passes.CGSCCScope, Fidelity: passes.SameResult, Required: true,
		Purpose: "Builds each coroutine's frame, and splits the coroutine into a ramp and the functions that resume it.",
		Options: []passes.Option{
			{Name: reuseStorage, Purpose: "Lets allocas whose lifetimes do not overlap share a field, as clang does above -O0."},
			{
				Name: noRemat, Purpose: "Stores cheap values in the frame instead of computing them again, to show what that saves.",
				Caveat: "Rematerialisation is off. That is not LLVM's default, and LLVM has no such option: its frame may be smaller.",
			},
			{
				Name: CalleesOnly, Purpose: "Leaves the coroutines that call other unsplit ones for a later run.",
				Caveat: "Only the coroutines that call no unsplit ones are split in this round. LLVM has no option for that: it runs a whole cgscc(...) on callees before their callers.",
			},
		},
		OnModule: func(r *passes.Run) {
			calls, coroutines := directCalls(r.Module), coroutinesToSplit(r)
			reserveLinks(r.Module.Journal, coroutines)
			for _, f := range coroutines {
				r.Enter(f)
				split(r, f, custom, calls[f])
			}
			dropPreparations(r.Module)
		},
	}
}

// linksPerInstr covers three copies of a coroutine as clang writes it, with its blocks, its debug records and what the split adds.
const linksPerInstr = 7

// reserveLinks saves the half of its memory that a journal would leave behind as it grew.
func reserveLinks(journal *ir.Journal, coroutines []*ir.Func) {
	if journal == nil {
		return
	}
	links := len(journal.Links)
	for _, f := range coroutines {
		for range f.Instrs() {
			links += linksPerInstr
		}
	}
	journal.Links = append(make([]ir.Link, 0, links), journal.Links...)
}

// split lowers one coroutine. calls are the direct calls of it.
func split(r *passes.Run, f *ir.Func, custom []CustomABI, calls []call) {
	if requireBegin(r, f); f.HasAttr("naked") {
		r.Unsupported(f.Entry().First(), "coroutine %s: it is naked, and its parts could not use their parameter", f)
	}
	// Uses in unreachable code would seem to cross suspend points.
	transform.RemoveUnreachableBlocks(f)
	removeFnAttr(f, presplit)
	c := analyse(r, f)
	if c.Begin == nil {
		c.abandon()
		return
	}
	c.chooseABI(custom)
	c.abi.SetUp()
	c.lowerAwaits()
	c.dropSelfResumes()
	if r.Recording() {
		c.picture = newPicture(c)
	}
	c.normalise()
	c.abi.BuildFrame()
	c.answerQueries()
	c.picture.noteCalls(calls)
	if len(c.Suspends) == 0 {
		c.standard.dropFrame()
	} else {
		c.abi.Split()
	}
	c.finishRamp()
	if c.wantsNoAlloc(calls) {
		c.addNoAllocRamp()
	}
	transform.RemoveUnreachableBlocks(f)
	c.requireValuesWhileUnwinding()
	c.picture.report()
}

// abandon handles a function whose llvm.coro.begin can never run.
func (c *Coroutine) abandon() {
	c.Run.Remark(passes.Missed, "coro-split.no-begin")
	for _, suspend := range c.Suspends {
		save := saveOf(suspend)
		suspend.ReplaceWith(c.m.Poison(suspend.Type()))
		if save != nil && save.NumUses() == 0 {
			save.Erase()
		}
	}
	for _, end := range c.Ends {
		if end.Block() != nil {
			transform.ChangeToUnreachable(end)
		}
	}
}

func (c *Coroutine) chooseABI(custom []CustomABI) {
	common := commonABI{c}
	switch c.ID.Intrinsic() {
	case coroID:
		c.standard = &switchABI{commonABI: common}
	case coroIDAsync:
		c.standard = &asyncABI{continuationABI: continuationABI{common}}
	default:
		c.standard = &retconABI{continuationABI: continuationABI{common}, once: c.ID.Intrinsic() == coroIDRetconOnce}
	}
	for _, suspend := range c.Suspends {
		c.requireFrame(suspend, "this suspend")
	}
	var resumed []*ir.Block
	for _, suspend := range c.Suspends {
		resumed = append(resumed, suspend.Block().Succs()...)
	}
	if c.flooder.flood(resumed, (*ir.Block).Succs, nil); c.flooder.reached(c.Begin.Block()) {
		c.Run.Fail(c.Begin, "%s can be reached again after a suspend point", coroBegin)
	}
	c.abi = c.standard
	if c.Begin.Intrinsic() == coroBeginCustom {
		index := constantOperand(c.Run, c.Begin, 2, "index")
		if index >= uint64(len(custom)) {
			c.Run.Unsupported(c.Begin, "custom ABI %d: only a Go program can bring one, with coro.SplitPass", index)
		}
		c.abi = custom[index](c, c.standard)
	}
}

func (c *Coroutine) answerQueries() {
	for _, query := range c.queries {
		answer := c.Frame.Align
		if query.Intrinsic() == coroSize {
			answer = c.m.DataLayout.Size(c.Frame.Type)
		}
		query.ReplaceWith(c.m.Int(query.Type(), int64(answer)))
	}
}

func (c *Coroutine) finishRamp() {
	lowerSwiftErrorOps(c.Func, c.swiftErrorOps)
	newSalvager(c.Func, false).salvageAll()
	for _, end := range c.Ends {
		c.replaceEnd(end, c.Frame.Pointer, true)
	}
	for _, query := range c.inRamp {
		query.ReplaceWith(c.m.Bool(true))
	}
}

// replaceEnd lowers a coro.end of the ramp or of a part.
func (c *Coroutine) replaceEnd(end *ir.Instr, frame ir.Value, inRamp bool) {
	c.standard.lowerEnd(end, frame, inRamp)
	end.Erase()
}

// leaveFunclet unwinds to the caller at a coro.end that lies in a cleanup of Windows' exception handling.
func leaveFunclet(end *ir.Instr) {
	if pad, ok := end.BundleInputs("funclet"); ok {
		ir.Before(end).Terminator(ir.CleanupRet, nil, pad[0])
		cutOff(end)
	}
}

// cutOff moves in, which follows a terminator that was just put in front of it, and the rest of its block to a block that nothing reaches.
func cutOff(in *ir.Instr) {
	b := in.Block()
	b.Split(in, "")
	b.Last().Erase()
}

// dropPreparations removes the calls that kept a coroutine from being inlined before it was split.
func dropPreparations(m *ir.Module) {
	if m.Lookup(coroPrepareRet) == nil && m.Lookup(coroPrepareAsync) == nil {
		return
	}
	for _, f := range m.Funcs() {
		for _, in := range slices.Collect(f.Instrs()) {
			if in.Intrinsic() != coroPrepareRet && in.Intrinsic() != coroPrepareAsync {
				continue
			}
			target := in.Operand(0)
			for _, user := range in.Users() {
				if user.Op == ir.BitCast && user.Type() == in.Type() {
					user.ReplaceWith(target)
				}
			}
			in.ReplaceWith(target)
			transform.EraseIfDead(target, nil)
		}
	}
}
