; llc: -O0 -run-pass=nvptx-lower-aggr-copies<threshold=16>
target triple = "nvptx64-nvidia-cuda"

; CHECK-REMARK: The memset on line 8 has 16 bytes, which is 16 bytes or more.
; CHECK-REMARK: The memset on line 7 gets no loop
define void @f(ptr %to) {
  call void @llvm.memset(ptr %to, i8 0, i64 15, i1 false)
  call void @llvm.memset(ptr %to, i8 1, i64 16, i1 false)
  ret void
}
