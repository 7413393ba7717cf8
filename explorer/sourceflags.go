package explorer

import (
	"bytes"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
)

const presplit = "presplitcoroutine"

// ClangFlags are the arguments that the next run of clang needs, or nil if printed has all that Run does.
// They go behind the source's own, and behind -g -fno-discard-value-names -S -emit-llvm.
// For each run so far, printed has the IR, a zero byte, the standard error and a zero byte.
func ClangFlags(source Source, printed []byte) []string {
	switch runs := clangRuns(printed); {
	case len(runs) == 0 && source.isForGPU():
		return []string{}
	case len(runs) == 0:
		return []string{"-Xclang", "-disable-llvm-passes", "-Xclang", "-disable-O0-optnone"}
	case len(runs) > 1 || source.isForGPU() || !bytes.Contains(runs[0].code, []byte(presplit)):
		return nil
	default:
		m, err := reader.Read(runs[0].code)
		if err != nil {
			return nil // Run will report it.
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
