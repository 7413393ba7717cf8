; passes: simplifycfg
declare void @work(i32)
declare i1 @more()

@address = global ptr blockaddress(@address_taken, %target)

define void @known(i1 %c) {
entry:
  br i1 true, label %a, label %dead
a:
  br i1 %c, label %b, label %b
dead:
  call void @work(i32 0)
  br label %b
b:
  call void @work(i32 1)
  ret void
; CHECK: entry:
; CHECK-NEXT: call void @work(i32 1)
; CHECK-NEXT: ret void
}

define void @loop_keeps_its_latch(i1 %c) {
entry:
  br label %loop
loop:
  %again = call i1 @more()
  br i1 %again, label %body, label %done
body:
  call void @work(i32 0)
  br i1 %c, label %then, label %latch
then:
  call void @work(i32 1)
  br label %latch
latch:
  br label %loop
done:
  ret void
; CHECK: latch:
}

define i32 @phi_needs_the_block(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %empty
                                i32 1, label %join ]
empty:
  br label %join
other:
  call void @work(i32 1)
  br label %join
join:
  %v = phi i32 [ 1, %empty ], [ 2, %entry ], [ 3, %other ]
  %w = phi i32 [ 3, %other ], [ 1, %empty ], [ 2, %entry ]
  %sum = add i32 %v, %w
  ret i32 %sum
; CHECK: empty:
; CHECK: add i32 %v, %v
}

define void @one_real_case(i32 %x) {
entry:
  switch i32 %x, label %done [ i32 1, label %done
                               i32 2, label %two ]
two:
  call void @work(i32 2)
  br label %done
done:
  ret void
; CHECK: %cond = icmp eq i32 %x, 2
}

define void @address_taken() {
entry:
  br label %target
target:
  ret void
; CHECK: target:
}
