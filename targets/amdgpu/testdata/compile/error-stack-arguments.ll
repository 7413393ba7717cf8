; llc: -mcpu=gfx900
target triple = "amdgcn-amd-amdhsa"

define void @f(<32 x i32> %wide) { ; ERROR: which would be passed on the stack
  ret void
}
