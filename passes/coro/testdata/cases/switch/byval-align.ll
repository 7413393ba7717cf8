; passes: coro-early,coro-split
; A byval argument's field has the alignment of the parameter, be that above or below its type's.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr byval([3 x i8]) align 32 %strict, ptr byval(i64) align 1 %loose, ptr align 64 %plain) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  call void @peek(ptr %strict)
  call void @peek(ptr %loose)
  call void @peek(ptr %plain)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK-IN: @f.resume
  ; CHECK: align 32 dereferenceable(64)
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @peek(ptr captures(none))
