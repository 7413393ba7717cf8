; %request and %reply are each needed across a
; suspend, but never at the same time, so with
; <reuse-storage> they share one field. Take that
; option out of the pipeline to see them part.
target triple = "x86_64-unknown-linux-gnu"

define ptr @exchange() presplitcoroutine {
entry:
  %request = alloca [256 x i8], align 8
  %reply = alloca [96 x i8], align 8
  %id = call token @llvm.coro.id(
    i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  call void @llvm.lifetime.start(ptr %request)
  call void @fill(ptr %request, i64 256)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 0)
  switch i8 %s0, label %suspend [
    i8 0, label %request.ready
    i8 1, label %request.cancel
  ]

request.cancel:
  call void @llvm.lifetime.end(ptr %request)
  br label %cleanup

request.ready:
  %from.request = call i64 @first(ptr %request)
  call void @print(i64 %from.request)
  call void @llvm.lifetime.end(ptr %request)
  br label %second

second:
  call void @llvm.lifetime.start(ptr %reply)
  call void @fill(ptr %reply, i64 96)
  %s1 = call i8 @llvm.coro.suspend(token none, i1 0)
  switch i8 %s1, label %suspend [
    i8 0, label %reply.ready
    i8 1, label %reply.cancel
  ]

reply.cancel:
  call void @llvm.lifetime.end(ptr %reply)
  br label %cleanup

reply.ready:
  %from.reply = call i64 @first(ptr %reply)
  call void @print(i64 %from.reply)
  call void @llvm.lifetime.end(ptr %reply)
  br label %cleanup

cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %suspend

suspend:
  call void @llvm.coro.end(ptr %hdl, i1 0, token none)
  ret ptr %hdl
}

define i32 @main() {
  %h = call ptr @exchange()
  call void @llvm.coro.resume(ptr %h)
  call void @llvm.coro.destroy(ptr %h)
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
