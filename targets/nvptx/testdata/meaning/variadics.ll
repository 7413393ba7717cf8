; llc: -O0 -stop-after=expand-variadics
target triple = "nvptx64-nvidia-cuda"

define double @sum(i32 %scale, ...) {
; CHECK: ptr %varargs
; CHECK-NOT: va_
  %list = alloca ptr
  %again = alloca ptr
  call void @llvm.va_start(ptr %list)
  %whole = va_arg ptr %list, i32
  call void @llvm.va_copy(ptr %again, ptr %list)
  %part = va_arg ptr %again, double
  call void @llvm.va_end(ptr %list)
  call void @llvm.va_end(ptr %again)
  %scaled = mul i32 %whole, %scale
  %real = sitofp i32 %scaled to double
  %sum = fadd double %real, %part
  ret double %sum
}

define double @f(i32 %n) {
; CHECK: %sum = call double @sum(i32 10, ptr %vararg_buffer)
  %sum = tail call double (i32, ...) @sum(i32 10, i32 %n, double 0.5)
  ret double %sum
}
