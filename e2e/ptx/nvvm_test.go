package ptx

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/passes"
)

// nvvmCall is a function, with an intrinsic's own name, that passes its parameters to the intrinsic.
type nvvmCall struct{ intrinsic, function, source string }

var (
	vectorPattern  = regexp.MustCompile(`^v(\d+)(\w+)$`)
	pointerPattern = regexp.MustCompile(`^p(\d+)$`)
)

// typeOf reads a pattern of the table of intrinsics. An overloaded type becomes a usual one.
func typeOf(pattern string, overloads map[string]string) string {
	pattern, _, _ = strings.Cut(pattern, ":")
	if members := strings.Split(pattern, "+"); len(members) > 1 {
		for i, member := range members {
			members[i] = typeOf(member, overloads)
		}
		return "{ " + strings.Join(members, ", ") + " }"
	}
	if pattern[0] != '$' {
		return pointerPattern.ReplaceAllString(vectorPattern.ReplaceAllString(pattern, "<$1 x $2>"), "ptr addrspace($1)")
	}
	if overloads[pattern[:2]] == "" {
		overloads[pattern[:2]] = map[string]string{"f": "float", "i": "i32", "p": "ptr addrspace(1)"}[pattern[2:]]
	}
	return overloads[pattern[:2]]
}

func callOf(name, result string, params ...string) nvvmCall {
	c := nvvmCall{intrinsic: name, function: "f_" + strings.ReplaceAll(name, ".", "_")}
	var formals, args []string
	for i, t := range params {
		formal := fmt.Sprintf("%s %%a%d", t, i)
		if formals = append(formals, formal); name == "cp.async.wait.group" || strings.HasPrefix(name, "ldu.") && i == 1 {
			formal = t + " 8"
		} else if strings.HasPrefix(name, "idp2a.") && i == 2 {
			formal = t + " true"
		}
		args = append(args, formal)
	}
	body := fmt.Sprintf("call %s @llvm.nvvm.%s(%s)\nret %[1]s", result, name, strings.Join(args, ", "))
	if result != "void" {
		body = "%r = " + body + " %r"
	}
	c.source = fmt.Sprintf("define %s @%s(%s) {\n%s\n}\n", result, c.function, strings.Join(formals, ", "), body)
	return c
}

// nvvmCalls has a call of each intrinsic that LLVM 22 has, but for those of matrices.
func nvvmCalls(t *testing.T) (calls []nvvmCall) {
	table, err := os.ReadFile(filepath.Join(product.Root(), "ir", "internal", "intrinsics", "table.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if rest, ok := strings.CutPrefix(line, "nvvm."); ok && !strings.Contains(line, "mma.") {
			columns, overloads := strings.Fields(rest), map[string]string{}
			var types []string
			for _, pattern := range columns[2:] {
				types = append(types, typeOf(pattern, overloads))
			}
			calls = append(calls, callOf(columns[0], types[0], types[1:]...))
		}
	}
	return calls
}

// selectable keeps the calls that passlens does not refuse, and joins them into a module.
func selectable(calls []nvvmCall, target passes.Target) (kept []nvvmCall, source string) {
	var module strings.Builder
	for _, c := range calls {
		if _, err := tryCompile(c.source, target); err == nil {
			kept = append(kept, c)
			module.WriteString(c.source)
		}
	}
	return kept, module.String()
}

var (
	statementPattern = regexp.MustCompile(`(?m)^\t([a-z]\S*)\s*([^;]*);`)
	operandPattern   = regexp.MustCompile(`%(p|rs|r|rd)\d+|\w+_param_\d+`)
	// plumbing is what only moves arguments and results about.
	plumbing        = regexp.MustCompile(`^(ret|(ld|st)\.param.*|(and|or|shl|shr|setp\.ne|selp|cvt\.u\d+)\.[bu]\d+|mov\.\w+|cvta\..*)$`)
	argumentPattern = regexp.MustCompile(`a\d+`)
)

// essence lists a function's instructions without the plumbing, with each register replaced by the parameter that it comes from.
func essence(ptx, function string) (lines []string) {
	_, body, _ := strings.Cut(ptx, " "+function+"(")
	body, _, _ = strings.Cut(body, "\n}")
	sources := map[string]string{}
	for _, statement := range statementPattern.FindAllStringSubmatch(body, -1) {
		operands := operandPattern.ReplaceAllStringFunc(statement[2], func(name string) string {
			if _, number, isParam := strings.Cut(name, "_param_"); isParam {
				return "a" + number
			}
			return "<" + sources[name] + ">"
		})
		if _, special, ok := strings.Cut(operands, "%"); ok {
			lines = append(lines, "%"+special)
		} else if !plumbing.MatchString(statement[1]) {
			lines = append(lines, strings.Replace(statement[1], ".sat.ftz", ".ftz.sat", 1)+" "+strings.ReplaceAll(operands, " ", ""))
		}
		for _, name := range operandPattern.FindAllString(statement[2], -1) {
			if sources[name] == "" {
				sources[name] = argumentPattern.FindString(operands)
			}
		}
	}
	return lines
}

// An intrinsic of NVPTX means the instruction that LLVM selects for it, so that is what these are held to.
func TestNVVMIntrinsicsAreLLVMsInstructions(t *testing.T) {
	target := passes.Target{Triple: triple, CPU: "sm_90", Features: "+ptx88", Level: passes.O0}
	calls := slices.DeleteFunc(nvvmCalls(t), func(c nvvmCall) bool {
		// The kernels under testdata have these, for which LLVM has other instructions or none.
		return strings.HasPrefix(c.intrinsic, "atomic.") || c.intrinsic == "read.ptx.sreg.warpsize"
	})
	for name, signature := range formerIntrinsics {
		types := strings.Split(signature, " ")
		calls = append(calls, callOf(name, types[0], types[1:]...))
	}
	calls, source := selectable(calls, target)
	if t.Logf("%d intrinsics", len(calls)); len(calls) < 500 {
		t.Errorf("only %d intrinsics are selected", len(calls))
	}
	ours, theirs := compile(t, source, target), compileWithLLVM(t, source, target)
	for _, c := range calls {
		if got, want := essence(ours, c.function), essence(theirs, c.function); !slices.Equal(got, want) {
			t.Errorf("%s is %q, want %q", c.intrinsic, got, want)
		}
	}
	assemble(t, ours)
}

// formerIntrinsics are those that LLVM 22 upgrades to one instruction, each with its result and parameters.
var formerIntrinsics = map[string]string{
	"barrier0": "void", "barrier.n": "void i32", "bar.sync": "void i32", "barrier": "void i32 i32", "barrier.sync": "void i32",
	"barrier.sync.cnt": "void i32 i32", "barrier0.popc": "i32 i32", "barrier0.and": "i32 i32", "barrier0.or": "i32 i32",
	"clz.i": "i32 i32", "clz.ll": "i32 i64", "popc.i": "i32 i32", "popc.ll": "i32 i64", "brev32": "i32 i32", "brev64": "i64 i64", "h2f": "float i16",
}

func TestNoIntrinsicIsSelectedTooEarly(t *testing.T) {
	calls := nvvmCalls(t)
	for _, cpu := range []string{"sm_30", "sm_53", "sm_70", "sm_75", "sm_80", "sm_86", "sm_90"} {
		t.Run(cpu, func(t *testing.T) {
			target := passes.Target{Triple: triple, CPU: cpu, Level: passes.O0}
			_, source := selectable(calls, target)
			assemble(t, compile(t, source, target))
		})
	}
}
