//go:build unix

package scaling

import (
	"fmt"
	"strconv"
	"strings"
)

// dialect is how a kind of module spells what differs between targets.
type dialect struct {
	triple, convention string
	// global and private qualify pointers to buffers and to variables.
	global, private string
	// start defines %x, which differs between the threads of a kernel.
	start, declarations string
	coroutine           bool
}

var (
	host       = dialect{triple: "x86_64-unknown-linux-gnu", start: "%x = add i32 %n, 1"}
	coroutines = dialect{triple: host.triple, start: host.start, coroutine: true, declarations: "declare ptr @malloc(i64)\ndeclare void @free(ptr)"}
	nvptx      = dialect{triple: "nvptx64-nvidia-cuda", convention: "ptx_kernel", start: "%x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()", declarations: rareOnNVPTX}
	amdgpu     = dialect{triple: "amdgcn-amd-amdhsa", convention: "amdgpu_kernel", global: " addrspace(1)", private: " addrspace(5)", start: "%x = call i32 @llvm.amdgcn.workitem.id.x()"}
	spirv      = dialect{triple: "spirv64", convention: "spir_kernel", global: " addrspace(1)", start: "%x = load i32, ptr addrspace(1) %out"}
)

// rareOnNVPTX brings in the passes that run only for a module which needs them.
const rareOnNVPTX = `declare i32 @__nvvm_reflect(ptr)
declare i32 @personality(...)
define void @mayUnwind() personality ptr @personality { ret void }`

// piece is a part of a function, in which # stands for the number of the copy. Like clang's
// output before any pass, it keeps its variables in memory.
type piece struct{ allocas, code, closing string }

const update = `
  %old# = load i32, PRIVATE %sum
  %at# = getelementptr inbounds i32, GLOBAL %out, i32 #
  %item# = load i32, GLOBAL %at#
  %scaled# = mul i32 %item#, %x
  %new# = add i32 %old#, %scaled#
  store i32 %new#, PRIVATE %sum
  store i32 %new#, GLOBAL %at#`

const test = `
  %seen# = load i32, PRIVATE %sum
  %less# = icmp slt i32 %seen#, %x
  br i1 %less#, label %then#, label %join#
then#:`

var (
	instructions = piece{code: update}
	branch       = piece{code: test + update + "\n  br label %join#\njoin#:"}
	nested       = piece{code: test + update, closing: "\n  br label %join#\njoin#:"}
	exit         = piece{code: update + "\n  %stop# = icmp eq i32 %item#, %x\n  br i1 %stop#, label %last, label %on#\non#:"}
	call         = piece{code: "\n  %given# = load i32, PRIVATE %sum\n  %taken# = call i32 @clamp(i32 %given#, i32 %x)\n  store i32 %taken#, PRIVATE %sum"}
	loop         = piece{allocas: "\n  %i# = alloca i32ALLOCA", code: `
  store i32 0, PRIVATE %i#
  br label %head#
head#:
  %count# = load i32, PRIVATE %i#
  %more# = icmp slt i32 %count#, %n
  br i1 %more#, label %body#, label %after#
body#:` + update + `
  %next# = add i32 %count#, 1
  store i32 %next#, PRIVATE %i#
  br label %head#
after#:`}
	array = piece{allocas: "\n  %array# = alloca [4 x i32]ALLOCA", code: `
  call void @llvm.lifetime.start(PRIVATE %array#)
  %element# = getelementptr inbounds i32, PRIVATE %array#, i32 %x
  store i32 %n, PRIVATE %element#
  SUSPEND
  %first# = load i32, PRIVATE %array#
  store volatile i32 %first#, GLOBAL %out
  call void @llvm.lifetime.end(PRIVATE %array#)`}
	// A value that stays live to the end of the function.
	value = piece{
		code:    "\n  %from# = getelementptr inbounds i32, GLOBAL %out, i32 #\n  %kept# = load i32, GLOBAL %from#",
		closing: "\n  store volatile i32 %kept#, GLOBAL %out",
	}
)

const suspend = `%state# = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %state#, label %suspended [ i8 0, label %resumed# i8 1, label %cleanup ]
resumed#:`

// shape is a way in which an input can be large.
type shape struct {
	name string
	make func(d dialect, n int) string
}

