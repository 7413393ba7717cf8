; @outer awaits @inner at once, and says so with
; coro_elide_safe. The frame of @inner then becomes
; a field of the frame of @outer: one malloc, not two.
target triple = "x86_64-unknown-linux-gnu"

define ptr @outer() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(
    i32 0, ptr null, ptr null, ptr null)
  %need = call i1 @llvm.coro.alloc(token %id)
  br i1 %need, label %allocate, label %begin

allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin

begin:
  %at = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %at)
  %child = call ptr @inner(i64 7) coro_elide_safe
  %s0 = call i8 @llvm.coro.suspend(token none, i1 0)
  switch i8 %s0, label %suspend [
    i8 0, label %resume
    i8 1, label %cleanup
  ]

resume:
  call void @llvm.coro.resume(ptr %child)
  call void @llvm.coro.destroy(ptr %child)
  br label %cleanup

cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %suspend

suspend:
  call void @llvm.coro.end(ptr %hdl, i1 0, token none)
  ret ptr %hdl
}

define ptr @inner(i64 %n) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(
    i32 0, ptr null, ptr null, ptr null)
  %need = call i1 @llvm.coro.alloc(token %id)
  br i1 %need, label %allocate, label %begin

allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin

begin:
  %at = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %at)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 0)
  switch i8 %s0, label %suspend [
    i8 0, label %resume
    i8 1, label %cleanup
  ]

resume:
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  %s1 = call i8 @llvm.coro.suspend(token none, i1 1)
  switch i8 %s1, label %suspend [
    i8 0, label %never
    i8 1, label %cleanup
  ]

never:
  unreachable

cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %suspend

suspend:
  call void @llvm.coro.end(ptr %hdl, i1 0, token none)
  ret ptr %hdl
}

define i32 @main() {
  %h = call ptr @outer()
  call void @llvm.coro.resume(ptr %h)
  ret i32 0
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
