; passes: coro-early,coro-split
target triple = "amdgcn-amd-amdhsa"

define { ptr, i64 } @f(ptr %buffer, ptr %e, ptr swifterror %error) {
entry:
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null) ; ERROR: unsupported swifterror
  store ptr %e, ptr %error
  %stop0 = call { i1, ptr } (...) @llvm.coro.suspend.retcon(i64 0)
  %seen = load ptr, ptr %error
  call void @keep(ptr %seen)
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  unreachable
}

declare { ptr, i64 } @prototype(ptr, i1, ptr swifterror)

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
