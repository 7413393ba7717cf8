; passes: dce
declare i32 @pure(i32) memory(none) nounwind willreturn
declare i32 @may_loop(i32) memory(none) nounwind
declare i32 @may_throw(i32) memory(none) willreturn

define void @goes(i32 %x, ptr %p) {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %a = add i32 %x, 1
  %b = call i32 @pure(i32 %a)
  %c = load i32, ptr %p
  call void @llvm.assume(i1 true)
  ret void
; CHECK: entry:
; CHECK-NEXT: ret void
}

define void @stays(i32 %x, ptr %p) {
  %a = call i32 @may_loop(i32 %x)
  %b = call i32 @may_throw(i32 %x)
  %c = load volatile i32, ptr %p
  %d = load atomic i32, ptr %p acquire, align 4
  ret void
; CHECK: %a = call
; CHECK-NEXT: %b = call
; CHECK-NEXT: %c = load
; CHECK-NEXT: %d = load
}
