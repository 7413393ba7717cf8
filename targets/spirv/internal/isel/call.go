package isel

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

func (s *selector) call(in *ir.Instr) value {
	if call, ok := opcall.Of(in); ok {
		return s.instruction(in, call)
	}
	if asm := ir.ConstOf(in.Callee(), ir.AsmConst); asm != nil {
		return s.inlineAsm(in, asm.Asm)
	}
	callee := in.CalledFunc()
	switch name := in.Intrinsic(); {
	case callee == nil:
		s.unsupported("call through a pointer, or with another type than the function has")
	case name == "llvm.memcpy" || name == "llvm.memcpy.inline":
		s.copyMemory(in)
		return value{}
	case in.IsLifetimeMarker():
		s.lifetime(in)
		return value{}
	case strings.HasPrefix(callee.Name(), "llvm."):
		s.unsupported("intrinsic %.80v in SPIR-V", callee)
	case IsKernel(callee):
		s.unsupported("call of the kernel %.80v: SPIR-V forbids calling an entry point", callee)
	case callee.Type().Variadic:
		s.unsupported("call of the variadic function %.80v", callee)
	}
	s.called[callee] = true
	operands := []mir.Operand{mir.Global(callee.Global())}
	for i, p := range callee.Params() {
		operands = append(operands, s.operandAs(in.Operand(i), s.pointees.Of(p)).Operand)
	}
	return s.compute(grammar.OpFunctionCall, s.pointees.ResultOf(callee), operands...)
}

// lifetime gives the size 0, which stands for all of a variable that has a type.
func (s *selector) lifetime(in *ir.Instr) {
	op := grammar.OpLifetimeStart
	if in.Intrinsic() == ir.LifetimeEnd {
		op = grammar.OpLifetimeStop
	}
	if alloca := ir.InstrOf(in.Operand(0), ir.Alloca); alloca != nil && ir.IntOf(alloca.Operand(0)).Uint64() == 1 {
		s.emit(op, s.operand(alloca).Operand, mir.Imm(0))
	}
}

// instruction selects a call that stands for one instruction.
func (s *selector) instruction(in *ir.Instr, call opcall.Call) value {
	bound, ok := call.Signature.Bind(in)
	if !ok {
		s.unsupported("%v with the types %.120v", call, in.ElemType())
	}
	t := s.pointees.Of(in)
	switch call.Op {
	case grammar.OpSpecConstant:
		return s.specConstant(in)
	case grammar.OpSpecConstantComposite:
		return s.specComposite(in)
	case grammar.OpGenericCastToPtrExplicit:
		return s.explicitCast(in)
	}
	var operands []mir.Operand
	if call.Extended != nil {
		operands = []mir.Operand{s.declare(grammar.OpExtInstImport, instrinfo.String("OpenCL.std")), instrinfo.Enumerant("OpenCL.std", call.Extended.Name)}
	}
	for i, arg := range in.Args() {
		switch {
		case bound.Role(i) == opcall.ALiteral:
			operands = append(operands, instrinfo.Word(ir.IntOf(arg).Uint64()))
		case bound.Role(i) == opcall.AType:
		case bound.Pointee(i) != nil:
			operands = append(operands, s.address(arg, bound.Pointee(i)).Operand)
		default:
			operands = append(operands, s.operand(arg).Operand)
		}
	}
	switch {
	case call.Op == grammar.OpConstantSampler:
		if operands[0].Imm > 4 || operands[1].Imm|operands[2].Imm > 1 {
			s.unsupported("sampler with these modes")
		}
		return s.declareValue(fixed, call.Op, t, operands...)
	case call.Op == grammar.OpImageSampleExplicitLod:
		sampled := s.declare(grammar.OpTypeSampledImage, s.typeID(in.Operand(0).Type()))
		return s.result(instrinfo.Sample, t, append([]mir.Operand{s.typeID(t), sampled}, operands...)...)
	case !call.Op.Entry().HasResult():
		s.emit(call.Op, operands...)
		return value{}
	}
	v := s.compute(call.Op, t, operands...)
	if call.Saturated {
		s.decorate(s.last, "SaturatedConversion")
	}
	if call.Rounding != nil {
		s.decorate(s.last, "FPRoundingMode", instrinfo.Enumerant("FPRoundingMode", call.Rounding.Name))
	}
	return v
}

func (s *selector) explicitCast(in *ir.Instr) value {
	pointer, addrSpace := s.operand(in.Operand(0)), in.Type().AddrSpace
	pointee, from := types.Pointee(pointer.t)
	if from != types.Generic || addrSpace == types.Generic {
		s.unsupported("cast from %v to %v: it must be from a generic pointer to another", in.Operand(0).Type(), in.Type())
	}
	return s.compute(grammar.OpGenericCastToPtrExplicit, types.PointerTo(s.m, pointee, addrSpace), pointer.Operand, s.storageClass(addrSpace))
}

// specConstant makes one for each call, as LLVM does, even if two have the same id.
func (s *selector) specConstant(in *ir.Instr) value {
	preset, _ := in.Operand(1).(*ir.Const)
	if preset == nil || preset.Kind != ir.IntConst && preset.Kind != ir.FloatConst {
		s.unsupported("specialisation constant whose default is not a number")
	}
	op, literal := scalarConstant(preset, grammar.OpSpecConstantTrue)
	made := s.define(op, nil, append(s.typeIDs(in.Type()), literal...))
	s.decorate(made, "SpecId", instrinfo.Word(ir.IntOf(in.Operand(0)).Uint64()))
	s.m.Journal.Replace(in, made)
	return value{mir.Use(made.Result()), in.Type(), specialisable}
}

func (s *selector) specComposite(in *ir.Instr) value {
	t, members := in.Type(), make([]value, in.NumArgs())
	fits := (t.IsAggregate() || types.Lanes(t) > 1) && t.NumMembers() == uint64(len(members))
	s.folding = true
	for i, arg := range in.Args() {
		switch fits = fits && arg.Type() == t.Member(uint64(i)); {
		case fits && ir.IsConstant(arg):
			members[i] = s.member(arg, arg.Type())
		case fits:
			members[i] = s.values[arg]
			fits = members[i].kind != computed
		}
	}
	if s.folding = false; !fits {
		s.unsupported("__spirv_SpecConstantComposite whose arguments are not a constant for each member")
	}
	return s.declareValue(specialisable, grammar.OpSpecConstantComposite, t, ids(members...)...)
}

func (s *selector) inlineAsm(in *ir.Instr, asm *ir.InlineAsm) value {
	if !instrinfo.Enabled(s.run.Target, instrinfo.InlineAssembly) {
		s.unsupported("inline assembly without --spirv-ext=+%s", instrinfo.InlineAssembly)
	}
	t, params := s.pointees.Of(in), make([]*ir.Type, in.NumArgs())
	args := make([]value, len(params))
	for i, arg := range in.Args() {
		args[i] = s.operand(arg)
		params[i] = args[i].t
	}
	target := s.declare(grammar.OpAsmTargetINTEL, s.text(s.run.Target.Triple))
	made := s.define(grammar.OpAsmINTEL, nil, append(s.typeIDs(t, s.m.FuncType(t, params, false)), target, s.text(asm.Text), s.text(asm.Constraints)))
	if asm.SideEffect {
		s.decorate(made, "SideEffectsINTEL")
	}
	return s.compute(grammar.OpAsmCallINTEL, t, append([]mir.Operand{mir.Use(made.Result())}, ids(args...)...)...)
}
