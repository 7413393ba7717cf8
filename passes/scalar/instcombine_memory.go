package scalar

// The rules of instcombine for memory. They look only within one block, or at all the uses of one object.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
)

// nearby is the budget of a search within a block.
const nearby = 200

// memory reports whether it replaced or erased in.
func (c *combiner) memory(in *ir.Instr) bool {
	switch {
	case in.Op == ir.Load && in.IsSimple():
		if found, _ := (&search{aliases: c.aliases, budget: nearby}).scan(in, in.Address(), in.Prev()); found.by != nil {
			c.applied("instcombine.load", c.value("load", in), c.action("source", found.by), passes.Line("line", found.by))
			in.ReplaceWith(found.value(in, in))
		}
	case in.Op == ir.Store && in.IsSimple():
		c.idleStore(in)
	case in.Op == ir.Alloca, in.Op == ir.Call && semantics.IsAllocation(in):
		c.unreadObject(in)
	case semantics.IsMemoryIntrinsic(in) && ir.IntOf(in.Operand(2)) != nil && ir.IsZero(in.Operand(3)):
		c.shortTransfer(in, ir.IntOf(in.Operand(2)).Uint64())
	}
	return in.Block() == nil
}

// idleStore erases a store that changes nothing, or one just before it that it overwrites.
func (c *combiner) idleStore(store *ir.Instr) {
	in := store.Prev()
	for steps := 0; in != nil && steps < 8 && !in.MayRead() && !in.HasSideEffects(); steps++ {
		in = in.Prev()
	}
	switch {
	case in == nil || in.Op != ir.Load && in.Op != ir.Store || !in.IsSimple() || in.Address() != store.Address():
	case contentAfter(in) == store.Operand(0):
		c.applied("instcombine.idle-store", c.value("store", store), passes.Line("line", store))
		store.Erase()
	case in.Op == ir.Store && in.Operand(0).Type() == store.Operand(0).Type():
		c.applied("instcombine.dead-store", c.value("store", in), passes.Line("line", in), passes.Line("later", store))
		in.Erase()
	}
}

// unreadObject erases an alloca or a heap object that is only written and freed, with all that does so.
func (c *combiner) unreadObject(object *ir.Instr) {
	doomed := []*ir.Instr{object}
	for i := 0; i < len(doomed); i++ {
		for _, use := range doomed[i].Uses() {
			switch user := use.User; {
			case user.Op == ir.GetElementPtr, user.Op == ir.BitCast, user.Op == ir.AddrSpaceCast, user.IsLifetimeMarker():
			case user.Op == ir.Store && use.Index == 1 && user.IsSimple():
			case semantics.IsMemoryIntrinsic(user) && use.Index == 0 && ir.IsZero(user.Operand(3)):
			case user.Op == ir.Call && user.Type().IsVoid() && object.Op == ir.Call && use.Index == 0 && semantics.FreedPointer(user) == object:
			default:
				return
			}
			doomed = append(doomed, use.User)
		}
	}
	c.applied("instcombine.unread", c.value("object", object))
	for _, in := range slices.Backward(doomed) {
		transform.Erase(in)
	}
}

// shortTransfer makes a load and a store of a copy or fill that fits a register.
func (c *combiner) shortTransfer(call *ir.Instr, length uint64) {
	if length > 8 || length&(length-1) != 0 {
		return
	}
	c.applied("instcombine.short-transfer", c.action("call", call), passes.Line("line", call), passes.Bytes("size", length))
	if length > 0 {
		build := bitBuilder{Builder: ir.Before(call).For(call, "to move its few bytes at once")}
		var v ir.Value
		if call.Intrinsic() == "llvm.memset" {
			v = build.repeat(call.Operand(1), build.intType(length))
		} else {
			load := build.Load(build.intType(length), call.Operand(1), "")
			load.SetAlign(argAlign(call, 1))
			v = load
		}
		build.Store(v, call.Operand(0)).SetAlign(argAlign(call, 0))
	}
	call.Erase()
}
