; passes: coro-early,coro-split
; A byval argument is kept whole, and an alias from before the frame is made again.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr byval([3 x i64]) %copy) presplitcoroutine noinline optnone {
entry:
  %x = alloca [2 x i32]
  %inner = getelementptr i8, ptr %x, i64 4
  call void @peek(ptr %inner)
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  call void @peek(ptr %copy)
  call void @peek(ptr %inner)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK: load [3 x i64], ptr %copy
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { ptr, ptr, [3 x i64], ptr, [2 x i32], i1 }
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @peek(ptr captures(none))
