; No instruction can compute a landingpad's operand in front of it.
declare void @g()

define available_externally void @f() personality ptr @g {
  invoke void @g() to label %done unwind label %pad
pad:
  %caught = landingpad i32 catch ptr getelementptr (i8, ptr @g, i64 1)
  br label %done
done:
  ret void
}
