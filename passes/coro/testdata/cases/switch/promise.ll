; passes: coro-early,coro-split
; Other fields fill the gap in front of an over-aligned promise; one that is written early is copied in.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine {
entry:
  %promise = alloca i64, align 64
  store i64 0, ptr %promise
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %n = call i64 @make()
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  store i64 %n, ptr %promise
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK: call ptr @malloc(i64 72)
  ; CHECK: load i64, ptr %promise
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { ptr, ptr, i64, i1, [39 x i8], i64 }
  ; CHECK-IN: @f.resume
  ; CHECK: align 64 dereferenceable(128)
  ; CHECK-REMARK: `llvm.coro.size` gives 72 bytes
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i64 @make()
