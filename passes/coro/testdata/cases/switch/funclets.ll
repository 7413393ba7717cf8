; passes: coro-early,coro-split
; A phi beside a catchswitch is spilled from a cleanuppad that is made for it.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine personality ptr @personality {
entry:
  %object = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %c = call i1 @coin()
  br i1 %c, label %one, label %two
one:
  invoke void @use(i64 1) to label %cleanup unwind label %choose
two:
  invoke void @use(i64 2) to label %cleanup unwind label %choose
choose:
  %which = phi i64 [ 1, %one ], [ 2, %two ]
  %switch = catchswitch within none [label %catch] unwind label %clean
catch:
  %pad = catchpad within %switch [ptr %object]
  catchret from %pad to label %caught
clean:
  %k = cleanuppad within none []
  call void @llvm.coro.end(ptr null, i1 true, token none) [ "funclet"(token %k) ]
  cleanupret from %k unwind to caller
caught:
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  call void @use(i64 %which)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK: %which = phi
  ; CHECK-NEXT: cleanuppad within none
  ; CHECK: store i64 %which
  ; CHECK-NEXT: cleanupret
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(i64)
declare i1 @coin()
declare i32 @personality(...)
