; llc: -O2 -mcpu=sm_90 -stop-after=nvptx-isel
target triple = "nvptx64-nvidia-cuda"

declare void @use(ptr)

define i64 @f(<4 x float> %v, i32 %i, i128 %n) {
; CHECK: name: buffer, type: default, offset: 0, size: 32, alignment: 4
; CHECK-NEXT: id: 1, type: default, offset: 0, size: 16, alignment: 8
; CHECK: LIFETIME_START %stack.0.buffer
; CHECK: LIFETIME_END %stack.0.buffer
; CHECK-REMARK: a loop of 128 turns
  %buffer = alloca [8 x float], align 4
  call void @llvm.lifetime.start(ptr %buffer)
  %lane = extractelement <4 x float> %v, i32 %i
  %third = getelementptr float, ptr %buffer, i32 2
  store float %lane, ptr %third
  call void @use(ptr %buffer)
  call void @llvm.lifetime.end(ptr %buffer)
  %q = udiv i128 %n, 10
  %low = trunc i128 %q to i64
  ret i64 %low
}
