; passes: coro-elide
; An exception leaves without destroying it, and the handle may have been kept.
target triple = "x86_64-unknown-linux-gnu"

@g.resumers = private constant [3 x ptr] [ptr @g.resume, ptr @g.destroy, ptr @g.cleanup]
declare ptr @g()
declare fastcc void @g.resume(ptr align 16 dereferenceable(48))
declare fastcc void @g.destroy(ptr)
declare fastcc void @g.cleanup(ptr)

define void @caller() personality ptr @personality {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @g, ptr @g.resumers)
  %need = call i1 @llvm.coro.alloc(token %id)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  %resume = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
  tail call fastcc void %resume(ptr %h)
  invoke void @keep(ptr %h) to label %ok unwind label %pad
ok:
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret void
pad:
  %e = landingpad i8 cleanup
  resume i8 %e
  ; CHECK-NOT: alloca
  ; CHECK-REMARK: an exception can leave
}

declare void @keep(ptr)
declare i32 @personality(...)
