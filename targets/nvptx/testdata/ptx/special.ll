; llc: -O0 -mcpu=sm_90
target triple = "nvptx64-nvidia-cuda"

; CHECK-IN: globals
; CHECK: .global .texref picture;
; CHECK-NEXT: .visible .global .attribute(.managed) .align 4 .u32 shared_with_host;
; CHECK-NEXT: .u64 behind = shared_with_host+-4;
@picture = internal addrspace(1) global i64 0
@shared_with_host = addrspace(1) global i32 0
@behind = addrspace(1) global i64 sub (i64 ptrtoint (ptr addrspace(1) @shared_with_host to i64), i64 4)

declare void @takes_pointer(ptr)

define ptx_kernel void @clustered(ptr %p, ptr byval(i32) %fixed) "nvvm.cluster_dim"="2,1,1" "nvvm.maxnreg"="40" {
; CHECK: .maxnreg 40
; CHECK-NEXT: .explicitcluster
; CHECK-NEXT: .reqnctapercluster 2, 1, 1
; CHECK: cvta.to.shared::cluster.u64
; CHECK-NEXT: %clock64;
; CHECK-NEXT: st.shared::cluster.b64
; CHECK-NEXT: %globaltimer;
; CHECK: cvta.param.u64
; CHECK: brkpt;
; CHECK-NEXT: trap;
; CHECK-NEXT: exit;
  %neighbour = addrspacecast ptr %p to ptr addrspace(7)
  %cycles = call i64 @llvm.readcyclecounter()
  store i64 %cycles, ptr addrspace(7) %neighbour
  %time = call i64 @llvm.readsteadycounter()
  call void @takes_pointer(ptr %fixed)
  call void @llvm.debugtrap()
  call void @llvm.trap()
  unreachable
}

; A call that passes other things than its callee declares cannot name it.
define void @disagrees(ptr %p) {
; CHECK: mov.b64	%rd2, takes_pointer;
; CHECK: .callprototype ()_ (.param .align 4 .b8 _[4]);
  call void @takes_pointer(ptr byval(i32) align 4 %p)
  ret void
}

!nvvm.annotations = !{!0, !1, !2}
!0 = !{ptr addrspace(1) @picture, !"texture", i32 1}
!1 = !{ptr addrspace(1) @shared_with_host, !"managed", i32 1}
!2 = !{ptr @clustered, !"grid_constant", !{i32 2}}
