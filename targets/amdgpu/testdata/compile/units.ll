; llc: -mcpu=gfx900
; What is the same in all lanes goes to the scalar unit, and only a divergent branch touches EXEC.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @uniform(ptr addrspace(1) %out, i8 %flag, i32 %n) "amdgpu-no-implicitarg-ptr" {
; CHECK: s_cbranch_scc
; CHECK-NOT: exec
; CHECK: s_mul_i32
; CHECK: .amdhsa_kernarg_size 16
; CHECK-REMARK: at each branch all lanes go the same way
entry:
  %skip = icmp eq i8 %flag, 0
  br i1 %skip, label %done, label %work

work:
  %square = mul i32 %n, %n
  store i32 %square, ptr addrspace(1) %out
  br label %done

done:
  ret void
}

define amdgpu_kernel void @divergent(ptr addrspace(1) %out) "amdgpu-no-implicitarg-ptr" {
; The counter is uniform inside the loop, but lanes leave with different values of it.
; CHECK: s_add_i32
; CHECK: s_and_b64 exec, exec,
; CHECK-NEXT: s_cbranch_execnz
; CHECK: s_or_b64 exec, exec,
; CHECK-REMARK: `%next.lcssa` is divergent: it depends on the way that each lane took
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %id
  br i1 %again, label %loop, label %done

done:
  store i32 %next, ptr addrspace(1) %out
  ret void
}
