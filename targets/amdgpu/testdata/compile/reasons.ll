; llc: -mcpu=gfx900
; Each slot has its IR value, and a reason.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @crowded() #0 {
; CHECK: v_writelane_b32
; CHECK: v_readlane_b32
; CHECK-REMARK: `%rare` is spilled to `%stack.0`: on line 11 the live values need 24 SGPRs, and the budget leaves 22.
  %rare = call <8 x i32> asm sideeffect "; make $0", "=s"()
  %a = call <8 x i32> asm sideeffect "; make $0", "=s"()
  %b = call <8 x i32> asm sideeffect "; make $0", "=s"()
  call void asm sideeffect "; use $0 $1", "s,s"(<8 x i32> %a, <8 x i32> %b)
  call void asm sideeffect "; use $0", "s"(<8 x i32> %rare)
  ret void
}

define amdgpu_kernel void @overwritten() #0 {
; CHECK-REMARK: `%kept` is spilled to `%stack.0`: it is live across line 20, which takes 20 of the 22 registers
  %kept = call <4 x i32> asm sideeffect "; make $0", "=s"()
  call void asm sideeffect "", "~{s[0:15]},~{s[16:19]}"()
  call void asm sideeffect "; use $0", "s"(<4 x i32> %kept)
  ret void
}

define amdgpu_kernel void @vectors() "amdgpu-num-vgpr"="4" "amdgpu-no-implicitarg-ptr" {
; CHECK: buffer_store_dword
; CHECK: .amdhsa_next_free_vgpr 4
  %a = call <4 x i32> asm sideeffect "; make $0", "=v"()
  %b = call i32 asm sideeffect "; make $0", "=v"()
  call void asm sideeffect "; use $0", "v"(i32 %b)
  call void asm sideeffect "; use $0", "v"(<4 x i32> %a)
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="32" "amdgpu-no-implicitarg-ptr" }
