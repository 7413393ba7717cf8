; llc: -O0 -mcpu=sm_90
target triple = "nvptx64-nvidia-cuda"

define void @f(ptr addrspace(1) %p, ptr addrspace(5) %own) {
; CHECK: ld.acquire.gpu.global.b32
  %a = load atomic i32, ptr addrspace(1) %p syncscope("device") acquire, align 4
; CHECK-NEXT: fence.sc.sys
; CHECK-NEXT: st.release.sys.global.b32
  store atomic i32 %a, ptr addrspace(1) %p seq_cst, align 4
; CHECK-NEXT: atom.relaxed.cta.global.max.s32
  atomicrmw max ptr addrspace(1) %p, i32 1 syncscope("block") monotonic
; CHECK-NEXT: atom.acq_rel.cluster.global.cas.b32
  cmpxchg ptr addrspace(1) %p, i32 0, i32 1 syncscope("cluster") release acquire
; CHECK: fence.acq_rel.sys
  fence release
; CHECK-NEXT: st.volatile.global.b8
  store volatile i8 0, ptr addrspace(1) %p
; CHECK-NEXT: ld.local.b32
  atomicrmw add ptr addrspace(5) %own, i32 1 seq_cst
; CHECK: atom.release.sys.global.cas.b32
; CHECK-REMARK: has no one instruction that does it to
  %old = atomicrmw nand ptr addrspace(1) %p, i32 1 release
  ret void
}
