; passes: sccp
declare void @use(...)
declare i1 @more()

define i32 @optimistic() {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %latch ]
  %one = icmp eq i32 %x, 1
  br i1 %one, label %latch, label %never
never:
  br label %latch
latch:
  %y = phi i32 [ %x, %loop ], [ 2, %never ]
  %again = call i1 @more()
  br i1 %again, label %loop, label %done
done:
  ret i32 %y
; CHECK-NOT: never
; CHECK: ret i32 1
}

define void @ranges(i32 %n) {
entry:
  %small = icmp ult i32 %n, 2
  br i1 %small, label %then, label %done
then:
  %high = lshr i32 %n, 4
  switch i32 %n, label %done [ i32 1, label %one
                               i32 9, label %nine ]
one:
  call void (...) @use(i32 %n, i32 %high)
  br label %done
nine:
  call void (...) @use(i32 9)
  br label %done
done:
  ret void
; CHECK-NOT: nine
; CHECK: @use(i32 1, i32 0)
}

define i32 @counter_varies() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, 1000000
  br i1 %again, label %loop, label %done
done:
  ret i32 %i
; CHECK: br i1 %again
; CHECK: ret i32 %i
}
