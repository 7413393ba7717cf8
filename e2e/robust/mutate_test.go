package robust

import (
	"math/rand/v2"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
)

// mutator makes valid modules that no front end would emit. It edits blindly, and leaves it to the verifier to choose.
type mutator struct {
	*rand.Rand
	// lines are those of all modules, to graft from.
	lines []string
	rare  []string
}

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }

func readValid(source string) *ir.Module {
	if m, err := reader.Read([]byte(source)); err == nil && verify.Module(m) == nil {
		return m
	}
	return nil
}

// mutate makes up to count changes in a valid module.
func (u mutator) mutate(source string, count int) string {
	for tries := 20 * count; tries > 0 && count > 0; tries-- {
		change := pick(u.Rand, u.changeInstruction, u.changeText, func(source string) string { return u.withRare(source, pick(u.Rand, u.rare...)) })
		if changed := change(source); changed != source && readValid(changed) != nil {
			source, count = changed, count-1
		}
	}
	return source
}

func (u mutator) changeInstruction(source string) string {
	m := readValid(source)
	var all []*ir.Instr
	for _, f := range m.Funcs() {
		all = slices.AppendSeq(all, f.Instrs())
	}
	if all == nil {
		return source
	}
	in := pick(u.Rand, all...)
	switch {
	case in.Op.IsTerminator() && u.IntN(3) > 0:
		u.redirect(in)
	case in.Op.IsTerminator() || in.Op == ir.Phi || in.Op.IsEHPad():
		u.changeOperand(in)
	default:
		pick(u.Rand, u.changeOperand, u.changeOperand, u.erase, u.copyElsewhere, u.branchBefore, u.branchBefore, u.detour, u.changeOperation)(in)
	}
	return m.String()
}

// value is something of a type that the function has, or an awkward constant.
func (u mutator) value(f *ir.Func, t *ir.Type) ir.Value {
	m := f.Module()
	var own []ir.Value
	for _, param := range f.Params() {
		own = append(own, param)
	}
	for in := range f.Instrs() {
		own = append(own, in)
	}
	if u.IntN(3) == 0 {
		for _, global := range m.Globals() {
			own = append(own, global)
		}
	}
	switch own = slices.DeleteFunc(own, func(v ir.Value) bool { return v.Type() != t }); {
	case len(own) > 0 && u.IntN(4) > 0:
		return pick(u.Rand, own...)
	case t.IsInt() && u.IntN(6) > 0:
		return m.Int(t, pick[int64](u.Rand, 0, 1, -1, 2, 3, 7, 31, 32, 64, 65, 255, 4096, 1<<31-1, 1<<31, 1<<32, 1<<63-1, -1<<63))
	}
	return pick(u.Rand, m.Zero(t), m.Undef(t), m.Poison(t))
}

func (u mutator) changeOperand(in *ir.Instr) {
	if in.NumOperands() > 0 {
		if i := u.IntN(in.NumOperands()); in.Operand(i).Type().Kind != ir.MetadataKind {
			in.SetOperand(i, u.value(in.Func(), in.Operand(i).Type()))
		}
	}
}

func (u mutator) erase(in *ir.Instr) {
	if !in.Type().IsVoid() {
		with := u.value(in.Func(), in.Type())
		if with == in {
			return
		}
		in.ReplaceUses(with)
	}
	in.Erase()
}

// copyElsewhere may also make the copy take the place of the original.
func (u mutator) copyElsewhere(in *ir.Instr) {
	twin := in.Clone()
	if twin.InsertBefore(pick(u.Rand, slices.Collect(in.Func().Instrs())...)); u.IntN(2) == 0 {
		in.ReplaceUses(twin)
		in.Erase()
	}
}

// joinTo gives the phis of a block a value for a new edge.
func (u mutator) joinTo(to, from *ir.Block) {
	for phi := range to.Phis() {
		if i := phi.IncomingIndex(from); i >= 0 {
			phi.AddIncoming(phi.Operand(i), from)
		} else {
			phi.AddIncoming(u.value(to.Func(), phi.Type()), from)
		}
	}
}

func (u mutator) redirect(in *ir.Instr) {
	if len(in.Successors()) == 0 {
		return
	}
	i, to := u.IntN(len(in.Successors())), pick(u.Rand, slices.Collect(in.Func().Blocks())...)
	for phi := range in.Successors()[i].Phis() {
		phi.RemoveIncoming(phi.IncomingIndex(in.Block()))
	}
	in.SetSuccessor(i, to)
	u.joinTo(to, in.Block())
}

// branchBefore cuts a block, and leaves its first part in a way that makes loops, irreducible ones too, or dead code.
func (u mutator) branchBefore(in *ir.Instr) {
	f, head := in.Func(), in.Block()
	rest := head.Split(in, "")
	head.Terminator().Erase()
	b, other := ir.AtEnd(head, in), pick(u.Rand, slices.Collect(f.Blocks())...)
	switch i32 := f.Module().IntType(32); u.IntN(8) {
	case 0:
		b.Unreachable()
		return
	case 1:
		b.Br(other)
	case 2:
		choice := b.Switch(u.value(f, i32), rest)
		choice.AddCase(f.Module().Int(i32, 0), other)
		choice.AddCase(f.Module().Int(i32, -1), other)
		u.joinTo(other, head)
	default:
		b.CondBr(u.value(f, f.Module().IntType(1)), other, rest)
	}
	u.joinTo(other, head)
}

// detour sends an operand through memory, a select, a phi, an aggregate or a freeze.
func (u mutator) detour(in *ir.Instr) {
	if in.NumOperands() == 0 {
		return
	}
	f, m, i := in.Func(), in.Module(), u.IntN(in.NumOperands())
	v, t, b := in.Operand(i), in.Operand(i).Type(), ir.Before(in)
	if !t.IsSized() {
		return
	}
	switch u.IntN(6) {
	case 0, 1:
		slot := ir.Before(pick(u.Rand, f.Entry().First(), f.Entry().First(), in)).Alloca(pick(u.Rand, t, m.ArrayType(3, t), m.IntType(64)), "")
		b.Store(v, slot).SetFlags(pick(u.Rand, 0, 0, ir.Volatile))
		v = b.Load(t, slot, "")
	case 2:
		v = b.Select(u.value(f, m.IntType(1)), v, u.value(f, t), "")
	case 3:
		head := in.Block()
		head.Split(in, "")
		phi := ir.Before(in).Phi(t, "")
		phi.AddIncoming(v, head)
		v = phi
	case 4:
		v = b.ExtractValue(b.InsertValue(m.Undef(m.StructType([]*ir.Type{m.IntType(8), t}, u.IntN(2) == 0)), v, "", 1), "", 1)
	default:
		v = b.Instr(ir.Freeze, t, "", v)
	}
	in.SetOperand(i, v)
}

func (u mutator) changeOperation(in *ir.Instr) {
	switch {
	case in.Op.IsBinary() || in.Op.IsCast():
		alike := slices.DeleteFunc(ir.Opcodes(), func(op ir.Opcode) bool { return op.IsBinary() != in.Op.IsBinary() || op.IsCast() != in.Op.IsCast() })
		in.ReplaceUses(ir.Before(in).Instr(pick(u.Rand, alike...), in.Type(), "", in.Operands()...))
	case in.Op == ir.Call:
		in.SetCallee(pick(u.Rand, in.Module().Funcs()...).Global())
	case in.Op == ir.Load || in.Op == ir.Store || in.Op == ir.Alloca:
		in.SetAlign(1 << pick(u.Rand, 0, 1, 4, 7, 12, 32))
	}
}
