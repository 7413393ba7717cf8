package clang

import (
	"bytes"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
)

const presplit = "presplitcoroutine"

// NextFlags are the arguments of the run that must follow those so far, or nil if none is needed.
// A program for a GPU is run once. Any other is run without passes, and then with them if it has coroutines.
func NextFlags(runs []Run, isForGPU bool) []string {
	switch {
	case len(runs) == 0 && isForGPU:
		return []string{}
	case len(runs) == 0:
		return []string{"-Xclang", "-disable-llvm-passes", "-Xclang", "-disable-O0-optnone"}
	case len(runs) > 1 || isForGPU || !bytes.Contains(runs[0].Code, []byte(presplit)):
		return nil
	}
	m, err := reader.Read(runs[0].Code)
	if err != nil {
		return nil // The run of the pipeline will report it.
	}
	names := coroutinesAndCallers(m)
	if names == nil {
		return nil
	}
	return []string{
		"-Rpass=coro-", "-Rpass-missed=coro-",
		"-mllvm", "-print-before=coro-split,coro-elide,coro-annotation-elide", "-mllvm", "-print-module-scope",
		"-mllvm", "-filter-print-funcs=" + strings.Join(names, ","),
	}
}

// coroutinesAndCallers names the functions whose dumps matter: a coroutine can be inlined into any that leads to it.
func coroutinesAndCallers(m *ir.Module) (names []string) {
	var found []*ir.Func
	seen, callers := map[*ir.Func]bool{}, map[*ir.Func][]*ir.Func{}
	for _, f := range m.Funcs() {
		if f.HasAttr(presplit) && f.HasBody() {
			found, seen[f] = append(found, f), true
		}
		for in := range f.Instrs() {
			for _, operand := range in.Operands() {
				if callee := ir.FuncOf(operand); callee != nil && in.Intrinsic() == "" {
					callers[callee] = append(callers[callee], f)
				}
			}
		}
	}
	for i := 0; i < len(found); i++ {
		names = append(names, found[i].Name())
		for _, caller := range callers[found[i]] {
			if !seen[caller] {
				found, seen[caller] = append(found, caller), true
			}
		}
	}
	return names
}
