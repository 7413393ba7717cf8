; llc: -O0 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
declare i32 @personality(...)
declare void @use(ptr)

; CHECK-REMARK: `message` takes no memory
define void @f() personality ptr @personality {
entry:
  %kept = alloca i8
  invoke void @use(ptr %kept) to label %done unwind label %failed
failed:
  %exception = landingpad { ptr, i32 } cleanup
  %message = alloca i64
  call void @use(ptr %message)
  resume { ptr, i32 } %exception
done:
  ret void
}
