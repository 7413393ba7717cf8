; passes: coro-early,coro-split
; An await that returns a handle resumes it by a guaranteed tail call, but not in the ramp.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr %awaiter) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  %save = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.handle(ptr %awaiter, ptr %hdl, ptr @wrapper)
  %s1 = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %s1, label %end [ i8 0, label %on i8 1, label %cleanup ]
on:
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK-NOT: musttail
  ; CHECK-IN: @f.resume
  ; CHECK: call ptr @wrapper(ptr %awaiter.reload, ptr %hdl)
  ; CHECK: musttail call fastcc void
  ; CHECK-NEXT: ret void
}

declare ptr @wrapper(ptr, ptr)

declare ptr @malloc(i64)
declare void @free(ptr)
