; llc: -mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

@table = internal addrspace(4) constant { i8, [2 x i16], double } { i8 1, [2 x i16] [i16 2, i16 -3], double 1.0 }
@pointer = addrspace(1) global ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @table, i64 2)
@"é x" = protected addrspace(1) global i32 0
@small = internal addrspace(3) global i8 poison
@other = internal addrspace(3) global [4 x i32] poison
@dynamic = external addrspace(3) global [0 x i64]

declare void @outside()

define amdgpu_kernel void @y(i8 %n, ptr addrspace(3) align 4 %scratch, ptr addrspace(4) byref([3 x i64]) %big) !reqd_work_group_size !0 {
; CHECK: pointer@gotpcrel32@lo+4
; CHECK: "é x"@rel32@lo+4
; CHECK: .amdhsa_group_segment_fixed_size 8
; CHECK: .amdhsa_uses_dynamic_stack 1
  %p = load ptr addrspace(4), ptr addrspace(1) @pointer
  %v = load i32, ptr addrspace(4) %big
  store i32 %v, ptr addrspace(1) @"é x"
  store i8 %n, ptr addrspace(3) @small
  store ptr addrspace(4) %p, ptr addrspace(3) @dynamic
  call void @outside()
  ret void
}

define amdgpu_kernel void @apart() "amdgpu-no-implicitarg-ptr" {
; No kernel has both, so this variable lies where the other kernel's do.
; CHECK: .amdhsa_group_segment_fixed_size 16
  store i32 1, ptr addrspace(3) @other
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
