package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// adoptUnwinding sends every exception that leaves the copy to the landing pad of the invoke.
func (s *inlining) adoptUnwinding() {
	outer := s.call.UnwindDest().FirstNonPhi()
	var throwers, resumes []*ir.Instr
	for in := range s.instrs {
		switch {
		case in.Op == ir.LandingPad:
			addClauses(in, outer)
		case in.Op == ir.Resume:
			resumes = append(resumes, in)
		case in.Op == ir.Call && in.MayThrow() && canBeInvoked(in):
			throwers = append(throwers, in)
		}
	}
	for _, call := range throwers {
		s.blocks = append(s.blocks, s.changeToInvoke(call))
	}
	if len(resumes) > 0 {
		s.forwardResumes(resumes, outer)
	}
}

func canBeInvoked(call *ir.Instr) bool {
	if asm := ir.ConstOf(call.Callee(), ir.AsmConst); asm != nil {
		return asm.Asm.Unwinds
	}
	switch call.Intrinsic() {
	case "", "llvm.coro.resume", "llvm.coro.destroy", "llvm.coro.await.suspend.void", "llvm.coro.await.suspend.bool",
		"llvm.coro.await.suspend.handle", "llvm.wasm.throw", "llvm.wasm.rethrow", "llvm.experimental.gc.statepoint":
		return true
	}
	return false
}

// addClauses makes a copied pad stop for what the outer one catches, since no unwinder is between them now.
func addClauses(pad, outer *ir.Instr) {
	pad.SetFlags(pad.Flags() | outer.Flags())
	if outer.NumOperands() == 0 {
		return
	}
	merged := ir.Ahead(pad).Instr(ir.LandingPad, pad.Type(), "", slices.Concat(pad.Operands(), outer.Operands())...)
	merged.SetFlags(pad.Flags())
	merged.TakeName(pad)
	pad.ReplaceWith(merged)
}

// changeToInvoke makes a copied call unwind as the replaced invoke does, and returns the block of what follows it.
func (s *inlining) changeToInvoke(call *ir.Instr) *ir.Block {
	from, pad := call.Block(), s.call.UnwindDest()
	normal := from.Split(call, call.Name()+".noexc")
	jump := from.Terminator()
	invoke := ir.Before(jump).Instr(ir.Invoke, call.Type(), "", call.Operands()...)
	jump.Erase()
	invoke.SetElemType(call.ElemType())
	invoke.SetCallInfo(call.CallInfo())
	invoke.AddSuccessor(normal)
	invoke.AddSuccessor(pad)
	invoke.TakeName(call)
	call.ReplaceWith(invoke)
	for phi := range pad.Phis() {
		phi.AddIncoming(phi.IncomingFor(s.call.Block()), from)
	}
	return normal
}

// forwardResumes turns resumes into jumps to just behind the outer landingpad, which only unwinding may enter.
func (s *inlining) forwardResumes(resumes []*ir.Instr, outer *ir.Instr) {
	pad := outer.Block()
	body := pad.Split(outer.Next(), pad.Name()+".body")
	b := ir.Ahead(body.First())
	sources := append(slices.Collect(pad.Phis()), outer)
	merges := make([]*ir.Instr, len(sources))
	for i, source := range sources {
		name := source.Name() + ".lpad-body"
		if source == outer {
			name = "eh.lpad-body"
		}
		merges[i] = b.For(source, "to merge it with an exception from inlined code").Phi(source.Type(), name)
		source.ReplaceUses(merges[i])
		merges[i].AddIncoming(source, pad)
	}
	for _, resume := range resumes {
		for i, source := range sources {
			if source == outer {
				merges[i].AddIncoming(resume.Operand(0), resume.Block())
			} else {
				merges[i].AddIncoming(source.IncomingFor(s.call.Block()), resume.Block())
			}
		}
		ir.Before(resume).Br(body)
		resume.Erase()
	}
}
