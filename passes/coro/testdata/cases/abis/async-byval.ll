; passes: coro-early,coro-split
; A byval argument that is more aligned than the context gets slack behind it.
target triple = "x86_64-unknown-linux-gnu"

@f.pointer = global <{ i32, i32 }> <{ i32 0, i32 16 }>

define swifttailcc void @f(ptr swiftasync %ctx, ptr byval([3 x i64]) align 64 %copy, i32 %n) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id.async(i32 16, i32 16, i32 0, ptr @f.pointer)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %k = call ptr @llvm.coro.async.resume()
  %answer = call { ptr } (i32, ptr, ptr, ...) @llvm.coro.suspend.async(i32 0, ptr %k, ptr @project, ptr @fetch, ptr %ctx, ptr %k)
  call void @peek(ptr %copy, i32 %n)
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %hdl, i1 false)
  unreachable
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { [3 x i64], [48 x i8], i32 }
}

define swifttailcc void @fetch(ptr %ctx, ptr %k) {
  musttail call swifttailcc void %k(ptr swiftasync %ctx)
  ret void
}

define ptr @project(ptr %ctx) {
  ret ptr %ctx
}

declare void @peek(ptr, i32)
