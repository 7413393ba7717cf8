; passes: coro-early,coro-split<no-remat>
; With the option, the value itself is kept.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(i32 %n) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %wide = sext i32 %n to i64
  %square = mul i64 %wide, %wide
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  call void @use(i64 %square)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { ptr, ptr, i64, i1 }
  ; CHECK-REMARK: rematerialisation is off
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(i64)
