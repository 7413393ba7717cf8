; On gfx1030 a wave has 32 lanes, so a VGPR holds
; 32 SGPRs. Slots get the next free lanes, with no
; regard for where a VGPR ends: here one tuple lies
; across two.
;
; Switch to wave64, and one VGPR is enough.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @straddle() #0 {
  %image = call <8 x i32> asm sideeffect "; make $0", "=s"()
  %matrix = call <16 x i32> asm sideeffect "; make $0", "=s"()
  %weights = call <16 x i32> asm sideeffect "; make $0", "=s"()

  ; This needs every SGPR of the budget for itself.
  call void asm sideeffect "; busy", "~{s[0:15]},~{s[16:31]},~{s[32:47]}"()

  call void asm sideeffect "; use $0", "s"(<8 x i32> %image)
  call void asm sideeffect "; use $0", "s"(<16 x i32> %matrix)
  call void asm sideeffect "; use $0", "s"(<16 x i32> %weights)
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="58" "target-cpu"="gfx1030" }
