; llc: -O0 -run-pass=nvptx-lower-aggr-copies
target triple = "nvptx64-nvidia-cuda"

; CHECK-REMARK: LLVM 22 differs: it deletes the memmove
define void @between_spaces(ptr addrspace(3) %to, ptr %from) {
; CHECK: addrspacecast ptr addrspace(3) %to to ptr
; CHECK: store i8 %element, ptr addrspace(3)
  call void @llvm.memmove(ptr addrspace(3) %to, ptr %from, i64 256, i1 false)
  ret void
}

; CHECK-REMARK: because line 19 may overwrite the source
define void @overwritten(ptr %to, ptr %from, i1 %c) {
; CHECK-NOT: phi
entry:
  %old = load [32 x i32], ptr %from
  br i1 %c, label %clear, label %save
clear:
  store i32 0, ptr %from
  br label %save
save:
  store [32 x i32] %old, ptr %to
  ret void
}
