package extreme

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/ir"
)

const machineFunction = "---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n"

// AtLimits has a pair of inputs for each way to reach a limit: one at it or just below, and one just above.
func AtLimits() (inputs []Input) {
	pair := func(name, refusal string, below, above int, input func(n int) Input) {
		within, past := input(below), input(above)
		within.Name, past.Name, past.Refusal = name+" within the limit", name+" past the limit", refusal
		inputs = append(inputs, within, past)
	}
	// What holds the nested thing may take up a level or two.
	deep := func(name string, source func(n int) string) {
		pair(name, "limit of 256 levels", limits.Nesting-2, limits.Nesting+1, func(n int) Input { return Input{Source: source(n)} })
	}
	used := func(t string) string {
		return "@g = addrspace(1) global " + t + " zeroinitializer\n" +
			function(strings.ReplaceAll("%a = alloca T\n%v = load T, ptr addrspace(1) @g\nstore T %v, ptr %a\n%w = load T, ptr %a\nstore T %w, ptr %p", "T", t))
	}
	deep("arrays", func(n int) string { return used(nest(n, "[1 x ", "i8", "]")) })
	deep("structs", func(n int) string { return used(nest(n, "{", "i8", "}")) })
	deep("named structs", func(n int) string {
		return namedStructs(n-1) + used(last(n-1, "%t#"))
	})
	deep("function types", func(n int) string { return "@g = external global " + nest(n, "void (", "i8", ")*") + "\n" })
	deep("target types", func(n int) string { return "declare void @g(" + nest(n, `target("t", `, "i8", ")") + ")\n" })
	deep("aliases of types", func(n int) string {
		return "%t0 = type i8\n" + series(n, "%t# = type target(\"t\", %t~)\n") + last(n, "declare void @g(%t#)\n")
	})
	deep("target types in named structs", func(n int) string {
		return "%t0 = type {}\n" + series(n/2, "%t# = type {target(\"spirv.TypedPointer\", %t~, 1)}\n") + used(last(n/2, "%t#"))
	})
	deep("aggregates", func(n int) string {
		value := "{i8 1}"
		for i := range n - 1 {
			value = last(i, "{%t# ") + value + "}"
		}
		return namedStructs(n-1) + last(n-1, "@g = addrspace(1) constant %t# ") + value + "\n" +
			function("%v = load i8, ptr addrspace(1) @g\nstore i8 %v, ptr %p")
	})
	deep("expressions", func(n int) string {
		return "@g = external global i8\n" + function("store i8 0, ptr "+nest(n, "getelementptr (i8, ptr ", "@g", ", i64 1)"))
	})
	deep("tuples", func(n int) string { return "!all = !{!0}\n!0 = " + nest(n, "!{", "", "}") + "\n" + function("") })
	deep("debug info", func(n int) string {
		return "!all = !{!0}\n!0 = " + nest(n, "!DIDerivedType(tag: DW_TAG_const_type, baseType: ", "null", ")") + "\n"
	})
	deep("YAML in brackets", func(n int) string { return machineFunction + "entry_values: " + nest(n, "[", "", "]") + "\n" })
	deep("YAML by indents", func(n int) string { return machineFunction + "entry_values:\n  " + strings.Repeat("- ", n-1) + "[]\n" })
	pair("adaptors", "limit of 256 levels", limits.Nesting, limits.Nesting+1, func(n int) Input {
		return Input{Source: function(""), Pipeline: nest(n, "function(", "dce", ")")}
	})
	pair("passes", "limit of 1000 passes", limits.Passes, limits.Passes+1, func(n int) Input {
		return Input{Source: function(""), Pipeline: strings.Repeat("dce,", n)}
	})
	pair("bits", "8388608", ir.MaxIntBits, ir.MaxIntBits+1, func(n int) Input { return Input{Source: last(n, "@g = global i# -1\n")} })
	pair("digits", "more than 65536 digits", 65536, 65537, func(n int) Input { return Input{Source: "@g = global i262144 " + strings.Repeat("9", n) + "\n"} })
	pair("rounds", "limit of 1000 passes", limits.Passes/2, limits.Passes/2+1, func(n int) Input {
		caller := strings.Replace(coroutine("call ptr @f(ptr %p, i32 %x, i1 %c)", ""), "@f", "@g", 1)
		return Input{Source: coroutine("", "") + caller, Pipeline: "cgscc(coro-split,function(" + strings.Repeat("dce,", n-1) + "))"}
	})
	pair("a frame", "more than 2^48 bytes", 1<<48, 1<<48+1, func(n int) Input {
		return Input{Source: coroutine(last(n, "%a = alloca [# x i8]\nstore i8 0, ptr %a"), "store volatile i8 1, ptr %a"), Pipeline: "coro-split"}
	})
	stack := func(allocas, bytes int) Input {
		alloca := "%a# = alloca " + last(bytes, "[# x i8]") + "\nstore volatile ptr %a#, ptr %p\n"
		return Input{Source: "target triple = \"nvptx64\"\n" + function(series(allocas, alloca))}
	}
	pair("an alloca", "more than 2^40 bytes", 1<<40, 1<<40+1, func(n int) Input { return stack(1, n) })
	pair("a stack", "more than 256 TiB", 256, 257, func(n int) Input { return stack(n, 1<<40) })
	return append(inputs, atQuietLimits()...)
}

