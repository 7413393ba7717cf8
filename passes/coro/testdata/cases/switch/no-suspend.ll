; passes: coro-early,coro-split
; A coroutine that resumes itself has no suspend left, and its frame is on the stack.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %need = call i1 @llvm.coro.alloc(token %id)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  %save = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.resume(ptr %hdl)
  %s = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %s, label %end [ i8 0, label %on i8 1, label %cleanup ]
on:
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK: alloca %f.Frame
  ; CHECK-NOT: @llvm.coro.suspend
  ; CHECK: call void @free(ptr null)
  ; CHECK-IN: globals
  ; CHECK-NOT: resumers
}

declare ptr @malloc(i64)
declare void @free(ptr)
