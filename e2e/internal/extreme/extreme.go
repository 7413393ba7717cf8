// Package extreme makes short inputs that are as deep, long or vast as can be, for the tests of limits
// natively, under wazero and in the browser.
package extreme

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/passlens/passlens/explorer"
)

// Input is a text, and what passlens must do with it.
type Input struct {
	Name, Source string
	// Pipeline is empty if the input may choose.
	Pipeline string
	// Refusal is part of the error that the input must get. It is empty if the input must be read.
	Refusal string
	// shows, if set, tells that the input is on its side of a limit past which work is left undone, with no error.
	shows func(explorer.Module) bool
}

// Check says what is wrong if this is the trace of the input.
func (in Input) Check(trace *explorer.Trace) error {
	switch failure := trace.Error; {
	case failure == nil && in.Refusal != "":
		return fmt.Errorf("%s is not refused", in.Name)
	case failure != nil && (in.Refusal == "" || !strings.Contains(failure.Message, in.Refusal)):
		return fmt.Errorf("%s: %.300s", in.Name, failure.Message)
	case in.shows != nil && !in.shows(trace.Modules[0]):
		return fmt.Errorf("%s is treated as if it were on the other side", in.Name)
	}
	return nil
}

// Pipelines have, between them, every pass on IR near the front, where it meets the input much as it was written.
var Pipelines = []string{
	"coro-early,coro-split<reuse-storage>,coro-elide,coro-cleanup,sroa,globaldce",
	"lower-switch,loop-simplify,lcssa,licm,gvn,mem2reg",
	"always-inline,inline,sccp,early-cse,adce",
	"instsimplify,instcombine,simplifycfg,dce",
}

// series repeats a text for 1 to n. In it # is the number, and ~ the one before.
func series(n int, text string) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", strconv.Itoa(i)), "~", strconv.Itoa(i-1)))
	}
	return b.String()
}

// last puts n in place of each #.
func last(n int, text string) string { return strings.ReplaceAll(text, "#", strconv.Itoa(n)) }

func nest(n int, open, core, end string) string {
	return strings.Repeat(open, n) + core + strings.Repeat(end, n)
}

// function has a pointer %p, a number %x and a condition %c.
func function(body string) string {
	return "define void @f(ptr %p, i32 %x, i1 %c) {\nentry:\n" + body + "\nret void\n}\n"
}

// coroutine runs one text before its suspend point and another after it.
func coroutine(before, after string) string {
	return `define ptr @f(ptr %p, i32 %x, i1 %c) presplitcoroutine {
entry:
%id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
%frame = call ptr @llvm.coro.begin(token %id, ptr %p)
` + before + `
%way = call i8 @llvm.coro.suspend(token none, i1 false)
switch i8 %way, label %end [i8 0, label %resume]
resume:
` + after + `
br label %end
end:
call void @llvm.coro.end(ptr %frame, i1 false, token none)
ret ptr %frame
}
`
}
