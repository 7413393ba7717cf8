package passes

// spillRemarks are the reasons in a SpillArea, which every pass that spills adds to.
var spillRemarks = map[string]string{
	"spills.pressure": "{value} is spilled because {demand} are needed at {place}, before its last reload, and only {usable} can hold values.",
	"spills.call":     "{value} is live across {place}, and a callee may overwrite every register that is not callee-saved.",
	"spills.fragmented": "{value} is spilled although at most {demand} of {usable} are live while it waits. The count alone did not force it: " +
		"a value needs the same registers over its whole range, and a tuple needs aligned ones side by side.",
	"spills.unread":   "{value} is stored and never reloaded.",
	"spills.untraced": "The code does not say which IR value this is: a name is found only through a load's `%ir.` operand or a debug location.",
	"spills.shared":   "This slot holds {values}, each in its turn.",
	"spills.loop":     "It is reloaded in a loop of depth {depth}, so each turn pays {cost} for it.",
	"spills.callee-saved": "{value} is callee-saved and this function writes it, so the caller's value is put away on entry " +
		"and brought back before each return.",
	"spills.lane-vgpr": "{value} holds spilled SGPRs. `v_writelane` ignores EXEC, so it overwrites lanes that the caller may be using even " +
		"where they are inactive, and those are saved on entry.",
	"spills.long-branch": "The branch on {place} is too far for its offset field, so it jumps through an address in two SGPRs. " +
		"No pair is free, so {value} is put away before the jump and brought back in a block of its own where it lands.",

	"spills.lanes": "An SGPR has one value for the whole wave, and a VGPR has {size}, so each SGPR fits one lane. " +
		"Slots get the next free lanes in the order in which the code first names them.",
	"spills.straddle":  "The lanes of {first} ran out in the middle of it, so the rest is in {second}.",
	"spills.own-lanes": "Callee-saved SGPRs get a VGPR of their own, which is set aside before the others are allocated.",
	"spills.lanes-off": "It goes to memory and not to lanes because of `-amdgpu-spill-sgpr-to-vgpr=0`.",
	"spills.no-lanes":  "It goes to memory because `si-lower-sgpr-spills` gave it no lanes.",
	"spills.vector":    "A VGPR has a value for each lane, so only scratch memory has room for it.",
	"spills.pending":   "It has no place yet: `prologepilog` will give it scratch memory.",
	"spills.free-temp": "The SGPRs pass through {temp}. That VGPR is free here, but is saved all the same: " +
		"its inactive lanes may hold the values of work items that took another branch.",
	"spills.live-temp":  "The SGPRs must pass through a VGPR. None is free here, so {temp} is borrowed, and kept in the emergency slot meanwhile.",
	"spills.saved-exec": "{saved} is free to hold EXEC, which can then be set to just the lanes that are needed.",
	"spills.inverted-exec": "No SGPR is free to hold EXEC, so it cannot be set. It is inverted to reach the inactive lanes, " +
		"which overwrites SCC, and an access that needs every lane is made twice.",

	"spills.own-allocation": "passlens's own allocator chose what to spill, and LLVM's may choose otherwise. " +
		"For LLVM's lanes, open what `llc -stop-before=si-lower-sgpr-spills` prints.",
	"spills.emergency": "Kept free for a VGPR that has to be borrowed, as when an SGPR goes to memory or an offset is too large for its instruction.",
	"spills.variable":  "{value} is an alloca that stays in memory.",
	"spills.object":    "An object of the frame that is no spill slot.",
	"spills.padding":   "Unused, so that the next object or the next frame is aligned.",
	"spills.one-word": "An SGPR slot in memory has 4 bytes for each register, as if they lay side by side. " +
		"In fact each is in a lane of its own, in the slot's first 4 bytes.",
}
