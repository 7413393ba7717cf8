package coro

// The two rewrites here keep things out of the frame before it is laid out. Neither touches an optnone function.

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/ir"
)

// rematerialise computes cheap values again behind the suspend points that they would cross.
// Each user gets its own copy of the whole expression; what that is made from is then kept instead.
//
//	%b = add i32 %a, 1
//	suspend                   =>   %b1 = add i32 %a, 1
//	call void @use(i32 %b)         call void @use(i32 %b1)
func (c *Coroutine) rematerialise() {
	var users []*ir.Instr
	listed := make([]bool, c.Func.IDLimit())
	for in := range c.Func.Instrs() {
		if !c.abi.Rematerialisable(in) {
			continue
		}
		for _, user := range c.paths.usersAcross(in) {
			if !listed[user.ID()] {
				listed[user.ID()], users = true, append(users, user)
			}
		}
	}
	// A user may be part of another's expression, so none changes until all are copied.
	copies := make([]map[ir.Value]*ir.Instr, len(users))
	for i, user := range users {
		copies[i] = c.copyExpression(user)
	}
	for i, user := range users {
		if user.Op == ir.Phi {
			user.ReplaceWith(copies[i][user.Operand(0)])
		} else {
			useCopies(user, copies[i])
		}
	}
}

func useCopies(user *ir.Instr, copies map[ir.Value]*ir.Instr) {
	for i, operand := range user.Operands() {
		if again := copies[operand]; again != nil {
			user.SetOperand(i, again)
		}
	}
}

// copyExpression copies, operands first, what user needs from across a suspend point and may be computed again.
func (c *Coroutine) copyExpression(user *ir.Instr) map[ir.Value]*ir.Instr {
	at := user.Block().InsertionPoint()
	if isSuspend(user) {
		at = user.Block().SinglePred().Last()
	}
	type visit struct {
		in   *ir.Instr
		next int
	}
	copies := map[ir.Value]*ir.Instr{}
	for stack := []visit{{user, 0}}; ; {
		top := &stack[len(stack)-1]
		if top.next < top.in.NumOperands() {
			def, ok := top.in.Operand(top.next).(*ir.Instr)
			if top.next++; ok && copies[def] == nil && c.abi.Rematerialisable(def) && c.paths.separates(def.Block(), user) {
				stack = append(stack, visit{def, 0})
			}
			continue
		}
		if len(stack) == 1 {
			return copies
		}
		again := ir.Ahead(at).Insert(top.in.Clone())
		again.SetName(top.in.Name())
		useCopies(again, copies)
		c.picture.noteRecomputed(top.in, again, user)
		copies[top.in], stack = again, stack[:len(stack)-1]
	}
}

// sinkLifetimeStarts begins an alloca's lifetime behind a suspend point, if all its other uses lie
// between that point and the next. Its scope then holds no suspend, and it can stay on the stack.
func (c *Coroutine) sinkLifetimeStarts() {
	regions := []*ir.Block{c.Func.Entry()}
	for _, suspend := range c.Suspends {
		regions = append(regions, definingBlock(suspend))
	}
	tree, candidates := c.Func.Dominators(), c.regionsAround(regions)
	for _, alloca := range instrsOf(c.Func, func(in *ir.Instr) bool { return in.Op == ir.Alloca }) {
		starts := callsOn(alloca, ir.LifetimeStart)
		if len(starts) == 0 {
			continue
		}
		others := slices.DeleteFunc(alloca.Users(), func(user *ir.Instr) bool { return user.Intrinsic() == ir.LifetimeStart })
		for _, i := range candidates(others) {
			head := regions[i]
			outside := func(user *ir.Instr) bool { return !tree.Dominates(head, user.Block()) || c.paths.separates(head, user) }
			if !slices.ContainsFunc(starts, outside) || slices.ContainsFunc(others, outside) || !tree.InstrDominates(alloca, head.Last()) {
				continue
			}
			starts = slices.DeleteFunc(starts, func(start *ir.Instr) bool { return !outside(start) })
			c.picture.noteSunk(alloca, starts[0], i-1)
			ir.Before(head.Last()).Insert(starts[0].Clone())
			for _, start := range starts {
				start.Erase()
			}
			break
		}
	}
}

// regionsAround gives a function that lists, in order, those of the heads whose regions may hold all of some users.
// They dominate the first user, and lie below the nearest that a suspend point separates from it.
func (c *Coroutine) regionsAround(heads []*ir.Block) func(users []*ir.Instr) []int {
	tree, all := c.Func.Dominators(), make([]int, len(heads))
	// nearest has, by Block.Index, the closest head that dominates a block. The first head is the entry.
	nearest := make([]int, c.Func.BlockLimit())
	for i, head := range heads {
		all[i], nearest[head.Index()] = i, i
	}
	for _, b := range tree.Preorder()[1:] {
		nearest[b.Index()] = cmp.Or(nearest[b.Index()], nearest[tree.Idom(b).Index()])
	}
	// A path stops counting at a coro.end, so a head above one may not be separated although a lower one is.
	suspendsAfterEnd := len(c.suspending.in(c.paths.waitsAhead(blocksOf(c.Ends)))) > 0
	return func(users []*ir.Instr) (found []int) {
		if len(users) == 0 || suspendsAfterEnd || !tree.Reachable(users[0].Block()) {
			return all
		}
		for i := nearest[users[0].Block().Index()]; !c.paths.separates(heads[i], users[0]); i = nearest[tree.Idom(heads[i]).Index()] {
			if found = append(found, i); i == 0 {
				break
			}
		}
		slices.Sort(found)
		return found
	}
}
