; llc: -O0 -mcpu=sm_80
target triple = "nvptx64-nvidia-cuda"

define void @accesses(ptr %p, ptr %q) #0 {
; CHECK: ld.v4.b32
  %wide = load <4 x float>, ptr %p, align 16
; CHECK: st.v2.b32
; CHECK-NEXT: st.v2.b32
  store <4 x float> %wide, ptr %q, align 8
; CHECK-NEXT: ld.b16
; CHECK-NEXT: ld.b16
; CHECK-REMARK: is done in pieces of 2 bytes
  %split = load i32, ptr %p, align 2
  ret void
}

define float @approximations(float %x) {
; CHECK: ex2.approx.f32
; CHECK-NEXT: lg2.approx.f32
; CHECK-NEXT: sin.approx.f32
; CHECK-NEXT: cos.approx.f32
; CHECK-NEXT: tanh.approx.f32
  %a = call float @llvm.exp2(float %x)
  %b = call afn float @llvm.log2(float %a)
  %c = call afn float @llvm.sin(float %b)
  %d = call afn float @llvm.cos(float %c)
  %e = call afn float @llvm.tanh(float %d)
  ret float %e
}

define float @remainder(float %x, float %y) {
; CHECK-REMARK: two loops that find the exact remainder
  %r = frem float %x, %y
  ret float %r
}

; This needs PTX 7.3, which sm_80 alone does not give: the version comes from the first function's attributes.
define void @dynamic(i32 %n) {
; CHECK: %array has a variable size
; CHECK: alloca.u64
  %array = alloca i32, i32 %n
  ret void
}

define void @rolled(i1 %again) {
entry:
  br label %loop

loop:
; CHECK: // %loop
; CHECK-NEXT: .pragma "nounroll";
  br i1 %again, label %loop, label %done, !llvm.loop !0

done:
  ret void
}

attributes #0 = { "target-features"="+ptx80,+sm_80" }

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 1}
