package reader

import (
	"slices"
	"strings"
)

const (
	mixedPointers = "-p270:32:32-p271:32:32-p272:64:64"
	gpuVectors    = "-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
)

// fixedLayouts are those of the architectures whose layout does not depend on the system.
var fixedLayouts = map[string]string{
	"nvptx":   "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
	"nvptx64": "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
	"amdgcn": "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48" +
		"-p9:192:256:256:32-i64:64" + gpuVectors + "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9",
	"r600":        "e-m:e-p:32:32-i64:64" + gpuVectors + "-v2048:2048-n32:64-S32-A5-G1",
	"spir":        "e-i64:64" + gpuVectors + "-n8:16:32:64-G1",
	"spir64":      "e-i64:64" + gpuVectors + "-n8:16:32:64-G1",
	"spirv":       "e-i64:64" + gpuVectors + "-n8:16:32:64-G10",
	"spirv32":     "e-p:32:32-i64:64" + gpuVectors + "-n8:16:32:64-G1",
	"spirv64":     "e-i64:64" + gpuVectors + "-n8:16:32:64-G1",
	"riscv32":     "e-m:e-p:32:32-i64:64-n32-S128",
	"riscv64":     "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
	"loongarch64": "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
	"bpf":         "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
	"bpfel":       "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
	"s390x":       "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64",
	"mips":        "E-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64",
	"mipsel":      "e-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64",
	"mips64":      "E-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128",
	"mips64el":    "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128",
	"avr":         "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8",
	"msp430":      "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16",
	"sparcv9":     "E-m:e-i64:64-i128:128-n32:64-S128",
	"unknown":     "",
	"":            "",
}

// LayoutOf is the data layout that LLVM gives a module which has a triple and no layout.
func LayoutOf(triple string) (layout string, known bool) {
	parts := strings.Split(triple, "-")
	arch, _, _ := strings.Cut(parts[0], "v1.") // a SPIR-V version
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(parts[1:], func(part string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(part, prefix) })
		})
	}
	apple, windows := has("darwin", "macos", "ios", "tvos", "watchos", "xros"), has("windows", "win32", "mingw", "cygwin", "uefi")
	choose := func(onApple, onWindows, elsewhere string) string {
		switch {
		case apple:
			return onApple
		case windows:
			return onWindows
		}
		return elsewhere
	}
	mangling := choose("-m:o", "-m:w", "-m:e")
	switch {
	case arch == "x86_64" || arch == "amd64":
		if len(parts) == 4 && has("gnux32", "muslx32") {
			mangling += "-p:32:32"
		}
		return "e" + mangling + mixedPointers + "-i64:64-i128:128-f80:128-n8:16:32:64-S128", true
	case slices.Contains([]string{"i386", "i486", "i586", "i686"}, arch):
		longDouble := "128"
		if has("gnu", "mingw", "cygwin") {
			longDouble = "32"
		}
		return choose(
			"e-m:o-p:32:32"+mixedPointers+"-i128:128-f64:32:64-f80:128-n8:16:32-S128",
			"e-m:x-p:32:32"+mixedPointers+"-i64:64-i128:128-f80:"+longDouble+"-n8:16:32-a:0:32-S32",
			"e-m:e-p:32:32"+mixedPointers+"-i128:128-f64:32:64-f80:32-n8:16:32-S128"), true
	case arch == "aarch64" || arch == "arm64" || arch == "arm64e":
		return "e" + mangling + mixedPointers + choose("", "-p:64:64-i32:32", "-i8:8:32-i16:16:32") + "-i64:64-i128:128-n32:64-S128-Fn32", true
	case (arch == "arm" || strings.HasPrefix(arch, "armv") || strings.HasPrefix(arch, "thumbv")) && !apple && !strings.HasSuffix(arch, "eb"):
		return "e" + mangling + "-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64", true
	case arch == "wasm32" || arch == "wasm64":
		quad := ""
		if has("emscripten") {
			quad = "-f128:64"
		}
		return "e-m:e-p:" + arch[4:] + ":" + arch[4:] + "-p10:8:8-p20:8:8-i64:64-i128:128" + quad + "-n32:64-S128-ni:1:10:20", true
	case arch == "powerpc64le" || arch == "ppc64le":
		if layout = "e-m:e-Fn32-i64:64-i128:128-n32:64"; len(parts) > 2 && has("linux") {
			layout += "-S128-v256:256:256-v512:512:512"
		}
		return layout, true
	case arch == "spirv64" && has("amdhsa"):
		return "e-i64:64" + gpuVectors + "-n32:64-S32-G1-P4-A0", true
	}
	layout, known = fixedLayouts[arch]
	return layout, known
}
