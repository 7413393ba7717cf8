; passes: inline

@type = external constant ptr

declare i32 @personality(...)
declare i32 @other_personality(...)
declare i32 @may_throw()
declare void @tidy() nounwind

define i32 @cleans_up() personality ptr @personality {
entry:
  %first = call i32 @may_throw()
  %second = invoke i32 @may_throw() to label %done unwind label %cleanup
done:
  ret i32 %first
cleanup:
  %caught = landingpad { ptr, i32 } cleanup
  call void @tidy()
  resume { ptr, i32 } %caught
}

define i32 @catches(i32 %fallback) personality ptr @personality {
entry:
  ; CHECK: %first.i = invoke i32 @may_throw()
  ; CHECK-NEXT: unwind label %handler
  ; CHECK: %caught.i = landingpad
  ; CHECK-NEXT: cleanup
  ; CHECK-NEXT: catch ptr @type
  ; CHECK-NEXT: call void @tidy()
  ; CHECK-NEXT: br label %handler.body
  %r = invoke i32 @cleans_up() to label %done unwind label %handler
done:
  ret i32 %r
handler:
  ; CHECK: %eh.lpad-body = phi { ptr, i32 } [ %pad, %handler ], [ %caught.i, %cleanup.i ]
  %kept = phi i32 [ %fallback, %entry ]
  %pad = landingpad { ptr, i32 } catch ptr @type
  %selector = extractvalue { ptr, i32 } %pad, 1
  %sum = add i32 %selector, %kept
  ret i32 %sum
}

define i32 @quiet() {
  call void @tidy()
  ret i32 1
}

define i32 @nothing_throws() personality ptr @personality {
entry:
  ; CHECK-NOT: invoke
  ; CHECK: br label %done
  %r = invoke i32 @quiet() to label %done unwind label %handler
done:
  ret i32 %r
handler:
  %kept = phi i32 [ 2, %entry ]
  %pad = landingpad { ptr, i32 } catch ptr null
  ret i32 %kept
}

define i32 @takes_the_personality() {
  ; CHECK: personality ptr @personality
  ; CHECK: resume
  %r = call i32 @cleans_up()
  ret i32 %r
}

define i32 @another_language() personality ptr @other_personality {
  ; CHECK: call i32 @cleans_up()
  ; CHECK-REMARK: different personality functions
  %r = call i32 @cleans_up()
  ret i32 %r
}
