package transform

import (
	"errors"
	"strings"

	"github.com/passlens/passlens/ir"
)

// InlineBlocker says why no inliner could replace a call, in words that can follow "because"; or is nil.
// Attributes that only ask for or against inlining are the caller's business.
func InlineBlocker(call *ir.Instr) error {
	caller, callee := call.Func(), call.CalledFunc()
	switch {
	case callee == nil && ir.FuncOf(call.Callee()) != nil:
		return errors.New("the call does not have the function's type")
	case callee == nil, call.Op == ir.CallBr:
		return errors.New("it is not a direct call")
	case !callee.HasBody():
		return errors.New("its body is in another module")
	case callee == caller:
		return errors.New("it calls itself")
	case callee.GC != "" && caller.GC != "" && callee.GC != caller.GC:
		return errors.New("the two functions have different garbage collectors")
	case callee.Personality != nil && caller.Personality != nil && callee.Personality != caller.Personality:
		return errors.New("the two functions have different personality functions")
	case callee.HasAttr("strictfp") != caller.HasAttr("strictfp"):
		return errors.New("only one of the two functions is strictfp")
	case call.Op == ir.Invoke && call.UnwindDest().FirstNonPhi().Op != ir.LandingPad:
		return errors.New("it unwinds to a funclet, which passlens does not rewire")
	case precedesLocalEscape(call):
		return errors.New("llvm.localescape follows the call, and must stay in the entry block")
	case needsConvergenceTokens(caller, callee):
		return errors.New("convergent calls are controlled by tokens, which passlens does not rewire")
	}
	for _, bundle := range call.CallInfo().Bundles {
		if bundle.Tag != "kcfi" {
			return errors.New("the call has the operand bundle " + ir.Quote(bundle.Tag))
		}
	}
	for i, param := range callee.Params() {
		if call.HasArgAttr(i, "swifterror") && (!param.Attrs().Has("swifterror") || call.HasArgAttr(i, "byval")) {
			return errors.New("the function does not treat a swifterror argument as one")
		}
		if call.HasArgAttr(i, "inalloca") || call.HasArgAttr(i, "preallocated") {
			return errors.New("an argument is built in place on the stack")
		}
	}
	return bodyBlocker(call, callee)
}

func precedesLocalEscape(call *ir.Instr) bool {
	const name = "llvm.localescape"
	if call.Block() == call.Func().Entry() && call.Module().Lookup(name) != nil {
		for in := call; in != nil; in = in.Next() {
			if in.Intrinsic() == name {
				return true
			}
		}
	}
	return false
}

// needsConvergenceTokens reports whether the copy would bring tokens along, or convergent calls to where all have one.
func needsConvergenceTokens(caller, callee *ir.Func) bool {
	const family = "llvm.experimental.convergence."
	// Every token comes from one of these two, or from a loop's, which needs another.
	if m := caller.Module(); m.Lookup(family+"entry") == nil && m.Lookup(family+"anchor") == nil {
		return false
	}
	makesToken := func(in *ir.Instr) bool { return strings.HasPrefix(in.Intrinsic(), family) }
	isConvergent := func(in *ir.Instr) bool { return in.HasFnAttr("convergent") }
	return hasCall(callee, makesToken) || hasCall(callee, isConvergent) && hasCall(caller, makesToken)
}

func hasCall(f *ir.Func, matches func(*ir.Instr) bool) bool {
	for in := range f.Instrs() {
		if in.Op.IsCall() && matches(in) {
			return true
		}
	}
	return false
}

func bodyBlocker(call *ir.Instr, callee *ir.Func) error {
	for in := range callee.Instrs() {
		switch name := in.Intrinsic(); {
		case in.Block().HasAddress(), in.Op == ir.IndirectBr:
			return errors.New("it uses the addresses of its own blocks")
		case name == "llvm.va_start", in.Has(ir.MustTail) && callee.Type().Variadic:
			return errors.New("it uses its variable arguments")
		case name == "llvm.localescape", name == "llvm.icall.branch.funnel", name == "llvm.experimental.deoptimize":
			return errors.New("it calls " + name + ", which is tied to the function's own frame")
		case in.Op.IsCall() && in.HasFnAttr("returns_twice") && !callee.HasAttr("returns_twice"):
			return errors.New("it calls a function that returns twice")
		case in.Op.IsEHPad() && in.Op != ir.LandingPad && call.Op == ir.Invoke:
			return errors.New("it has funclets, which passlens does not rewire")
		}
	}
	return nil
}
