package transform

import "github.com/passlens/passlens/ir"

// arguments are what the callee's parameters stand for. A byval argument gets the copy that the call would have made.
func (s *inlining) arguments() []ir.Value {
	m, args := s.caller.Module(), s.call.Args()
	for i, arg := range args[:len(s.callee.Params())] {
		byval, ok := s.call.ArgAttr(i, "byval")
		if !ok {
			continue
		}
		const reason = "to copy an argument that it passes by value"
		b := ir.Ahead(s.caller.Entry().First()).For(s.call, reason)
		b.DebugLoc = nil
		slot := b.Alloca(byval.Type, ir.NameOf(arg))
		align, _ := s.callee.Params()[i].Attrs().Get("align")
		slot.SetAlign(max(slot.Align(), align.Int))

		b = ir.Before(s.call).For(s.call, reason)
		size := m.Int(m.IntType(64), int64(m.DataLayout.StoreSize(byval.Type)))
		memcpy := b.CallIntrinsic("llvm.memcpy", m.Void(), "", slot, arg, size, m.Bool(false))
		memcpy.SetAttrs(ir.Attrs{Params: []*ir.AttrSet{m.AttrSetOf(ir.Attr{Name: "align", Int: slot.Align()})}})
		if args[i] = slot; slot.Type() != arg.Type() {
			args[i] = b.Cast(ir.AddrSpaceCast, slot, arg.Type(), "")
		}
	}
	return args
}

// placeAllocas moves the allocas of a fixed size to the caller's entry, and lists them.
// The memory of these and of the others is given back at each of the returns.
func (s *inlining) placeAllocas(returns []*ir.Instr) (fixed []*ir.Instr) {
	growsStack := false
	for in := range s.instrs {
		switch {
		case in.Op != ir.Alloca:
		case in.Block() == s.blocks[0] && ir.IntOf(in.Operand(0)) != nil && !in.Has(ir.InAlloca):
			fixed = append(fixed, in)
		default:
			growsStack = true
		}
	}
	head := s.caller.Entry().First()
	for _, alloca := range fixed {
		alloca.InsertBefore(head)
	}
	m, start := s.caller.Module(), s.blocks[0].First()
	at := func(next, cause *ir.Instr, reason string) *ir.Builder {
		b := ir.Before(next).For(cause, reason)
		b.DebugLoc = s.call.DebugLoc()
		return b
	}
	for _, alloca := range fixed {
		if alloca.Has(ir.SwiftError) || ir.IsZero(alloca.Operand(0)) || alloca.HasUser((*ir.Instr).IsLifetimeMarker) {
			continue
		}
		const reason = "to mark where the inlined code uses it"
		at(start, alloca, reason).CallIntrinsic(ir.LifetimeStart, m.Void(), "", alloca)
		for _, ret := range returns {
			at(ret, alloca, reason).CallIntrinsic(ir.LifetimeEnd, m.Void(), "", alloca)
		}
	}
	if growsStack {
		const reason = "to give back the stack that its callee takes"
		saved := at(s.blocks[0].First(), s.call, reason).CallIntrinsic("llvm.stacksave", m.PtrType(m.DataLayout.AllocaAddrSpace), "savedstack")
		for _, ret := range returns {
			at(ret, s.call, reason).CallIntrinsic("llvm.stackrestore", m.Void(), "", saved)
		}
	}
	return fixed
}
