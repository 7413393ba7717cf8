; llc: -O2 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
declare void @use(ptr)

; Both markers come first, but a lifetime begins at the first use.
; CHECK-REMARK: `large` shares its slot with `small`
; CHECK-REMARK: `always` has no lifetime markers
define void @first_use() {
  %always = alloca i8
  %small = alloca [8 x i8], align 16
  %large = alloca [24 x i8]
  call void @use(ptr %always)
  call void @llvm.lifetime.start(ptr %small)
  call void @llvm.lifetime.start(ptr %large)
  call void @use(ptr %small)
  call void @llvm.lifetime.end(ptr %small)
  call void @use(ptr %large)
  call void @llvm.lifetime.end(ptr %large)
  ret void
}

; CHECK-REMARK: The lifetime of `twice` counts from its marker
; CHECK-REMARK: `twice` shares its slot with nothing: it is in use together with `once`
define void @two_ends(i1 %c) {
entry:
  %once = alloca [16 x i8]
  %twice = alloca [16 x i8]
  call void @llvm.lifetime.start(ptr %twice)
  call void @llvm.lifetime.start(ptr %once)
  call void @use(ptr %once)
  call void @llvm.lifetime.end(ptr %once)
  br i1 %c, label %yes, label %no
yes:
  call void @use(ptr %twice)
  call void @llvm.lifetime.end(ptr %twice)
  ret void
no:
  call void @llvm.lifetime.end(ptr %twice)
  call void @use(ptr null)
  ret void
}

; CHECK-REMARK: LLVM does not look at frames of less than 16 bytes
define void @tiny() {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start(ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  call void @llvm.lifetime.start(ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end(ptr %b)
  ret void
}
