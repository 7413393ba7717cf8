package coro

// llvm.coro.alloca.alloc asks for memory whose size is known only at run time. It comes from the
// stack if it is freed before any suspend point, and otherwise from the coroutine's allocator.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// lowerLastingAllocations lowers those that outlive a suspend, and returns the others.
func (c *Coroutine) lowerLastingAllocations() (brief []*ir.Instr) {
	for _, alloc := range instrsOf(c.Func, func(in *ir.Instr) bool { return in.Intrinsic() == coroAllocaAlloc }) {
		frees := callsOn(alloc, coroAllocaFree)
		if len(frees)+len(callsOn(alloc, coroAllocaGet)) != alloc.NumUses() {
			c.Run.Fail(alloc, "only %s and %s can use this token", coroAllocaGet, coroAllocaFree)
		}
		spanned := c.suspending.in(c.flooder.flood([]*ir.Block{alloc.Block()}, (*ir.Block).Succs, holding(frees).has))
		if len(spanned) == 0 {
			brief = append(brief, alloc)
			continue
		}
		abi, ok := c.standard.(*retconABI)
		if !ok {
			c.Run.Fail(alloc, "this memory outlives a suspend point, and only a retcon coroutine has an allocator for that")
		}
		c.Run.Remark(passes.Applied, "coro-split.dynamic-heap", passes.Line("line", alloc), c.state("suspend", spanned[0]), passes.Value("allocator", abi.allocator.Global()))
		memory := abi.allocate(ir.Before(alloc).For(alloc, "to allocate in its place"), alloc.Operand(0))
		replaceAllocation(alloc, memory, func(b *ir.Builder) { b.Call(abi.deallocator, "", memory) })
	}
	return brief
}

func (c *Coroutine) lowerBriefAllocations(brief []*ir.Instr) {
	suspends := indexStates(c.Func, c.Suspends)
	for _, alloc := range brief {
		c.Run.Remark(passes.Applied, "coro-split.dynamic-stack", passes.Line("line", alloc))
		b := ir.Before(alloc).For(alloc, "to allocate in its place")
		stack := c.m.PtrType(c.m.DataLayout.AllocaAddrSpace)
		free := func(*ir.Builder) {}
		if slices.ContainsFunc(callsOn(alloc, coroAllocaFree), func(in *ir.Instr) bool { return !leavesSoon(in.Block(), suspends, 3) }) {
			saved := b.CallIntrinsic("llvm.stacksave", stack, "")
			free = func(b *ir.Builder) { b.CallIntrinsic("llvm.stackrestore", c.m.Void(), "", saved) }
		}
		memory := b.Alloca(c.m.IntType(8), "")
		memory.SetOperand(0, alloc.Operand(0))
		memory.SetAlign(alignmentOperand(c.Run, alloc, 1))
		replaceAllocation(alloc, asGenericPointer(b, memory), free)
	}
}

// leavesSoon reports whether every path from b suspends or ends within so many blocks, which frees the stack anyway.
func leavesSoon(b *ir.Block, suspends stateIndex, blocks int) bool {
	return blocks > 0 && (suspends.has(b) || !slices.ContainsFunc(b.Succs(), func(succ *ir.Block) bool { return !leavesSoon(succ, suspends, blocks-1) }))
}

func replaceAllocation(alloc *ir.Instr, memory ir.Value, free func(*ir.Builder)) {
	for _, user := range alloc.Users() {
		if user.Intrinsic() == coroAllocaFree {
			free(ir.Before(user).For(user, "to free in its place"))
			user.Erase()
		} else {
			user.ReplaceWith(memory)
		}
	}
	alloc.Erase()
}
