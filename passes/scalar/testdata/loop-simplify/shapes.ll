; passes: loop-simplify
declare void @may_throw()
declare i32 @personality(...)

define i32 @shapeless(i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ], [ 2, %body ]
  br i1 %b, label %loop, label %body
body:
  br i1 %c, label %loop, label %done
nowhere:
  br label %body
done:
  %v = phi i32 [ -1, %entry ], [ %i, %body ]
  ret i32 %v
; CHECK: loop.preheader:
; CHECK: loop.backedge:
; CHECK-NEXT: phi i32 [ 1, %loop ], [ 2, %body ]
; CHECK: done.loopexit:
}

define void @shared_pad() personality ptr @personality {
entry:
  invoke void @may_throw() to label %loop unwind label %pad
loop:
  invoke void @may_throw() to label %loop unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
; CHECK: pad.loopexit:
; CHECK-NEXT: landingpad
; CHECK: %lpad.phi = phi
}

define void @two_entries(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br label %a
; CHECK-NOT: preheader
}

define void @computed_goto(ptr %to) {
entry:
  indirectbr ptr %to, [label %loop, label %done]
loop:
  br label %loop
done:
  ret void
; CHECK-NOT: preheader
}
