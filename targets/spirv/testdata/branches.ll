; llc: -mtriple=spirv64 -stop-after=spirv-cleanup-branches
; CHECK-REMARK: `%bb.1.passage` only jumps on, so `%bb.0.entry` now goes straight to `%bb.4.done`
; CHECK-REMARK: `%bb.3.more` was joined to `%bb.2.work`
; CHECK-REMARK: otherwise both its targets would be the same
; CHECK-REMARK: it ends in an `OpSwitch`
; CHECK-REMARK: `%bb.1.last` stood before `%bb.2.middle`, which dominates it

define void @tidy(i1 %c, ptr %p) {
entry:
  br i1 %c, label %passage, label %work
passage:
  br label %done
work:
  store i32 1, ptr %p
  br label %more
more:
  store i32 2, ptr %p
  br label %done
done:
  ret void
}

; The phi tells the two ways in apart, so both stay.
define i32 @phi(i1 %c) {
entry:
  br i1 %c, label %left, label %right
; CHECK: bb.1.left:
left:
  br label %join
; CHECK: bb.2.right:
right:
  br label %join
join:
  %v = phi i32 [ 1, %left ], [ 2, %right ]
  ret i32 %v
}

define void @stays(i1 %c, i64 %key) {
entry:
  br i1 %c, label %passage, label %choose
passage:
  br label %choose
choose:
  switch i64 %key, label %done [ i64 -1, label %arm ]
arm:
  br label %done
done:
  ret void
}

define void @order(i1 %c) {
entry:
  br i1 %c, label %middle, label %early
last:
  ret void
; CHECK: bb.2.middle:
; CHECK: bb.1.last:
middle:
  br i1 %c, label %last, label %early
early:
  ret void
}
