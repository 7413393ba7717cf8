; A GPU has no memcpy to call. A short copy is
; spelled out as loads and stores; a long one, or
; one of unknown length, becomes a loop that moves
; one byte a turn. Each of the two passes that make
; loops has an option: try <threshold=16>.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @copies(
    ptr %to, ptr %from, i64 %n) {
entry:
  call void @llvm.memcpy(ptr align 8 %to,
    ptr align 8 %from, i64 32, i1 false)
  call void @llvm.memset(ptr align 8 %to,
    i8 0, i64 96, i1 false)
  call void @llvm.memmove(ptr %to,
    ptr %from, i64 %n, i1 false)
  %row = load [32 x float], ptr %from
  store [32 x float] %row, ptr %to
  ret void
}
