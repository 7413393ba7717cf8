; passes: coro-early,coro-split
; A landing pad with a phi is copied onto each edge, and unwinding marks the coroutine as done.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine personality ptr @personality {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %a = invoke i64 @make() to label %first unwind label %pad
first:
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  invoke void @use(i64 %a) to label %last unwind label %pad
pad:
  %from = phi i64 [ 0, %entry ], [ %a, %resume ]
  %e = landingpad { ptr, i32 } cleanup
  call void @use(i64 %from)
  call void @llvm.coro.end(ptr null, i1 true, token none)
  %ramp = call i1 @llvm.coro.is_in_ramp()
  br i1 %ramp, label %cleanup, label %throw
throw:
  resume { ptr, i32 } %e
last:
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK: pad.from.entry:
  ; CHECK-NEXT: phi i64 [ 0,
  ; CHECK-NEXT: landingpad
  ; CHECK-IN: @f.resume
  ; CHECK: store ptr null, ptr %ResumeFn.addr
  ; CHECK: resume { ptr, i32 }
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(i64)
declare i64 @make()
declare i32 @personality(...)
