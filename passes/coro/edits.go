package coro

// Small edits that several of the passes make.

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
)

// folded is an instruction that was just built or, if its operands are constants, the constant that takes its place.
func folded(in *ir.Instr) ir.Value {
	constant := fold.Instr(in, in.Operands())
	if constant != nil && in.Op == ir.GetElementPtr {
		// This keeps the indices, which fold.Instr turns into bytes.
		constant = fold.Expr(in.Module(), in.Type(), ir.Expr{Op: in.Op, Flags: in.Flags(), ElemType: in.ElemType()}, in.Operands()...)
	}
	if constant == nil {
		return in
	}
	in.Erase()
	return constant
}

// subfnAddress builds the call that gives a frame's resume or destroy function.
func subfnAddress(b *ir.Builder, frame ir.Value, part int) *ir.Instr {
	m := b.Module()
	return b.CallIntrinsic(coroSubfn, m.Ptr(), "", frame, m.Int(m.IntType(8), int64(part)))
}

// partType is the type of a switch coroutine's parts.
func partType(m *ir.Module) *ir.Type { return m.FuncType(m.Void(), []*ir.Type{m.Ptr()}, false) }

// replaceFrees says what there is to free: nothing if the frame is elided, and otherwise the frame.
func replaceFrees(id *ir.Instr, elided bool) {
	for _, free := range callsOn(id, coroFree) {
		if elided {
			free.ReplaceWith(id.Module().Zero(free.Type()))
		} else {
			free.ReplaceWith(free.Operand(1))
		}
	}
}

// suppressAllocation makes the code that allocates and frees a frame do nothing.
func suppressAllocation(id *ir.Instr) {
	for _, alloc := range callsOn(id, coroAlloc) {
		alloc.ReplaceWith(id.Module().Bool(false))
	}
	replaceFrees(id, true)
}

type attributed interface {
	Module() *ir.Module
	Attrs() ir.Attrs
	SetAttrs(ir.Attrs)
}

func addFnAttr(target attributed, name string) {
	attrs := target.Attrs()
	attrs.Fn = target.Module().AddAttrs(attrs.Fn, ir.Attr{Name: name})
	target.SetAttrs(attrs)
}

func removeFnAttr(target attributed, name string) {
	attrs := target.Attrs()
	attrs.Fn = target.Module().RemoveAttrs(attrs.Fn, name)
	target.SetAttrs(attrs)
}

func removeParamAttr(p *ir.Param, name string) {
	p.Func().SetAttrs(p.Func().Attrs().WithParam(p.Index(), p.Module().RemoveAttrs(p.Attrs(), name)))
}

func privateConstant(m *ir.Module, name string, value *ir.Const, origin ir.Origin) *ir.Global {
	g := m.NewGlobal(name, m.Ptr())
	g.Define(ir.VarGlobal, value.Type())
	g.Linkage, g.Constant, g.Init, g.Origin = ir.Private, true, value, origin
	return g
}

// asGenericPointer casts a pointer to address space 0, if it is in another.
func asGenericPointer(b *ir.Builder, pointer ir.Value) ir.Value {
	if generic := b.Module().Ptr(); pointer.Type() != generic {
		return b.Cast(ir.AddrSpaceCast, pointer, generic, "")
	}
	return pointer
}
