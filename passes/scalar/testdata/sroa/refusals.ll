; passes: sroa
declare void @keep(ptr)

define void @stay(i64 %i) {
  %indexed = alloca [4 x i32]
  %passed = alloca [4 x i32]
  %overrun = alloca i16
  %watched = alloca i32
  %sized = alloca i32, i64 %i
  %p = getelementptr i32, ptr %indexed, i64 %i
  store i32 1, ptr %p
  call void @keep(ptr %passed)
  store i32 1, ptr %overrun
  store volatile i32 1, ptr %watched
  call void @keep(ptr %sized)
  ret void
; CHECK: %indexed = alloca
; CHECK-NEXT: %passed = alloca
; CHECK-NEXT: %overrun = alloca
; CHECK-NEXT: %watched = alloca
; CHECK-NEXT: %sized = alloca
}