var shapes = []shape{
	{"functions", func(d dialect, n int) string {
		var text strings.Builder
		for i := range n / 4 {
			text.WriteString(d.function(i, branch, loop, call, array.suspending(d)))
		}
		return text.String()
	}},
	{"instructions", oneFunction(instructions)},
	{"branches", oneFunction(branch)},
	{"nesting", oneFunction(nested)},
	{"exits", oneFunction(exit)},
	{"cases", func(d dialect, n int) string { return oneFunction(piece{code: switchOf(n)})(d, 1) }},
	{"loops", oneFunction(loop)},
	{"continues", func(d dialect, n int) string {
		return oneFunction(piece{code: "\n  br label %head\nhead:" + repeated(strings.Replace(exit.code, "%last", "%head", 1), n)})(d, 1)
	}},
	{"variables", func(d dialect, n int) string { return oneFunction(loopWithVariables(n))(d, 1) }},
	{"calls", oneFunction(call)},
	{"allocas", oneFunction(array)},
	{"lifetimes", func(d dialect, n int) string {
		return oneFunction(piece{allocas: array.allocas, code: repeated(strings.ReplaceAll(array.code, "%array#", "%array0"), n)})(d, 1)
	}},
	{"values", oneFunction(value)},
	{"suspends", func(d dialect, n int) string {
		return oneFunction(piece{code: value.code + "\n  SUSPEND" + value.closing}.suspending(d))(d, n)
	}},
	{"scopes", func(d dialect, n int) string { return oneFunction(array.suspending(d))(d, n) }},
}

// onlyForCoroutines reports whether the shape differs from another only by its suspends.
func (s shape) onlyForCoroutines() bool { return s.name == "suspends" || s.name == "scopes" }

func (p piece) suspending(d dialect) piece {
	if d.coroutine {
		p.code = strings.ReplaceAll(p.code, "SUSPEND", suspend)
	}
	return p
}

// switchOf has n cases. Every other one only picks the value that the join takes.
func switchOf(n int) string {
	var arms strings.Builder
	for i := range n {
		arms.WriteString(numbered("\ncase#:"+[]string{update, ""}[i%2]+"\n  br label %join", i))
	}
	return fmt.Sprintf(`
  switch i32 %%x, label %%join [%s
  ]%s
join:
  %%picked = phi i32 [ -1, %%entry ]%s
  store volatile i32 %%picked, GLOBAL %%out`, repeated("\n    i32 #, label %case#", n), &arms, repeated(", [ #, %case# ]", n))
}

// loopWithVariables changes n variables, each of which needs a phi.
func loopWithVariables(n int) piece {
	return piece{
		allocas: repeated("\n  %variable# = alloca i32ALLOCA", n),
		code: repeated("\n  store i32 #, PRIVATE %variable#", n) + "\n  br label %head\nhead:" +
			repeated("\n  %old# = load i32, PRIVATE %variable#\n  %new# = mul i32 %old#, %x\n  store i32 %new#, PRIVATE %variable#", n) +
			"\n  %again = icmp ne i32 %new0, %n\n  br i1 %again, label %head, label %after\nafter:" +
			repeated("\n  store volatile i32 %new#, GLOBAL %out", n),
	}
}

func repeated(text string, n int) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(numbered(text, i))
	}
	return all.String()
}

func numbered(text string, i int) string { return strings.ReplaceAll(text, "#", strconv.Itoa(i)) }

func oneFunction(p piece) func(dialect, int) string {
	return func(d dialect, n int) string {
		pieces := make([]piece, n, n+1)
		for i := range pieces {
			pieces[i] = p
		}
		return d.function(0, append(pieces, piece{code: "\n  SUSPEND"}.suspending(d))...)
	}
}

func (d dialect) function(number int, pieces ...piece) string {
	var allocas, code strings.Builder
	for i, p := range pieces {
		allocas.WriteString(numbered(p.allocas, i))
		code.WriteString(numbered(p.code, i))
	}
	for i := len(pieces) - 1; i >= 0; i-- {
		code.WriteString(numbered(pieces[i].closing, i))
	}
	result, attribute, begin, end := "void", "", "", "ret void"
	if d.coroutine {
		result, attribute = "ptr", "presplitcoroutine"
		begin = `
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %heap)`
		end = `br label %cleanup
cleanup:
  %memory = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %memory)
  br label %suspended
suspended:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle`
	}
	return fmt.Sprintf(`
define %s %s @f%d(GLOBAL %%out, i32 %%n) %s {
entry:
  %%sum = alloca i32ALLOCA%s%s
  %s
  store i32 %%n, PRIVATE %%sum%s
  br label %%last
last:
  %%total = load i32, PRIVATE %%sum
  store i32 %%total, GLOBAL %%out
  %s
}
`, d.convention, result, number, attribute, &allocas, begin, d.start, &code, end)
}

const clamp = `
define internal i32 @clamp(i32 %v, i32 %limit) {
entry:
  %over = icmp sgt i32 %v, %limit
  br i1 %over, label %cut, label %done
cut:
  %rest = sub i32 %v, %limit
  br label %done
done:
  %r = phi i32 [ %rest, %cut ], [ %v, %entry ]
  ret i32 %r
}
`

// module has about n pieces.
func (d dialect) module(s shape, n int) []byte {
	inSpace := ""
	if d.private != "" {
		inSpace = "," + d.private
	}
	text := fmt.Sprintf("target triple = %q\n%s\n%s%s", d.triple, d.declarations, clamp, s.make(d, n))
	return []byte(strings.NewReplacer("GLOBAL", "ptr"+d.global, "PRIVATE", "ptr"+d.private, "ALLOCA", inSpace, "SUSPEND", "").Replace(text))
}
