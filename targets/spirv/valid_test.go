package spirv_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/casetest"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

const triple = "spirv64-unknown-unknown"

func tool(t *testing.T, input []byte, name string, args ...string) []byte {
	t.Helper()
	var complaint bytes.Buffer
	command := exec.Command(tooltest.Need(t, name), args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &complaint
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s", name, err, &complaint)
	}
	return output
}

func llc(source string, target passes.Target, object bool) *explorer.LlcResult {
	return explorer.NewEngine().Llc(explorer.LlcRequest{Target: target, Object: object}, []byte(source), io.Discard)
}

func compile(t *testing.T, source string, target passes.Target) []byte {
	t.Helper()
	result := llc(source, target, true)
	if result.Error != nil {
		t.Fatalf("%+v", result.Error)
	}
	return result.Binary
}

// checkValid also checks that the text assembles to the same module, and that recording changes nothing.
func checkValid(t *testing.T, source string, target passes.Target) {
	t.Helper()
	binary := compile(t, source, target)
	tool(t, binary, "spirv-val", "-")
	text := llc(source, target, false).Output
	assembled := tool(t, []byte(text), "spirv-as", "--preserve-numeric-ids", "--target-env", "spv1.4", "-", "-o", "-")
	if start := 4 * words.HeaderWords; !bytes.Equal(assembled[start:], binary[start:]) {
		t.Errorf("the text assembles to another module:\n%s", text)
	}
	layout := layoutOf(t, source, target)
	if !bytes.Equal(layout.Binary, binary) {
		t.Error("recording changes the module")
	}
	faults := layout.Faults
	for _, in := range layout.Instructions {
		faults = append(faults, in.Faults...)
	}
	if len(faults) > 0 {
		t.Errorf("the Module view finds a fault: %v", faults[0].Sentence)
	}
}

func layoutOf(t *testing.T, source string, target passes.Target) *passes.SPIRV {
	t.Helper()
	run := explorer.NewEngine().Run(explorer.RunRequest{Target: &target}, []byte(source))
	if run.Trace.Error != nil {
		t.Fatalf("with recording on: %+v", run.Trace.Error)
	}
	layout, err := run.Layout(explorer.LayoutQuery{Step: len(run.Trace.Modules[0].Steps) - 1, Function: "globals"})
	if err != nil {
		t.Fatal(err)
	}
	return layout.SPIRV
}

func TestEveryCaseIsValid(t *testing.T) {
	// Validators before 2025 have an older grammar of OpAsmTargetINTEL, and reject LLVM's too.
	isOld := regexp.MustCompile(`SPIRV-Tools v?20(1\d|2[0-4])`).Match(tool(t, nil, "spirv-val", "--version"))
	for _, c := range casetest.Read(t, "testdata", "llc:", true) {
		if c.Fails || isOld && strings.Contains(c.Pipeline, "inline_assembly") {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			target := passes.Target{Triple: regexp.MustCompile(`spirv(32|64)`).FindString(c.Pipeline)}
			if _, extensions, ok := strings.Cut(c.Pipeline, "-spirv-ext="); ok {
				target.Features = strings.Fields(extensions)[0]
			}
			checkValid(t, c.Source, target)
		})
	}
}

// interfaceOf lists what a linker or a driver sees of a module, and apart from that what it asks of a device.
func interfaceOf(t *testing.T, binary []byte) (seen, needs []string) {
	t.Helper()
	listing := string(tool(t, binary, "spirv-dis", "--raw-id", "-"))
	facts := regexp.MustCompile(`OpMemoryModel .*|LinkageAttributes .*|BuiltIn .*|LocalSize .*|SpecId .*|OpEntryPoint Kernel %\d+ "\w+"`)
	for _, fact := range facts.FindAllString(listing, -1) {
		seen = append(seen, regexp.MustCompile(`%\d+ `).ReplaceAllString(fact, ""))
	}
	slices.Sort(seen)
	return seen, regexp.MustCompile(`Op(Capability|Extension) .*`).FindAllString(listing, -1)
}

func TestBuiltinsAreValidAndThoseOfLLVM(t *testing.T) {
	program, err := os.ReadFile(filepath.Join("testdata", "builtins.cl"))
	if err != nil {
		t.Fatal(err)
	}
	for _, variant := range [][2]string{{triple, "-O0"}, {"spirv32-unknown-unknown", "-O2"}} {
		t.Run(variant[0]+variant[1], func(t *testing.T) {
			source := tool(t, program, "clang-22", "--target="+variant[0], variant[1], "-cl-std=CL2.0", "-S", "-emit-llvm", "-xcl", "-", "-o", "-")
			target := passes.Target{Triple: variant[0]}
			checkValid(t, string(source), target)
			want, allowed := interfaceOf(t, tool(t, source, "llc-22", "-O0", "-filetype=obj", "-o", "-"))
			got, needs := interfaceOf(t, compile(t, string(source), target))
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("the interface (-LLVM +ours):\n%s", diff)
			}
			for _, need := range needs {
				if !slices.Contains(allowed, need) {
					t.Errorf("LLVM does without %s", need)
				}
			}
		})
	}
}

