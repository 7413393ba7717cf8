package reader_test

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/irtest"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
)

func file(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func reprint(t *testing.T, source string) string {
	t.Helper()
	m, err := reader.Read([]byte(source))
	if err == nil {
		err = verify.Module(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m.String()
}

func expectSame(t *testing.T, want, got string) {
	t.Helper()
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func tool(t *testing.T, name, input string, args ...string) string {
	t.Helper()
	cmd := exec.Command(tooltest.Need(t, name), args...)
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	_, module, _ := strings.Cut(string(output), "\n") // after the comment that names it
	return module
}

func errorOf(t *testing.T, source string) *ir.Error {
	t.Helper()
	_, err := reader.Read([]byte(source))
	var positioned *ir.Error
	if !errors.As(err, &positioned) {
		t.Fatalf("got %v, want an error", err)
	}
	return positioned
}

func TestEveryConstructIsPrintedAsLLVMPrintsIt(t *testing.T) {
	source, want := file(t, "testdata/everything.ll"), file(t, "testdata/everything.llvm.ll")
	expectSame(t, want, reprint(t, source))
	expectSame(t, want, reprint(t, want))
	t.Run("the expected text is LLVM's", func(t *testing.T) { expectSame(t, tool(t, "opt", source, "-S"), want) })
}

func TestClangsOutputComesBackByteForByte(t *testing.T) {
	const program = `
		struct Base { virtual ~Base(); virtual int area(float) const = 0; };
		template <class T> struct Box : Base { T side[3]; int area(float k) const override { if (k < 0) throw k; return side[0] * k; } };
		int total(Base **all, int n) try { int sum = Box<short>{}.area(2); while (n--) sum += all[n]->area(0.1f); return sum; } catch (float) { return -1; }`
	for _, flags := range []string{"-O0 -g", "-O2 -g", "-O2 --target=x86_64-pc-windows-msvc", "-O1 --target=arm64-apple-macosx -fno-discard-value-names"} {
		t.Run(flags, func(t *testing.T) {
			compiled := tool(t, "clang++", program, append(strings.Fields(flags), "-xc++", "-S", "-emit-llvm", "-o-", "-")...)
			expectSame(t, tool(t, "opt", compiled, "-S"), reprint(t, compiled))
		})
	}
}

func TestATripleBringsItsLayout(t *testing.T) {
	for _, triple := range strings.Fields(`x86_64-apple-macosx x86_64-pc-windows-msvc x86_64-unknown-linux-gnux32 i686-linux-gnu
		i386-apple-darwin i686-pc-windows-msvc i686-w64-windows-gnu aarch64-linux-gnu arm64-apple-ios aarch64-pc-windows-msvc
		armv7-unknown-linux-gnueabihf riscv32 riscv64 wasm32-unknown-emscripten wasm64 nvptx nvptx64-nvidia-cuda amdgcn-amd-amdhsa
		spirv32 spirv64v1.2-unknown-unknown spirv64-amd-amdhsa powerpc64le-unknown-linux s390x mips avr`) {
		source := "source_filename = \"a\"\ntarget triple = \"" + triple + "\"\n"
		expectSame(t, tool(t, "opt", source, "-S"), reprint(t, source))
	}
	if err := errorOf(t, `target triple = "m68k"`); !strings.HasPrefix(err.Message, "unsupported") {
		t.Errorf("a target that we have no layout for gives %v", err)
	}
}

func TestOlderFormsAreBroughtUpToDate(t *testing.T) {
	got := reprint(t, file(t, "testdata/older.ll"))
	for _, want := range []string{
		"define i1 @f(ptr captures(none) %p, i32 %n)",
		"%raw = bitcast ptr %slot to ptr\n  call void @llvm.lifetime.start.p0(ptr %slot)\n    #dbg_value(i32 %n, !",
		"call void @llvm.memcpy.p0.p0.i64(ptr align 4 %raw, ptr align 4 %p, i64 4, i1 false)",
		"call i32 @llvm.ctlz.i32(i32 %n, i1 false)",
		"call void @llvm.coro.end(ptr null, i1 false, token none)\n  %1 = call i1 @llvm.coro.is_in_ramp()\n  %resumed = xor i1 %1, true",
		"load float, ptr addrspace(1) %2, align 16, !invariant.load",
		"memory(argmem: read)",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	if strings.Contains(got, "call void @llvm.lifetime.end") || strings.Contains(got, "@llvm.dbg") {
		t.Errorf("an old form is left in:\n%s", got)
	}
}

func TestMistakes(t *testing.T) {
	irtest.Rejects(t, "testdata/errors.txtar", func(_ *testing.T, source string) error {
		_, err := reader.Read([]byte(source))
		return err
	})
}

func TestLLVMFindsTheMistakesOnTheSameLines(t *testing.T) {
	irtest.LLVMRejects(t, "testdata/errors.txtar", true)
}

func TestColumnsCountCharacters(t *testing.T) {
	if err := errorOf(t, `@"größe" = global i8 nul`); err.Column != 22 || err.Length != 3 {
		t.Errorf("got column %d and length %d, want 22 and 3", err.Column, err.Length)
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	source := file(t, "testdata/everything.ll")
	want, line := reprint(t, source), strings.Count(source, "\n")+1
	for name, save := range map[string]func(string) string{
		"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"BOM":             func(s string) string { return "\uFEFF" + s },
		"tabs":            func(s string) string { return strings.ReplaceAll(s, "  ", "\t") },
		"no last newline": strings.TrimSpace,
	} {
		t.Run(name, func(t *testing.T) {
			expectSame(t, want, reprint(t, save(source)))
			if err := errorOf(t, save(source+"oops")); err.Line != line {
				t.Errorf("the error is on line %d, not %d", err.Line, line)
			}
		})
	}
}

func TestOtherKindsOfFileAreNamed(t *testing.T) {
	for _, c := range []struct{ source, message, command string }{
		{"BC\xC0\xDE\x35\x14", "bitcode", "llvm-dis"},
		{"\xFF\xFEd\x00e\x00", "UTF-16", ""},
		{"\x7FELF\x02", "machine code", "clang"},
		{"// sum\nint sum(int n) { return n; }", "C or C++ source", "clang "},
		{"#include <coroutine>\nTask f() {\n  co_await x;\n}", "C++ source", "clang++"},
		{"fn main() {}", "Rust source", "rustc"},
		{"define i32 @f() {\n  return 0;\n}", "expected an instruction", ""},
	} {
		if err := errorOf(t, c.source); !strings.Contains(err.Message, c.message) || !strings.HasPrefix(err.Command, c.command) {
			t.Errorf("%q gives %q and the command %q", c.source, err.Message, err.Command)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	wrap := func(open, core, closing string) func(int) string {
		return func(n int) string { return strings.Repeat(open, n) + core + strings.Repeat(closing, n) }
	}
	for name, nested := range map[string]func(int) string{
		"types":       func(n int) string { return "@g = external global " + wrap("[1 x ", "i8", "]")(n) },
		"expressions": func(n int) string { return "@g = global ptr " + wrap("getelementptr (i8, ptr ", "@g", ", i64 1)")(n) },
		"metadata":    func(n int) string { return "!0 = " + wrap("!{", "", "}")(n) },
		"named types": func(n int) (source string) {
			for i := range n {
				source += "%t" + strconv.Itoa(i) + " = type { %t" + strconv.Itoa(i+1) + " }\n"
			}
			return source + "%t" + strconv.Itoa(n) + " = type opaque"
		},
	} {
		t.Run(name, func(t *testing.T) {
			reprint(t, nested(limits.Nesting-1))
			if err := errorOf(t, nested(limits.Nesting+2)); !strings.Contains(err.Message, "limit of 256") {
				t.Errorf("got %v", err)
			}
		})
	}
	if err := errorOf(t, "%a = type { %b }\n%b = type { [1 x %a] }"); !strings.Contains(err.Message, "contains itself") {
		t.Errorf("got %v", err)
	}
}
