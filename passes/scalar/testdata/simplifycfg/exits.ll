; passes: simplifycfg
declare void @may_throw()
declare void @safe() nounwind
declare void @exit() noreturn
declare i32 @tail(i1)
declare i32 @personality(...)

define void @ends_early(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  call void @exit()
  call void @safe()
  ret void
b:
  call void @may_throw()
  store i32 0, ptr null
  ret void
; CHECK: @exit()
; CHECK-NEXT: unreachable
; CHECK: @may_throw()
; CHECK-NEXT: unreachable
}

define void @never_taken(i1 %c, ptr %p) {
entry:
  br i1 %c, label %done, label %never
never:
  store i32 0, ptr %p
  unreachable
done:
  ret void
; CHECK: call void @llvm.assume(i1 %c)
; CHECK-NEXT: ret void
}

define void @needless_pads() personality ptr @personality {
entry:
  invoke void @safe() to label %a unwind label %rethrow
a:
  invoke void @may_throw() to label %b unwind label %rethrow
b:
  invoke void @may_throw() to label %done unwind label %never
rethrow:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
never:
  %f = landingpad { ptr, i32 } cleanup
  unreachable
done:
  ret void
; CHECK-NOT: invoke
}

define void @needed_pad() personality ptr @personality {
entry:
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @safe()
  resume { ptr, i32 } %e
done:
  ret void
; CHECK: invoke
}

define i32 @musttail_keeps_its_ret(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  %v = musttail call i32 @tail(i1 %c)
  ret i32 %v
b:
  ret i32 0
; CHECK: = musttail
; CHECK-NEXT: ret i32 %v
}
