; passes: coro-early,coro-split
; Memory of a size known at run time comes from the allocator only if it outlives a suspend.
target triple = "x86_64-unknown-linux-gnu"

define { ptr, i64 } @f(ptr %buffer, i64 %n) {
entry:
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %long = call token @llvm.coro.alloca.alloc.i64(i64 %n, i32 8)
  %p = call ptr @llvm.coro.alloca.get(token %long)
  %stop0 = call i1 (...) @llvm.coro.suspend.retcon.i1(i64 0)
  call void @keep(ptr %p)
  call void @llvm.coro.alloca.free(token %long)
  %short = call token @llvm.coro.alloca.alloc.i64(i64 9, i32 16)
  %q = call ptr @llvm.coro.alloca.get(token %short)
  call void @keep(ptr %q)
  call void @llvm.coro.alloca.free(token %short)
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  unreachable
  ; CHECK: call ptr @malloc(i64 %n)
  ; CHECK-IN: @f.resume.0
  ; CHECK: call void @free(
  ; CHECK: alloca i8, i64 9, align 16
}

declare { ptr, i64 } @prototype(ptr, i1)

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
