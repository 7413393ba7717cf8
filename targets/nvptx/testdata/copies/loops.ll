; llc: -O0 -run-pass=nvptx-lower-aggr-copies
target triple = "nvptx64-nvidia-cuda"

define void @bounds(ptr %to, ptr addrspace(1) %from) {
; CHECK: i64 127
; CHECK: icmp ult i64 %4, 128
  call void @llvm.memcpy(ptr %to, ptr addrspace(1) %from, i64 127, i1 false)
  call void @llvm.memcpy(ptr %to, ptr addrspace(1) %from, i64 128, i1 false)
  ret void
}

; CHECK-REMARK: The memmove on line 15 has a length, `%n`, that is known only at run time.
define void @variable(ptr %to, ptr %from, i32 %n) {
  call void @llvm.memcpy(ptr %to, ptr %from, i32 %n, i1 true)
  call void @llvm.memmove(ptr %to, ptr %from, i32 %n, i1 false)
  call void @llvm.memset(ptr %to, i8 1, i32 %n, i1 false)
  ret void
}

; The phi must name the block in which the loops end.
define i32 @before_phi(ptr %to, ptr %from, i1 %c) {
entry:
  br i1 %c, label %copy, label %done
copy:
  %v = load volatile [32 x i32], ptr %from
  store [32 x i32] %v, ptr %to
  call void @llvm.memmove(ptr %to, ptr %from, i64 200, i1 false)
  call void @llvm.memset.inline(ptr %to, i8 0, i64 200, i1 false)
  br label %done
done:
  %copied = phi i32 [ 0, %entry ], [ 1, %copy ]
  ret i32 %copied
}

define void @used_twice(ptr %a, ptr %b, ptr %from) {
; CHECK-NOT: phi
  %v = load [32 x i32], ptr %from
  store [32 x i32] %v, ptr %a
  store [32 x i32] %v, ptr %b
  ret void
}
