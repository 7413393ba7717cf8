; PTX's alloca has a largest alignment.
define void @f(i32 %n) {
  %a = alloca i8, i32 %n, align 16777216
  store volatile i8 0, ptr %a
  ret void
}
