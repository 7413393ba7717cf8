; llc: -mcpu=gfx900
target triple = "amdgcn-amd-amdhsa"

define float @f(float %x) {
  %y = call float @llvm.sin.f32(float %x) ; ERROR: unsupported intrinsic @llvm.sin.f32
  ret float %y
}
