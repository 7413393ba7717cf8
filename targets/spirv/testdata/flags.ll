; llc: -mtriple=spirv64 -spirv-ext=+SPV_KHR_no_integer_wrap_decoration
; CHECK-REMARK: `nuw` and `nsw` on line 15 became `NoUnsignedWrap` and `NoSignedWrap` on the `OpIAdd`
; CHECK-REMARK: The `OpShiftLeftLogical` on line 16 loses `nuw`
; CHECK-REMARK: The `OpSDiv` on line 17 loses `exact`
; CHECK-REMARK: The `OpIMul` on line 19 loses `nsw`: it works on a wider integer
; CHECK-REMARK: The `OpFAdd` on line 22 loses `contract` and `afn`
; CHECK-REMARK: The `OpFNegate` on line 23 loses `nnan`
; CHECK-REMARK: The `OpExtInst` on line 24 loses `ninf`
; CHECK-REMARK: `inbounds` on line 25 needs no decoration
; CHECK-IN: globals
; CHECK: OpExtension "SPV_KHR_no_integer_wrap_decoration"
; CHECK: FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|Fast

define spir_kernel void @flags(i32 %a, float %x, ptr addrspace(1) %out) {
  %sum = add nuw nsw i32 %a, 1
  %shifted = shl nuw nsw i32 %sum, 2
  %third = sdiv exact i32 %shifted, 3
  %narrow = trunc i32 %third to i7
  %square = mul nsw i7 %narrow, %narrow
  %index = zext i7 %square to i32
  %product = fmul nnan float %x, %x
  %total = fadd fast float %product, %x
  %negated = fneg nnan float %total
  %root = call ninf float @llvm.sqrt.f32(float %negated)
  %at = getelementptr inbounds float, ptr addrspace(1) %out, i32 %index
  store float %root, ptr addrspace(1) %at
  ret void
}
