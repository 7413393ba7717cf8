; A polynomial's coefficients are the same for
; every work item, so they live in SGPRs. With a
; budget of 24 they do not all fit, and the rest go
; to the lanes of a VGPR: one v_writelane for each
; 32 bits, and one v_readlane in each turn of the
; loop.
;
; Drag the SGPR budget, or switch from Lanes to
; Memory.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @horner(ptr addrspace(1) %out, ptr addrspace(4) %table, i32 %turns) #0 {
entry:
  %c0 = load volatile i64, ptr addrspace(4) %table
  %p1 = getelementptr i64, ptr addrspace(4) %table, i64 1
  %c1 = load volatile i64, ptr addrspace(4) %p1
  %p2 = getelementptr i64, ptr addrspace(4) %table, i64 2
  %c2 = load volatile i64, ptr addrspace(4) %p2
  %p3 = getelementptr i64, ptr addrspace(4) %table, i64 3
  %c3 = load volatile i64, ptr addrspace(4) %p3
  %p4 = getelementptr i64, ptr addrspace(4) %table, i64 4
  %c4 = load volatile i64, ptr addrspace(4) %p4
  %p5 = getelementptr i64, ptr addrspace(4) %table, i64 5
  %c5 = load volatile i64, ptr addrspace(4) %p5
  %p6 = getelementptr i64, ptr addrspace(4) %table, i64 6
  %c6 = load volatile i64, ptr addrspace(4) %p6
  %p7 = getelementptr i64, ptr addrspace(4) %table, i64 7
  %c7 = load volatile i64, ptr addrspace(4) %p7
  %p8 = getelementptr i64, ptr addrspace(4) %table, i64 8
  %c8 = load volatile i64, ptr addrspace(4) %p8
  %p9 = getelementptr i64, ptr addrspace(4) %table, i64 9
  %c9 = load volatile i64, ptr addrspace(4) %p9
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %start = zext i32 %id to i64
  br label %loop

loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i64 [ %start, %entry ], [ %sum0, %loop ]
  %mul8 = mul i64 %c9, %x
  %sum8 = add i64 %mul8, %c8
  %mul7 = mul i64 %sum8, %x
  %sum7 = add i64 %mul7, %c7
  %mul6 = mul i64 %sum7, %x
  %sum6 = add i64 %mul6, %c6
  %mul5 = mul i64 %sum6, %x
  %sum5 = add i64 %mul5, %c5
  %mul4 = mul i64 %sum5, %x
  %sum4 = add i64 %mul4, %c4
  %mul3 = mul i64 %sum4, %x
  %sum3 = add i64 %mul3, %c3
  %mul2 = mul i64 %sum3, %x
  %sum2 = add i64 %mul2, %c2
  %mul1 = mul i64 %sum2, %x
  %sum1 = add i64 %mul1, %c1
  %mul0 = mul i64 %sum1, %x
  %sum0 = add i64 %mul0, %c0
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, %turns
  br i1 %again, label %loop, label %done

done:
  %place = getelementptr i64, ptr addrspace(1) %out, i64 %start
  store i64 %sum0, ptr addrspace(1) %place
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="24" "target-cpu"="gfx900" }
