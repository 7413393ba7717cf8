; passes: instcombine
declare void @use(...)

define void @classic(i32 %x, i32 %y) {
  %a = add i32 1, %x
  %b = add i32 %a, 2
  %c = mul nsw i32 %b, 8
  %d = urem i32 %x, 16
  %e = icmp sle i32 %x, 9
  %less = icmp slt i32 %x, %y
  %least = select i1 %less, i32 %x, i32 %y
  %nothing = xor i32 %x, %x
  call void (...) @use(i32 %c, i32 %d, i1 %e, i32 %least, i32 %nothing)
  ret void
; CHECK: %b = add i32 %x, 3
; CHECK-NEXT: %c = shl nsw i32 %b, 3
; CHECK-NEXT: %d = and i32 %x, 15
; CHECK-NEXT: %e = icmp slt i32 %x, 10
; CHECK-NEXT: %least = call i32 @llvm.smin.i32
}

define i32 @signed_division_rounds_to_zero(i32 %x) {
  %half = sdiv i32 %x, 2
  ret i32 %half
; CHECK: sdiv i32 %x, 2
}

define ptr @handle_from_promise(ptr %frame) {
  %box = alloca ptr
  %promise = getelementptr inbounds i8, ptr %frame, i64 16
  %handle = getelementptr inbounds i8, ptr %promise, i64 -16
  store ptr %handle, ptr %box
  %v = load ptr, ptr %box
  ret ptr %v
; CHECK-NOT: alloca
; CHECK: ret ptr %frame
}

define void @stores(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %p
  %v = load i32, ptr %q
  store i32 %v, ptr %q
  call void (...) @use()
  call void @llvm.memset.p0.i64(ptr %q, i8 1, i64 2, i1 false)
  ret void
; CHECK-NOT: store i32 1
; CHECK: store i32 2
; CHECK-NEXT: @use
; CHECK-NEXT: store i16 257
}
