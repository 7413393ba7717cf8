; The call at the end cannot be a musttail call in a variadic function.
@f.pointer = constant <{ i32, i32 }> <{ i32 0, i32 24 }>

define swifttailcc void @f(ptr swiftasync %context, ...) presplitcoroutine {
  %id = call token @llvm.coro.id.async(i32 24, i32 16, i32 0, ptr @f.pointer)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %frame, i1 false, ptr @go, ptr %context)
  unreachable
}

define swifttailcc void @go(ptr %context) {
  musttail call swifttailcc void %context(ptr %context)
  ret void
}
