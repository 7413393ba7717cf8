package coro

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

// Findings say what coroutines a module has.
type Findings struct {
	// Coroutines counts those that are not split yet, and OptNone those of them that are optnone.
	Coroutines, OptNone int
	// Split is a function that splitting has made, if there is one.
	Split *ir.Func
}

// Survey looks for coroutines.
func Survey(m *ir.Module) (found Findings) {
	for _, f := range m.Funcs() {
		switch {
		case !f.HasBody():
		case isUnsplit(f):
			found.Coroutines++
			if f.HasAttr("optnone") {
				found.OptNone++
			}
		case found.Split == nil && isPart(f):
			found.Split = f
		}
	}
	return found
}

func isUnsplit(f *ir.Func) bool {
	if f.HasAttr(presplit) {
		return true
	}
	// Until coro-early has run, the other ABIs need no attribute.
	for in := range f.Instrs() {
		if isSuspend(in) && f.Dominators().Reachable(in.Block()) {
			return true
		}
	}
	return false
}

// isPart goes by the name, which is all that optimisation is sure to leave of the splitting.
func isPart(f *ir.Func) bool {
	name := f.Name()
	return f.Global().Linkage.IsLocal() && (strings.Contains(name, ".resume.") ||
		len(f.Params()) == 1 && (strings.HasSuffix(name, ".resume") || strings.HasSuffix(name, ".destroy")))
}

// hasIntrinsics saves the passes a walk of modules that have nothing for them.
func hasIntrinsics(m *ir.Module) bool {
	for _, f := range m.Funcs() {
		if strings.HasPrefix(f.Intrinsic(), prefix) {
			return true
		}
	}
	return false
}