// atQuietLimits has the pairs for the limits past which something is left as it is.
func atQuietLimits() (inputs []Input) {
	pair := func(name, pipeline string, limit int, done func(explorer.Module) bool, source func(n int) string) {
		inputs = append(inputs,
			Input{Name: name + " within the limit", Source: source(limit), Pipeline: pipeline, shows: done},
			Input{Name: name + " past the limit", Source: source(limit + 1), Pipeline: pipeline, shows: func(m explorer.Module) bool { return !done(m) }})
	}
	changed := func(m explorer.Module) bool { return len(m.Steps[1].Changes) > 0 }
	stored := func(t, operation string) string {
		return function(strings.ReplaceAll("%v = "+operation+"\nstore T %v, ptr %p", "T", t))
	}
	pair("a folded integer", "instsimplify", 1<<17, changed, func(n int) string { return stored(last(n, "i#"), "mul T 3, 5") })
	pair("a folded array", "instsimplify", 1<<16, changed, func(n int) string { return stored(last(n, "[# x i8]"), "insertvalue T zeroinitializer, i8 1, 7") })
	pair("a folded expression", "instsimplify", 33, changed, func(n int) string {
		const address = "ptrtoint (ptr @g to T)"
		return "@g = global i8 0\n" + stored("i64", "xor T "+address+", "+nest(n-1, "sub (T "+address+", T ", address, ")"))
	})
	pair("a caller", "always-inline", 20_000, changed, func(n int) string {
		return "define void @g() alwaysinline {\nret void\n}\n" + function(strings.Repeat("fence acquire\n", n-3)+"call void @g()")
	})
	// Eleven copies of n instructions fit if 11n + 1 is at most 100,000 more than the module's n + 23.
	inlinedEverywhere := func(m explorer.Module) bool { return len(m.Steps[1].Changes) == 11 }
	pair("a module's growth", "always-inline", 10_002, inlinedEverywhere, func(n int) string {
		return "define void @g() alwaysinline {\n" + strings.Repeat("fence acquire\n", n) + "ret void\n}\n" +
			series(11, "define void @f#() {\ncall void @g()\nret void\n}\n")
	})
	// Twenty copies, of 20n + 39 instructions in all, fit in twice the bound on a module of n + 41.
	passedAlong := func(m explorer.Module) bool {
		return slices.ContainsFunc(m.Steps[1].Changes, func(c explorer.Change) bool { return c.Unit == "@g20" })
	}
	pair("the copies along a chain of calls", "always-inline", 12_507, passedAlong, func(n int) string {
		return "define internal void @g0() alwaysinline {\n" + strings.Repeat("fence acquire\n", n) + "ret void\n}\n" +
			series(19, "define internal void @g#() alwaysinline {\ncall void @g~()\nret void\n}\n") + "define void @g20() {\ncall void @g19()\nret void\n}\n"
	})
	demangled := func(m explorer.Module) bool {
		return !slices.ContainsFunc(m.Units, func(u explorer.Unit) bool { return strings.Contains(u.Label, "_Z") })
	}
	pair("a mangled name", "dce", 1024, demangled, func(n int) string {
		return "define void @_Z1f" + strings.Repeat("P", n-5) + "i() {\nret void\n}\ndefine void @_Z1f" + nest(n/4-2, "I1a", "", "E") + "vv() {\nret void\n}\n"
	})
	return inputs
}

func namedStructs(n int) string { return "%t0 = type {i8}\n" + series(n, "%t# = type {%t~}\n") }

// AtSizeLimits has inputs of the largest size, and of one byte more. The texts are mostly comment.
func AtSizeLimits() (inputs []Input) {
	for _, kind := range [][2]string{{"IR", function("") + ";"}, {"MIR", machineFunction + "...\n#"}} {
		source := kind[1] + strings.Repeat("x", limits.InputBytes-len(kind[1]))
		inputs = append(inputs,
			Input{Name: kind[0] + " of the largest size", Source: source},
			Input{Name: kind[0] + " of a byte more", Source: source + "x", Refusal: "limit of 16 MiB"})
	}
	// These are the words of a header, and then of instructions that do nothing.
	words := func(n int) string {
		return "07230203 00010400 00000000 00000001 00000000\n" + strings.Repeat("00010000\n", n)
	}
	return append(inputs,
		Input{Name: "SPIR-V of the largest size", Source: spirvOfWords(limits.SPIRVBytes / 4)},
		Input{Name: "SPIR-V of a word more", Source: spirvOfWords(limits.SPIRVBytes/4 + 1), Refusal: "limit of 4 MiB"},
		Input{Name: "SPIR-V with the most instructions", Source: words(limits.SPIRVInstructions)},
		Input{Name: "SPIR-V with one more", Source: words(limits.SPIRVInstructions + 1), Refusal: "limit of 400000"})
}

// spirvOfWords is a binary module of OpSourceExtension. Each byte is ASCII, so that it can go to a page as a string.
func spirvOfWords(n int) string {
	var module strings.Builder
	module.WriteString("\x03\x02\x23\x07\x00\x04\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00")
	for n -= 5; n > 0; {
		words := min(n, 0x4000)
		if words%256 >= 0x80 {
			words -= words%256 - 0x70
		}
		module.WriteString(string([]byte{4, 0, byte(words), byte(words >> 8)}) + strings.Repeat("x", 4*words-5) + "\x00")
		n -= words
	}
	return module.String()
}

// LogMebibyte is a piece of that size, of which a log can be made.
func LogMebibyte() string {
	dump := "; *** IR Dump After DCEPass on f ***\n" + function("")
	return dump + strings.Repeat("x", 1<<20-len(dump)-1) + "\n"
}
