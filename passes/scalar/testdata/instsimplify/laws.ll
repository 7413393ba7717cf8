; passes: instsimplify
declare void @use(...)

define void @simpler(i32 %x, i32 %y, i1 %c, i8 %byte, float %f) {
  %sum = add i32 %x, %y
  %back = sub i32 %sum, %y
  %wide = zext i8 %byte to i32
  %masked = and i32 %wide, 255
  %small = icmp ult i32 %wide, 256
  %flag = zext i1 %c to i32
  %again = icmp ne i32 %flag, 0
  %same = fadd float %f, -0.0
  call void (...) @use(i32 %back, i32 %masked, i1 %small, i1 %again, float %same)
  ret void
; CHECK: @use(i32 %x, i32 %wide, i1 true, i1 %c, float %f)
}

define void @not_laws(i32 %x, float %f, ptr %p, ptr %q) {
  %next = add i32 %x, 1
  %may_wrap = icmp sgt i32 %next, %x
  %minus_zero = fadd float %f, 0.0
  %nan = fcmp oeq float %f, %f
  %equal = icmp eq ptr %p, %q
  %other_object = select i1 %equal, ptr %p, ptr %q
  call void (...) @use(i1 %may_wrap, float %minus_zero, i1 %nan, ptr %other_object)
  ret void
; CHECK: @use(i1 %may_wrap, float %minus_zero, i1 %nan, ptr %other_object)
}
