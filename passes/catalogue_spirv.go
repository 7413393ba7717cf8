package passes

var spirvRemarks = map[string]string{
	"spirv-lower-builtins.instruction": "The built-in {call} on {line} became {made}.",
	"spirv-lower-builtins.plain":       "The built-in {call} on {line} needs no instruction of its own: plain IR says the same.",
	"spirv-lower-builtins.import":      "{call} on {line} is no built-in that becomes an instruction, so it stays a call and the function is imported.",

	"spirv-lower-intrinsics.instruction": "{call} on {line} is carried out with {made}.",
	"spirv-lower-intrinsics.plain":       "{call} on {line} was spelled out in plain IR: SPIR-V has no instruction for it.",
	"spirv-lower-intrinsics.hint":        "{call} on {line} was dropped: it only tells the optimiser something.",
	"spirv-lower-intrinsics.folded":      "{value} is the constant {constant}, so it needs no instruction, and its flags no decorations.",
	"spirv-lower-intrinsics.fill":        "{call} on {line} became a copy from a constant of {size}: SPIR-V can copy memory, but not fill it.",
	"spirv-lower-intrinsics.long": "The {copy} has {size}, and became a loop of {trips} that moves one byte a turn. " +
		"SPIR-V only copies memory that does not overlap, and a fill is copied from a constant only if its byte is known and it has at most {limit}.",
	"spirv-lower-intrinsics.variable": "The {copy} became a loop that moves one byte a turn, since its length {length} is not known and SPIR-V has no instruction for it.",

	"spirv-deduce-pointees.defined":   "{pointer} points to {type}, as its {opcode} says.",
	"spirv-deduce-pointees.holder":    "{pointer} points to {type}. Its {opcode} says only `ptr`; the rest comes from the pointers that are kept there, as on {access}.",
	"spirv-deduce-pointees.attribute": "{pointer} points to {type}, as its attribute says.",
	"spirv-deduce-pointees.first-use": "{pointer} points to {type}: its first use that names a type is the {opcode} on {line}.",
	"spirv-deduce-pointees.linked":    "{pointer} points to {type}. No use of it names a type, so it takes that of the pointer which the {opcode} on {line} ties it to.",
	"spirv-deduce-pointees.cast":      "{pointer} points to {type}, as {source} does, which it is made from.",
	"spirv-deduce-pointees.no-clue":   "Nothing says what {pointer} points to, so it points to {type}, which needs the capability `Int8`.",

	"spirv-isel.cast":    "The instruction on {line} needs the type {to}, so a pointer of the type {from} goes through an `OpBitcast`.",
	"spirv-isel.unused":  "{value} has no effect and nothing needs it, so it gets no instruction.",
	"spirv-isel.widened": "SPIR-V has no {type}, so the value on {line} is held in an {holder} whose spare bits are cleared.",

	"spirv-decorate.kept":              "{flags} on {line} became {decorations} on the {instruction}.",
	"spirv-decorate.kept-bits":         "{flags} on {line} became {decorations} in the `FPFastMathMode` of the {instruction}.",
	"spirv-decorate.kept-fast":         "{flags} on {line} became {decorations} in the `FPFastMathMode` of the {instruction}, as in LLVM. That allows every other fast-math change too.",
	"spirv-decorate.opcode":            "{flags} on {line} needs no decoration: the opcode {instruction} says it.",
	"spirv-decorate.no-counterpart":    "The {instruction} on {line} loses {flags}: SPIR-V has no decoration that says this.",
	"spirv-decorate.wrong-instruction": "The {instruction} on {line} loses {flags}: such an instruction is not given {decorations}.",
	"spirv-decorate.widened":           "The {instruction} on {line} loses {flags}: it works on a wider integer than the IR does, where the promise may not hold.",
	"spirv-decorate.no-extension": "The {instruction} on {line} loses {flags}. As in LLVM, it gets {decorations} only with " +
		"`--spirv-ext=+SPV_KHR_no_integer_wrap_decoration`.",
	"spirv-decorate.not-arithmetic": "The {instruction} on {line} loses {flags}: `FPFastMathMode` goes only on add, subtract, multiply, divide and remainder.",
	"spirv-decorate.no-bit":         "The {instruction} on {line} loses {flags}: `FPFastMathMode` has no bit for this.",
	"spirv-decorate.no-kernel":      "The {instruction} on {line} loses {flags}: as in LLVM, only a module that has a kernel gets `FPFastMathMode`.",

	"spirv-cleanup-branches.bypassed":     "{block} only jumps on, so {from} now goes straight to {to}.",
	"spirv-cleanup-branches.switch":       "{block} only jumps on, but {from} still goes there: it ends in an `OpSwitch`, which is not analysed.",
	"spirv-cleanup-branches.same-targets": "{block} only jumps on, but {from} still goes there: otherwise both its targets would be the same.",
	"spirv-cleanup-branches.joined":       "{block} was joined to {from}, which jumps to it and is the only way in.",
	"spirv-cleanup-branches.reordered":    "The blocks were put in a new order: {block} stood before {dominator}, which dominates it, and SPIR-V forbids that.",

	"spirv-expand-pseudos.copy":     "The {pseudo} for {line} is gone, and what used it uses its source: SPIR-V has no registers to copy between.",
	"spirv-expand-pseudos.expanded": "The {pseudo} for {line} became {made}.",

	"spirv-module-analysis.hoisted":     "{moved} of {function} belong in front of the functions. Of these, {merged} were there already, and were merged.",
	"spirv-module-analysis.interface":   "The entry point of {kernel} lists {variables}: in version 1.4 it must list every global variable that it reaches.",
	"spirv-module-analysis.contraction": "{kernel} gets `ContractionOff`, since the module has no `!opencl.enable.FP_CONTRACT`: a multiply and an add must not be fused.",
	"spirv-module-analysis.declared":    "{name} is declared for the {instruction} that {line} brought in.",
	"spirv-module-analysis.numbered":    "The module has {ids}, numbered in the order of the text, so its bound is {bound}.",
}
