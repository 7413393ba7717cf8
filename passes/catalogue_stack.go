package passes

// stackRemarks are those of the passes that decide what is on a back end's stack.
// The codes that begin with "stack" belong to whichever pass lays the frame out.
var stackRemarks = map[string]string{
	"pre-isel-intrinsic-lowering.long":     "The {copy} has {size}, which is more than {limit}. It became a loop of {trips} that moves one byte a turn, whatever the alignment.",
	"pre-isel-intrinsic-lowering.variable": "The {copy} has a length, {length}, that is known only at run time. It became a loop that moves one byte a turn.",

	"nvptx-lower-aggr-copies.long":     "The {copy} has {size}, which is {limit} or more. It became a loop of {trips} that moves one byte a turn, whatever the alignment.",
	"nvptx-lower-aggr-copies.variable": "The {copy} has a length, {length}, that is known only at run time. It became a loop that moves one byte a turn.",
	"nvptx-lower-aggr-copies.short":    "The {operation} on {line} gets no loop: {size} is less than {limit}, so it will be spelled out as loads and stores.",
	"nvptx-lower-aggr-copies.overwritten": "The load on {load} and the store on {store} get no loop, because {write} may overwrite the source before a loop had read it. " +
		"LLVM 22 differs: it makes the loop, and copies the wrong bytes.",
	"nvptx-lower-aggr-copies.spaces": "The memmove on {line} is between two address spaces, so its loop compares generic addresses. LLVM 22 differs: it deletes the memmove, and copies nothing.",

	"nvptx-lower-args.in-place":      "{value} is only read, so it is read where it arrives, in the parameter space. It needs no local memory.",
	"nvptx-lower-args.generic":       "{value} is only read, but {use} needs a generic pointer to it. `cvta.param` gives one, so it needs no local memory.",
	"nvptx-lower-args.grid-constant": "{value} needs no copy for {use}: its attributes promise that nothing writes it, so all threads share it through `cvta.param`.",
	"nvptx-lower-args.written":       "The compiler made this copy of the parameter {value} because it is written on {use}. All threads share a kernel's parameters, so each needs its own.",
	"nvptx-lower-args.escapes":       "The compiler made this copy of the parameter {value} because its address escapes on {use}, and so it might be written. All threads share a kernel's parameters.",
	"nvptx-lower-args.old-target":    "The compiler made this copy of the parameter {value} because {use} needs a generic pointer to it. A parameter can have one only from sm_70 and PTX 7.7 on.",
	"nvptx-lower-args.advice":        "If nothing writes {value}, declare it `const __grid_constant__`, which is `\"nvvm.grid_constant\"` in IR. It then needs no copy.",

	"nvptx-lower-alloca.cast":       "{value} is cast to local memory and back for {uses}.",
	"infer-address-spaces.inferred": "The access on {line} now names {space} memory, where its pointer always points.",
	"unreachableblockelim.deleted":  "{block} is deleted: nothing leads to it.",
	"unreachableblockelim.alloca":   "{value} takes no memory: it is in {block}, which never runs.",
	"alloca-hoisting.hoisted":       "{value} moved from {block} to the end of the entry block, so that it has one fixed place however often that block runs.",
	"expand-variadics.parameter":    "The extra arguments now arrive in a buffer, which {value} points to.",
	"expand-variadics.buffer":       "The compiler made the buffer {value} for the variadic call on {call}, which has {count}. PTX passes them in memory.",
	"nvptx-isel.aligned-for-copy":   "The alignment of {value} rose from {old} to {align}, so that the {operation} on {line} can write {align} bytes at a time.",

	"stack-coloring.host":            "{value} shares its slot with {others}: no two of them are in use at once. The slot has the largest size and the largest alignment.",
	"stack-coloring.guest":           "{value} moved into the slot of {host}, since its lifetime overlaps that of nothing there. Its {size} need no room of their own.",
	"stack-coloring.overlaps":        "{value} shares its slot with nothing: it is in use together with {others}.",
	"stack-coloring.alone":           "{value} shares its slot with nothing: no other object has a lifetime that markers bound.",
	"stack-coloring.unmarked":        "{value} has no lifetime markers, so it counts as always in use and shares its slot with nothing.",
	"stack-coloring.never-live":      "{value} is not used between its lifetime markers. LLVM leaves such an object alone, in a slot of its own.",
	"stack-coloring.small":           "{value} shares its slot with nothing: LLVM does not look at frames of less than {limit}.",
	"stack-coloring.several-markers": "The lifetime of {value} counts from its marker and not from its first use, because it has a second marker of one kind on {line}.",
	"stack-coloring.early-address":   "The lifetime of {value} counts from its marker and not from its first use, because its address is taken outside the markers, on {line}.",

	"stack.placed":         "{value} goes at {offset}, which is already a multiple of {align}. With its {size}, the offset becomes {after}.",
	"stack.placed-padded":  "{value} needs a multiple of {align}, so {before} is rounded up to {offset}, past {padding} of padding. With its {size}, the offset becomes {after}.",
	"stack.placed-dynamic": "{value} takes no room here, but LLVM still rounds {before} up to a multiple of {align} for it, which gives {after}.",
	"stack.round":          "Last, {before} is rounded up to a multiple of {align}, the alignment of the whole frame. That makes {size}.",
	"stack.padding":        "{size} of padding: what comes before ends at {end}, and {next} must start at a multiple of {align}.",
	"stack.tail":           "{size} of padding: the objects end at {end}, and the frame's size must be a multiple of {align}.",

	"stack.passed":       "The address of {value} escapes: it is passed to {use} on {line}, and a register has no address.",
	"stack.stored":       "The address of {value} escapes: it is stored to memory on {line}, and a register has no address.",
	"stack.escapes":      "The address of {value} escapes: the {use} on {line} takes it as a value, and a register has no address.",
	"stack.volatile":     "{value} has a volatile access on {line}, which must really go to memory.",
	"stack.atomic":       "{value} has an atomic access on {line}.",
	"stack.indexed":      "{value} has a variable index on {line}, and registers cannot be indexed.",
	"stack.looped":       "The byte loop that the {use} on {line} became has a variable index into {value}, and registers cannot be indexed.",
	"stack.chosen":       "The {use} on {line} chooses at run time between the address of {value} and another.",
	"stack.unused":       "Nothing reads or writes {value}, but no pass has deleted it, so it keeps its slot.",
	"stack.unoptimised":  "{value} is in memory only because this is -O0. No use needs its address, so at -O2 `sroa` can put it in registers.",
	"stack.optnone":      "{value} is in memory only because the function is `optnone`, as clang marks every function at -O0. No use needs its address.",
	"stack.left":         "No use needs the address of {value}, but `sroa` has not seen it: that pass looks only at the entry block, and only if it is in the pipeline.",
	"stack.empty":        "{value} has no size, but gets 1 byte so that it has an address of its own.",
	"stack.temporary":    "Instruction selection made this {value} for {line}, which needs its value in memory, as a vector with a variable index does.",
	"stack.dynamic":      "The size of {value} is known only at run time, so it is allocated then, outside the fixed frame.",
	"stack.promoted":     "{value} needs no memory: every access is at a known offset and its address does not escape, so registers can hold it.",
	"stack.deleted":      "{value} needs no memory: it was deleted once nothing used it.",
	"stack.uncoloured":   "No slot is shared, although {count} have lifetime markers: `stack-coloring` works only at -O2, and not on `optnone` functions.",
	"stack.advice-order": "Objects are placed in the order in which they are declared. Declare the most aligned first: {order}.",
}
