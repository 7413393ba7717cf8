package coro

// A swifterror slot is a register in disguise, and cannot live in a frame. So the error becomes an
// SSA value before the frame is built. Around each call that takes the slot, stand-ins set and get
// "the current error"; after the split, they become accesses of each function's own slot.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/transform"
)

func (c *Coroutine) eliminateSwiftError() {
	var slots []*ir.Instr
	for in := range c.Func.Instrs() {
		if in.Op == ir.Alloca && in.Has(ir.SwiftError) {
			if in.Block() != c.Func.Entry() {
				c.Run.Unsupported(in, "swifterror alloca outside the entry block of a coroutine")
			}
			in.SetFlags(in.Flags() &^ ir.SwiftError)
			slots = append(slots, in)
		}
	}
	p := swiftErrorParam(c.Func)
	if (p != nil || len(slots) > 0) && c.m.DataLayout.AllocaAddrSpace != 0 {
		c.Run.Unsupported(c.Begin, "swifterror in a coroutine, on a target whose stack is not in address space 0")
	}
	if p != nil && p.Type() != c.m.Ptr() {
		c.Run.Unsupported(p, "swifterror parameter of type %s in a coroutine", p.Type())
	}
	if p != nil {
		b := ir.Before(c.Func.Entry().First()).For(p, "to stand in for it")
		slot := b.Alloca(c.m.Ptr(), "")
		p.ReplaceUses(slot)
		b.Store(c.m.Zero(c.m.Ptr()), slot)
		for _, suspend := range c.Suspends {
			c.passErrorThrough(suspend, slot)
		}
		for _, end := range c.Ends {
			c.setError(end, slot)
		}
		slots = append([]*ir.Instr{slot}, slots...)
	}
	for _, slot := range slots {
		for _, use := range slot.Uses() {
			if use.User.Op.IsCall() {
				use.Set(c.passErrorThrough(use.User, slot))
			}
		}
		if access := transform.PromotionBlocker(slot); access != nil {
			c.Run.Unsupported(access, "access of a coroutine's swifterror slot that is volatile, or not of type %s", slot.ElemType())
		}
	}
	if len(slots) > 0 {
		transform.PromoteAllocas(c.Func, slots)
	}
}

func swiftErrorParam(f *ir.Func) *ir.Param {
	if i := slices.IndexFunc(f.Params(), func(p *ir.Param) bool { return p.Attrs().Has("swifterror") }); i >= 0 {
		return f.Params()[i]
	}
	return nil
}

// errorOp builds a stand-in, as a call of null: with an argument it sets the error and gives the slot, without it gets the error.
func (c *Coroutine) errorOp(b *ir.Builder, result *ir.Type, args ...ir.Value) *ir.Instr {
	var params []*ir.Type
	for _, arg := range args {
		params = append(params, arg.Type())
	}
	op := b.CallPointer(c.m.FuncType(result, params, false), c.m.Zero(c.m.Ptr()), "", args...)
	c.swiftErrorOps = append(c.swiftErrorOps, op)
	return op
}

func (c *Coroutine) setError(before, slot *ir.Instr) *ir.Instr {
	b := ir.Before(before)
	return c.errorOp(b, slot.Type(), b.Load(slot.ElemType(), slot, ""))
}

// passErrorThrough sets the error in front of a call and gets it behind, and returns what stands for the slot.
func (c *Coroutine) passErrorThrough(call, slot *ir.Instr) *ir.Instr {
	standIn, next := c.setError(call, slot), call.Next()
	if call.Op != ir.Call {
		next = call.Successors()[0].InsertionPoint()
	}
	b := ir.Ahead(next)
	b.Store(c.errorOp(b, slot.ElemType()), slot)
	return standIn
}

func lowerSwiftErrorOps(f *ir.Func, ops []*ir.Instr) {
	if len(ops) == 0 {
		return
	}
	var slot ir.Value
	if p := swiftErrorParam(f); p != nil {
		slot = p
	} else {
		alloca := ir.Before(f.Entry().First()).Alloca(f.Module().Ptr(), "")
		alloca.SetFlags(ir.SwiftError)
		slot = alloca
	}
	for _, op := range ops {
		if op.NumArgs() == 0 {
			op.ReplaceWith(ir.Before(op).Load(op.Type(), slot, ""))
		} else {
			ir.Before(op).Store(op.Operand(0), slot)
			op.ReplaceWith(slot)
		}
	}
}
