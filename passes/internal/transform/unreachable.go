package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// Cut is a reason why control does not go where the text says that it may.
type Cut uint8

// The reasons, each about one instruction.
const (
	// NeverReturns is a call or invoke of a noreturn function.
	NeverReturns Cut = iota
	// Undefined is an instruction that no defined run executes.
	Undefined
	// NeverUnwinds is an invoke of a nounwind function.
	NeverUnwinds
	// Foldable is a branch of which CanFold holds.
	Foldable
)

// Pruner deletes what cannot run. Its callbacks, which may be nil, are told before each edit.
type Pruner struct {
	OnCut  func(*ir.Instr, Cut)
	OnDead func(*ir.Block)
}

// RemoveUnreachableBlocks is Prune with no one to tell.
func RemoveUnreachableBlocks(f *ir.Func) bool { return Pruner{}.Prune(f) }

// Prune removes the edges that no defined run takes, and then the blocks that the entry does not reach.
func (p Pruner) Prune(f *ir.Func) bool {
	version := f.Version()
	alive := make([]bool, f.BlockLimit())
	alive[f.Entry().Index()] = true
	for pending := []*ir.Block{f.Entry()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		p.cutShort(b)
		if end := b.Terminator(); end.Op == ir.Invoke {
			p.pruneInvoke(end)
		} else if end.Op == ir.CatchSwitch {
			removeRepeatedHandlers(end)
		}
		if p.OnCut != nil && CanFold(b.Terminator()) {
			p.OnCut(b.Terminator(), Foldable)
		}
		FoldTerminator(b)
		for _, succ := range b.Succs() {
			if succ.Index() >= len(alive) {
				alive = append(alive, make([]bool, f.BlockLimit()-len(alive))...)
			}
			if !alive[succ.Index()] {
				alive[succ.Index()] = true
				pending = append(pending, succ)
			}
		}
	}
	var dead []*ir.Block
	for b := range f.Blocks() {
		if !alive[b.Index()] {
			dead = append(dead, b)
			if p.OnDead != nil {
				p.OnDead(b)
			}
		}
	}
	DeleteDeadBlocks(dead...)
	return f.Version() != version
}

// DeleteDeadBlocks deletes blocks that only each other branch to, and mends the phis of the rest.
func DeleteDeadBlocks(dead ...*ir.Block) {
	for _, b := range dead {
		for _, succ := range b.Succs() {
			RemovePredecessor(succ, b, false)
		}
	}
	ir.EraseBlocks(dead...)
}

func (p Pruner) tell(in *ir.Instr, why Cut) {
	if p.OnCut != nil {
		p.OnCut(in, why)
	}
}

// cutShort ends b at its first instruction that control cannot pass.
func (p Pruner) cutShort(b *ir.Block) {
	for in := b.First(); in != nil; in = in.Next() {
		switch {
		case in.Op != ir.Store && !in.Op.IsCall():
		case isUndefined(in):
			p.tell(in, Undefined)
			ChangeToUnreachable(in)
			return
		case in.Op == ir.Call && in.HasFnAttr("noreturn") && !in.Has(ir.MustTail),
			in.Intrinsic() == "llvm.experimental.guard" && ir.IsZero(in.Operand(0)):
			if !in.Op.IsTerminator() && in.Next().Op != ir.Unreachable {
				p.tell(in, NeverReturns)
				ChangeToUnreachable(in.Next())
			}
			return
		}
	}
}

func isUndefined(in *ir.Instr) bool {
	leadsNowhere := func(pointer ir.Value) bool {
		return ir.IsUndef(pointer) || ir.IsZero(pointer) && !semantics.NullIsValid(in.Func(), pointer.Type())
	}
	switch in.Op {
	case ir.Store:
		return !in.Has(ir.Volatile) && leadsNowhere(in.Address())
	case ir.Call, ir.Invoke:
		return leadsNowhere(in.Callee()) || in.Intrinsic() == "llvm.assume" && (ir.IsZero(in.Operand(0)) || ir.IsUndef(in.Operand(0)))
	}
	return false
}

func (p Pruner) pruneInvoke(invoke *ir.Instr) {
	b, normal := invoke.Block(), invoke.Successors()[0]
	if invoke.HasFnAttr("noreturn") && normal.First().Op != ir.Unreachable {
		p.tell(invoke, NeverReturns)
		RemovePredecessor(normal, b, false)
		end := b.Func().NewBlock(normal.Name()+".unreachable", invoke.Origin())
		end.MoveBefore(normal)
		ir.AtEnd(end, invoke).For(invoke, "because it never returns").Unreachable()
		invoke.SetSuccessor(0, end)
	}
	if invoke.HasFnAttr("nounwind") && !catchesFaults(b.Func()) {
		p.tell(invoke, NeverUnwinds)
		if call := ChangeToCall(invoke); call.NumUses() == 0 && !call.HasSideEffects() {
			call.Erase()
		}
	}
}

// catchesFaults reports whether f's handlers also see hardware faults, which nounwind does not rule out.
func catchesFaults(f *ir.Func) bool {
	if f.Personality == nil {
		return false
	}
	name := ir.NameOf(ir.StripPointerCasts(f.Personality))
	return name == "__C_specific_handler" || name == "_except_handler3" || name == "_except_handler4" || f.Module().Flag("eh-asynch") != nil
}

// removeRepeatedHandlers drops each handler whose catchpad is like an earlier one, and so never matches.
func removeRepeatedHandlers(catchSwitch *ir.Instr) {
	var pads []*ir.Instr
	for i := len(catchSwitch.Successors()) - len(catchSwitch.Handlers()); i < len(catchSwitch.Successors()); {
		handler := catchSwitch.Successors()[i]
		pad := handler.FirstNonPhi()
		if slices.ContainsFunc(pads, func(earlier *ir.Instr) bool { return slices.Equal(earlier.Operands(), pad.Operands()) }) {
			RemovePredecessor(handler, catchSwitch.Block(), true)
			catchSwitch.RemoveSuccessor(i)
			continue
		}
		pads = append(pads, pad)
		i++
	}
}
