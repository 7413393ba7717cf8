; passes: coro-elide
; A coroutine that is always destroyed gets a frame on the stack, which no tail call may be given.
target triple = "x86_64-unknown-linux-gnu"

@g.resumers = private constant [3 x ptr] [ptr @g.resume, ptr @g.destroy, ptr @g.cleanup]
declare ptr @g()
declare fastcc void @g.resume(ptr align 16 dereferenceable(48))
declare fastcc void @g.destroy(ptr)
declare fastcc void @g.cleanup(ptr)

define void @caller() {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.resumers)
  %need = call i1 @llvm.coro.alloc(token %id)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  %resume = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
  tail call fastcc void %resume(ptr %h)
  tail call void @keep(ptr null)
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret void
  ; CHECK: alloca [48 x i8], align 16
  ; CHECK-NOT: @llvm.coro.alloc
  ; CHECK:   call fastcc void @g.resume(
  ; CHECK: tail call void @keep(ptr null)
  ; CHECK: @g.cleanup(
}

declare void @keep(ptr)
