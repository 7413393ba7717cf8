package passes

const spillChoice = " It is written or read {uses} in a life of {length}. Values that are as busy or busier, with more weight in loops, got registers first."

// amdgpuCodeRemarks are those of the passes that take IR to AMDGPU's assembly, less the two that place spills.
var amdgpuCodeRemarks = map[string]string{
	"amdgpu-codegenprepare.division":  "The processor cannot divide, so the division on {line} became a loop that finds one bit in each of 64 turns.",
	"amdgpu-codegenprepare.atomic":    "The atomic {operation} on {line} became a loop that tries a compare-and-swap until it succeeds.",
	"amdgpu-codegenprepare.indirect":  "The lanes of a wave may hold different pointers on {line}, so the call became a loop with one turn for each target.",
	"amdgpu-codegenprepare.intrinsic": "The call of {name} on {line} is now spelled out.",

	"structurizecfg.uniform":     "Left as it is: at each branch all lanes go the same way, so EXEC never changes.",
	"structurizecfg.irreducible": "{cycles} could be entered in several places, and got one header that sends each lane on.",
	"structurizecfg.done":        "Lanes can part ways at the branch on {line}, and a wave has one program counter. So all control flow is now nested ifs and loops, which took {blocks} more.",

	"amdgpu-annotate-uniform.unstructured":     "Not analysed: lanes can part ways on {line}, and structurizecfg has not run.",
	"amdgpu-annotate-uniform.source":           "{value} is divergent: {why}.",
	"amdgpu-annotate-uniform.operand":          "{value} is divergent, because it uses {operand}.",
	"amdgpu-annotate-uniform.paths":            "{value} is divergent: it depends on the way that each lane took at the branch on {line}.",
	"amdgpu-annotate-uniform.uniform":          "The same in all active lanes, and so fit for SGPRs: {values}.",
	"amdgpu-annotate-uniform.uniform-branch":   "All lanes go the same way on {line}, so a scalar branch will do.",
	"amdgpu-annotate-uniform.divergent-branch": "Lanes can part ways on {line}, because {condition} is divergent. EXEC will switch off those that must wait.",

	"amdgpu-isel.selected":          "Selected {scalar}, run once for the wave, and {vector}, run for each of its {lanes}.",
	"amdgpu-isel.kernel-argument":   "{value} is loaded into SGPRs from offset {offset} of the kernel's arguments.",
	"amdgpu-isel.uniform-in-vector": "{value} is the same in all lanes, yet only the vector unit can make it: the scalar unit has no floats, and loads only whole words that nothing changes.",
	"amdgpu-isel.reserved":          "The inline assembly on {line} overwrites {register}, which is reserved for the stack. As in LLVM, nothing saves it.",

	"si-lower-control-flow.if":   "On {line}, EXEC is saved in {saved} and keeps only the lanes that enter. If there are none the wave jumps past, to where EXEC is restored.",
	"si-lower-control-flow.loop": "On {line}, the lanes that are done leave EXEC. The wave goes round until there are none left.",

	"register-coalescer.joined": "{joined} of {copies} copies between whole registers are gone. The two sides of each other one are live at once.",

	"sgpr-regalloc.held-back": "No value gets {registers}: a spill to memory may need them for EXEC, and for an offset that its instruction cannot hold.",
	"sgpr-regalloc.no-lanes":  "{slot} goes to scratch memory, as will the slots after it: the budget of VGPRs can spare only {lanes}.",
	"vgpr-regalloc.lanes":     "{virtual} holds spilled SGPRs, also in lanes that are not active, so it gets {register} for the whole function.",
	"regalloc.done":           "Values take {used}. The budget of {limit} leaves them {usable}.",
	"regalloc.crowded":        "{value} is spilled to {slot}: on {line} the live values need {needed}, and the budget leaves {usable}." + spillChoice,
	"regalloc.overwritten": "{value} is spilled to {slot}: it is live across {line}, which takes {taken} of the {usable} registers " +
		"while the live values need {needed}." + spillChoice,
	"regalloc.no-run": "{value} is spilled to {slot}: no aligned run of {width} is free for all its life, " +
		"though the live values need at most {needed} of {usable}, on {line}." + spillChoice,

	"branch-relaxation.far":      "The branch on {line} may have {distance} to go, and reaches {reach}. It now adds the distance to the program counter, in a pair of SGPRs.",
	"branch-relaxation.borrowed": "No pair is free for the long branch on {line}, so {pair} is kept in the lanes of a VGPR. A new block in front of the target restores it.",

	"si-insert-waitcnts.added": "Added {waits}: each before the first instruction that needs a load, or at the end of the load's block.",

	"amdgpu-asm-printer.kernel": "With all that it calls, the kernel takes {sgprs} ({hidden} of them set aside for VCC and the like), {vgprs}, {scratch} of scratch memory for each lane and {local} of local memory.",
}
