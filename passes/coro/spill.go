package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/transform"
)

// moveToFrame stores each spilled value where it is made and loads it where it is used, and
// makes the uses of the frame's allocas name their fields.
func (c *Coroutine) moveToFrame(kept contents, variables []*variable) {
	// Blocks that are made from here on count as unreachable in this tree, and so as behind llvm.coro.begin, which they are.
	tree := c.Func.Dominators()
	salvager := newSalvager(c.Func, false)
	for _, s := range kept.spills {
		c.store(s.def, tree)
		c.reload(s, salvager)
	}
	c.addressBlock = c.Begin.Block().Split(c.Begin.Next(), "AllocaSpillBB")
	c.addressBlock.Split(c.addressBlock.First(), "PostSpill")

	moved := slices.Clone(kept.variables)
	if c.Run.Has(reuseStorage) {
		moved = c.largestFirst(moved)
	}
	if i := slices.IndexFunc(variables, func(v *variable) bool { return v.alloca == c.promise }); i >= 0 {
		moved = append(moved, variables[i])
	}
	copies := ir.Before(c.Begin.Next())
	for _, v := range moved {
		c.moveVariable(v, tree, copies)
	}
}

func (c *Coroutine) store(def ir.Local, tree *ir.DomTree) {
	s := c.Frame.slotOf[def]
	b := ir.Ahead(c.storePoint(def, tree)).For(def, "to store it in the frame")
	address := c.fieldAddress(b, ir.InBounds, c.Begin, s, def.Name()+".spill.addr")
	var value ir.Value = def
	if p, ok := def.(*ir.Param); ok {
		removeParamAttr(p, "captures")
		if p.Attrs().Has("byval") {
			value = b.Load(c.storedType(p), p, "")
		}
	}
	b.Store(value, address).SetAlign(s.Align)
}

// storePoint is the first place at which both a value and the frame exist.
func (c *Coroutine) storePoint(def ir.Local, tree *ir.DomTree) *ir.Instr {
	in, ok := def.(*ir.Instr)
	switch {
	case !ok || !tree.InstrDominates(c.Begin, in):
		return c.Begin.Next()
	case in.Op == ir.CallBr:
		c.Run.Unsupported(in, "result of a callbr that must be kept in the frame")
	case isSuspend(in):
		return definingBlock(in).FirstNonPhi()
	case in.Op.IsTerminator():
		return transform.SplitEdge(in.Block(), in.Successors()[0]).InsertionPoint()
	case in.Op != ir.Phi:
		return in.Next()
	}
	b := in.Block()
	if choice := b.Last(); choice.Op == ir.CatchSwitch {
		// Nothing can stand beside a catchswitch, so a cleanuppad that unwinds to it makes room.
		rest := b.Split(choice, "")
		b.Last().Erase()
		at := ir.AtEnd(b, choice)
		at.Terminator(ir.CleanupRet, []*ir.Block{rest}, at.Instr(ir.CleanupPad, choice.Type(), "", choice.Operand(0)))
	}
	return b.InsertionPoint()
}

// reload loads a value once at the top of each block that uses it across a suspend point.
func (c *Coroutine) reload(s spill, salvager *salvager) {
	slot := c.Frame.slotOf[s.def]
	declares := declaresOf(s.def)
	reloads := map[*ir.Block]ir.Value{}
	reloadIn := func(block *ir.Block) ir.Value {
		if reloads[block] != nil {
			return reloads[block]
		}
		top := block.InsertionPoint()
		b := ir.Ahead(top).For(s.def, "to load it from the frame")
		reload := c.fieldAddress(b, ir.InBounds, c.Begin, slot, s.def.Name()+".reload.addr")
		if p, ok := s.def.(*ir.Param); !ok || !p.Attrs().Has("byval") {
			reload = b.Load(s.def.Type(), reload, s.def.Name()+".reload")
			reload.SetAlign(slot.Align)
		} else if reload.Type() != p.Type() {
			reload = b.Cast(ir.AddrSpaceCast, reload, p.Type(), "")
		}
		for _, data := range declares {
			data.Location = ir.ValueAsMetadata(reload)
			c.Func.NewRecord(data, s.def.Origin()).InsertAtHead(top)
		}
		reloads[block] = reload
		return reload
	}
	for _, user := range s.users {
		switch block := user.Block(); {
		case block == nil:
		case user.Op == ir.Phi:
			user.ReplaceWith(reloadIn(block))
		case user.Op.IsEHPad():
			c.Run.Unsupported(user, "operand of a %s that must be loaded from the frame", user.Op)
		default:
			user.ReplaceOperand(s.def, reloadIn(block))
		}
	}
	// A debugger can then find the value in the frame too. This never adds to the frame.
	for _, record := range s.describers {
		if block := record.Before().Block(); block.InsertionPoint() != nil && !record.Before().Op.IsEHPad() {
			record.ReplaceValue(s.def, reloadIn(block))
		}
	}
	for _, record := range s.def.DebugUsers() {
		if record.Kind() == ir.DbgDeclare {
			salvager.salvage(record)
		}
	}
}

