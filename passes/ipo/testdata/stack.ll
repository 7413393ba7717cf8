; passes: always-inline

declare void @use(ptr)
declare i32 @next(i32)

define void @fixed() alwaysinline {
  %buf = alloca [8 x i8]
  call void @use(ptr %buf)
  ret void
}

define void @in_a_loop(i1 %again) {
entry:
  ; CHECK: %buf.i = alloca [8 x i8]
  br label %loop
loop:
  ; CHECK: call void @llvm.lifetime.start.p0(ptr %buf.i)
  ; CHECK-NEXT: call void @use
  ; CHECK-NEXT: call void @llvm.lifetime.end.p0(ptr %buf.i)
  call void @fixed()
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @dynamic(i32 %n) alwaysinline {
  %buf = alloca i8, i32 %n
  call void @use(ptr %buf)
  ret void
}

define void @gives_stack_back(i32 %n) {
  ; CHECK: %savedstack = call ptr @llvm.stacksave.p0()
  ; CHECK-NEXT: alloca i8, i32 %n
  ; CHECK: call void @llvm.stackrestore.p0(ptr %savedstack)
  call void @dynamic(i32 %n)
  ret void
}

define void @scribble(ptr byval({ i64, i64 }) align 16 %s) alwaysinline {
  store i64 0, ptr %s
  ret void
}

define void @by_value(ptr %pair) {
  ; CHECK: %pair1 = alloca { i64, i64 }, align 16
  ; CHECK: @llvm.memcpy.p0.p0.i64(ptr align 16 %pair1, ptr %pair, i64 16
  ; CHECK-NEXT: store i64 0, ptr %pair1
  call void @scribble(ptr byval({ i64, i64 }) align 16 %pair)
  ret void
}

define i32 @forward(i32 %x) alwaysinline {
  %r = musttail call i32 @next(i32 %x)
  ret i32 %r
}

define i32 @stays_musttail(i32 %x) {
  ; CHECK: %r.i = musttail call i32 @next(i32 %x)
  ; CHECK-NEXT: ret i32 %r.i
  %r = musttail call i32 @forward(i32 %x)
  ret i32 %r
}

define i32 @loses_musttail(i32 %x) {
  ; CHECK: %r.i = call i32 @next(i32 %x)
  %r = call i32 @forward(i32 %x)
  %s = add i32 %r, 1
  ret i32 %s
}
