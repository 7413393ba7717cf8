; passes: coro-early,coro-split<reuse-storage>
; Advice is for a scope that runs on, and not for a variable that is used later or whose address is stored.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr %out) presplitcoroutine {
entry:
  %done = alloca [800 x i8], align 8
  %needed = alloca [80 x i8], align 8
  %stored = alloca [160 x i8], align 8
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  call void @llvm.lifetime.start.p0(ptr %done)
  call void @llvm.lifetime.start.p0(ptr %needed)
  call void @llvm.lifetime.start.p0(ptr %stored)
  call void @keep(ptr %done)
  call void @keep(ptr %needed)
  store ptr %stored, ptr %out
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  call void @keep(ptr %needed)
  call void @llvm.lifetime.end.p0(ptr %done)
  call void @llvm.lifetime.end.p0(ptr %needed)
  call void @llvm.lifetime.end.p0(ptr %stored)
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK-REMARK: if `keep` does not keep the pointer, ending the scope there, as a pair of braces would, saves 800 bytes.
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
