; Four values are needed after the suspend, but all
; follow from %n, so only that is kept. Run
; coro-split<no-remat> to see what this saves.
target triple = "x86_64-unknown-linux-gnu"

define ptr @powers(i32 %n) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(
    i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %wide = sext i32 %n to i64
  %square = mul i64 %wide, %wide
  %cube = mul i64 %square, %wide
  %fourth = mul i64 %square, %square
  %s0 = call i8 @llvm.coro.suspend(token none, i1 0)
  switch i8 %s0, label %suspend [
    i8 0, label %resume
    i8 1, label %cleanup
  ]

resume:
  call void @print(i64 %wide)
  call void @print(i64 %square)
  call void @print(i64 %cube)
  call void @print(i64 %fourth)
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
  %h = call ptr @powers(i32 3)
  call void @llvm.coro.resume(ptr %h)
  ret i32 0
}

define void @print(i64 %x) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
