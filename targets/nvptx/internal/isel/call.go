package isel

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

func slotAccess(name string, slot ptx.Slot) access {
	return access{place: place{base: mir.Symbol(name), space: ptx.Param}, align: slot.Align}
}

// pass writes a value to a slot. An integer is extended to fill one that is a scalar.
func (s *selector) pass(name string, slot ptx.Slot, t *ir.Type, value []scalar, signed bool) {
	if slot.Scalar && t.IsInt() {
		t = s.module.IntType(8 * int(slot.Size))
		value = []scalar{s.resize(value[0], t, signed)}
	}
	s.write(slotAccess(name, slot), t, value)
}

// receive reads a value from a slot. One that is a scalar is read whole.
func (s *selector) receive(name string, slot ptx.Slot, t *ir.Type) []scalar {
	if slot.Scalar {
		return s.regroup(s.read(slotAccess(name, slot), s.module.IntType(8*int(slot.Size))), s.leafType(t))
	}
	return s.read(slotAccess(name, slot), t)
}

func (s *selector) parameters() {
	s.at = s.f.Entry()
	kernel := s.abi.IsKernel(s.f)
	if s.f.Type().Variadic {
		s.unsupported("variadic function at instruction selection: run expand-variadics first")
	}
	for i, slot := range s.abi.SignatureOf(s.f).Params {
		param, name := s.f.Params()[i], s.abi.ParamName(s.f, i)
		switch s.lower(param); {
		case param.NumUses() == 0:
		case !param.Attrs().Has("byval"):
			s.values[param] = s.receive(name, slot, param.Type())
		case kernel:
			s.places[param] = slotAccess(name, slot).place
		default:
			// To take the address of a function's parameter gives that of a copy in local memory.
			copied := place{base: mir.Symbol(name), space: ptx.Local}
			s.values[param] = []scalar{s.whole(s.pointerTo(copied, param.Type().AddrSpace))}
		}
	}
}

// wrapParameter selects the call by which nvptx-lower-args gets the address of a parameter in the .param space.
func (s *selector) wrapParameter(in *ir.Instr) {
	p := s.places[in.Operand(0)]
	if p.space != ptx.Param || in.Type().AddrSpace != ptx.Param {
		s.unsupported("%s of what is not a kernel's byval parameter", in.Intrinsic())
	}
	s.places[in] = p
}

func (s *selector) ret(in *ir.Instr) {
	if in.NumOperands() > 0 && s.abi.IsKernel(s.f) {
		s.run.Remark(passes.Missed, "nvptx-isel.kernel-result", passes.Line("line", in))
	} else if in.NumOperands() > 0 {
		result := in.Operand(0)
		s.pass(ptx.ResultName, *s.abi.SignatureOf(s.f).Result, result.Type(), s.value(result), s.f.Attrs().Ret.Has("signext"))
	}
	s.emit("ret", mir.Terminator|mir.Barrier, "")
}

// namedCallee is the function that a call can name, itself or by an alias.
// A call that disagrees with it on what is passed goes through a pointer.
func (s *selector) namedCallee(in *ir.Instr) *ir.Func {
	f := ptx.FuncBehind(in.Callee())
	if f == nil || f.Type() != in.ElemType() {
		return nil
	}
	if s.abi.IsKernel(f) {
		s.unsupported("call of the kernel %s: only the host can launch it", f)
	}
	for i := range f.Params() {
		ours, stated := in.Attrs().Param(i).Get("byval")
		if theirs, _ := f.Attrs().Param(i).Get("byval"); stated && (theirs.Type == nil || s.layout.Size(ours.Type) != s.layout.Size(theirs.Type)) {
			return nil
		}
	}
	return f
}

func (s *selector) call(in *ir.Instr) []scalar {
	if asm := ir.ConstOf(in.Callee(), ir.AsmConst); asm != nil {
		return s.inlineAsm(in, asm.Asm)
	}
	if f := in.CalledFunc(); f != nil && strings.HasPrefix(f.Name(), "llvm.") {
		return s.intrinsic(in, f)
	}
	if in.ElemType().Variadic {
		s.unsupported("variadic call at instruction selection: run expand-variadics first")
	}
	f := s.namedCallee(in)
	if f == nil {
		return s.callWith(in, s.abi.SignatureOfCall(in), in.Attrs(), mir.Use(s.inRegister(s.wordOf(in.Callee())).reg))
	}
	return s.callWith(in, s.abi.SignatureOf(f), f.Attrs(), mir.Global(in.Callee().(*ir.Global)))
}

// callWith declares a slot for each argument and for the result, in a scope of their own.
func (s *selector) callWith(in *ir.Instr, signature ptx.Signature, attrs ir.Attrs, callee mir.Operand) (result []scalar) {
	if !signature.Fits() {
		s.unsupported("argument or result with a size or an alignment of 2 GiB or more")
	}
	const prototypeName = "$L__prototype"
	resultName := s.abi.SlotName("retval0")
	declare := func(text string) { s.b.Instr(ptx.Declare, mir.Symbol(text)) }
	s.b.Instr(ptx.CallStart)
	var names []mir.Operand
	var prototype []string
	for i, slot := range signature.Params {
		name, arg := s.abi.SlotName("param"+strconv.Itoa(i)), in.Operand(i)
		declare(slot.Declaration(name))
		names, prototype = append(names, mir.Symbol(name)), append(prototype, slot.Declaration("_"))
		if !attrs.Param(i).Has("byval") {
			s.pass(name, slot, arg.Type(), s.value(arg), in.HasArgAttr(i, "signext"))
			continue
		}
		// The align of a byval argument is also a promise about the pointer.
		align, _ := in.ArgAttr(i, "align")
		s.copyBytes(slotAccess(name, slot), s.accessTo(arg, align.Int, false), slot.Size)
	}
	shape, operands, returns := "?, ("+list(len(names))+")", append([]mir.Operand{callee}, names...), "()"
	if slot := signature.Result; slot != nil {
		declare(slot.Declaration(resultName))
		shape, operands, returns = "(?), "+shape, append([]mir.Operand{mir.Symbol(resultName)}, operands...), "("+slot.Declaration("_")+") "
	}
	if callee.Kind == mir.GlobalOperand {
		s.emit("call.uni", mir.IsCall|mir.SideEffects, "!"+shape, operands...)
	} else {
		declare(prototypeName + ": .callprototype " + returns + "_ (" + strings.Join(prototype, ", ") + ")")
		s.emit("call", mir.IsCall|mir.SideEffects, "!"+shape+", ?", append(operands, mir.Symbol(prototypeName))...)
	}
	if signature.Result != nil {
		result = s.receive(resultName, *signature.Result, in.Type())
	}
	s.b.Instr(ptx.CallEnd)
	return result
}
