; passes: gvn
declare void @use(...)

define void @branches_teach(i32 %x, i32 %y) {
entry:
  %sum = add i32 %x, %y
  %less = icmp slt i32 %x, %y
  %seven = icmp eq i32 %x, 7
  br i1 %seven, label %then, label %else
then:
  %twice = mul i32 %x, 2
  call void (...) @use(i32 %twice)
  ret void
else:
  br i1 %less, label %test, label %done
test:
  %not_less = icmp sge i32 %x, %y
  br i1 %not_less, label %never, label %always
never:
  call void (...) @use()
  ret void
always:
  %again = add i32 %y, %x
  call void (...) @use(i32 %again)
  ret void
done:
  ret void
; CHECK: @use(i32 14)
; CHECK-NOT: never
; CHECK: @use(i32 %sum)
}

define i32 @partly_redundant(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = mul i32 %x, %x
  call void (...) @use(i32 %a)
  br label %join
join:
  %b = mul i32 %x, %x
  ret i32 %b
; CHECK: %b.pre = mul i32 %x, %x
; CHECK: %b = phi i32
}

define i32 @fully_redundant(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = mul i32 %x, %x
  br label %join
else:
  %b = mul i32 %x, %x
  br label %join
join:
  %d = mul i32 %x, %x
  ret i32 %d
; CHECK: %d = phi i32 [ %a, %then ], [ %b, %else ]
}

define i32 @call_may_exit_first(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %a = udiv i32 100, %x
  br label %join
join:
  call void (...) @use()
  %b = udiv i32 100, %x
  ret i32 %b
; CHECK: join:
; CHECK: %b = udiv
}
