; llc: -O0 -mcpu=sm_60 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
declare void @use(ptr)

; CHECK-REMARK: A parameter can have one only from sm_70 and PTX 7.7 on.
define ptx_kernel void @k(ptr byval(i32) align 4 "nvvm.grid_constant" %p) {
  call void @use(ptr %p)
  ret void
}
