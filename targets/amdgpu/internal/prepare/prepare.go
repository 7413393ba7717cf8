// Package prepare rewrites the IR that has no instruction on AMDGPU in terms of IR that has.
package prepare

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// Pass is amdgpu-codegenprepare.
func Pass() *passes.Pass {
	return &passes.Pass{
		Name: "amdgpu-codegenprepare", Class: "AMDGPUCodeGenPreparePass", Scope: passes.FunctionScope,
		Fidelity: passes.OwnChoices, Required: true,
		Purpose: "Spells out what the processor has no instruction for, such as a short memcpy or a 64-bit division.",
		OnFunc:  prepare,
	}
}

const reason = "to spell it out"

// rewriter builds in front of the instruction that it replaces.
type rewriter struct {
	*ir.Builder
	m  *ir.Module
	in *ir.Instr
}

func prepare(r *passes.Run, f *ir.Func) {
	// From the back, so that splitting a block moves each instruction once.
	for _, in := range slices.Backward(slices.Collect(f.Instrs())) {
		expandConstants(in)
		w := &rewriter{ir.Before(in).For(in, reason), f.Module(), in}
		line := passes.Line("line", in)
		switch in.Op {
		case ir.UDiv, ir.SDiv, ir.URem, ir.SRem:
			if result, loops := w.division(); result != nil {
				if loops {
					r.Remark(passes.Applied, "amdgpu-codegenprepare.division", line)
				}
				w.replace(result)
			}
		case ir.AtomicRMW:
			if result := w.atomicLoop(); result != nil {
				r.Remark(passes.Applied, "amdgpu-codegenprepare.atomic", line, passes.Code("operation", in.Atomic().Operation))
				w.replace(result)
			}
		case ir.Call:
			w.copyByValue()
			name := passes.Code("name", in.Intrinsic())
			if _, indirect := in.Callee().(ir.Local); indirect && !in.Has(ir.MustTail) {
				r.Remark(passes.Applied, "amdgpu-codegenprepare.indirect", line)
				w.callEachTarget()
			} else if w.transfer() {
				r.Remark(passes.Applied, "amdgpu-codegenprepare.intrinsic", line, name)
				in.Erase()
			} else if result := w.intrinsic(); result != nil {
				r.Remark(passes.Applied, "amdgpu-codegenprepare.intrinsic", line, name)
				w.replace(result)
			}
		}
	}
}

func (w *rewriter) replace(with ir.Value) {
	if made, ok := with.(*ir.Instr); ok && made.Name() == "" && made.ID() > w.in.ID() {
		made.TakeName(w.in)
	}
	w.in.ReplaceWith(with)
}

// expandConstants turns the constant expressions among an instruction's operands into instructions.
func expandConstants(user *ir.Instr) {
	for pending := []*ir.Instr{user}; len(pending) > 0; pending = pending[1:] {
		in := pending[0]
		for i := range in.NumOperands() {
			c := ir.ConstOf(in.Operand(i), ir.ExprConst)
			if c == nil || in.Op.IsEHPad() { // Nothing can stand in front of a pad.
				continue
			}
			next := in
			if in.Op == ir.Phi {
				from := in.IncomingBlocks()[i]
				if first := in.IncomingIndex(from); first < i {
					in.SetOperand(i, in.Operand(first))
					continue
				}
				next = from.Terminator()
			}
			made := ir.Before(next).For(user, "to compute a constant that it uses").Instr(c.Expr.Op, c.Type(), "", c.Elems...)
			if made.SetFlags(c.Expr.Flags); c.Expr.ElemType != nil {
				made.SetElemType(c.Expr.ElemType)
			}
			in.SetOperand(i, made)
			pending = append(pending, made)
		}
	}
}

func (w *rewriter) op(op ir.Opcode, x, y ir.Value) ir.Value { return w.Binary(op, x, y, "") }

func (w *rewriter) opInt(op ir.Opcode, x ir.Value, n int64) ir.Value {
	return w.op(op, x, w.m.Int(x.Type(), n))
}

func (w *rewriter) isNegative(x ir.Value) ir.Value {
	return w.Compare(ir.SLT, x, w.m.Int(x.Type(), 0), "")
}

func (w *rewriter) choose(p ir.Predicate, x, y, yes, no ir.Value) ir.Value {
	return w.Select(w.Compare(p, x, y, ""), yes, no, "")
}

// resize extends an integer by op, or cuts it.
func (w *rewriter) resize(op ir.Opcode, x ir.Value, bits int) ir.Value {
	switch have := x.Type().Scalar().Bits; {
	case have == bits:
		return x
	case have > bits:
		op = ir.Trunc
	}
	return w.Cast(op, x, w.m.ShapedLike(x.Type(), w.m.IntType(bits)), "")
}

func (w *rewriter) index(i uint64) ir.Value { return w.m.Int(w.m.IntType(32), int64(i)) }

func (w *rewriter) element(vector ir.Value, i uint64) ir.Value {
	return w.Instr(ir.ExtractElement, vector.Type().Elem, "", vector, w.index(i))
}

// loop puts a block in front of the instruction. body fills it, and returns whether it is done.
func (w *rewriter) loop(name string, body func(head, loop *ir.Block) (done ir.Value)) {
	head := w.in.Block()
	tail := head.Split(w.in, name+".end")
	loop := w.in.Func().NewBlock(name, w.in.Origin())
	loop.MoveAfter(head)
	head.Terminator().SetSuccessor(0, loop)
	w.Builder = ir.AtEnd(loop, w.in).For(w.in, reason)
	w.CondBr(body(head, loop), tail, loop)
	w.Builder = ir.Before(w.in).For(w.in, reason)
}

// callEachTarget makes a call through a pointer in turns: each is for the lanes that agree with the first one left.
func (w *rewriter) callEachTarget() {
	call := w.in
	loop := call.Block().Split(call, "call.next")
	body := loop.Split(call, "call")
	latch := body.Split(call.Next(), "call.made")
	done := latch.Split(latch.First(), "call.end")
	w.Builder = ir.Before(loop.Terminator()).For(call, reason)
	target := w.CallIntrinsic("llvm.amdgcn.readfirstlane", call.Callee().Type(), "target", call.Callee())
	agrees := w.Compare(ir.EQ, call.Callee(), target, "agrees")
	call.SetCallee(target)
	loop.Terminator().Erase()
	latch.Terminator().Erase()
	ir.AtEnd(loop, call).For(call, reason).CondBr(agrees, body, latch)
	build := ir.AtEnd(latch, call).For(call, reason)
	if !call.Type().IsVoid() {
		result := build.Phi(call.Type(), "")
		call.ReplaceUses(result)
		result.AddIncoming(w.m.Poison(call.Type()), loop)
		result.AddIncoming(call, body)
	}
	build.CondBr(agrees, done, loop)
}
