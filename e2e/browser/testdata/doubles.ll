target triple = "spirv64-unknown-unknown"

@scale = addrspace(1) global float 2.0

define spir_kernel void @shrink(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %i = load i32, ptr addrspace(1) %in
  %sum = add nsw i32 %i, %n
  %x = sitofp i32 %sum to float
  %wide = fpext float %x to double
  %tenth = fmul nnan double %wide, 0.1
  %narrow = fptrunc double %tenth to float
  %factor = load float, ptr addrspace(1) @scale
  %result = fmul float %narrow, %factor
  store float %result, ptr addrspace(1) %out
  ret void
}
