package passes

// sgprSpillRemarks sum up what AMDGPU's two spill passes did to a function. The reasons for each value are in spillRemarks.
var sgprSpillRemarks = map[string]string{
	"si-lower-sgpr-spills.lanes":        "Spilled SGPRs took {lanes} of {registers}, and need no memory.",
	"si-lower-sgpr-spills.callee-saved": "The caller's values of {lanes} are kept in lanes, starting with those of {register}.",
	"si-lower-sgpr-spills.switched-off": "{slots} of SGPRs will go to scratch memory, because of `-amdgpu-spill-sgpr-to-vgpr=0`.",
	"si-lower-sgpr-spills.not-flagged": "{slots} of SGPRs got no lanes, because the function's `machineFunctionInfo` lacks `hasSpilledSGPRs: true`. " +
		"LLVM does not look for spills without it.",
	"si-lower-sgpr-spills.no-lanes": "{slots} of SGPRs got no lanes and will go to scratch memory: a slot must not have more words than " +
		"a VGPR has lanes, and callee-saved SGPRs need a VGPR that is unused.",

	"prologepilog.frame":         "The frame takes {size} of scratch memory for each lane, so {wave} for a wave.",
	"prologepilog.saved-exec":    "SGPRs go to memory or come back {count} with EXEC saved in free SGPRs.",
	"prologepilog.inverted-exec": "SGPRs go to memory or come back {count} with EXEC inverted, since no SGPR is free to hold it.",
	"prologepilog.unprotected": "On {place} the offset of {slot} goes to {register} while EXEC is changed. That can overwrite lanes which were " +
		"inactive and are not saved. LLVM makes the same code.",
	"prologepilog.direct": "VGPRs go to memory or come back {count}.",
}
