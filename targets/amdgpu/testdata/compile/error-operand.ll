; llc: -mcpu=gfx900
target triple = "amdgcn-amd-amdhsa"

define void @f() {
  call void asm sideeffect "s_nop $1", "s"(i32 0) ; ERROR: names none of its operands
  ret void
}
