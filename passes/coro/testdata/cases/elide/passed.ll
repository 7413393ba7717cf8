; passes: coro-elide
; The handle goes to another function: the call is direct, but the frame stays.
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
  call void @keep(ptr %h)
  ret void
  ; CHECK-NOT: alloca
  ; CHECK: tail call fastcc void @g.resume(
  ; CHECK-REMARK: passes the handle to `keep` on line 18
}

declare void @keep(ptr)
