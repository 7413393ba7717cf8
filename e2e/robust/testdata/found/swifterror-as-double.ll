declare { ptr, i64 } @prototype(ptr, i1, ptr swifterror)
declare ptr @malloc(i64)
declare void @free(ptr)

define { ptr, i64 } @f(ptr %buffer, ptr %out, ptr swifterror %error) {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  %stop = call { i1, ptr } (...) @llvm.coro.suspend.retcon(i64 0)
  %seen = load double, ptr %error
  store double %seen, ptr %out
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}
