; llc: -mcpu=gfx900
target triple = "amdgcn-amd-amdhsa"

define [33 x i32] @f() {
  ret [33 x i32] zeroinitializer ; ERROR: unsupported result of more than 32 words
}
