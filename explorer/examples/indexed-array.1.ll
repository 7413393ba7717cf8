; Two small arrays. %fixed is reached only at
; constant offsets, so at -O2 it leaves memory.
; %table has a variable index, and registers cannot
; be indexed. Change %odd to 1 in the getelementptr
; of %entry.at, and the depot is gone.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @pick(
    ptr %out, float %a, float %b) {
entry:
  %fixed = alloca [2 x float], align 4
  %table = alloca [2 x float], align 4
  %fixed.1 = getelementptr float, ptr %fixed, i32 1
  store float %a, ptr %fixed
  store float %b, ptr %fixed.1
  %table.1 = getelementptr float, ptr %table, i32 1
  store float 0.5, ptr %table
  store float 2.0, ptr %table.1

  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %odd = and i32 %thread, 1
  %entry.at = getelementptr float, ptr %table, i32 %odd
  %scale = load float, ptr %entry.at
  %x = load float, ptr %fixed
  %y = load float, ptr %fixed.1
  %scaled = fmul float %x, %scale
  %result = fadd float %scaled, %y
  %out.at = getelementptr float, ptr %out, i32 %thread
  store float %result, ptr %out.at
  ret void
}
