package extreme

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"strings"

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
	// Past its limit, a name is shown as it is.
	pair("a mangled name", "", 1000, 100_000, func(n int) Input {
		return Input{Source: "define void @_Z1f" + strings.Repeat("P", n) + "i() {\nret void\n}\ndefine void @_Z1f" + nest(n/4, "I1a", "", "E") + "v() {\nret void\n}\n"}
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
		Input{Name: "SPIR-V with the most instructions", Source: words(limits.SPIRVInstructions)},
		Input{Name: "SPIR-V with one more", Source: words(limits.SPIRVInstructions + 1), Refusal: "limit of 400000"})
}

// LogMebibyte is a piece of that size, of which a log can be made.
func LogMebibyte() string {
	dump := "; *** IR Dump After DCEPass on f ***\n" + function("")
	return dump + strings.Repeat("x", 1<<20-len(dump)-1) + "\n"
}

// TooMuchForTheEngine is a short and valid module whose constants take more than the engine's memory.
func TooMuchForTheEngine() string {
	return series(limits.EngineMemoryBytes>>20, "@g# = global i8388608 -#\n")
}

// Seal makes a link's fragment around deflated bytes.
func Seal(deflated []byte) string {
	body := "v1/22.1/" + base64.RawURLEncoding.EncodeToString(deflated) + "/"
	return fmt.Sprintf("%s%08x", body, crc32.ChecksumIEEE([]byte(body)))
}

// LinkOfGibibytes is a fragment that a browser will open, and that inflates to more than the engine's memory.
func LinkOfGibibytes() string {
	var mebibyte bytes.Buffer
	w, _ := flate.NewWriter(&mebibyte, flate.BestCompression) // The level is valid, and a buffer takes every write.
	_, _ = w.Write(bytes.Repeat([]byte(" "), 1<<20))
	_ = w.Flush()
	return Seal(bytes.Repeat(mebibyte.Bytes(), limits.EngineMemoryBytes>>20+100))
}
