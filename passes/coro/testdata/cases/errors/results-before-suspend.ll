; passes: coro-early,coro-split
; The results are read where the coroutine ends, so no suspend may follow them.
target triple = "x86_64-unknown-linux-gnu"

define { ptr, i64 } @f(ptr %buffer, i64 %a) {
entry:
  %id = call token @llvm.coro.id.retcon.once(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %results = call token (...) @llvm.coro.end.results(i64 %a)
  %stop = call i1 (...) @llvm.coro.suspend.retcon.i1(i64 0)
  call void @llvm.coro.end(ptr %hdl, i1 false, token %results) ; ERROR: between this and its results on line 9
  unreachable
}

declare i64 @prototype(ptr, i1)
declare ptr @malloc(i64)
declare void @free(ptr)
