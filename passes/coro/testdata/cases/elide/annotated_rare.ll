; passes: coro-early,coro-split<callees-only>,coro-annotation-elide,coro-split
; A marked call that is expected in less than 55% of the runs still allocates.
target triple = "x86_64-unknown-linux-gnu"

define ptr @inner() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %need = call i1 @llvm.coro.alloc(token %id)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
}

define ptr @f(i1 %even, ptr %p, i1 %again) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  br i1 %even, label %half, label %test
half:
  %rare = call ptr @inner() coro_elide_safe
  br label %loop
loop:
  %often = call ptr @inner() coro_elide_safe
  br i1 %again, label %loop, label %test
test:
  %null = icmp eq ptr %p, null
  br i1 %null, label %without, label %with
without:
  %unlikely = call ptr @inner() coro_elide_safe
  br label %wait
with:
  %likely = call ptr @inner() coro_elide_safe
  br label %wait
wait:
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK: %rare = call ptr @inner()
  ; CHECK-NOT: %often = call
  ; CHECK: %unlikely = call ptr @inner()
  ; CHECK-NOT: %likely = call
  ; CHECK-REMARK: is estimated to run in 50% of the runs
  ; CHECK-REMARK: is estimated to run in 37% of the runs
}

declare ptr @malloc(i64)
declare void @free(ptr)
