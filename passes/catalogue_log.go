package passes

var logRemarks = map[string]string{
	"log.stack":            "This is read from LLVM's log, which has each object's place and no reasons.",
	"log.stack-grows-down": "The stack grows down. Offset 0 here is {depth} below the stack pointer at entry.",
	"log.object":           "The log has {object}.",
	"log.gap":              "No object of the log has these bytes.",
	"log.lanes":            "This is read from LLVM's log, which has each lane and no register pressure. For that and for source names, open the MIR of `llc -stop-before=si-lower-sgpr-spills`.",
	"log.frame-size":       "The log has the frame's size and alignment, and no fields. passlens finds those if the log has the coroutine from before the split, best with `-print-module-scope`, and if its own `coro-split` gives the same size.",
	"log.frame":            "The size and the alignment are the log's. The fields and the reasons are from passlens's own `coro-split` on the module as the log has it before this step, which gives the same size.",
	"log.frame-patched":    "That module is pieced together from dumps of single functions, with no debug info. A log made with `-print-module-scope` has the source names.",
}
