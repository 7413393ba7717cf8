; passes: inline

declare void @abort() noreturn

define i32 @clamp(i32 %x, i1 %on) {
entry:
  br i1 %on, label %check, label %keep
check:
  %big = icmp sgt i32 %x, 9
  br i1 %big, label %cut, label %keep
cut:
  ret i32 9
keep:
  ret i32 %x
}

define i32 @several_returns(i32 %a, i1 %on) {
  ; CHECK: clamp.exit:
  ; CHECK-NEXT: %y = phi i32 [ 9, %cut.i ], [ %a, %keep.i ]
  %y = call i32 @clamp(i32 %a, i1 %on)
  ret i32 %y
}

define i32 @constant_argument(i32 %a) {
  ; CHECK-NOT: icmp
  ; CHECK: ret i32 %a
  %y = call i32 @clamp(i32 %a, i1 false)
  ret i32 %y
}

define i32 @fail() {
  call void @abort()
  unreachable
}

define i32 @no_return() {
  ; CHECK: unreachable
  ; CHECK: ret i32 poison
  %y = call i32 @fail()
  ret i32 %y
}

define i32 @apply(ptr %f, i32 %x) {
  ; CHECK-REMARK: goes through a pointer
  %y = call i32 %f(i32 %x, i1 true)
  ret i32 %y
}

define i32 @pointer_becomes_known() {
  ; CHECK: ret i32 9
  %y = call i32 @apply(ptr @clamp, i32 12)
  ret i32 %y
}
