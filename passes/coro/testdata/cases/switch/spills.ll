; passes: coro-early,coro-split
; Only what crosses the suspend is kept, and is loaded again behind it.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(i64 %arg, i64 %unused) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %kept = call i64 @make()
  %brief = call i64 @make()
  call void @use(i64 %brief)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  call void @use(i64 %kept)
  call void @use(i64 %arg)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK: call ptr @malloc(i64 40)
  ; CHECK: store i64 %kept, ptr %kept.spill.addr
  ; CHECK-NOT: %brief.spill
  ; CHECK-IN: @f.resume
  ; CHECK: dereferenceable(40) %hdl
  ; CHECK: call void @use(i64 %kept.reload)
  ; CHECK-REMARK: `kept` is computed on line 11 and used on line 17, after `S0`.
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { ptr, ptr, i64, i64, i1 }
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(i64)
declare i64 @make()
