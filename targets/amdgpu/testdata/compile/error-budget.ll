; llc: -mcpu=gfx900
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() "amdgpu-num-sgpr"="20" {
  %a = call <16 x i32> asm sideeffect "; make $0", "=s"() ; ERROR: the operands here do not fit into the 10 SGPRs
  ret void
}
