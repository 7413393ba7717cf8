; Four SGPRs go to scratch memory, and at that
; moment no other is free to keep EXEC in. So EXEC
; cannot be set. Each access is made twice: once
; for the active lanes and once, with EXEC
; inverted, for the others.
;
; Step through the store, and watch EXEC and SCC.
; Then raise the budget.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @inverted_exec() #0 {
  %source = call <4 x i32> asm sideeffect "; make $0", "=s"()
  %sampler = call <4 x i32> asm sideeffect "; make $0", "=s"()
  %target = call <4 x i32> asm sideeffect "; make $0", "=s"()

  ; This needs the first two, and the rest of the
  ; budget for itself.
  call void asm sideeffect "; busy $0 $1", "s,s,~{s[8:11]}"(<4 x i32> %source, <4 x i32> %sampler)

  call void asm sideeffect "; use $0 $1 $2", "s,s,s"(<4 x i32> %source, <4 x i32> %sampler, <4 x i32> %target)
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="22" "target-cpu"="gfx900" }
