; llc: -O0 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
%S = type { i32, [4 x float] }
declare void @use(ptr)

; CHECK-REMARK: `%s` is only read, so it is read where it arrives
define ptx_kernel void @read(ptr byval(%S) align 4 %s, i32 %i, ptr %out) {
  %at = getelementptr %S, ptr %s, i32 0, i32 1, i32 %i
  %v = load float, ptr %at
  store float %v, ptr %out
  call void @llvm.memcpy(ptr %out, ptr %s, i64 8, i1 false)
  ret void
}

; CHECK-REMARK: `cvta.param` gives one
define ptx_kernel void @chosen(ptr byval(i32) align 4 %a, ptr byval(i32) align 4 %b, i1 %c, ptr %out) {
  %either = select i1 %c, ptr %a, ptr %b
  %v = load i32, ptr %either
  store i32 %v, ptr %out
  ret void
}

; The last parameter's copy comes first.
; CHECK-REMARK: copy of the parameter `written` because it is written on line 28
; CHECK-REMARK: copy of the parameter `escaping` because its address escapes on line 29
define ptx_kernel void @copied(ptr byval(%S) align 4 %written, ptr byval([3 x i16]) align 2 %escaping, i32 %i) {
  %at = getelementptr i32, ptr %written, i32 %i
  store volatile i32 1, ptr %at
  call void @use(ptr %escaping)
  ret void
}

; CHECK-REMARK: `%marked` needs no copy
; CHECK-REMARK: `%promised` needs no copy
define ptx_kernel void @shared(ptr byval(%S) align 4 "nvvm.grid_constant" %marked, ptr byval(%S) align 4 readonly captures(none) %promised) {
  call void @use(ptr %marked)
  call void @use(ptr %promised)
  ret void
}

; A device function's caller has made the copy.
define void @device(ptr byval(%S) align 4 %s) {
  call void @use(ptr %s)
  ret void
}
