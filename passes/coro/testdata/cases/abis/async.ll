; passes: coro-early,coro-split
; The frame follows the context's header, and the size in the function pointer grows.
target triple = "x86_64-unknown-linux-gnu"

@f.pointer = constant <{ i32, i32 }> <{ i32 0, i32 24 }>

define swifttailcc void @f(ptr swiftasync %context, i64 %n) {
entry:
  %id = call token @llvm.coro.id.async(i32 24, i32 16, i32 0, ptr @f.pointer)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %k = call ptr @llvm.coro.async.resume()
  %answer = call { ptr } (i32, ptr, ptr, ...) @llvm.coro.suspend.async(i32 0, ptr %k, ptr @project, ptr @go, ptr %context, ptr %k)
  call void @use(i64 %n)
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %hdl, i1 false, ptr @go, ptr %context, ptr @use)
  unreachable
  ; CHECK: getelementptr inbounds i8, ptr %context, i32 24
  ; CHECK: musttail call swifttailcc void @f.resume.0(
  ; CHECK-IN: globals
  ; CHECK: i32 48 }>
}

define swifttailcc void @go(ptr %context, ptr %k) {
  musttail call swifttailcc void %k(ptr swiftasync %context)
  ret void
}

define ptr @project(ptr %callee) {
  %caller = load ptr, ptr %callee
  ret ptr %caller
}

declare void @use(i64)
