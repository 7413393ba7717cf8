; passes: coro-elide
; One path returns without destroying it.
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
  %c = call i1 @coin()
  br i1 %c, label %yes, label %no
yes:
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret void
no:
  ret void
  ; CHECK-NOT: alloca
  ; CHECK: @g.destroy(
  ; CHECK-REMARK: can return, on line 25, without destroying it
}

declare i1 @coin()