// moveVariable points the uses of an alloca that follow llvm.coro.begin to its field. What is done with
// it before that stays on the stack, and copies then brings that into the frame.
func (c *Coroutine) moveVariable(v *variable, tree *ir.DomTree, copies *ir.Builder) {
	alloca := v.alloca
	var late []ir.Use
	for _, use := range alloca.Uses() {
		if use.User.IsLifetimeMarker() {
			use.User.Erase()
		} else if tree.DominatesUse(c.Begin, use) {
			late = append(late, use)
		}
	}
	at := ir.Before(c.addressBlock.Last()).For(alloca, "to reach it in the frame")
	if c.ID.Intrinsic() != coroID && len(late) == alloca.NumUses() {
		address := c.variableAddress(at, alloca, "")
		address.TakeName(alloca)
		alloca.ReplaceWith(address)
		return
	}
	if len(late) > 0 {
		address := c.variableAddress(at, alloca, alloca.Name()+".reload.addr")
		for _, record := range alloca.DebugUsers() {
			record.ReplaceValue(alloca, address)
		}
		for _, use := range late {
			use.Set(address)
		}
	}
	copies.For(alloca, "to bring into the frame what was done with it before the frame existed")
	if v.writtenEarly {
		address := c.variableAddress(copies, alloca, "")
		copies.Store(copies.Load(c.storedType(alloca), alloca, ""), address)
	}
	for _, a := range v.aliases {
		if !a.known || !a.in.Type().IsPtr() {
			c.Run.Fail(a.in, "this points into an alloca of the frame, at an unknown offset, before %s and is used after it", coroBegin)
		}
		address := c.variableAddress(copies, alloca, "")
		address = copies.GEP(0, c.m.IntType(8), "", address, c.m.Int(c.m.IntType(c.m.DataLayout.IndexBits(address.Type())), a.offset))
		if address.Type() != a.in.Type() {
			address = copies.Cast(ir.AddrSpaceCast, address, a.in.Type(), "")
		}
		for _, use := range a.in.Uses() {
			if tree.DominatesUse(c.Begin, use) {
				use.Set(address)
			}
		}
	}
}

// variableAddress builds what stands for an alloca in the frame.
func (c *Coroutine) variableAddress(b *ir.Builder, alloca *ir.Instr, name string) *ir.Instr {
	s := c.Frame.slotOf[alloca]
	var firstElement []ir.Value
	if ir.IntOf(alloca.Operand(0)).Uint64() > 1 && s.typ.Kind == ir.ArrayKind && s.Size > 0 {
		firstElement = append(firstElement, c.m.Int(c.m.IntType(32), 0))
	}
	address := c.fieldAddress(b, ir.InBounds, c.Begin, s, "", firstElement...)
	switch {
	case s.slack > 0:
		word, mask := c.m.IntType(int(c.m.DataLayout.Bits(alloca.Type()))), int64(s.slack+s.Align-1)
		bumped := b.Binary(ir.Add, b.Cast(ir.PtrToInt, address, word, ""), c.m.Int(word, mask), "")
		address = b.Cast(ir.IntToPtr, b.Binary(ir.And, bumped, c.m.Int(word, ^mask), ""), alloca.Type(), "")
	case address.Type() != alloca.Type():
		address = b.Cast(ir.AddrSpaceCast, address, alloca.Type(), "")
	}
	address.SetName(name)
	return address
}
