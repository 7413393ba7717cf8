; The resume function needs its parameter, which a naked one cannot use.
define ptr @f() presplitcoroutine naked {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}
