; llc: -O2 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"

; An array with only constant indices leaves memory.
; CHECK-REMARK: `pair` needs no memory
define i32 @constant_index(i32 %a, i32 %b) {
; CHECK-NOT: vrframe
  %pair = alloca [2 x i32]
  %second = getelementptr i32, ptr %pair, i32 1
  store i32 %a, ptr %pair
  store i32 %b, ptr %second
  %v = load i32, ptr %second
  ret i32 %v
}

; CHECK-REMARK: `table` has a variable index on line 24
; CHECK-REMARK: `polled` has a volatile access on line 26
; CHECK-REMARK: The address of `leaked` escapes: it is stored to memory on line 27
define i32 @held(i32 %i, ptr %out) {
  %table = alloca [4 x i32], align 4
  %polled = alloca i32
  %leaked = alloca i32
  store i32 %i, ptr %table
  %at = getelementptr i32, ptr %table, i32 %i
  %v = load i32, ptr %at
  store volatile i32 %v, ptr %polled
  store ptr %leaked, ptr %out
  ret i32 %v
}

; The loop is made before sroa runs, and so pins what had only constant indices.
; CHECK-REMARK: The byte loop that the memcpy on line 35 became has a variable index into `staged`
define i8 @pinned_by_loop(ptr %from) {
  %staged = alloca [80 x i8]
  call void @llvm.memcpy(ptr %staged, ptr %from, i64 80, i1 false)
  %v = load i8, ptr %staged
  ret i8 %v
}

; CHECK-REMARK: `kept` is in memory only because the function is `optnone`
define i32 @unoptimised(i32 %a) noinline optnone {
  %kept = alloca i32
  store i32 %a, ptr %kept
  %v = load i32, ptr %kept
  ret i32 %v
}
