; llc: -O0 -mcpu=sm_50
target triple = "nvptx64-nvidia-cuda"

define void @f(ptr %p) {
; CHECK: ld.volatile.b32
; CHECK-NEXT: membar.gl
  %a = load atomic i32, ptr %p syncscope("device") acquire, align 4
; CHECK-NEXT: membar.cta
; CHECK-NEXT: st.volatile.b32
  store atomic i32 %a, ptr %p syncscope("block") release, align 4
; CHECK-NEXT: membar.sys
; CHECK-NEXT: atom.add.u32
; CHECK-NEXT: membar.sys
  atomicrmw add ptr %p, i32 1 acq_rel
  ret void
}
