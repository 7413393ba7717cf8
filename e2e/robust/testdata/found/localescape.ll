define internal void @g(i1 %c) alwaysinline {
  br i1 %c, label %yes, label %no
yes:
  fence acquire
  br label %no
no:
  ret void
}

define void @caller(i1 %c) {
  %a = alloca i32
  %bytes = zext i1 %c to i64
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 %bytes, i1 false)
  call void @g(i1 %c)
  call void (...) @llvm.localescape(ptr %a)
  ret void
}

define ptr @f(ptr %memory) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %a = alloca i32
  call void (...) @llvm.localescape(ptr %a)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %end [i8 0, label %resume]
resume:
  store i32 0, ptr %a
  br label %end
end:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}
