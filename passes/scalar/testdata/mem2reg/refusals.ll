; passes: mem2reg
declare void @keep(ptr)

define void @stay() {
entry:
  %passed = alloca i32
  %watched = alloca i32
  %array = alloca [2 x i32]
  %punned = alloca i32
  call void @keep(ptr %passed)
  store volatile i32 1, ptr %watched
  %second = getelementptr i32, ptr %array, i64 1
  store i32 1, ptr %second
  store float 1.0, ptr %punned
  br label %later
later:
  %late = alloca i32
  store i32 1, ptr %late
  ret void
; CHECK: %passed = alloca
; CHECK-NEXT: %watched = alloca
; CHECK-NEXT: %array = alloca
; CHECK-NEXT: %punned = alloca
; CHECK: %late = alloca
; CHECK-REMARK: `%passed` stays in memory because the `call @keep` on line 10 takes its address
}
