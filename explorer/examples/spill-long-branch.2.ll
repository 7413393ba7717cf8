; A branch that is too far for its 16 bits jumps
; through an address in two SGPRs. With
; -amdgpu-s-branch-bits=4 a few instructions are
; too far, and here no pair is free. So one is put
; in the lanes of a borrowed VGPR, and brought back
; where the jump lands.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @long_branch() #0 {
entry:
  %image = call <8 x i32> asm sideeffect "; make $0", "=s"()
  %sampler = call <4 x i32> asm sideeffect "; make $0", "=s"()
  %first = extractelement <8 x i32> %image, i32 0
  %skip = icmp eq i32 %first, 0
  br i1 %skip, label %done, label %long

long:
  call void asm sideeffect "v_nop\0A\09v_nop\0A\09v_nop\0A\09v_nop", ""()
  br label %done

done:
  call void asm sideeffect "; use $0 $1", "s,s"(<8 x i32> %image, <4 x i32> %sampler)
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="18" "target-cpu"="gfx1030" }
