; The input of the logs beside it, whose first lines have their commands.
target triple = "x86_64-unknown-linux-gnu"

declare void @use(ptr)

define i32 @sum(i32 %n, i32 %k) {
entry:
  %s = alloca i32
  store i32 0, ptr %s
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %twice = mul i32 %k, 2
  %old = load i32, ptr %s
  %new = add i32 %old, %twice
  store i32 %new, ptr %s
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  %total = load i32, ptr %s
  ret i32 %total
}

define double @kept(double %x, i64 %y, ptr %out) {
  %buf = alloca [16 x i8]
  call void @use(ptr %buf)
  store i64 %y, ptr %out
  ret double %x
}
