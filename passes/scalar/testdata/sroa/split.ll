; passes: sroa
target datalayout = "e-i64:64"

define i32 @fields(i32 %n, ptr %out) {
  %a = alloca { i32, float }
  %b = alloca { i32, float }
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 8, i1 false)
  store i32 %n, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %b, i64 8, i1 false)
  %v = load i32, ptr %b
  ret i32 %v
; CHECK-NOT: alloca
; CHECK: store i32 %n, ptr %out
; CHECK: store float 0.000000e+00
; CHECK-NEXT: ret i32 %n
}

define i8 @overlapping(i32 %n) {
  %union = alloca [2 x i32]
  store i32 %n, ptr %union
  %p = getelementptr i8, ptr %union, i64 1
  %v = load i8, ptr %p
  ret i8 %v
; CHECK: lshr i32 %n, 8
; CHECK-NEXT: trunc
}

define float @lane(<2 x float> %v) {
  %a = alloca [2 x float]
  store <2 x float> %v, ptr %a
  %p = getelementptr float, ptr %a, i64 1
  %x = load float, ptr %p
  ret float %x
; CHECK: extractelement <2 x float> %v, i32 1
}

define { i32, i32 } @aggregate(i32 %n) {
  %a = alloca { i32, i32 }
  %unused = alloca [9 x i8]
  store { i32, i32 } { i32 1, i32 2 }, ptr %a
  store i32 %n, ptr %a
  %v = load { i32, i32 }, ptr %a
  ret { i32, i32 } %v
; CHECK-NOT: alloca
; CHECK: poison, i32 %n, 0
; CHECK-NEXT: i32 2, 1
}

define i32 @chosen(i1 %c) {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  %p = select i1 %c, ptr %a, ptr %b
  %v = load i32, ptr %p
  ret i32 %v
; CHECK: select i1 %c, i32 1, i32 2
}

define i32 @part_stays(ptr %from, ptr %to) {
  %a = alloca { i32, [100 x i8] }, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %a, ptr align 4 %from, i64 104, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %a, i64 104, i1 false)
  %v = load i32, ptr %a
  ret i32 %v
; CHECK: alloca [100 x i8], align 4
; CHECK: i64 100, i1 false)
}
