; passes: licm
@total = global i32 0

declare void @opaque()

define i32 @moves(i32 %a, i32 %b, i32 %n, ptr noalias %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %quotient = sdiv i32 %a, %b
  %idle = xor i32 %i, 1
  %last = mul i32 %i, %i
  %odd = trunc i32 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %product = mul i32 %a, %b
  %may_trap = udiv i32 %a, %n
  %sum = add i32 %product, %may_trap
  store i32 %sum, ptr %p
  br label %latch
latch:
  %step = add i32 %i, %quotient
  %next = add i32 %step, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %last
; CHECK: %quotient = sdiv
; CHECK-NEXT: %product = mul
; CHECK-NEXT: %invariant.op = add i32 %quotient, 1
; CHECK: then:
; CHECK-NEXT: %may_trap = udiv
; CHECK-NEXT: %sum
; CHECK-NEXT: store
; CHECK: done:
; CHECK: %last.le = mul
}

define void @in_a_register() {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %again = icmp slt i32 %i, 10
  br i1 %again, label %body, label %done
body:
  %old = load i32, ptr @total
  %new = add i32 %old, %i
  store i32 %new, ptr @total
  %next = add i32 %i, 1
  br label %test
done:
  ret void
; CHECK: %total.promoted = load
; CHECK-NOT: ptr @total
; CHECK: done:
; CHECK: store i32
}

define void @may_never_store(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %again = icmp slt i32 %i, %n
  br i1 %again, label %body, label %done
body:
  %old = load i32, ptr @total
  %new = add i32 %old, %i
  store i32 %new, ptr @total
  %next = add i32 %i, 1
  br label %test
done:
  ret void
; CHECK: body:
; CHECK-NOT: load
; CHECK: store i32 %new, ptr @total
; CHECK: done:
; CHECK-NEXT: ret void
}

define void @call_in_the_way(i1 %c) {
entry:
  br label %loop
loop:
  %old = load i32, ptr @total
  %new = add i32 %old, 1
  store i32 %new, ptr @total
  call void @opaque()
  br i1 %c, label %loop, label %done
done:
  ret void
; CHECK: loop:
; CHECK-NEXT: %old = load
; CHECK: store
; CHECK-NEXT: @opaque
}
