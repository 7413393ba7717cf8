; passes: globaldce
; CHECK-NOT: @unused_table
; CHECK: @table
; CHECK: @companion
; CHECK: @llvm.global_ctors = appending global [1 x
; CHECK-NOT: @only_declared
; CHECK: !{null, ptr @main}
; CHECK-REMARK: only `@pong` referred to it
; CHECK-REMARK: the linker keeps or drops it together with `@shared`
; CHECK-REMARK: `@exported` stays although nothing here refers to it

$shared = comdat any

@unused_table = internal constant [1 x ptr] [ptr @ping]
@table = internal constant [1 x ptr] [ptr getelementptr (i8, ptr @through_table, i64 1)]
@companion = linkonce_odr global i32 0, comdat($shared)
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @empty, ptr null }, { i32, ptr, ptr } { i32 2, ptr @busy, ptr null }]
@other_name = internal alias void (), ptr @ping

declare void @only_declared()

define internal void @empty() {
  ret void
}

define internal void @busy() {
  call void @shared()
  ret void
}

define internal void @through_table() {
  ret void
}

define linkonce_odr void @shared() comdat {
  ret void
}

define internal void @ping() {
  call void @pong()
  ret void
}

define internal void @pong() {
  call void @ping()
  call void @only_declared()
  ret void
}

define void @exported() {
  ret void
}

define ptr @main() {
  ret ptr @table
}

!mentions = !{!0}
!0 = !{ptr @ping, ptr @main}
