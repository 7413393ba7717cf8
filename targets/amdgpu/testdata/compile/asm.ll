; llc: -mcpu=gfx90a
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @constraints(i32 %n) "amdgpu-no-implicitarg-ptr" {
; CHECK: ; tied s0 s0, 7, $
; CHECK: ; fixed s[8:9] v5
; An early clobber does not share with an input, and the vector unit's SGPR is given time before it is used.
; CHECK: v_readfirstlane_b32
; CHECK-NEXT: s_nop 4
; CHECK: ; early s1 s0
  %t = call i32 asm sideeffect "; tied $0 $1, ${2:c}, $$", "=s,0,i"(i32 %n, i32 7)
  %pair = call { i64, i32 } asm sideeffect "; fixed $0 $1", "={s[8:9]},={v5},~{memory}"()
  %v = extractvalue { i64, i32 } %pair, 1
  %e = call i32 asm sideeffect "; early $0 $1", "=&s,s"(i32 %v)
  ret void
}
