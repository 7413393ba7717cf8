; passes: coro-early,coro-split
; Swift's projection gives Swift's names; an over-aligned alloca is aligned at run time.
target triple = "x86_64-unknown-linux-gnu"

@f.pointer = constant <{ i32, i32 }> <{ i32 0, i32 24 }>

define swifttailcc void @f(ptr swiftasync %context, i64 %n) {
entry:
  %x = alloca i64, align 64
  %id = call token @llvm.coro.id.async(i32 24, i32 16, i32 0, ptr @f.pointer)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %k = call ptr @llvm.coro.async.resume()
  %answer = call { ptr } (i32, ptr, ptr, ...) @llvm.coro.suspend.async(i32 0, ptr %k, ptr @__swift_async_resume_project_context, ptr @go, ptr %context, ptr %k)
  call void @use(i64 %n)
  call void @keep(ptr %x)
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %hdl, i1 false, ptr @go, ptr %context, ptr @use)
  unreachable
  ; CHECK-IN: @fTQ0_
  ; CHECK: and i64
  ; CHECK-NEXT: %x = inttoptr
  ; CHECK-IN: globals
  ; CHECK: %f.Frame = type { i64, [48 x i8], ptr, i64 }
}

define swifttailcc void @go(ptr %context, ptr %k) {
  musttail call swifttailcc void %k(ptr swiftasync %context)
  ret void
}

define ptr @__swift_async_resume_project_context(ptr %callee) {
  %caller = load ptr, ptr %callee
  ret ptr %caller
}

declare void @use(i64)
declare void @keep(ptr)
