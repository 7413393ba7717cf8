; llc: -O0 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
@arch = private constant [12 x i8] c"__CUDA_ARCH\00"
declare i32 @__nvvm_reflect(ptr)
declare void @use(ptr)

; What the compiler's answer rules out takes no memory, even at -O0.
; CHECK-REMARK: `__CUDA_ARCH` is `900`
; CHECK-REMARK: `fallback` takes no memory
; CHECK-REMARK: `folded` takes no memory
define void @f(i32 %n) {
entry:
  %kept = alloca i8
  call void @use(ptr %kept)
  %sm = call i32 @__nvvm_reflect(ptr @arch)
  %is.old = icmp ult i32 %sm, 500
  br i1 %is.old, label %old, label %next
old:
  %fallback = alloca i64
  call void @use(ptr %fallback)
  br label %next
next:
  %is.known = call i1 @llvm.is.constant(i32 %n)
  br i1 %is.known, label %known, label %done
known:
  %folded = alloca i32
  call void @use(ptr %folded)
  br label %done
done:
  ret void
}
