; passes: coro-early,coro-split
; Without the option nothing is shared, and a note says what that costs.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine {
entry:
  %small = alloca [16 x i8], align 8
  %large = alloca [64 x i8], align 8
  %strict = alloca [32 x i8], align 32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  call void @llvm.lifetime.start.p0(ptr %small)
  call void @keep(ptr %small)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %small.on i8 1, label %small.off ]
small.off:
  call void @llvm.lifetime.end.p0(ptr %small)
  br label %cleanup
small.on:
  call void @peek(ptr %small)
  call void @llvm.lifetime.end.p0(ptr %small)
  call void @llvm.lifetime.start.p0(ptr %large)
  call void @keep(ptr %large)
  %s1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s1, label %end [ i8 0, label %large.on i8 1, label %large.off ]
large.off:
  call void @llvm.lifetime.end.p0(ptr %large)
  br label %cleanup
large.on:
  call void @peek(ptr %large)
  call void @llvm.lifetime.end.p0(ptr %large)
  call void @llvm.lifetime.start.p0(ptr %strict)
  call void @keep(ptr %strict)
  %s2 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s2, label %end [ i8 0, label %strict.on i8 1, label %strict.off ]
strict.off:
  call void @llvm.lifetime.end.p0(ptr %strict)
  br label %cleanup
strict.on:
  call void @peek(ptr %strict)
  call void @llvm.lifetime.end.p0(ptr %strict)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { ptr, ptr, [64 x i8], [16 x i8], [32 x i8], i2 }
  ; CHECK-REMARK: fields would be shared and the frame 32 bytes smaller
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
declare void @peek(ptr captures(none))
