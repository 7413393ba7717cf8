; llc: -mtriple=spirv32
; CHECK-REMARK: it gets `NoSignedWrap` only with
; CHECK-REMARK: only a module that has a kernel gets `FPFastMathMode`
; CHECK-REMARK: `%three` is the constant `3`
; CHECK-IN: globals
; CHECK: OpMemoryModel Physical32 OpenCL
; CHECK-NOT: Wrap
; CHECK-NOT: FPFastMathMode

define float @library(i32 %a) {
  %three = add nsw i32 1, 2
  %sum = add nsw i32 %a, %three
  %x = sitofp i32 %sum to float
  %square = fmul nnan float %x, %x
  ret float %square
}
