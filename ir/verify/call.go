package verify

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/intrinsics"
)

func (v *verifier) call(in *ir.Instr) {
	t, info, params := in.ElemType(), in.CallInfo(), v.types[:0]
	for i := range in.NumArgs() {
		params = append(params, in.Operand(i).Type())
	}
	v.types = params
	v.require(t.Elem == in.Type() && in.Callee().Type().IsPtr() && len(params) >= len(t.Fields) && slices.Equal(params[:len(t.Fields)], t.Fields) &&
		(t.Variadic || len(params) == len(t.Fields)), "this call does not match its function type")
	v.signatureAttrs(info.Attrs, t.Elem, params)
	v.bundles(in, info.Bundles)
	if conv := info.CallConv; conv != "" && slices.Contains(entryPointConvs, conv) {
		v.fail("a function with the convention %s cannot be called", conv)
	}

	callee := ir.FuncOf(in.Callee())
	asm := ir.ConstOf(in.Callee(), ir.AsmConst)
	switch {
	case callee != nil && strings.HasPrefix(callee.Name(), "llvm."):
		v.intrinsicCall(in, callee)
	case asm != nil:
		v.constraints(in, asm.Asm.Constraints)
	default:
		v.require(in.Op != ir.CallBr, "callbr can only call inline assembly")
		v.require(t.Elem.Kind != ir.TokenKind && !slices.ContainsFunc(params, func(p *ir.Type) bool {
			return p.Kind == ir.TokenKind || p.Kind == ir.MetadataKind
		}), "only an intrinsic can take or return a token or metadata")
	}
	if in.Has(ir.MustTail) {
		v.mustTail(in)
	}
	if v.debugInfo && callee != nil && callee.HasBody() && !callee.Global().Linkage.IsInterposable() && callee.Subprogram() != nil && v.f.Subprogram() != nil {
		v.require(in.DebugLoc() != nil, "a call between functions that have debug info needs a !dbg")
	}
}

var entryPointConvs = []ir.CallConv{
	"amdgpu_cs", "amdgpu_cs_chain", "amdgpu_cs_chain_preserve", "amdgpu_es", "amdgpu_gs", "amdgpu_hs", "amdgpu_kernel",
	"amdgpu_ls", "amdgpu_ps", "amdgpu_vs", "spir_kernel",
}

func (v *verifier) bundles(in *ir.Instr, bundles []ir.Bundle) {
	for i, bundle := range bundles {
		switch bundle.Tag {
		case "deopt", "gc-transition", "funclet", "cfguardtarget", "ptrauth", "kcfi", "preallocated", "gc-live", "clang.arc.attachedcall", "convergencectrl":
			if slices.ContainsFunc(bundles[:i], func(other ir.Bundle) bool { return other.Tag == bundle.Tag }) {
				v.fail("a call can have only one %q bundle", bundle.Tag)
			}
		}
		if bundle.Tag == "funclet" {
			v.require(bundle.End == bundle.Start+1 && isFuncletPad(in.Operand(bundle.Start)), "a funclet bundle holds one catchpad or cleanuppad")
		}
	}
}

// invokable are the beginnings of the names of the intrinsics that may be invoked.
var invokable = []string{
	"llvm.donothing", "llvm.seh.", "llvm.experimental.patchpoint", "llvm.experimental.gc.statepoint", "llvm.coro.resume",
	"llvm.coro.destroy", "llvm.coro.await.suspend.", "llvm.wasm.throw", "llvm.wasm.rethrow",
}

