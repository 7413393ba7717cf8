package isel

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/abi"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

func isCallable(conv ir.CallConv) bool { return conv == "" || conv == ir.FastCC || conv == "coldcc" }

// receive copies a function's inputs out of the registers that they come in, and loads a kernel's arguments.
func (s *selector) receive() {
	entry := s.f.Blocks[0]
	s.build.For(entry, "to take an input from its register")
	copies := map[gcn.Reg]value{}
	for _, arg := range s.Args {
		if copies[arg.Reg] == nil && arg.Name != gcn.ArgScratchResource && arg.Name != gcn.ArgFlatScratchInit && arg.Name != gcn.ArgWaveOffset {
			copies[arg.Reg] = s.copyOf(arg.Reg)
		}
		s.inputs[arg.Name] = copies[arg.Reg]
	}
	kernarg, next := abi.Kernarg{}, 0
	if s.Entry {
		kernarg = abi.KernargOf(s.Func)
	}
	for i, param := range s.Func.Params() {
		s.at = param
		if s.build.Lower(param); s.Entry {
			s.define(param, s.kernelArgument(param, kernarg.Args[i]))
			continue
		}
		if param.Attrs().Has("inreg") {
			s.unsupported("inreg parameter on AMDGPU")
		}
		s.define(param, s.received(param.Type(), next, argumentVGPRs))
		next += s.count(param.Type())
	}
}

func (s *selector) kernelArgument(param *ir.Param, arg abi.KernelArg) value {
	base, t := s.inputs[abi.KernargPtr], param.Type()
	switch {
	case param.Attrs().Has("byval"), arg.ByRef && s.count(t) != 2:
		s.unsupported("kernel parameter that is byval, or byref outside constant memory")
	case arg.ByRef:
		return s.carry(add, base, imm64(int64(arg.Offset)))
	case s.count(t) == 0:
		return nil
	}
	s.run.Remark(passes.Fact, "amdgpu-isel.kernel-argument", passes.Value("value", param), passes.Count("offset", int(arg.Offset), ""))
	skipped := arg.Offset % 4
	image := s.scalarLoad(address{base: base, offset: int64(arg.Offset - skipped)}, int(skipped+s.layout.StoreSize(t)+3)/4, false)
	return s.unpack(t, image, 8*int(skipped))
}

func (s *selector) input(i abi.Input) value {
	if i == abi.ImplicitArgs && s.Entry {
		return s.carry(add, s.inputs[abi.KernargPtr], imm64(int64(abi.KernargOf(s.Func).Hidden)))
	}
	v := s.inputs[i.Name()]
	for _, arg := range s.Args {
		if shift := bits.TrailingZeros32(arg.Mask); arg.Name == i.Name() && arg.Mask != 0 {
			return value{s.alu(and, s.alu(lshr, v[0], imm(int64(shift))), word{bits: arg.Mask >> shift})}
		}
	}
	return v
}

func (s *selector) call(in *ir.Instr) value {
	if asm := ir.ConstOf(in.Callee(), ir.AsmConst); asm != nil {
		return s.inlineAsm(in, asm.Asm)
	}
	callee := ir.FuncOf(in.Callee())
	switch {
	case callee != nil && strings.HasPrefix(callee.Name(), "llvm."):
		return s.intrinsic(in)
	case !isCallable(in.CallInfo().CallConv), callee != nil && !isCallable(callee.CallConv):
		s.unsupported("call of a kernel, or with a convention other than C's, on AMDGPU")
	case in.ElemType().Variadic, in.Has(ir.MustTail):
		s.unsupported("call that has variable arguments or is musttail, on AMDGPU")
	case s.uniformity.Divergent(in.Callee()):
		s.unsupported("call through a pointer that may differ between lanes: amdgpu-codegenprepare must come first")
	}
	var words value
	for i, arg := range in.Args() {
		attrs := in.Attrs().Param(i)
		if attrs.Has("byval") || attrs.Has("inreg") {
			s.unsupported("argument that is inreg, or byval and not yet copied, on AMDGPU")
		}
		words = append(words, s.passed(arg, attrs)...)
	}
	s.checkResult(s.count(in.Type()))
	words = s.pushArguments(words)
	operands := []mir.Operand{
		mir.Def(s.physical(gcn.ReturnAddress)), s.tuple(s.get(in.Callee()), gcn.Scalar), mir.Imm(0), s.CallMask(),
	}
	if callee != nil {
		operands[2] = mir.Global(callee.Global())
	}
	operands = slices.Concat(operands, s.handOnInputs(s.program.Needs[callee]), s.handOver(words))
	if !s.FlatScratch {
		operands = append(operands, mir.Use(s.physical(gcn.ScratchResource)).With(mir.Implicit))
	}
	for i := range s.count(in.Type()) {
		operands = append(operands, mir.Def(s.physical(gcn.VGPR(i))).With(mir.Implicit))
	}
	s.emit("SI_CALL", operands...)
	return s.received(in.Type(), 0, resultVGPRs)
}

