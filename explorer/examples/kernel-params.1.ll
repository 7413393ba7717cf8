; Three structs passed by value. %read is read in
; place. %kept escapes, so each thread copies it to
; local memory. %shared escapes too, but it is a
; __grid_constant__. The call of @log needs memory
; for its extra arguments.
target triple = "nvptx64-nvidia-cuda"

%Box = type { [6 x float] }

define ptx_kernel void @boxes(
    ptr byval(%Box) align 4 %read,
    ptr byval(%Box) align 4 %kept,
    ptr byval(%Box) align 4 "nvvm.grid_constant" %shared) {
entry:
  %left = load float, ptr %read
  %hits = call i32 @overlap(ptr %kept, ptr %shared)
  %wide = fpext float %left to double
  call void (i32, ...) @log(
    i32 2, i32 %hits, double %wide)
  ret void
}

declare i32 @overlap(ptr, ptr)
declare void @log(i32, ...)
