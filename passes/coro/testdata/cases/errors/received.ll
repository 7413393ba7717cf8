; passes: coro-early,coro-split
; A suspend gives what the continuation takes.
target triple = "x86_64-unknown-linux-gnu"

define { ptr, i64 } @f(ptr %buffer) {
entry:
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %stop0 = call i1 (...) @llvm.coro.suspend.retcon.i1(i64 0) ; ERROR: must give what the prototype
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  unreachable
}

declare { ptr, i64 } @prototype(ptr)

declare ptr @malloc(i64)
declare void @free(ptr)
