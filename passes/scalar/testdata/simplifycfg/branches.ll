; passes: simplifycfg
declare void @work(i32)

define i32 @small_if(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  %next = add i32 %x, 1
  ret i32 %next
else:
  ret i32 0
; CHECK-NOT: br
; CHECK: select i1 %c, i32 %next, i32 0
}

define i32 @may_trap(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = load i32, ptr %p
  br label %join
join:
  %v = phi i32 [ %a, %then ], [ 0, %entry ]
  ret i32 %v
; CHECK: br i1 %c
}

define i32 @costly(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = udiv i32 %x, 7
  %b = udiv i32 %a, 9
  br label %join
join:
  %v = phi i32 [ %b, %then ], [ 0, %entry ]
  ret i32 %v
; CHECK: br i1 %c
}

define void @both(i1 %c, i32 %x) {
entry:
  br i1 %c, label %second, label %done
second:
  %d = icmp sgt i32 %x, 5
  br i1 %d, label %then, label %done
then:
  call void @work(i32 0)
  br label %done
done:
  ret void
; CHECK: %or.cond = select i1 %c, i1 %d, i1 false
}

define void @implied(i32 %x) {
entry:
  %big = icmp sgt i32 %x, 5
  br i1 %big, label %second, label %done
second:
  call void @work(i32 0)
  %positive = icmp sgt i32 %x, 0
  br i1 %positive, label %then, label %done
then:
  call void @work(i32 1)
  br label %done
done:
  ret void
; CHECK: @work(i32 0)
; CHECK-NEXT: @work(i32 1)
}

define void @threaded(i1 %c) {
entry:
  br i1 %c, label %first, label %middle
first:
  call void @work(i32 0)
  br label %middle
middle:
  %did = phi i1 [ true, %first ], [ false, %entry ]
  br i1 %did, label %second, label %done
second:
  call void @work(i32 1)
  br label %done
done:
  ret void
; CHECK: @work(i32 0)
; CHECK-NEXT: @work(i32 1)
}

define void @barrier_is_not_copied(i1 %c) {
entry:
  br i1 %c, label %first, label %middle
first:
  call void @work(i32 0)
  br label %middle
middle:
  %did = phi i1 [ true, %first ], [ false, %entry ]
  call void @work(i32 9) convergent
  br i1 %did, label %second, label %done
second:
  call void @work(i32 1)
  br label %done
done:
  ret void
; CHECK: br i1 %did
}

define void @chain(i32 %n) {
entry:
  %x = and i32 %n, 7
  %one = icmp eq i32 %x, 1
  br i1 %one, label %a, label %rest
rest:
  switch i32 %x, label %done [ i32 2, label %b
                               i32 8, label %a ]
a:
  call void @work(i32 1)
  br label %done
b:
  call void @work(i32 2)
  br label %done
done:
  ret void
; CHECK: switch i32 %x, label %done
; CHECK-NEXT: i32 1, label %a
; CHECK-NEXT: i32 2, label %b
; CHECK-NEXT: ]
}
