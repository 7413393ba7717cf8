; What is in this kernel's local memory? The
; compiler copies %params there, since its address
; escapes. %tmpA and %tmpB share a slot, and two
; copies become loops that move one byte a turn.
; Compare -O2 with -O0.
target triple = "nvptx64-nvidia-cuda"

%S = type { [40 x i32] }

define ptx_kernel void @k(
    ptr byval(%S) align 4 %params, ptr %src) {
entry:
  %flag = alloca i8, align 1
  %vec = alloca [4 x float], align 16
  %tag = alloca [3 x i8], align 1
  %d = alloca double, align 8
  %tmpA = alloca [256 x i8], align 4
  %tmpB = alloca [128 x i8], align 4
  call void @use(ptr %flag)
  call void @use(ptr %vec)
  call void @use(ptr %tag)
  call void @use(ptr %d)

  call void @llvm.lifetime.start(ptr %tmpA)
  call void @llvm.memcpy(ptr align 4 %tmpA,
    ptr align 4 %src, i64 256, i1 false)
  call void @use(ptr %tmpA)
  call void @llvm.lifetime.end(ptr %tmpA)

  call void @llvm.lifetime.start(ptr %tmpB)
  call void @use(ptr %tmpB)
  call void @llvm.lifetime.end(ptr %tmpB)

  call void @use(ptr %params)
  ret void
}

declare void @use(ptr)
