// Package transform has the edits that several passes make: deleting dead code, changing the
// control-flow graph, building SSA form and keeping debug records true. A function that has a
// namesake in LLVM does what that one does.
package transform

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// IsTriviallyDead reports whether in is unused and can go without a trace.
func IsTriviallyDead(in *ir.Instr) bool { return in.NumUses() == 0 && IsDeadIfUnused(in) }

// IsDeadIfUnused reports whether only its result gives in a reason to exist.
func IsDeadIfUnused(in *ir.Instr) bool {
	switch {
	case in.Op.IsTerminator(), in.Op.IsEHPad():
		return false
	case in.Op == ir.Call:
		return isDeadCall(in)
	case in.Op == ir.Load && !in.Has(ir.Volatile):
		if g, ok := ir.StripPointerCasts(in.Address()).(*ir.Global); ok && g.Constant {
			return true
		}
	}
	return !in.HasSideEffects()
}

func isDeadCall(call *ir.Instr) bool {
	name := call.Intrinsic()
	switch {
	case semantics.IsAllocation(call):
		return true
	case name == "llvm.experimental.guard":
		return call.Operand(0) == call.Module().Bool(true)
	case strings.HasPrefix(name, "llvm.wasm.trunc."), name == "llvm.ptrauth.auth", name == "llvm.ptrauth.resign":
		return true
	case !call.WillReturn():
		return false
	case !call.HasSideEffects():
		return true
	case strings.HasPrefix(name, "llvm.experimental.constrained."):
		return !slices.ContainsFunc(call.Args(), func(arg ir.Value) bool {
			c := ir.ConstOf(arg, ir.MetadataConst)
			return c != nil && c.Metadata == ir.MDString("fpexcept.strict")
		})
	}
	switch name {
	case "llvm.stacksave", "llvm.launder.invariant.group", "llvm.allow.runtime.check", "llvm.allow.ubsan.check":
		return true
	case ir.LifetimeStart, ir.LifetimeEnd:
		slot, isLocal := call.Operand(0).(ir.Local)
		return !isLocal || onlyMarked(slot)
	case "llvm.assume":
		return call.Operand(0) == call.Module().Bool(true) &&
			!slices.ContainsFunc(call.CallInfo().Bundles, func(b ir.Bundle) bool { return b.Tag != "ignore" })
	}
	if freed := semantics.FreedPointer(call); freed != nil {
		return ir.IsZero(freed) || ir.IsUndef(freed)
	}
	return semantics.LeavesErrno(call)
}

// onlyMarked reports whether lifetime markers are all that use v.
func onlyMarked(v ir.Local) bool {
	return !v.HasUser(func(user *ir.Instr) bool { return !user.IsLifetimeMarker() })
}

// Erase deletes an unused instruction. Debug records that name it recompute its value if they can.
func Erase(in *ir.Instr) {
	SalvageRecords(in)
	in.Erase()
}

// EraseIfDead deletes v if it is a trivially dead instruction, and then each operand that this
// leaves so. notify, if it is not nil, is told of each instruction before it goes.
func EraseIfDead(v ir.Value, notify func(*ir.Instr)) (erased bool) {
	for pending := []ir.Value{v}; len(pending) > 0; {
		in, ok := pending[len(pending)-1].(*ir.Instr)
		pending = pending[:len(pending)-1]
		if !ok || in.Block() == nil || !IsTriviallyDead(in) {
			continue
		}
		if notify != nil {
			notify(in)
		}
		pending = append(pending, in.Operands()...)
		Erase(in)
		erased = true
	}
	return erased
}
