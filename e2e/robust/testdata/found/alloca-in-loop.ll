; lcssa erases the lifetime markers of an alloca that leaves a loop, and must not come to them later.
define void @f(i1 %c) {
  br label %loop
loop:
  %a = alloca i32
  br i1 %c, label %loop, label %done
done:
  call void @llvm.lifetime.start.p0(ptr %a)
  store volatile i32 0, ptr %a
  ret void
}
