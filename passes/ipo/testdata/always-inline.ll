; passes: always-inline
; CHECK-REMARK: `@twice` was deleted
; CHECK-REMARK: `@never_called` was deleted

define internal i32 @twice(i32 %x) alwaysinline {
  %r = shl i32 %x, 1
  ret i32 %r
}

define internal void @never_called() alwaysinline {
  ret void
}

define i32 @plain(i32 %x) {
  ret i32 %x
}

define i32 @countdown(i32 %n) alwaysinline {
  %r = call i32 @countdown(i32 %n)
  ret i32 %r
}

define i32 @caller(i32 %a) noinline optnone {
  ; CHECK: %r.i = shl i32 %a, 1
  %b = call i32 @twice(i32 %a)
  ; CHECK-NEXT: call i32 @plain(i32 %r.i)
  %c = call i32 @plain(i32 %b)
  %d = call i32 @plain(i32 %c) alwaysinline
  ; CHECK-NEXT: call i32 @countdown(i32 %c)
  ; CHECK-REMARK: because it is recursive
  %e = call i32 @countdown(i32 %d)
  ret i32 %e
}
