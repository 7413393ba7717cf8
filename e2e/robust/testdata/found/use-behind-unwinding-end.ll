declare ptr @prototype(ptr, i1)
declare ptr @malloc(i64)
declare void @free(ptr)

define ptr @f(ptr %buffer) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  %v = load volatile i32, ptr null
  %stop = call i1 (...) @llvm.coro.suspend.retcon.i1()
  call void @llvm.coro.end(ptr %frame, i1 true, token none)
  store volatile i32 %v, ptr null
  unreachable
}
