; A generator of Fibonacci numbers. Whatever it
; still needs after a suspend goes in its frame.
; Click a field to see why it is there.
target triple = "x86_64-unknown-linux-gnu"

define ptr @fib(i32 %count) presplitcoroutine {
entry:
  %current = alloca i64
  %history = alloca [5 x i32]
  %temp = alloca i64
  %id = call token @llvm.coro.id(
    i32 0, ptr %current, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  store i32 0, ptr %history
  %last = sub i32 %count, 1
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %next ]
  %a = phi i64 [ 0, %entry ], [ %b, %next ]
  %b = phi i64 [ 1, %entry ], [ %sum, %next ]
  store i64 %a, ptr %current
  %s0 = call i8 @llvm.coro.suspend(token none, i1 0)
  switch i8 %s0, label %suspend [
    i8 0, label %next
    i8 1, label %cleanup
  ]

next:
  store i64 %a, ptr %temp
  %old = load i64, ptr %temp
  %sum = add i64 %old, %b
  %at = urem i32 %i, 5
  %slot = getelementptr i32, ptr %history, i32 %at
  %low = trunc i64 %sum to i32
  store i32 %low, ptr %slot
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i, %last
  br i1 %more, label %loop, label %finish

finish:
  %seen = load i32, ptr %history
  %wide = zext i32 %seen to i64
  store i64 %wide, ptr %current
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
entry:
  %h = call ptr @fib(i32 8)
  %p = call ptr @llvm.coro.promise(ptr %h, i32 8, i1 0)
  br label %loop

loop:
  %value = load i64, ptr %p
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  call void @llvm.coro.resume(ptr %h)
  %done = call i1 @llvm.coro.done(ptr %h)
  br i1 %done, label %exit, label %loop

exit:
  call void @llvm.coro.destroy(ptr %h)
  ret i32 0
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
