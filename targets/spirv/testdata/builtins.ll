; llc: -mtriple=spirv32
; CHECK-REMARK: The built-in `get_global_id` on line 9 became `BuiltIn GlobalInvocationId`
; CHECK-REMARK: `max` on line 15 became `OpExtInst u_max`
; CHECK-REMARK: `max` on line 18 is no built-in

define spir_kernel void @k(ptr addrspace(3) %counter, i32 %axis) {
; CHECK: OpVectorExtractDynamic
; CHECK: OpSelect
  %id = call i32 @_Z13get_global_idj(i32 %axis)
; CHECK-NOT: OpLoad
  %one = call i32 @_Z14get_local_sizej(i32 3)
; CHECK: OpControlBarrier
  call void @_Z7barrierj(i32 1)
; CHECK: u_max
  %larger = call i32 @_Z3maxjj(i32 %id, i32 %one)
; A function of the user's that only has the name of a built-in.
; CHECK: OpFunctionCall
  %own = call i32 @_Z3maxPU3AS3ij(ptr addrspace(3) %counter, i32 %larger)
; CHECK: OpAtomicIAdd
  %old = call i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3) %counter, i32 %own)
; CHECK: OpConvertUToF
  %real = call float @_Z30__spirv_ConvertUToF_Rfloat_rtzj(i32 %old)
; CHECK: OpIsNan
  %nan = call i1 @_Z13__spirv_IsNanf(float %real)
  %wide = zext i1 %nan to i32
; CHECK: OpAtomicUMax
  %last = call i32 @__spirv_AtomicUMax(ptr addrspace(3) %counter, i32 2, i32 0, i32 %wide)
; CHECK: printf
  %printed = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 %last)
  ret void
}

@format = private addrspace(2) constant [3 x i8] c"%d\00"

declare i32 @printf(ptr addrspace(2), ...)
declare i32 @_Z13get_global_idj(i32)
declare i32 @_Z14get_local_sizej(i32)
declare void @_Z7barrierj(i32)
declare i32 @_Z3maxjj(i32, i32)
declare i32 @_Z3maxPU3AS3ij(ptr addrspace(3), i32)
declare i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3), i32)
declare float @_Z30__spirv_ConvertUToF_Rfloat_rtzj(i32)
declare i1 @_Z13__spirv_IsNanf(float)
declare i32 @__spirv_AtomicUMax(ptr addrspace(3), i32, i32, i32)
