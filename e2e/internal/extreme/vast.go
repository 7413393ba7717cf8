package extreme

import "strings"

// Vast are valid modules of a few lines that stand for far more than any memory holds.
// A pass may refuse them, but must do either at once.
func Vast() []Input {
	var inputs []Input
	doubled := func(core string) string { return "%t0 = type " + core + "\n" + series(50, "%t# = type {%t~, %t~}\n") }
	for _, t := range []struct {
		name, types, spelled, member string
		unaddressable                bool
	}{
		{"array", "", "[4000000000 x i8]", "3", false},
		{"array past any address", "", "[18446744073709551615 x [18446744073709551615 x i8]]", "3, 3", true},
		{"array of nothing", "", "[18446744073709551615 x {}]", "", false},
		{"doubled struct", doubled("{i8}"), "%t50", strings.Repeat("0, ", 50) + "0", true},
		{"doubled empty struct", doubled("{}"), "%t50", "", false},
		{"vector", "", "<2000000000 x i8>", "", false},
		{"integer", "", "i8388608", "", false},
	} {
		add := func(use, source string) {
			inputs = append(inputs, Input{Name: t.name + " " + use, Source: t.types + strings.ReplaceAll(source, "T", t.spelled)})
		}
		add("in a variable", function("%a = alloca T\nstore i8 1, ptr %a\n%v = load volatile i8, ptr %a\nstore i8 %v, ptr %p"))
		add("in a frame", coroutine("%a = alloca T\n%v = load T, ptr %p", "store volatile T %v, ptr %a"))
		if t.unaddressable {
			inputs[len(inputs)-1].Refusal = "frame of more than 2^48 bytes"
		}
		add("in a global", "@g = addrspace(1) constant T zeroinitializer\n@h = addrspace(1) global {i8, T} {i8 1, T zeroinitializer}\n"+
			function("%v = load i32, ptr addrspace(1) @g\n%w = load i32, ptr addrspace(1) @h\nstore i32 %v, ptr addrspace(1) @h\nstore i32 %w, ptr %p"))
		add("copied", function("%a = alloca T\n%v = load T, ptr %p\nstore T %v, ptr %a\n%w = load T, ptr %a\nstore T %w, ptr %p"))
		add("zeroed", function("%a = alloca T\nstore T zeroinitializer, ptr %a\n%v = load i8, ptr %a\nstore i8 %v, ptr %p\nstore T zeroinitializer, ptr %p"))
		add("passed", "define T @g(T %v) {\nret T %v\n}\n"+function("%v = call T @g(T undef)"))
		if !t.unaddressable {
			add("passed by value", "define ptx_kernel void @g(ptr byval(T) %v) {\nstore i8 0, ptr %v\nret void\n}\ndeclare void @h(ptr byval(T))\n"+function("call void @h(ptr byval(T) %p)"))
		}
		if t.member != "" {
			add("changed", function("%v = insertvalue T zeroinitializer, i8 1, "+t.member+"\nstore T %v, ptr %p"))
		}
	}
	const vector, wide = "<2000000000 x i8>", "i8388608"
	stored := func(t string, operations ...string) (body string) {
		for i, operation := range operations {
			body += last(i, "%v# = "+operation+"\nstore volatile T %v#, ptr %p\n")
		}
		return function(strings.ReplaceAll(body, "T", t))
	}
	calls := func(attribute string) string {
		return "declare void @g0()\n" + series(40, "define internal void @g#() "+attribute+" {\ncall void @g~()\ncall void @g~()\nret void\n}\n") + function("call void @g40()")
	}
	return append(inputs,
		Input{Name: "vector arithmetic", Source: stored(vector, "add T splat (i8 1), splat (i8 2)", "insertelement T zeroinitializer, i8 1, i32 7",
			"shufflevector T %v0, T poison, <2000000000 x i32> zeroinitializer", "select i1 %c, T %v0, T undef", "bitcast <1000000000 x i16> splat (i16 1) to T")},
		Input{Name: "integer arithmetic", Source: stored(wide, "shl T 1, 8388600", "udiv T -1, %v0", "lshr T -3, 1", "mul T %v2, %v2", "urem T -1, %v2")},
		Input{Name: "number of many digits", Source: "@g = global i32 " + strings.Repeat("9", 2_000_000) + "\n", Refusal: "more than 65536 digits"},
		Input{Name: "high numbers", Source: "@2000000000 = global i8 0, !a !2000000000\n!2000000000 = !{}\n%2000000000 = type {}\n" +
			"attributes #2000000000 = { nounwind }\n" + function("%2000000000 = load i8, ptr @2000000000")},
		Input{Name: "alignment", Source: "@g = addrspace(1) global i8 1, align 4294967296\n" + function("%a = alloca i8, i64 -1, align 4294967296\nstore volatile i8 1, ptr %a")},
		Input{Name: "memory intrinsics", Source: function("%a = alloca [4000000000 x i8]\ncall void @llvm.memset.p0.i64(ptr %a, i8 1, i64 4000000000, i1 false)\n" +
			"call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr %a, i64 4000000000, i1 false)\ncall void @llvm.memmove.p0.p0.i64(ptr %p, ptr %a, i64 -1, i1 false)")},
		Input{Name: "power", Source: stored("float", "call T @llvm.powi.f32.i32(T 1.5, i32 2147483647)")},
		Input{Name: "doubled expression", Source: "@g = global i8 0\n" + function("%v0 = ptrtoint ptr @g to i64\n"+series(60, "%v# = add i64 %v~, %v~\n")+"store i64 %v60, ptr %p")},
		Input{Name: "doubled constant", Source: doubled("{i8}") + function("%v0 = insertvalue %t0 poison, i8 1, 0\n"+
			series(50, "%h# = insertvalue %t# poison, %t~ %v~, 0\n%v# = insertvalue %t# %h#, %t~ %v~, 1\n")+"store %t50 %v50, ptr %p")},
		Input{Name: "doubled alias", Source: "%t0 = type i8\n" + series(50, "%t# = type [1 x {%t~, %t~}]\n"), Refusal: "limit of 16 MiB"},
		Input{Name: "type that is its own parameter", Source: "%s = type {target(\"spirv.TypedPointer\", %t, 1)}\n" + function("%a = alloca %s") + "%t = type {%s}\n", Refusal: "contains itself"},
		Input{Name: "tables of tables", Source: "@g0 = addrspace(1) global i32 0\n" +
			series(10, "@g# = addrspace(1) global {"+strings.Repeat("ptr addrspace(1), ", 40)+"i8} {"+strings.Repeat("ptr addrspace(1) @g~, ", 40)+"i8 1}\n")},
		Input{Name: "doubled metadata", Source: "!all = !{!60}\n!0 = !{}\n" + series(60, "!# = !{!~, !~}\n") + function("")},
		Input{Name: "doubled mangled name", Source: "define void @_Z1f1a1bIS_S_E" + series(8, "S0_IS#_S#_E") + doubledSubstitutions + "() {\nret void\n}\n"},
		Input{Name: "doubled calls", Source: calls("")},
		Input{Name: "doubled calls with no threshold", Source: calls(""), Pipeline: "inline<threshold=1000000000>"},
		Input{Name: "doubled calls that must be inlined", Source: calls("alwaysinline")},
	)
}

// doubledSubstitutions are template arguments of a C++ name, each of which is the one before, twice.
var doubledSubstitutions = func() (text string) {
	for _, digit := range "9ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		text += "S0_IS" + string(digit) + "_S" + string(digit) + "_E"
	}
	return text
}()
