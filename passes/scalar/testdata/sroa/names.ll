; passes: sroa

; The numbers are LLVM's. In front of the second field begin two markers, a fill and a load.
define i32 @numbered_by_accesses(i1 %c, i32 %n) {
; CHECK: %p.sroa.4.0 = phi
entry:
  %p = alloca { i32, i32 }
  call void @llvm.lifetime.start.p0(ptr %p)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  %second = getelementptr i8, ptr %p, i64 4
  br i1 %c, label %then, label %join
then:
  store i32 %n, ptr %second
  br label %join
join:
  %x = load i32, ptr %p
  %y = load i32, ptr %second
  call void @llvm.lifetime.end.p0(ptr %p)
  %sum = add i32 %x, %y
  ret i32 %sum
}
