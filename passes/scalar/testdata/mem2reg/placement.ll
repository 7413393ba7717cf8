; passes: mem2reg
define i32 @diamond(i1 %c) {
entry:
  %x = alloca i32
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %x
  br label %join
else:
  store i32 2, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
; CHECK-NOT: alloca
; CHECK: %x.0 = phi i32 [ 1, %then ], [ 2, %else ]
; CHECK-REMARK: `%x.0` stands in `%join` because that block is in the dominance frontier of `%then` and `%else`
}

define i32 @iterated(i1 %c, i1 %d, i1 %e) {
entry:
  %x = alloca i32
  store i32 0, ptr %x
  br label %loop
loop:
  br i1 %c, label %then, label %latch
then:
  store i32 1, ptr %x
  br label %latch
latch:
  br i1 %d, label %loop, label %after
after:
  br i1 %e, label %again, label %done
again:
  store i32 2, ptr %x
  br label %done
done:
  %v = load i32, ptr %x
  ret i32 %v
; CHECK: %x.0 = phi i32 [ 0, %entry ], [ %x.1, %latch ]
; CHECK-REMARK: which is why the frontier is iterated
}

define i32 @store_and_phi_meet(i1 %c, i1 %d) {
entry:
  %x = alloca i32
  br i1 %c, label %left, label %right
left:
  br i1 %d, label %set, label %merge
set:
  store i32 1, ptr %x
  br label %merge
merge:
  br label %done
right:
  store i32 2, ptr %x
  br label %done
done:
  %v = load i32, ptr %x
  ret i32 %v
}

define void @dead_where_stores_meet(i1 %c) {
entry:
  %x = alloca i32
  store i32 0, ptr %x
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %x
  br label %join
join:
  ret void
; CHECK-NOT: phi
}

define i32 @may_be_poison(i1 %c, i32 %n) {
entry:
  %x = alloca i32
  br i1 %c, label %then, label %join
then:
  store i32 %n, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
; CHECK: phi i32 [ %n, %then ], [ undef, %entry ]
}

define i32 @never_poison(i1 %c, i32 noundef %n) {
entry:
  %x = alloca i32
  br i1 %c, label %then, label %join
then:
  store i32 %n, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
; CHECK-NOT: phi
; CHECK: ret i32 %n
}

define i32 @through_a_pointer() {
  %x = alloca i32
  %p = alloca ptr
  store ptr %x, ptr %p
  %q = load ptr, ptr %p
  store i32 7, ptr %q
  %v = load i32, ptr %x
  ret i32 %v
; CHECK-NOT: alloca
; CHECK: ret i32 7
}

define i32 @never_stored() {
  %x = alloca i32
  %v = load i32, ptr %x
  ret i32 %v
; CHECK: ret i32 undef
}

define ptr @keeps_promise(ptr %p) {
  %x = alloca ptr
  store ptr %p, ptr %x
  %v = load ptr, ptr %x, !nonnull !{}, !noundef !{}
  ret ptr %v
; CHECK: call void @llvm.assume
}
