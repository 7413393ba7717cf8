; passes: coro-early,coro-split
; A coroutine needs a frame.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = freeze ptr %heap
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false) ; ERROR: has no call of llvm.coro.begin
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
}

declare ptr @malloc(i64)
declare void @free(ptr)
