package semantics

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

// libraryName is the name of the external function that call calls, if it may be taken for the C library's.
func libraryName(call *ir.Instr) string {
	callee := call.CalledFunc()
	if callee == nil || callee.Global().Linkage.IsLocal() || call.HasFnAttr("nobuiltin") && !call.Attrs().Fn.Has("builtin") {
		return ""
	}
	if _, off := call.Func().Attrs().Fn.GetQuoted("no-builtins"); off {
		return ""
	}
	return callee.Name()
}

func hasAllocKind(call *ir.Instr, kind string) bool {
	attr, ok := call.Attrs().Fn.Get("allockind")
	if callee := call.CalledFunc(); !ok && callee != nil {
		attr, _ = callee.Attrs().Fn.Get("allockind")
	}
	for word := range strings.SplitSeq(strings.Trim(attr.Text, `"`), ",") {
		if word == kind {
			return true
		}
	}
	return false
}

// IsAllocation reports whether call does nothing but give fresh heap memory, as malloc and new do.
func IsAllocation(call *ir.Instr) bool {
	if !call.Op.IsCall() || !call.Type().IsPtr() {
		return false
	}
	switch libraryName(call) {
	case "_Znwm", "_Znam", "_Znwj", "_Znaj", "_ZnwmRKSt9nothrow_t", "_ZnamRKSt9nothrow_t", "_ZnwmSt11align_val_t",
		"_ZnamSt11align_val_t", "strdup", "strndup":
		return true
	}
	return hasAllocKind(call, "alloc")
}

// FreedPointer is what a call of free or delete releases; nil for any other instruction.
func FreedPointer(call *ir.Instr) ir.Value {
	if !call.Op.IsCall() || call.NumArgs() == 0 {
		return nil
	}
	if name := libraryName(call); strings.HasPrefix(name, "_ZdlPv") || strings.HasPrefix(name, "_ZdaPv") {
		return call.Operand(0)
	}
	if hasAllocKind(call, "free") {
		for i := range call.NumArgs() {
			if call.HasArgAttr(i, "allocptr") {
				return call.Operand(i)
			}
		}
	}
	return nil
}
