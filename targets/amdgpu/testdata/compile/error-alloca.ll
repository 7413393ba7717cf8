; llc: -mcpu=gfx900
target triple = "amdgcn-amd-amdhsa"

define void @f(i32 %n) {
  %p = alloca i32, i32 %n, addrspace(5) ; ERROR: unsupported alloca that is not of a fixed size
  store volatile i32 0, ptr addrspace(5) %p
  ret void
}
