; With -amdgpu-spill-sgpr-to-vgpr=0 an SGPR goes to
; scratch memory, which it can reach only through a
; VGPR. A free pair of SGPRs keeps EXEC meanwhile.
;
; Step through the store. The VGPR is free and is
; saved all the same: lane 0 is inactive, may hold
; another work item's value, and is about to be
; overwritten.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @saved_exec() #0 {
  %address = call i64 asm sideeffect "; make $0", "=s"()

  ; This needs every SGPR of the budget for itself.
  call void asm sideeffect "; busy", "~{s[0:7]},~{s[8:11]}"()

  call void asm sideeffect "; use $0", "s"(i64 %address)
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="22" "target-cpu"="gfx900" }
