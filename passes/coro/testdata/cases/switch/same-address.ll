; passes: coro-early,coro-split
; An escaping alloca whose scope is entered on both sides of a suspend must keep its address.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine {
entry:
  %x = alloca i64
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(ptr %x)
  call void @keep(ptr %x)
  call void @llvm.lifetime.end.p0(ptr %x)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %again i8 1, label %cleanup ]
again:
  %more = call i1 @coin()
  br i1 %more, label %loop, label %done
done:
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
  ; CHECK-REMARK: the address must be the same each time
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
declare i1 @coin()
