; passes: coro-early,coro-split
; A lifetime that starts early, but is used only behind the suspend, starts there instead.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine {
entry:
  %late = alloca [64 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  call void @llvm.lifetime.start.p0(ptr %late)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %ready i8 1, label %cleanup ]
ready:
  call void @keep(ptr %late)
  call void @llvm.lifetime.end.p0(ptr %late)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { ptr, ptr, i1 }
  ; CHECK-IN: @f.resume
  ; CHECK: %late = alloca
  ; CHECK-REMARK: the start of its lifetime moves
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
