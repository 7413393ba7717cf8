; %scratch is done with before the suspend, but its
; scope runs on, and that alone keeps it in the
; frame. Move its lifetime.end to the marked line.
target triple = "x86_64-unknown-linux-gnu"

define ptr @handler() presplitcoroutine {
entry:
  %scratch = alloca [4096 x i8], align 16
  %id = call token @llvm.coro.id(
    i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  call void @llvm.lifetime.start(ptr %scratch)
  call void @fill(ptr %scratch, i64 4096)
  %n = call i64 @first(ptr %scratch)
  ; here
  %s0 = call i8 @llvm.coro.suspend(token none, i1 0)
  switch i8 %s0, label %suspend [
    i8 0, label %resume
    i8 1, label %cleanup
  ]

resume:
  call void @print(i64 %n)
  br label %cleanup

cleanup:
  call void @llvm.lifetime.end(ptr %scratch)
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %suspend

suspend:
  call void @llvm.coro.end(ptr %hdl, i1 0, token none)
  ret ptr %hdl
}

define i32 @main() {
  %h = call ptr @handler()
  call void @llvm.coro.resume(ptr %h)
  ret i32 0
}

define void @fill(ptr %p, i64 %n) noinline {
  call void @llvm.memset(ptr %p, i8 1, i64 %n, i1 0)
  ret void
}

define i64 @first(ptr %p) noinline {
  %byte = load i8, ptr %p
  %wide = zext i8 %byte to i64
  ret i64 %wide
}

define void @print(i64 %x) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
