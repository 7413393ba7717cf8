; passes: coro-early,coro-split
; Each reason for an alloca to be in the frame, or on the stack.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine {
entry:
  %across = alloca i8
  %escaping = alloca i16
  %endless = alloca i32, i32 3
  %lent = alloca [10 x i8]
  %scoped = alloca [20 x i8]
  %marked = alloca [30 x i8], !coro.outside.frame !{}
  %empty = alloca [0 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  store i8 1, ptr %across
  call void @keep(ptr %escaping)
  call void @peek(ptr %lent)
  call void @keep(ptr %marked)
  call void @keep(ptr %empty)
  call void @llvm.lifetime.start.p0(ptr %scoped)
  call void @keep(ptr %scoped)
  call void @llvm.lifetime.end.p0(ptr %scoped)
  call void @llvm.lifetime.start.p0(ptr %endless)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  call void @peek(ptr %across)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { ptr, ptr, [3 x i32], i16, i1, i8 }
  ; CHECK-REMARK: has its address escape to `keep`
  ; CHECK-REMARK: `empty` has no size
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
declare void @peek(ptr captures(none))
