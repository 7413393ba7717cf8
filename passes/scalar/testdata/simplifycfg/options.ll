; passes: simplifycfg<no-keep-loops;hoist-common-insts;switch-range-to-icmp;no-speculate-blocks>
declare void @work(i32)

define void @f(i32 %x, i1 %c) {
entry:
  br label %loop
loop:
  switch i32 %x, label %latch [ i32 3, label %test
                                i32 4, label %test ]
test:
  br i1 %c, label %a, label %b
a:
  call void @work(i32 0)
  call void @work(i32 1)
  br label %latch
b:
  call void @work(i32 0)
  br label %latch
latch:
  br label %loop
; CHECK-NOT: latch
; CHECK: icmp ult i32 %x.off, 2
; CHECK: test:
; CHECK-NEXT: @work(i32 0)
; CHECK-NOT: latch
}

define i32 @no_select(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %v = phi i32 [ 1, %then ], [ 2, %entry ]
  ret i32 %v
; CHECK-NOT: = select
}
