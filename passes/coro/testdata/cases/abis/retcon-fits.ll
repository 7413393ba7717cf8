; passes: coro-early,coro-split
; A frame that fits lives in the buffer, with no pointers and no index.
target triple = "x86_64-unknown-linux-gnu"

define { ptr, i64 } @f(ptr %buffer, i64 %a, i64 %b) {
entry:
  %id = call token @llvm.coro.id.retcon(i32 16, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %stop0 = call i1 (...) @llvm.coro.suspend.retcon.i1(i64 %a)
  call void @use(i64 %a)
  call void @use(i64 %b)
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  unreachable
  ; CHECK-NOT: @malloc(
  ; CHECK-IN: @f.resume.0
  ; CHECK: dereferenceable(16)
  ; CHECK: ret { ptr, i64 } { ptr null, i64 poison }
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { i64, i64 }
}

declare { ptr, i64 } @prototype(ptr, i1)

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(i64)