func (s *selector) handOnInputs(needs abi.Inputs) (uses []mir.Operand) {
	items := imm(0)
	for _, i := range needs.List() {
		if i < abi.ItemX {
			uses = append(uses, s.put(i.Passed().Reg, s.input(i)))
		} else {
			items = s.alu(or, items, s.alu(shl, s.input(i)[0], imm(int64(i-abi.ItemX)*abi.ItemBits)))
		}
	}
	if !items.is(0) {
		uses = append(uses, s.put(abi.ItemX.Passed().Reg, value{items}))
	}
	return uses
}

// hints are the intrinsics that need no code. Those after the bar give back their first argument.
const hints = " lifetime.start lifetime.end assume experimental.noalias.scope.decl donothing sideeffect invariant.end var.annotation" +
	" prefetch fake.use amdgcn.wave.barrier amdgcn.sched.barrier amdgcn.sched.group.barrier amdgcn.iglp.opt |" +
	" expect expect.with.probability ptr.annotation annotation launder.invariant.group strip.invariant.group "

func (s *selector) intrinsic(in *ir.Instr) value {
	name := strings.TrimPrefix(in.Intrinsic(), "llvm.")
	if input, ok := abi.InputOf(in.Intrinsic()); ok {
		return s.input(input)
	}
	if at := strings.Index(hints, " "+name+" "); at > strings.Index(hints, "|") {
		return s.get(in.Operand(0))
	} else if at >= 0 {
		return nil
	}
	if _, ok := aluOpOf(in); ok {
		return s.elementwise(in, in.Args(), s.scalarOperation)
	}
	switch name {
	case "ctpop", "ctlz", "cttz", "bitreverse":
		return s.elementwise(in, in.Args()[:1], s.countBits)
	case "invariant.start", "is.constant":
		return make(value, s.count(in.Type()))
	case "trap":
		s.emit("S_TRAP", mir.Imm(2))
	case "debugtrap":
		s.emit("S_TRAP", mir.Imm(3))
	case "amdgcn.s.barrier":
		s.fence(ir.Atomic{}, false)
		s.emit("S_BARRIER")
	case "amdgcn.s.sleep":
		s.emit("S_SLEEP", mir.Imm(ir.IntOf(in.Operand(0)).Int64()&0x7f))
	default:
		return s.waveIntrinsic(in, name)
	}
	return nil
}

// waveIntrinsic selects the intrinsics that look across lanes, or at the machine.
func (s *selector) waveIntrinsic(in *ir.Instr, name string) (result value) {
	arg := func(i int) value { return s.get(in.Operand(i)) }
	switch name {
	case "amdgcn.wavefrontsize":
		return value{imm(int64(s.Lanes))}
	case "amdgcn.is.shared":
		return value{s.compare(ir.EQ, arg(0)[1:], value{s.aperture(abi.Local)})}
	case "amdgcn.is.private":
		return value{s.compare(ir.EQ, arg(0)[1:], value{s.aperture(abi.Private)})}
	case "amdgcn.mbcnt.lo", "amdgcn.mbcnt.hi":
		return s.op("V_MBCNT_"+strings.ToUpper(name[len(name)-2:])+"_U32_B32", 1, arg(0), arg(1))
	case "amdgcn.ballot":
		return s.resize(s.activeLanes(arg(0)[0]), s.Lanes, in.Type().Bits, false)
	case "amdgcn.ds.bpermute":
		return wordsOf(s.result("DS_BPERMUTE_B32", gcn.Vector, 1, s.tuple(arg(0), gcn.Vector), s.tuple(arg(1), gcn.Vector), mir.Imm(0)))
	case "amdgcn.readfirstlane", "amdgcn.readlane":
		for _, w := range s.numbers(arg(0)) {
			if name == "amdgcn.readlane" && !w.isScalar() {
				w = word{reg: s.result("V_READLANE_B32", gcn.Scalar, 1, s.tuple(value{w}, gcn.Vector), s.tuple(arg(1), gcn.Scalar))}
			}
			result = append(result, s.move(value{w}, gcn.Scalar)...)
		}
		return result
	}
	if !in.Type().Scalar().IsFloat() || in.NumArgs() == 0 || !in.Operand(0).Type().Scalar().IsFloat() || in.Operand(0).Type() != in.Type() {
		s.unsupportedIntrinsic(in)
	}
	return s.elementwise(in, in.Args(), s.floatIntrinsic)
}

func (s *selector) unsupportedIntrinsic(in *ir.Instr) {
	s.unsupported("intrinsic %v on AMDGPU", in.Callee())
}
