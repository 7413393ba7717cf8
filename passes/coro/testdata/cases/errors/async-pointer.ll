; passes: coro-early,coro-split
; The size of the context needs a place.
target triple = "x86_64-unknown-linux-gnu"

@f.pointer = constant i32 0

define swifttailcc void @f(ptr swiftasync %context, i64 %n) {
entry:
  %id = call token @llvm.coro.id.async(i32 24, i32 16, i32 0, ptr @f.pointer) ; ERROR: an async function pointer must be
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %k = call ptr @llvm.coro.async.resume()
  %answer = call { ptr } (i32, ptr, ptr, ...) @llvm.coro.suspend.async(i32 0, ptr %k, ptr @project, ptr @go, ptr %context, ptr %k)
  call void @use(i64 %n)
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %hdl, i1 false, ptr @go, ptr %context, ptr @use)
  unreachable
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
