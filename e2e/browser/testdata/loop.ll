define i32 @first(i32 %n) {
entry:
  %slot = alloca i32
  store i32 %n, ptr %slot
  %kept = load i32, ptr %slot
  %unused = mul i32 %kept, 3
  ret i32 %kept
}

define i32 @_Z6secondi(i32 %n) {
entry:
  %total = alloca i32
  store i32 0, ptr %total
  br label %loop

loop:
  %old = load i32, ptr %total
  %new = add i32 %old, 7, !note !0
  store i32 %new, ptr %total
  %done = icmp sgt i32 %new, %n
  br i1 %done, label %exit, label %loop

exit:
  ret i32 %new
}

!0 = !{!"a note"}
