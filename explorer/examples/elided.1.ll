; The ramp of the coroutine @tick is inlined in
; @main, which destroys it before it returns. So
; the frame can be on the stack, and malloc goes.
target triple = "x86_64-unknown-linux-gnu"

define i32 @main() {
entry:
  %id = call token @llvm.coro.id(
    i32 0, ptr null, ptr @tick, ptr @tick.resumers)
  %need = call i1 @llvm.coro.alloc(token %id)
  br i1 %need, label %allocate, label %begin

allocate:
  %heap = call ptr @malloc(i64 24)
  br label %begin

begin:
  %mem = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %h = call ptr @llvm.coro.begin(token %id, ptr %mem)
  store ptr @tick.resume, ptr %h
  %how = select i1 %need, ptr @tick.destroy, ptr @tick.cleanup
  %second = getelementptr i8, ptr %h, i64 8
  store ptr %how, ptr %second
  %n = getelementptr i8, ptr %h, i64 16
  store i64 7, ptr %n
  %resume = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)
  call fastcc void %resume(ptr %h)
  %destroy = call ptr @llvm.coro.subfn.addr(ptr %h, i8 1)
  call fastcc void %destroy(ptr %h)
  ret i32 0
}

; What coro-split made of @tick.
@tick.resumers = private constant [3 x ptr]
  [ptr @tick.resume, ptr @tick.destroy, ptr @tick.cleanup]

declare ptr @tick(i64)

define internal fastcc void @tick.resume(
    ptr align 8 dereferenceable(24) %frame) {
  %at = getelementptr i8, ptr %frame, i64 16
  %n = load i64, ptr %at
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}

define internal fastcc void @tick.destroy(ptr %frame) {
  call void @free(ptr %frame)
  ret void
}

define internal fastcc void @tick.cleanup(ptr %frame) {
  ret void
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
