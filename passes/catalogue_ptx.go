package passes

var ptxRemarks = map[string]string{
	"nvptx-isel.atomic-loop": "{value} became a loop that tries `atom.cas` until no other thread comes between: " +
		"{cpu} has no one instruction that does it to {type}.",
	"nvptx-isel.division-loop": "{value} became a loop of {turns}, one for each bit: PTX divides integers of at most 64 bits.",
	"nvptx-isel.exact-remainder": "{value} became two loops that find the exact remainder. LLVM 22 computes `x - trunc(x / y) * y`, " +
		"which is faster, and wrong when the quotient is large.",
	"nvptx-isel.kernel-result": "The value that is returned on {line} is dropped: a kernel has no way to give the host a result.",
	"nvptx-isel.split-access":  "{value} is done in pieces of {align}, its alignment: PTX can access a number only at a multiple of its size.",
}