func TestWhatCannotBeValidIsRefused(t *testing.T) {
	function := func(params, body string) string {
		return "define void @f(" + params + ") {\n" + body + "\nret void\n}\n"
	}
	for _, c := range [][2]string{
		{"1: type i128", function("i128 %x", "")},
		{"1: type <5 x i32>", function("<5 x i32> %x", "")},
		{"1: type <2 x ptr>", function("<2 x ptr> %x", "")},
		{"1: type [0 x i32]", function("[0 x i32] %x", "")},
		{"1: type bfloat", function("bfloat %x", "")},
		{"1: address space 9", function("ptr addrspace(9) %x", "")},
		{"1: variadic function", function("...", "")},
		{"1: OpTypeFunction with 256 parameters", function(strings.Repeat("i32, ", 255)+"i32", "")},
		{"2: call through a pointer", function("ptr %p", "call void %p()")},
		{"2: address of @f", function("ptr %p", "store ptr @f, ptr %p")},
		{"2: store of i24", function("ptr %p", "store i24 1, ptr %p")},
		{"2: inline assembly without --spirv-ext=+SPV_INTEL_inline_assembly", function("", `call void asm "nop", ""()`)},
		{"2: intrinsic @llvm.debugtrap", function("", "call void @llvm.debugtrap()")},
		{"2: write to UniformConstant", function("ptr addrspace(2) %p", "store i32 1, ptr addrspace(2) %p")},
		{"2: atomicrmw nand", function("ptr %p", "atomicrmw nand ptr %p, i32 1 monotonic")},
		{"2: OpAtomicFAddEXT without --spirv-ext=+SPV_EXT_shader_atomic_float_add", function("ptr %p", "atomicrmw fadd ptr %p, float 1.0 monotonic")},
		{"2: alloca in a loop, or of a size", function("i32 %n", "%a = alloca i32, i32 %n\nstore i32 1, ptr %a")},
		{"2: call of the kernel @k", function("", "call void @k()") + "define spir_kernel void @k() { ret void }"},
		{"2: built-in '__spirv_MemoryBarrier'", function("", "call void @__spirv_MemoryBarrier(i32 2, i32 6)") + "declare void @__spirv_MemoryBarrier(i32, i32)"},
		{"2: OpExtInst sqrt with the types", function("", "call void @spirv.ocl.sqrt(i32 2)") + "declare void @spirv.ocl.sqrt(i32)"},
		{"2: select of target", function(`target("spirv.Event") %e`, `%s = select i1 0, target("spirv.Event") %e, target("spirv.Event") %e`+"\nstore target(\"spirv.Event\") %s, ptr null")},
		{"1: kernel @k with two values of LocalSize", "define spir_kernel void @k() !reqd_work_group_size !0 { ret void }\n!0 = !{i32 2}\n!spirv.ExecutionMode = !{!1}\n!1 = !{ptr @k, i32 17, i32 1, i32 1, i32 1}"},
		{"1: initializer of the input variable", "@g = addrspace(7) global i32 0"},
		{"1: variable @g in address space 0", "@g = global i32 0"},
		{"1: initializer of @g", "@g = addrspace(1) global ptr addrspace(1) @g"},
		{"1: FragCoord: only shaders have it", "@__spirv_BuiltInFragCoord = external addrspace(7) global <4 x float>"},
	} {
		want, source := c[0], c[1]
		got := "no error"
		if failure := llc(source, passes.Target{Triple: triple}, true).Error; failure != nil {
			got = fmt.Sprintf("%d: %s", failure.Line, strings.Replace(failure.Message, "unsupported ", "", 1))
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.200s\ngives %q, want %q", source, got, want)
		}
	}
	for _, other := range []string{"spirv64v1.2-unknown-unknown", "spirv64-amd-amdhsa"} {
		if failure := llc("", passes.Target{Triple: other}, true).Error; failure == nil || !strings.Contains(failure.Message, "unsupported target") {
			t.Errorf("%s gives %+v", other, failure)
		}
	}
}

func TestACopyOfZeroIsNoConstantSize(t *testing.T) {
	checkValid(t, `define void @f(ptr %p, ptr %q) {
  %n = freeze i32 0
  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %q, i32 %n, i1 false)
  ret void
}`, passes.Target{Triple: triple})
}

func TestAChainOfGlobalsHasFewTypes(t *testing.T) {
	source := "@g0 = addrspace(1) global i32 0\n"
	for i := range 300 {
		source += fmt.Sprintf("@g%d = addrspace(1) global { ptr addrspace(1) } { ptr addrspace(1) @g%d }\n", i+1, i)
	}
	checkValid(t, source, passes.Target{Triple: triple})
	if n := strings.Count(llc(source, passes.Target{Triple: triple}, false).Output, "OpTypePointer"); n > 30 {
		t.Errorf("it has %d types of pointers", n)
	}
}

func TestTheStepsAfterSelectionKeepTheirOrder(t *testing.T) {
	request := explorer.LlcRequest{Target: passes.Target{Triple: triple}, RunPass: "spirv-isel,spirv-asm-printer"}
	failure := explorer.NewEngine().Llc(request, nil, io.Discard).Error
	if failure == nil || !strings.Contains(failure.Message, "spirv-asm-printer must come after spirv-module-analysis") {
		t.Errorf("the error is %+v", failure)
	}
}
