; passes: adce
define i32 @sum_is_never_used(i32 %n) {
entry:
  %idle = mul i32 %n, 2
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %n
; CHECK-NOT: %sum
; CHECK: br i1 %again
}

define void @decides_nothing(i32 %n) {
entry:
  %c = icmp eq i32 %n, 0
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  ret void
; CHECK-NOT: icmp
; CHECK: br label %join
}

define i32 @decides_a_phi(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ 1, %then ], [ 2, %entry ]
  ret i32 %v
; CHECK: br i1 %c
}

define void @decides_whether_it_ends(i1 %c) {
entry:
  br i1 %c, label %spin, label %done
spin:
  br label %spin
done:
  ret void
; CHECK: br i1 %c
}
