; passes: early-cse<memssa>
define i32 @apart(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
; CHECK: ret i32 1
}

define i32 @may_overlap(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
; CHECK: ret i32 %v
}
