package coro_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// writer makes a random switch coroutine, and a main that prints all that it computes.
type writer struct {
	*rand.Rand
	allocas, body strings.Builder
	count         int
}

// known is what can be used at a point: integers, and the allocas that are in scope.
type known struct{ values, memory []string }

func (w *writer) name(stem string) string {
	w.count++
	return fmt.Sprintf("%s%d_", stem, w.count)
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.body, format+"\n", args...) }

func pick[T any](w *writer, list ...T) T { return list[w.IntN(len(list))] }

func (w *writer) statements(k known, depth int) {
	for range 2 + w.IntN(6) {
		v := "%" + w.name("v")
		switch kind := w.IntN(9); {
		case kind < 2:
			t := pick(w, "i8", "i16", "i32", "i64", "i128")
			w.line("%s = call %s @next.%s()", v, t, t)
			k.values = append(k.values[:len(k.values):len(k.values)], t+" "+v)
		case kind == 2:
			from := pick(w, k.values...)
			w.line("%s = mul %s, 3", v, from)
			k.values = append(k.values[:len(k.values):len(k.values)], strings.Fields(from)[0]+" "+v)
		case kind == 3:
			w.line("%s = zext %s to i200\n%sx = trunc i200 %s to i64\ncall void @show(i64 %sx)", v, pick(w, k.values...), v, v, v)
		case kind == 4 && len(k.memory) > 0:
			w.line("call void @%s(ptr %s)", pick(w, "bump", "bump.privately"), pick(w, k.memory...))
		case kind < 7 || depth == 0:
			w.suspend(k)
		case kind == 7:
			w.scope(k, depth-1)
		default:
			body, done := w.name("body"), w.name("done")
			w.line("br label %%%s\n%s:", body, body)
			w.statements(k, depth-1)
			w.line("%s = call i8 @next.i8()\n%sx = icmp ult i8 %s, 70\nbr i1 %sx, label %%%s, label %%%s\n%s:", v, v, v, v, body, done, done)
		}
	}
}

func (w *writer) suspend(k known) {
	s, on, off := w.name("s"), w.name("on"), w.name("off")
	w.line("%%%s = call i8 @llvm.coro.suspend(token none, i1 false)\nswitch i8 %%%s, label %%end [ i8 0, label %%%s i8 1, label %%%s ]\n%s:", s, s, on, off, off)
	for _, alloca := range k.memory {
		w.line("call void @llvm.lifetime.end.p0(ptr %s)", alloca)
	}
	w.line("br label %%cleanup\n%s:", on)
}

func (w *writer) scope(k known, depth int) {
	k.memory = k.memory[:len(k.memory):len(k.memory)]
	outer := len(k.memory)
	// Enough allocas of one size make the order of LLVM's unstable sort matter.
	for range 1 + w.IntN(7) {
		alloca := "%" + w.name("m")
		fmt.Fprintf(&w.allocas, "%s = alloca [%d x i8], align %d\n", alloca, pick(w, 1, 3, 8, 8, 8, 24, 100), pick(w, 1, 1, 4, 8, 32))
		w.line("call void @llvm.lifetime.start.p0(ptr %s)\nstore i8 %d, ptr %s", alloca, w.IntN(100), alloca)
		k.memory = append(k.memory, alloca)
	}
	w.statements(k, depth)
	for _, alloca := range k.memory[outer:] {
		w.line("call void @llvm.lifetime.end.p0(ptr %s)", alloca)
	}
}

func randomProgram(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	for range 3 {
		w.scope(known{values: []string{"i32 %n"}}, 2)
	}
	var generators string
	for _, t := range []string{"i8", "i16", "i32", "i64", "i128"} {
		generators += strings.ReplaceAll("define T @next.T() {\n%x = call i32 @rand()\n%y = zext i32 %x to i200\n%z = trunc i200 %y to T\nret T %z\n}\n", "T", t)
	}
	const bump = "{\n%old = load i8, ptr %p\n%new = add i8 %old, 1\nstore i8 %new, ptr %p\n%x = zext i8 %new to i64\ncall void @show(i64 %x)\nret void\n}\n"
	return fmt.Sprintf(`target datalayout = "e-i64:64-i128:128"
define ptr @f(i32 %%n) presplitcoroutine {
%%promise = alloca i32, align %d
%s%%id = call token @llvm.coro.id(i32 0, ptr %%promise, ptr null, ptr null)
%%size = call i64 @llvm.coro.size.i64()
call void @show(i64 %%size)
%%heap = call ptr @aligned_alloc(i64 64, i64 65536)
%%hdl = call ptr @llvm.coro.begin(token %%id, ptr %%heap)
%s%%last = call i8 @llvm.coro.suspend(token none, i1 true)
switch i8 %%last, label %%end [ i8 0, label %%cleanup i8 1, label %%cleanup ]
cleanup:
br label %%end
end:
call void @llvm.coro.end(ptr %%hdl, i1 false, token none)
ret ptr %%hdl
}
`, pick(w, 4, 16, 64), &w.allocas, &w.body) + generators + "define void @bump(ptr %p) " + bump + "define void @bump.privately(ptr captures(none) %p) " + bump + driver
}

const driver = `define i32 @main() {
%h = call ptr @f(i32 11)
br label %test
test:
%done = call i1 @llvm.coro.done(ptr %h)
br i1 %done, label %exit, label %resume
resume:
call void @llvm.coro.resume(ptr %h)
br label %test
exit:
call void @llvm.coro.destroy(ptr %h)
ret i32 0
}
@format = constant [5 x i8] c"%ld\0A\00"
define void @show(i64 %x) {
call i32 (ptr, ...) @printf(ptr @format, i64 %x)
ret void
}
declare i32 @printf(ptr, ...)
declare i32 @rand()
declare ptr @aligned_alloc(i64, i64)
`

func TestRandomCoroutines(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			ours, theirs := expectLLVMsFrames(t, randomProgram(seed), []string{"coro-split", "coro-split<reuse-storage>"}[min(seed%4, 1)])
			expectSameRun(t, ours, theirs)
		})
	}
}
