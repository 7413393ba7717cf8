; A function must hand some SGPRs back as it got
; them. This one writes three of those, and its
; call overwrites the return address in s[30:31],
; so they all go to lanes.
;
; That VGPR is the caller's too. At prologepilog it
; gets a slot in scratch memory.

target triple = "amdgcn-amd-amdhsa"

declare void @helper()

define void @callee() #0 {
  call void asm sideeffect "; busy", "~{s35},~{s36},~{s37}"()
  call void @helper()
  ret void
}

attributes #0 = { "target-cpu"="gfx900" }