func (v *verifier) intrinsicCall(in *ir.Instr, callee *ir.Func) {
	if callee.Type() != in.ElemType() {
		v.fail("%s is declared as %s, and must be called so", callee, callee.Type())
	}
	// A target's intrinsics have too many old forms for us to tell them from mistakes.
	if callee.Intrinsic() == "" {
		if known := intrinsics.Find(callee.Name()); known != nil && !known.ForTarget() {
			v.fail("%s cannot have the type %s", known.Name, callee.Type())
		}
	} else if !typesAgree(v.m, callee.Intrinsic(), callee.Type()) {
		v.fail("%s cannot have the type %s", callee.Intrinsic(), callee.Type())
	}
	if in.Op == ir.Invoke && !slices.ContainsFunc(invokable, func(prefix string) bool { return strings.HasPrefix(callee.Name(), prefix) }) {
		v.fail("%s cannot be invoked", callee)
	}
	for i := range callee.Params() {
		arg, _ := in.Operand(i).(*ir.Const)
		if callee.Attrs().Param(i).Has("immarg") && (arg == nil || arg.Kind > ir.FloatConst) {
			v.fail("argument %d of %s must be a number, written out", i+1, callee)
		}
		if in.Attrs().Param(i).Has("swifterror") {
			v.fail("unsupported swifterror argument of %s", callee)
		}
	}
	switch callee.Intrinsic() {
	case ir.LifetimeStart, ir.LifetimeEnd:
		v.require(ir.InstrOf(in.Operand(0), ir.Alloca) != nil || ir.IsPoison(in.Operand(0)), "a lifetime marker needs an alloca")
	case "llvm.localescape":
		v.require(in.Block() == v.f.Entry(), "llvm.localescape must be in the entry block")
	case "llvm.va_start":
		v.require(v.f.Type().Variadic, "va_start needs a variadic function")
	case "llvm.bswap":
		v.require(in.Type().Scalar().Bits%16 == 0, "bswap needs an even number of bytes")
	}
}

func (v *verifier) mustTail(in *ir.Instr) {
	caller, callee, conv := v.f.Type(), in.ElemType(), in.CallInfo().CallConv
	v.require(ir.ConstOf(in.Callee(), ir.AsmConst) == nil, "inline assembly cannot be musttail")
	v.require(caller.Variadic == callee.Variadic && caller.Elem == callee.Elem && conv == v.f.CallConv,
		"a musttail call must have its function's result type and calling convention")
	next, result := in.Next(), ir.Value(in)
	if next.Op == ir.BitCast && next.Operand(0) == result {
		next, result = next.Next(), next
	}
	v.require(next.Op == ir.Ret && (next.NumOperands() == 0 || next.Operand(0) == result || ir.IsUndef(next.Operand(0))),
		"a musttail call must be followed by a ret of its result")
	if conv == "swifttailcc" || conv == "tailcc" {
		v.require(!caller.Variadic, "a variadic function cannot make this musttail call")
		return
	}
	v.require(in.Intrinsic() != "" || slices.Equal(caller.Fields, callee.Fields), "a musttail call must have its function's parameter types")
	for i := range caller.Fields {
		for _, name := range [...]string{"sret", "byval", "inalloca", "inreg", "swiftself", "swiftasync", "swifterror", "preallocated", "byref"} {
			own, inCaller := v.f.Attrs().Param(i).Get(name)
			if passed, inCall := in.Attrs().Param(i).Get(name); inCaller != inCall || own != passed {
				v.fail("a musttail call and its function must agree on %s", name)
			}
		}
	}
}

// constraints checks that the constraints of inline assembly fit the call.
func (v *verifier) constraints(in *ir.Instr, text string) {
	results, args, labels := 0, 0, 0
	for constraint := range strings.SplitSeq(text, ",") {
		indirect := strings.HasPrefix(strings.TrimPrefix(constraint, "="), "*")
		switch {
		case constraint == "" || constraint[0] == '~':
		case constraint[0] == '!':
			labels++
		case constraint[0] == '=' && !indirect:
			results++
		default:
			v.require(in.Attrs().Param(args).Has("elementtype") == indirect, "an operand of inline assembly has elementtype if and only if it is indirect")
			args++
		}
	}
	returned := 1
	if t := in.Type(); t.IsVoid() {
		returned = 0
	} else if t.Kind == ir.StructKind {
		returned = len(t.Fields)
	}
	v.require((results == returned || results == 1 && returned == 0) && args == in.NumArgs(), "the constraints of this inline assembly do not match its arguments and result")
	v.require(in.Op == ir.CallBr && labels == len(in.Successors())-1 || in.Op != ir.CallBr && labels == 0, "the label constraints do not match the targets")
}
