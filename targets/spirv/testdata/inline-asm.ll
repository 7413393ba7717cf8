; llc: -mtriple=spirv64-unknown-unknown -spirv-ext=+SPV_INTEL_inline_assembly
; CHECK-IN: globals
; CHECK: OpCapability AsmINTEL
; CHECK: OpExtension "SPV_INTEL_inline_assembly"
; CHECK: SideEffectsINTEL
; CHECK: OpAsmTargetINTEL "spirv64-unknown-unknown"
; CHECK-NOT: OpAsmTargetINTEL
; CHECK-IN: @first
; CHECK-NOT: OpAsmINTEL
; CHECK: OpAsmCallINTEL

define void @first() {
  call void asm sideeffect "fence", ""()
  ret void
}

define i32 @second(i32 %x) {
  %y = call i32 asm "neg $0, $1", "=r,r"(i32 %x)
  ret i32 %y
}
