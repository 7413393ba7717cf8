@g = global [64 x i8] zeroinitializer

define i8 @f() {
  %p = getelementptr <vscale x 2 x i32>, ptr @g, i64 1
  %r = load i8, ptr %p
  ret i8 %r
}
