; passes: coro-early,coro-split
; One that does not fit is allocated, and freed at the end.
target triple = "x86_64-unknown-linux-gnu"

define { ptr, i64 } @f(ptr %buffer, i64 %a, i64 %b) {
entry:
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %stop0 = call i1 (...) @llvm.coro.suspend.retcon.i1(i64 %a)
  call void @use(i64 %a)
  call void @use(i64 %b)
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  unreachable
  ; CHECK: call ptr @malloc(i64 16)
  ; CHECK-NEXT: ptr %buffer
  ; CHECK-IN: @f.resume.0
  ; CHECK: load ptr, ptr %0
  ; CHECK: call void @free(
}

declare { ptr, i64 } @prototype(ptr, i1)

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(i64)
