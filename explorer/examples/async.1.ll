; A Swift-style async function. Its caller allocates
; a context: a header of 16 bytes, then the frame.
; The split writes the size into @sum.pointer, and
; each suspend becomes a tail call.
target triple = "x86_64-unknown-linux-gnu"

@sum.pointer = global <{ i32, i32 }> <{ i32 0, i32 16 }>

define swifttailcc void @sum(ptr swiftasync %ctx, i64 %x) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id.async(
    i32 16, i32 16, i32 0, ptr @sum.pointer)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %k = call ptr @llvm.coro.async.resume()
  %answer = call { ptr, i64 } (i32, ptr, ptr, ...)
    @llvm.coro.suspend.async(i32 0, ptr %k, ptr @project,
      ptr @fetch, ptr %ctx, ptr %k)
  %y = extractvalue { ptr, i64 } %answer, 1
  %total = add i64 %x, %y
  call i32 (ptr, ...) @printf(ptr @format, i64 %total)
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %hdl, i1 0)
  unreachable
}

; The callee, which answers at once.
define swifttailcc void @fetch(ptr %ctx, ptr %k) {
  musttail call swifttailcc void %k(ptr swiftasync %ctx, i64 40)
  ret void
}

; Finds @sum's context from the one that it is resumed with.
define ptr @project(ptr %ctx) {
  ret ptr %ctx
}

define i32 @main() {
  %at = getelementptr i8, ptr @sum.pointer, i64 4
  %size = load i32, ptr %at, align 1
  %bytes = zext i32 %size to i64
  %ctx = call ptr @malloc(i64 %bytes)
  call swifttailcc void @sum(ptr swiftasync %ctx, i64 2)
  call void @free(ptr %ctx)
  ret i32 0
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
