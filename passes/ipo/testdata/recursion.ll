; passes: inline

define internal i1 @even(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %yes, label %ask
yes:
  ret i1 true
ask:
  ; CHECK-NOT: call i1 @odd
  ; CHECK: call i1 @even
  %less = sub i32 %n, 1
  %r = call i1 @odd(i32 %less)
  ret i1 %r
}

define internal i1 @odd(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %no, label %ask
no:
  ret i1 false
ask:
  %less = sub i32 %n, 1
  %r = call i1 @even(i32 %less)
  ret i1 %r
}

define i1 @parity(i32 %n) {
  ; CHECK: call i1 @even
  ; CHECK-REMARK: because it is recursive
  %r = call i1 @even(i32 %n)
  ret i1 %r
}

define internal i32 @target() {
  ret i32 1
}

define internal ptr @pick() {
  ret ptr @target
}

define ptr @address_is_handed_on() {
  ; CHECK: ret ptr @target
  ; CHECK-IN: @target
  ; CHECK: ret i32 1
  %p = call ptr @pick()
  %r = call i32 @target()
  ret ptr %p
}
