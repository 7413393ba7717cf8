; llc: -mtriple=spirv64 -spirv-ext=+SPV_KHR_bit_instructions,+SPV_EXT_shader_atomic_float_add,+SPV_KHR_linkonce_odr
; CHECK-REMARK: `llvm.fmuladd` on line 9 is carried out with `OpExtInst fma`
; CHECK-REMARK: `llvm.assume` on line 27 was dropped
; CHECK-REMARK: became a copy from a constant of 8 bytes
; CHECK-REMARK: The memmove on line 40 became a loop

define linkonce_odr float @reals(float %x, <2 x float> %v, i16 %n, ptr addrspace(1) %total) {
; CHECK: fma
  %a = call float @llvm.fmuladd.f32(float %x, float %x, float 1.0)
; CHECK: pown
  %b = call <2 x float> @llvm.powi.v2f32.i16(<2 x float> %v, i16 %n)
  %c = call float @llvm.vector.reduce.fadd.v2f32(float %a, <2 x float> %b)
  %d = call float @llvm.maximum.f32(float %c, float %x)
; CHECK: frexp
  %parts = call { float, i32 } @llvm.frexp.f32.i32(float %d)
  %e = extractvalue { float, i32 } %parts, 0
; CHECK: OpFNegate
; CHECK-NEXT: OpAtomicFAddEXT
  %f = atomicrmw fsub ptr addrspace(1) %total, float %e monotonic
  ret float %f
}

define i32 @integers(float %x) {
  %a = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  %positive = icmp sgt i32 %a, 0
; CHECK-NOT: OpSGreaterThan
  call void @llvm.assume(i1 %positive)
; CHECK: OpBitReverse
  %b = call i32 @llvm.bitreverse.i32(i32 %a)
  %c = call i32 @llvm.ctlz.i32(i32 %b, i1 true)
  ret i32 %c
}

define void @memory(ptr addrspace(4) %anywhere, ptr addrspace(1) %global, ptr addrspace(3) %local, i32 %n) {
; CHECK: OpCopyMemorySized
  call void @llvm.memset.p1.i32(ptr addrspace(1) %global, i8 21, i32 8, i1 false)
; These two cannot overlap, and the next two can.
; CHECK-NEXT: OpCopyMemorySized
  call void @llvm.memmove.p1.p3.i32(ptr addrspace(1) %global, ptr addrspace(3) %local, i32 %n, i1 false)
  call void @llvm.memmove.p4.p3.i32(ptr addrspace(4) %anywhere, ptr addrspace(3) %local, i32 %n, i1 false)
  ret void
}
