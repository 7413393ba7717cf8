; llc: -mtriple=spirv64
; CHECK-REMARK: `Float64` is declared for the `OpTypeFloat` that line 40 brought in
; CHECK-REMARK: The entry point of `@k` lists `@__spirv_BuiltInLocalInvocationId`, `@pointer` and `@table`
; CHECK-IN: globals
; CHECK: OpEntryPoint Kernel
; CHECK-NEXT: LocalSize 8 2 1
; CHECK: LinkageAttributes "table" Export
; CHECK: CPacked
; CHECK: LinkageAttributes "imported" Import
; CHECK-NOT: "unused"
; CHECK: OpTypeInt 32 0
; CHECK-NOT: OpTypeInt 32 0
; CHECK: OpSpecConstantOp

%packed = type <{ i8, i32 }>
%plain = type { i8, i32 }

; It comes before the variable whose address it holds.
@pointer = internal addrspace(1) global ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @table, i32 1)
@table = addrspace(2) constant [2 x i32] [i32 7, i32 -1], align 4
@apart = hidden addrspace(1) global { %packed, %plain } zeroinitializer
@llvm.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) @apart], section "llvm.metadata"

declare i64 @_Z12get_local_idj(i32)
declare void @imported(i32)
declare void @unused()

define spir_kernel void @k() !reqd_work_group_size !0 {
  %id = call i64 @_Z12get_local_idj(i32 1)
  %narrow = trunc i64 %id to i32
  %sum = call i32 @"hälper"(i32 %narrow)
  call void @imported(i32 %sum)
  ret void
}

define internal i32 @"hälper"(i32 signext %n) noinline {
  %at = load ptr addrspace(2), ptr addrspace(1) @pointer
  %entry = load i32, ptr addrspace(2) %at
  %sum = add i32 %entry, %n
  %real = sitofp i32 %sum to double
  %half = fmul double %real, 0.5
  %result = fptosi double %half to i32
  ret i32 %result
}

!0 = !{i32 8, i32 2}
