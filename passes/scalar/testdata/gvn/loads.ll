; passes: gvn
target datalayout = "e"

@text = constant [4 x i8] c"abcd"

declare void @opaque()

define i32 @every_path(i1 %c, ptr %p) {
entry:
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %p
  br label %join
else:
  store i32 2, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
; CHECK: %v = phi i32 [ 1, %then ], [ 2, %else ]
}

define i32 @all_but_one(i1 %c, ptr %p) {
entry:
  store i32 1, ptr %p
  br i1 %c, label %then, label %join
then:
  call void @opaque()
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
; CHECK: call void @opaque()
; CHECK-NEXT: %v.pre = load
}

define i8 @narrower(ptr %p) {
  store i32 16909060, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  %v = load i8, ptr %q
  ret i8 %v
; CHECK: ret i8 3
}

define i8 @copied_constant(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @text, i64 4, i1 false)
  %q = getelementptr i8, ptr %p, i64 2
  %v = load i8, ptr %q
  ret i8 %v
; CHECK: ret i8 99
}

define i32 @fresh() {
  %a = alloca i32
  call void @opaque()
  %v = load i32, ptr %a
  ret i32 %v
; CHECK: ret i32 undef
}

declare void @keep(ptr)

define i32 @escapes_only_later(i1 %c) {
entry:
  %a = alloca i32
  store i32 1, ptr %a
  call void @opaque()
  %v = load i32, ptr %a
  br i1 %c, label %then, label %done
then:
  call void @keep(ptr %a)
  br label %done
done:
  ret i32 %v
; CHECK: ret i32 1
}

define i32 @escaped_last_time_round(i1 %c) {
entry:
  %a = alloca i32
  br label %loop
loop:
  store i32 1, ptr %a
  call void @opaque()
  %v = load i32, ptr %a
  br i1 %c, label %latch, label %done
latch:
  call void @keep(ptr %a)
  br label %loop
done:
  ret i32 %v
; CHECK: ret i32 %v
}

define i32 @call_may_write(ptr %p) {
  store i32 1, ptr %p
  call void @opaque()
  %v = load i32, ptr %p
  ret i32 %v
; CHECK: ret i32 %v
; CHECK-REMARK: because the `call @opaque`
}

define i32 @other_thread_may_write(ptr %p) {
  store i32 1, ptr %p
  fence acquire
  %v = load i32, ptr %p
  ret i32 %v
; CHECK: ret i32 %v
}

define i32 @index_changes_each_time(ptr %p, i1 %c) {
entry:
  store i32 0, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %cell = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %cell
  store i32 1, ptr %cell
  %next = add i64 %i, 1
  br i1 %c, label %loop, label %done
done:
  ret i32 %v
; CHECK: %v = load i32, ptr %cell
}
