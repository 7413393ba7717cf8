; passes: lcssa
define i32 @two_exits(i1 %a, i1 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  br i1 %a, label %early, label %latch
latch:
  br i1 %b, label %loop, label %late
early:
  br label %done
late:
  br label %done
done:
  ret i32 %next
; CHECK-NOT: %i.lcssa
; CHECK: early:
; CHECK-NEXT: phi i32 [ %next, %loop ]
; CHECK: late:
; CHECK-NEXT: phi i32 [ %next, %latch ]
; CHECK: done:
; CHECK-NEXT: phi
}

define i32 @closed_already(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ]
  br i1 %c, label %loop, label %done
done:
  %last = phi i32 [ %i, %loop ]
  ret i32 %last
; CHECK-NOT: lcssa
}
