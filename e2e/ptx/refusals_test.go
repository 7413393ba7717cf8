package ptx

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

func TestRefusals(t *testing.T) {
	inFunction := func(code string) string {
		return "define void @f(ptr %p, i32 %n) { %x = load double, ptr %p\n" + code + "\nret void }"
	}
	atTop := func(code string) string { return "@other = addrspace(1) global i8 0\n" + code }
	for source, want := range map[string]string{
		inFunction("call double @llvm.sin(double %x)"):                             "call libdevice's __nv_sin",
		inFunction("call float @llvm.log2(float 1.0)"):                             "with the flag afn",
		inFunction("call double @llvm.pow(double %x, double %x)"):                  "intrinsic llvm.pow",
		inFunction("fpext double %x to fp128"):                                     "arithmetic on fp128",
		inFunction("fptosi double %x to i129"):                                     "wider than 128 bits",
		inFunction("mul i2000 1, 2"):                                               "wider than 1024 bits",
		inFunction("load [1000000000 x i8], ptr %p"):                               "more than 8192 registers",
		inFunction("load <vscale x 2 x i8>, ptr %p"):                               "type <vscale x 2 x i8>",
		inFunction("load i8, ptr addrspace(9) null"):                               "address space 9",
		inFunction("store i8 0, ptr addrspace(4) null"):                            "read-only",
		inFunction("atomicrmw xchg ptr %p, i128 0 monotonic"):                      "at most 8 bytes",
		inFunction("atomicrmw add ptr %p, i32 0 monotonic, align 2"):               "aligned to its size",
		inFunction(`fence syncscope("agent") seq_cst`):                             `syncscope("agent")`,
		inFunction("alloca i8, i32 %n"):                                            "-mcpu=sm_52 and -mattr=+ptx73 or later",
		inFunction("call i32 @llvm.nvvm.redux.sync.add(i32 1, i32 1)"):             "-mcpu=sm_80",
		inFunction("call i32 @llvm.nvvm.abs.i(i64 1)"):                             "intrinsic @llvm.nvvm.abs.i",
		inFunction(`call void asm "", "q"(i128 0)`):                                `constraint "q"`,
		inFunction(`call void asm "$1", "r"(i32 0)`):                               "operand $1",
		inFunction(`call void asm "$0", "n"(i32 %n)`):                              "must be a constant",
		inFunction("call void @k()") + " define ptx_kernel void @k() { ret void }": "only the host can launch it",

		atTop("@a.b = global i8 0"):                                                                    "PTX allows only",
		atTop("@g = global ptr @g"):                                                                    "leads back to itself",
		atTop("@g = addrspace(3) global i8 1"):                                                         "starts undefined",
		atTop("@g = global [9223372036854775808 x i32] zeroinitializer"):                               "more than 2^48 bytes",
		atTop("define void @k(ptr byval(i8) align 4294967296 %p) { ret void }"):                        "an alignment of 2 GiB",
		atTop("define ptx_kernel void @k(ptr swifterror byval(ptr) %p) { load ptr, ptr %p ret void }"): "byval and swifterror",
		atTop("@g = thread_local global i8 1"):                                                         "thread-local",
		atTop("@g = addrspace(5) global i8 undef"):                                                     ".local space",
		atTop("@g = alias i8, ptr addrspace(1) @other"):                                                "only of device functions",
		atTop("@g = global <{ i8, ptr addrspace(1) }> <{ i8 0, ptr addrspace(1) @other }>"):            "+ptx71",
		atTop("@g = global i64 xor (i64 ptrtoint (ptr addrspace(1) @other to i64), i64 1)"):            "a symbol plus a number",
		atTop("@g = global { [99999999999 x i8], i8 } { [99999999999 x i8] zeroinitializer, i8 1 }"):   "initialiser of more than",
		atTop(`define ptx_kernel void @k() "nvvm.maxntid"="1;2" { ret void }`):                         "nvvm.maxntid",
	} {
		_, err := tryCompile(source, oldest)
		var refusal *ir.Error
		if !errors.As(err, &refusal) || refusal.Line != 2 || !strings.HasPrefix(refusal.Message, "unsupported ") || !strings.Contains(refusal.Report(""), want) {
			t.Errorf("%s\ngives the error %v, want %q on line 2", source, err, want)
		}
	}
}

func TestVersionsOfPTX(t *testing.T) {
	for _, c := range []struct{ cpu, features, want string }{
		{"sm_70", "", ".version 6.0\n.target sm_70\n"},
		{"sm_90a", "", ".version 8.0\n.target sm_90a\n"},
		{"sm_80", "+ptx85,+ptx71,+sm_80", ".version 8.5\n"},
		{"sm_80", "+ptx85,-ptx85", ".version 7.0\n"},
		{"sm_90", "+ptx60", "sm_90 needs PTX 7.8 or later"},
	} {
		ptx, err := tryCompile("@g = global i8 0", passes.Target{Triple: triple, CPU: c.cpu, Features: c.features})
		if got := fmt.Sprint(ptx, err); !strings.Contains(got, c.want) {
			t.Errorf("%s with %q gives %s, want %q", c.cpu, c.features, got, c.want)
		}
	}
}
