; passes: coro-early,coro-split
; The one continuation returns the results.
target triple = "x86_64-unknown-linux-gnu"

define { ptr, i64 } @f(ptr %buffer, i64 %a) {
entry:
  %id = call token @llvm.coro.id.retcon.once(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %stop0 = call i1 (...) @llvm.coro.suspend.retcon.i1(i64 0)
  %results = call token (...) @llvm.coro.end.results(i64 %a, i1 %stop0)
  call void @llvm.coro.end(ptr %hdl, i1 false, token %results)
  unreachable
  ; CHECK-IN: @f.resume.0
  ; CHECK: insertvalue { i64, i1 } poison, i64 %a.reload, 0
  ; CHECK-NEXT: i1 %1, 1
}

declare { i64, i1 } @prototype(ptr, i1)

declare ptr @malloc(i64)
declare void @free(ptr)
