; passes: early-cse
declare void @use(...)

define void @expressions(i32 %x, i32 %y, i1 %c) {
entry:
  %idle = mul i32 %x, 3
  %a = add nsw i32 %x, %y
  br i1 %c, label %then, label %else
then:
  %b = add i32 %y, %x
  %m = mul i32 %x, %y
  %pick = select i1 %c, i32 %m, i32 0
  call void (...) @use(i32 %b, i32 %pick)
  ret void
else:
  %n = mul i32 %x, %y
  call void (...) @use(i32 %a, i32 %n)
  ret void
; CHECK: %a = add i32 %x, %y
; CHECK: @use(i32 %a, i32 %m)
; CHECK: %n = mul
}

define i32 @memory(ptr %p, ptr %q, i1 %c) {
entry:
  store i32 1, ptr %p
  store i32 2, ptr %p
  %a = load i32, ptr %p
  store i32 %a, ptr %p
  store i32 3, ptr %q
  %b = load i32, ptr %p
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %d = load i32, ptr %p
  %sum = add i32 %b, %d
  ret i32 %sum
; CHECK: entry:
; CHECK-NEXT: store i32 2, ptr %p
; CHECK-NEXT: store i32 3, ptr %q
; CHECK-NEXT: %b = load
; CHECK: %d = load
}

declare i32 @lanes_active(i32) convergent memory(none) nounwind willreturn
declare ptr @thread_state() memory(none) nounwind willreturn

define void @convergent() {
  %a = call i32 @lanes_active(i32 1)
  %b = call i32 @lanes_active(i32 1)
  call void (...) @use(i32 %a, i32 %b)
  ret void
; CHECK: @use(i32 %a, i32 %b)
}

define void @may_change_thread() presplitcoroutine {
  %a = call ptr @thread_state()
  %b = call ptr @thread_state()
  call void (...) @use(ptr %a, ptr %b)
  ret void
; CHECK: @use(ptr %a, ptr %b)
}
