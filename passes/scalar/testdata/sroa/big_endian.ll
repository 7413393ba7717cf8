; passes: sroa
target datalayout = "E"

define i8 @first_byte_is_highest() {
  %a = alloca i32
  store i32 16909060, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
; CHECK: ret i8 1
}
