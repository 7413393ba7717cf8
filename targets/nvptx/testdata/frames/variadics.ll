; llc: -O0 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
declare void @early(i32, ...)
declare void @use(ptr)

; The buffers follow the opening run of allocas, in the order in which LLVM comes to the calls.
; CHECK-REMARK: for the variadic call on line 13, which has 2 extra arguments
define void @calls(ptr %indirect) {
  %first = alloca i8
  call void @use(ptr %first)
  %last = alloca i8
  call void @use(ptr %last)
  call void (i32, ...) @late(i32 0, i32 1, double 2.0)
  call void (i32, ...) @late(i32 0)
  call void (i32, ...) %indirect(i32 0, i16 1)
  call void (i32, ...) %indirect(i32 0, i16 1, i16 1, i16 1)
  call void (i32, ...) @early(i32 0, i64 1, i32 2)
  call void (i32, ...) @early(i32 0, i32 1, ptr byval([5 x i32]) %indirect)
  ret void
}

; The callee's type says which arguments are extra.
define void @mismatched(ptr %p) {
  call void @early(i32 0, i64 1)
  call void (...) @early(i32 0, ptr byref([3 x i64]) %p)
  call void (...) @use(ptr %p)
  ret void
}

declare void @late(i32, ...)
